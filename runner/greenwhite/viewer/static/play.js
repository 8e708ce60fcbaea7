// A person takes White's place.
import { get, post } from "./api.js";
import { button, el, field, fill, notice } from "./dom.js";
import { endingPanels } from "./ending.js";
import { evidencePanel } from "./evidence.js";
import { orderForm } from "./ordering.js";
import { casePicker } from "./picker.js";
import { link, remembered } from "./router.js";
import {
  TOOL_NAMES, caseTitle, chips, dataMark, evidenceName, plain, playerName, taskName,
} from "./words.js";

const SUBMIT = "submit_diagnosis";
const PROGRESS = { open: ["top3", "Resume"], done: ["top1", "Played"] };

export function playMode(about) {
  const show = ([player, id]) => {
    if (id) return caseView(about, { player, hadm_id: Number(id) });
    return player ? lobby(player) : welcome(about);
  };
  return { label: "Play", show };
}

function rules({ task }) {
  const budget =
    "Each request spends some of a limited budget. Like a model, you are not told how much is " +
    "left; when it runs out, you must submit. You have one try at each case.";
  return [...task.split("\n\n"), budget].map((paragraph) => el("p", paragraph));
}

function welcome(about) {
  const name = el("input", { required: true, maxlength: 40, value: remembered("player") });
  const onsubmit = (event) => {
    event.preventDefault();
    remembered("player", name.value.trim());
    location.hash = link(["play", name.value.trim()]);
  };
  return el(
    "form.panel.welcome",
    { onsubmit },
    el("h1", "Take White's place"),
    rules(about),
    field("Your name", name, "Your results are saved under it."),
    el("button.primary", "Choose a case"),
  );
}

async function lobby(player) {
  const { progress } = await get(["play"], { player });
  const card = (id, description) => {
    const [kind, label] = PROGRESS[progress[id]] ?? [];
    const href = link(["play", player, id]);
    const state = label && el(`span.chip.${kind}`, label);
    return el("a.choice", { href }, el("span", description), state);
  };
  const played = Object.values(progress).filter((state) => state === "done").length;
  return [
    el(
      ".heading",
      el("h1", "Choose a case"),
      chips(player, `${played} played`),
      el(".tools", el("a", { href: link(["play"]) }, "Change player")),
    ),
    await casePicker(card),
  ];
}

async function caseView(about, seat) {
  const first = await post(["play", "open"], seat);
  const scene = el(".scene");
  const chart = el(".chart", { role: "log", "aria-label": "Evidence so far" });
  const desk = createDesk(about, first.frames.at(-2)?.reply, move);
  const cases = link(["play", seat.player]);
  let story;

  async function move(reply) {
    show(await post(["play", "move"], { ...seat, turn: story.frames.length, reply }));
    (story.ending ? document.body : chart.lastChild).scrollIntoView({ block: "start" });
  }

  function show(latest) {
    story = latest;
    scene.classList.toggle("result", Boolean(story.ending));
    if (story.ending) {
      const saved = el("span.quiet", `Saved as the run ${story.tag}.`);
      const onward = el("p.onward", el("a.button.primary", { href: cases }, "Next case"), saved);
      return fill(scene, onward, endingPanels(story));
    }
    for (let index = chart.children.length; index < story.frames.length; index += 1) {
      chart.append(evidencePanel(story.frames[index].evidence, evidenceName(story, index)));
    }
    desk.update(story.frames);
    if (!scene.children.length) fill(scene, chart, desk.element);
  }

  show(first);
  const title = el("h1", caseTitle(story));
  return [
    el("nav.crumbs", { "aria-label": "Where you are" }, el("a", { href: cases }, "Cases")),
    el(".heading", title, chips(playerName(story), taskName(story)), dataMark(story)),
    scene,
  ];
}

function createDesk(about, lastReply, move) {
  const box = (rows, text) => el("textarea", { rows }, text);
  const list = box(6, lastReply?.current_diagnosis_list.join("\n"));
  const summary = box(2, lastReply?.case_summary);
  const reasoning = box(2, "");
  const notes = [field("Summary", summary), field("Reasoning", reasoning)];
  const confidence = el("input", { type: "number", min: 0, max: 100, step: "any" });
  const asksConfidence = about.tools.some((tool) => tool.arguments.confidence);
  const message = el("div");
  const more = el("div");
  const diagnoses = () => list.value.split("\n").map((line) => line.trim()).filter(Boolean);
  let busy = false;

  // Whether Green took the turn.
  async function act(tool, given = {}) {
    if (busy) return false;
    busy = true;
    try {
      await move({
        case_summary: summary.value,
        current_diagnosis_list: diagnoses(),
        reasoning_summary: reasoning.value,
        action: { tool, arguments: given },
      });
      reasoning.value = "";
      return true;
    } catch (error) {
      fill(message, notice(error.message, "error"));
      return false;
    } finally {
      busy = false;
    }
  }

  function submit() {
    const count = diagnoses().length;
    if (!count) return fill(message, notice("Write at least one diagnosis first.", "error"));
    if (!confidence.reportValidity()) return;
    const stated = confidence.value ? { confidence: confidence.valueAsNumber / 100 } : {};
    const answer = { diagnoses: diagnoses(), ...stated };
    const what = count === 1 ? "this diagnosis" : `these ${count} diagnoses`;
    if (confirm(`Submit ${what}? That ends the case.`)) act(SUBMIT, answer);
  }

  const control = ({ name, description, arguments: { section, tests, exam } }) => {
    const label = TOOL_NAMES.get(name) ?? name;
    if (tests || exam) {
      const send = (names) => act(name, tests ? { tests: names } : { exam: names[0] });
      return orderForm(label, about.catalogues[name], Boolean(tests), send);
    }
    if (!section) return button("", label, () => act(name), { title: plain(description) });
    const options = section.enum.map((value) => el("option", { value }, plain(value)));
    const select = el("select", { "aria-label": label }, options);
    const read = () => act(name, { section: select.value });
    return el(".section", select, button("", "Read section", read));
  };
  const tools = el(
    "fieldset",
    el("legend", "Ask Green for"),
    el(".requests", about.tools.filter((tool) => tool.name !== SUBMIT).map(control), more),
  );

  function update(frames) {
    const { status, omitted } = frames.at(-1).evidence;
    const page = Number(omitted?.match(/"page": (\d+)/)?.[1]);
    const last = frames.at(-2)?.reply.action;
    const readOn = () => act(last.tool, { ...last.arguments, page });
    fill(more, page > 0 && button("", "Next page", readOn));
    tools.disabled = status === "final_answer_required";
    fill(message, tools.disabled && notice("Your budget is spent. Submit your answer.", "warning"));
  }

  const element = el(
    "section.panel.white.desk",
    el("header", el("h2", el("span.who", "White"), "Your turn")),
    el(
      ".body",
      field("Differential", list, "One diagnosis a line, likeliest first."),
      el("details", el("summary", "Notes (optional)"), notes),
      tools,
      asksConfidence &&
        field("Confidence (%)", confidence, "That the first is the principal one. Optional."),
      message,
      button(".primary", "Submit diagnoses", submit),
      el("details", el("summary", "The task"), rules(about)),
    ),
  );
  return { element, update };
}
