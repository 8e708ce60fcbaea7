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
  out_of_rounds: "Ran out of rounds",
  no_answer: "No answer",
  unfinished: "Unfinished",
  sealed: "In play",
};

export const TOOL_NAMES = new Map(
  Object.entries(JSON.parse(document.querySelector("#tools").textContent)),
);

export const LIMITS = JSON.parse(document.querySelector("#limits").textContent);

const NOTES_PREFIX = "medcorr:";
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

export function caseless(text) {
  return String(text).normalize("NFKC").toLowerCase();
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

export function taskName({ task, cutoff_hours: hours }) {
  return task === "workup" && (hours == null ? "Work-up" : `Work-up, ${hours} h`);
}
