// A model plays a case while you watch.
import { get, post } from "./api.js";
import { button, el, field, fill, notice } from "./dom.js";
import { casePicker } from "./picker.js";
import { link, relink } from "./router.js";
import { createStage } from "./stage.js";
import { caseTitle, chips, dataMark, taskName } from "./words.js";

const POLL_MS = 400;

export const liveMode = {
  label: "Live",
  async show([name], query, signal) {
    const choices = await get(["live"]);
    const { running } = choices;
    const story = name && (await get(["live", name]));
    const invitation = [
      el(".heading", el("h1", "Live")),
      el(
        ".empty",
        el("p", "Choose a case and a provider, and watch each turn arrive."),
        el("p.quiet", "The labels stay on the server until White has submitted its answer."),
        running && el("a", { href: link(["live", running]) }, "Join the run under way"),
      ),
    ];
    const watched = story ? watch(name, story, query.step ?? "end", signal) : invitation;
    return el(".with-sidebar", await sidebar(choices, story), el(".watched", watched));
  },
};

async function sidebar(choices, story) {
  const { providers } = choices;
  const usable = providers.filter((one) => !one.problem).map((one) => one.name);
  const preferred = [story?.provider, choices.default].find((name) => usable.includes(name));
  const option = ({ name, model }) =>
    el(
      "option",
      { value: name, selected: name === (preferred ?? usable[0] ?? choices.default) },
      `${name} · ${model ?? "not ready"}`,
    );
  const provider = el("select", { onchange: explain }, providers.map(option));
  const number = (value) => el("input", { type: "number", min: 1, required: true, value });
  const turns = number(story?.budget?.turns ?? choices.max_turns);
  const cost = number(story?.budget?.cost ?? choices.max_cost);
  const start = el("button.primary", "Start");
  const message = el("div");

  function explain() {
    const { problem } = providers.find((one) => one.name === provider.value);
    start.disabled = Boolean(problem);
    fill(message, problem && notice(problem, "warning"));
  }

  async function onsubmit(event) {
    event.preventDefault();
    try {
      const { name } = await post(["live"], {
        hadm_id: Number(new FormData(event.target).get("case")),
        provider: provider.value,
        max_turns: turns.valueAsNumber,
        max_cost: cost.valueAsNumber,
      });
      location.hash = link(["live", name]);
    } catch (error) {
      fill(message, notice(error.message, "error"));
    }
  }

  const radio = (id) => ({ type: "radio", name: "case", value: id, required: true });
  const picker = await casePicker((id, description) =>
    el("label.choice", el("input", radio(id)), el("span", description)),
  );
  const chosen = picker.querySelector(`[value="${story?.hadm_id}"]`);
  (chosen ?? picker.querySelector("input")).checked = true;
  explain();
  return el(
    "form.panel.sidebar",
    { onsubmit, "aria-label": "New live run" },
    el("fieldset", el("legend", "Case"), picker),
    field("Provider", provider),
    el(".two", field("Turn budget", turns), field("Cost budget", cost)),
    message,
    start,
  );
}

function watch(name, first, step, signal) {
  const stage = createStage(step, (now) => relink(["live", name], { step: now }), signal);
  const trouble = el("div");
  const complain = (error) => fill(trouble, notice(error.message, "error"));
  const stop = button(".danger", "Stop", () => post(["live", name, "stop"]).catch(complain));
  const marks = el("span.chips");
  let shown;

  function show(story) {
    // Drawing again would lose the reader's selection and focus.
    if (shown !== JSON.stringify(story)) {
      shown = JSON.stringify(story);
      stage.show([story]);
      fill(marks, chips(story.model, taskName(story)), dataMark(story));
      fill(trouble, story.running && !story.frames.length && el("p.waiting", "Opening the model"));
      stop.hidden = !story.running;
    }
    if (story.running) setTimeout(poll, POLL_MS);
  }

  function poll() {
    if (!signal.aborted) get(["live", name]).then(show, complain);
  }

  show(first);
  const title = el("h1", caseTitle(first));
  return [el(".heading", title, marks, el(".tools", stop, stage.controls)), trouble, stage.element];
}
