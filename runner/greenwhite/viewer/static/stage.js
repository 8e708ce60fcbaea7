// Steps through one episode, or through two side by side.
import { button, el, fill } from "./dom.js";
import { stopName } from "./causes.js";
import { settingChips } from "./marks.js";
import { stepName, stepPanels } from "./scene.js";
import { isTurn, playerName, runName } from "./words.js";

export function onKeys(signal, actions) {
  const press = (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (modified || event.target.closest("input, textarea, select")) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  };
  addEventListener("keydown", press, { signal });
}

// Steps count from 1. "end" is the last one, even as a live episode grows.
export function createStage(firstStep, onStep, signal) {
  let lanes = [];
  let drawn;
  let wanted = firstStep === "end" ? Infinity : Math.max(1, parseInt(firstStep) || 1);
  const last = () => Math.max(1, ...lanes.map((lane) => lane.steps));
  const current = () => Math.min(wanted, last());
  const back = button("", "←", () => go(current() - 1), { "aria-label": "Previous step" });
  const forward = button("", "→", () => go(current() + 1), { "aria-label": "Next step" });
  const counter = el("span.counter", { "aria-live": "polite" });
  const controls = el(".stepper", back, counter, forward);
  const element = el(".stage");

  function go(step) {
    wanted = step >= last() ? Infinity : Math.max(1, step);
    draw();
    onStep(wanted === Infinity ? "end" : wanted);
  }

  function draw() {
    for (const lane of lanes) lane.draw(current());
    fill(counter, `Step ${current()} of ${last()}`);
    // Not `disabled`, which would drop the keyboard's focus.
    back.ariaDisabled = current() === 1;
    forward.ariaDisabled = current() === last();
    // A new step is read from its top.
    if (drawn !== current() && element.getBoundingClientRect().top < 0) scrollTo(0, 0);
    drawn = current();
  }

  onKeys(signal, {
    ArrowLeft: () => go(current() - 1),
    ArrowRight: () => go(current() + 1),
    Home: () => go(1),
    End: () => go(Infinity),
  });
  return {
    element,
    controls,
    show(stories) {
      lanes = stories.map((story) => createLane(story, go, stories));
      element.classList.toggle("pair", lanes.length > 1);
      fill(element, lanes.map((lane) => lane.element));
      draw();
    },
  };
}

function createLane(story, go, stories) {
  const names = story.frames.map((_, index) => stepName(story, index));
  if (!story.running) names.push(story.ending ? "Result" : stopName(story));
  const stops = names.map((name, index) => button("", name, () => go(index + 1), { title: name }));
  const timeline = el("ol.timeline", { "aria-label": "Steps" }, stops.map((s) => el("li", s)));
  const gauges = el(".meters");
  const scene = el(".scene");
  const title =
    stories.length > 1 &&
    el(
      "h2.lane-name",
      [runName(story.tag), el("small", playerName(story)), settingChips(story, stories)],
    );

  function draw(step) {
    const index = Math.min(step, names.length) - 1;
    const frame = story.frames[index];
    stops.forEach((stop, place) => (stop.ariaCurrent = place === index ? "step" : null));
    fill(gauges, story.budget && meters(story, index));
    scene.classList.toggle("result", !frame);
    if (index < 0) return;
    fill(scene, stepPanels(story, index));
    requestAnimationFrame(() => {
      timeline.scrollLeft = stops[index].offsetLeft - timeline.clientWidth / 2;
    });
  }

  const element = el(".lane", title, el(".track", timeline, gauges), scene);
  return { element, draw, steps: names.length };
}

function meters({ frames, budget, ending }, index) {
  const seen = frames.slice(0, index + 1);
  const turns = seen.filter(isTurn).length;
  const cost = frames[index]?.cost ?? ending?.cost ?? frames.at(-1).cost;
  return [meter("Turns", turns, budget.turns), meter("Cost", cost, budget.cost)];
}

function meter(label, used, limit) {
  const bar = el("span");
  bar.style.width = `${Math.min(100, (100 * used) / limit)}%`;
  const range = { "aria-valuenow": used, "aria-valuemax": Math.max(used, limit) };
  return el(
    ".meter",
    { role: "meter", "aria-label": label, ...range },
    el("span", label),
    el("b", `${used} / ${limit}`),
    el(".gauge", bar),
  );
}
