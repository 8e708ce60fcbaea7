// One case in Play: the chart so far, and each move's way to the server and back.
import { PATIENCE_MS, get, post } from "./api.js";
import { createDesk } from "./desk.js";
import { button, el, fill, notice } from "./dom.js";
import { endingPanels } from "./ending.js";
import { evidencePanel } from "./evidence.js";
import { dataMark } from "./marks.js";
import { link } from "./router.js";
import {
  TOOL_NAMES, caseTitle, chips, evidenceName, caseless, playerName, taskName,
} from "./words.js";

// Longer than a double click, whose second half would land on whatever has moved under it.
const HOLD_MS = 600;
const NEXT_PAGE = / ?Repeat the action with the argument "page": (\d+) for more\./;
const SPENT = "Your budget is spent, so this was not served. Submit your answer.";
const BEHIND = "This page was behind, and is now up to date. Your last click did nothing.";
const OVER = "This case had already ended, perhaps in another tab, so that was not taken.";
const GIVE_UP = "Give this case up? It counts as a miss, and there is no second try.";

export async function caseView(seat, signal) {
  const look = () => get(["play", "case"], seat, AbortSignal.timeout(PATIENCE_MS));
  let story = await look();
  const about = await get(["about"], { task: story.task });
  const cases = link(["play", seat.player], { page: story.page > 1 && story.page });
  const scene = el(".scene");
  const chart = el(".chart", { role: "log", "aria-label": "Evidence so far" });
  const desk = createDesk(about, story, { act, giveUp }, signal);
  const placeOf = (action) => story.frames.findIndex(({ reply }) => isSame(reply?.action, action));
  let isBusy = false;
  let holds = 0;

  function hold(change = 0) {
    holds += change;
    for (const control of scene.querySelectorAll("button")) control.ariaDisabled = holds > 0;
  }

  // A key press has no `detail`, and lands where it was meant to.
  function ignoreIfHeld(event) {
    if (!holds || !event.detail || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // One thing at a time. Gives what `work` does, or false.
  async function alone(work) {
    if (isBusy) return false;
    isBusy = true;
    hold(+1);
    desk.complain();
    const pause = new Promise((resolve) => setTimeout(resolve, HOLD_MS));
    try {
      return await work();
    } catch (error) {
      desk.complain(error.message);
      return false;
    } finally {
      isBusy = false;
      pause.then(() => hold(-1));
    }
  }

  // Whether Green took the turn, now or before: the same request is not sent twice.
  function act(tool, given = {}, question = null) {
    const action = { tool, arguments: given };
    return alone(async () => {
      if (question && !confirm(question)) return false;
      const [turn, notes] = [story.frames.length, desk.notes()];
      const isNew = placeOf(action) < 0;
      const arrived = isNew && (await send("move", { reply: { ...notes, action } }));
      const place = arrived ? turn - 1 : placeOf(action);
      if (story.ending) {
        const typed = notes.current_diagnosis_list.join("; ");
        if (place < 0) scene.prepend(notice(`${OVER} ${typed && `Your list: ${typed}`}`, "error"));
        return true;
      }
      if (place < 0) throw new Error(BEHIND);
      if (isNew) desk.sent(notes);
      chart.children[place + 1].scrollIntoView({ block: "start" });
      return true;
    });
  }

  function giveUp() {
    return alone(async () => {
      if (story.frames.length > 1 && !confirm(GIVE_UP)) return;
      const arrived = await send("give-up");
      if (story.ending) return;
      if (!arrived) throw new Error(BEHIND);
      location.hash = cases;
    });
  }

  // Whether it is known to have arrived. One whose answer was lost may be in the log all the same.
  async function send(what, body) {
    const turn = story.frames.length;
    let failure;
    await post(["play", what], { ...seat, turn, ...body }).catch((error) => (failure = error));
    story = await look();
    if (failure && story.frames.length === turn && !story.ending) throw failure;
    show();
    return !failure;
  }

  function show() {
    scene.classList.toggle("result", Boolean(story.ending));
    if (story.ending) {
      desk.forget();
      fill(scene, onward(), endingPanels(story));
      return scrollTo(0, 0);
    }
    for (let index = chart.children.length; index < story.frames.length; index += 1) {
      const evidence = forPerson(story.frames[index].evidence);
      chart.append(evidencePanel(evidence, evidenceName(story, index)));
    }
    const isSpent = story.frames.at(-1).evidence.status === "final_answer_required";
    story.frames.forEach((_, index) => offerNextPage(index, isSpent));
    desk.update(story, isSpent);
    if (!scene.children.length) fill(scene, chart, desk.element);
    hold();
  }

  function offerNextPage(index, isSpent) {
    const body = chart.children[index].querySelector(".body");
    body.querySelector(".more")?.remove();
    const page = Number(story.frames[index].evidence.omitted?.match(NEXT_PAGE)?.[1]);
    if (!page || isSpent) return;
    const { tool, arguments: given } = story.frames[index - 1].reply.action;
    if (placeOf({ tool, arguments: { ...given, page } }) >= 0) return;
    body.append(button(".more", "Next page", () => act(tool, { ...given, page })));
  }

  function onward() {
    const href = story.next == null ? cases : link(["play", seat.player, story.next]);
    const next = el("a.button.primary", { href }, story.next == null ? "All cases" : "Next case");
    return el("p.onward", next, el("span.quiet", `Saved as the run ${story.tag}.`));
  }

  scene.addEventListener("click", ignoreIfHeld, { capture: true });
  show();
  alone(() => {}); // The click that opened the case may have been half of a double one.
  const marks = [chips(playerName(story), taskName(story)), dataMark(story)];
  return [
    el("nav.crumbs", { "aria-label": "Where you are" }, el("a", { href: cases }, "Cases")),
    el(".heading", el("h1", caseTitle(story)), marks),
    scene,
  ];
}

// The tests of an order may come in any sequence, and any name in any case.
function isSame(action, other) {
  const sorted = (key, value) => (key === "tests" ? [value].flat().map(caseless).sort() : value);
  return caseless(JSON.stringify(action ?? {}, sorted)) === caseless(JSON.stringify(other, sorted));
}

// Green writes for a model, which calls tools by name and gives them arguments.
function forPerson(evidence) {
  const reworded = (text) =>
    text
      ?.replace(NEXT_PAGE, "")
      .replace(/(leave) out "exam"/gi, "$1 the radiology box empty")
      .replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (name) =>
        TOOL_NAMES.has(name) ? `“${TOOL_NAMES.get(name)}”` : name.replaceAll("_", " "),
      );
  const message = evidence.status === "final_answer_required" ? SPENT : reworded(evidence.message);
  return { ...evidence, message, omitted: reworded(evidence.omitted) };
}
