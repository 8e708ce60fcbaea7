// What the log's names are called on the page.
import { el } from "./dom.js";

// Each score's title, in the order to show them.
export const TITLES = JSON.parse(document.querySelector("#titles").textContent);

export const PRINCIPAL_OUTCOMES = {
  top1: TITLES.principal_top1,
  top3: "Principal 2nd or 3rd",
  missed: "Principal not in top 3",
};

export const OUTCOMES = {
  top1: TITLES.top1,
  top3: "Any label 2nd or 3rd",
  missed: "No label in top 3",
  found: "Error found",
  cleared: "Rightly no error",
  wrong_sentence: "Wrong sentence",
  overlooked: "Error missed",
  false_alarm: "False alarm",
  flagged: "Flagged",
  unflagged: "Not flagged",
  no_answer: "No answer",
  unfinished: "Unfinished",
  sealed: "In play",
};

export const TOOL_NAMES = new Map(
  Object.entries(JSON.parse(document.querySelector("#tools").textContent)),
);

const NOTES_PREFIX = "medcorr:";
const METHODS = { fewshot: "Few-shot", react: "ReAct", reflex: "Reflex" };
const ASIDE_TOOLS = new Map([
  ["search", "Search"],
  ["final_mistake", "Final answer"],
]);

export function isNoteRun(tag) {
  return tag.startsWith(NOTES_PREFIX);
}

export function runName(tag) {
  return isNoteRun(tag) ? tag.slice(NOTES_PREFIX.length) : tag;
}

export function caseId(row) {
  return row.note_id ?? row.hadm_id;
}

export function caseTitle(story) {
  return story.case_id == null ? `Admission ${story.hadm_id}` : `Case ${story.case_id}`;
}

export function errorType(name) {
  return name && plain(name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

export function isHit(metric) {
  return /top\d$/.test(metric);
}

export function plain(name) {
  const text = String(name).replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function actionName({ tool, arguments: given }) {
  const section = tool === "read_note_section" && typeof given.section === "string";
  const title = section ? plain(given.section) : (TOOL_NAMES.get(tool) ?? tool);
  const ordered = [given.tests, given.exam].flat().filter((one) => one && typeof one === "string");
  const name = ordered.length ? `${title}: ${ordered.join(", ")}` : title;
  return Number(given.page) > 1 ? `${name}, page ${given.page}` : name;
}

// For an action that did not go to Green.
export function moveName({ action, proposed }) {
  if (proposed.length) return "Propose to the panel";
  const { query } = action.arguments;
  const name = ASIDE_TOOLS.get(action.tool) ?? actionName(action);
  return typeof query === "string" ? `${name}: ${query}` : name;
}

export function isTurn(frame) {
  return Boolean(frame.reply) && !frame.reply.round;
}

export function evidenceName(story, index) {
  if (index) return actionName(story.frames[index - 1].reply.action);
  return story.frames[0].evidence.data?.patient ? "Whole chart" : "Patient";
}

export function percent(share) {
  return share == null ? "–" : `${Math.round(share * 100)}%`;
}

export function decimal(value) {
  return value == null ? "–" : value.toFixed(2);
}

export function chips(...texts) {
  return el("span.chips", texts.map((text) => text && el("span.chip", text)));
}

export function playerName({ provider, model }) {
  return provider === "human" ? `${model} (person)` : model;
}

export function dataMark(run) {
  const { synthetic, open_data: isOpen, synthetic_notes: notes, collection, published } = run;
  if (synthetic === undefined) return null;
  if (collection) {
    const seen = published ? ", published: a model may have seen it" : "";
    if (isOpen) return el("span.chip", collection + seen);
    return el("span.chip.missed", `${collection} (restricted)${seen}`);
  }
  if (isOpen) return el("span.chip", notes ? "Open data, synthetic notes" : "Open data");
  return synthetic ? el("span.chip", "Synthetic data") : el("span.chip.missed", "Restricted data");
}

export function taskName({ task, cutoff_hours: hours }) {
  return task === "workup" && (hours == null ? "Work-up" : `Work-up, ${hours} h`);
}

export function settingChips(run) {
  const { baseline, memory, evidence, masking, method, gate, shots, examples } = run;
  const { labels_in_chart: leaks, dropped_parameters: dropped = [] } = run;
  const settings = chips(
    taskName(run),
    METHODS[method] ?? (gate && METHODS.reflex),
    shots != null && (shots ? `${shots} ${examples}` : "No examples"),
    run.agent !== run.model && run.agent,
    run.prompt && `Prompt ${run.prompt.slice(0, 6)}`,
    run.tool_style === "native" && "Native tools",
    baseline && "Baseline",
    memory && "Memory",
    evidence === "admission" && !taskName(run) && "Admission evidence",
    masking === "blind" && "Blind masking",
  );
  const caveats = [
    leaks && `Not fully masked: labels left in ${leaks} chart${leaks > 1 ? "s" : ""} of the run`,
    dropped.length && `Server refused ${dropped.join(", ")}`,
  ];
  settings.append(...caveats.filter(Boolean).map((text) => el("span.chip.caveat", text)));
  return settings;
}
