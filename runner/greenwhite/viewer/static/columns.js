// What the lists show of each task's runs and cases.
import { el } from "./dom.js";
import {
  OUTCOMES, PRINCIPAL_OUTCOMES, TITLES, decimal, errorType, isHit, isNoteRun, percent, plain,
} from "./words.js";

const HITS = Object.keys(TITLES).filter(isHit);
const FLOOR = "Floor: what the best fixed list of answers scores on the same cases.";

const DIAGNOSIS = {
  title: "Diagnosis",
  unit: "episode",
  runHeadings: ["Episodes", ...HITS.map((name) => TITLES[name]), TITLES.f1],
  figures: (figures) => [...HITS, "f1"].map((name) => estimate(figures, name)),
  caption:
    `From each run's latest summary, with 95% intervals. ${FLOOR} ` +
    "Any label: a hit on any scored diagnosis of the stay, however minor.",
  limits: (run) => `Budget: ${run.max_turns} turns, cost ${run.max_cost}`,
  searched: "Case, answer, label or code",
  filters: { principal: "Principal", outcome: "Any label" },
  headings: [
    ...["Case", "Principal", "Any label", "First answer", "Principal label"],
    ...["Turns", "Cost", "F1"],
  ],
  cells: (row) => [
    principalVerdict(row),
    outcomeChips(row),
    answerOrStatus(row),
    row.principal ?? "–",
    row.turns ?? "–",
    row.cost ?? "–",
    percent(row.f1),
  ],
};

const WORKUP = {
  ...DIAGNOSIS,
  title: "Work-up",
  runHeadings: [
    ...["Episodes", TITLES.principal_top1, TITLES.principal_top3, TITLES.f1],
    ...["Cost", "Orders", "Abnormal", "Brier"],
  ],
  figures: (figures, { baseline }) => [
    ...["principal_top1", "principal_top3", "f1"].map((name) => estimate(figures, name)),
    (!baseline && figures?.mean_cost?.toFixed(1)) || "–",
    percent(figures?.workup?.orders_done),
    percent(figures?.workup?.abnormal_seen),
    decimal(figures?.workup?.brier),
  ],
  caption:
    `From each run's latest summary, with 95% intervals. ${FLOOR} ` +
    "F1 is over what was to be found. " +
    "Orders: those that the real team also made. Abnormal: the abnormal results that were seen.",
};

const CORRECTION = {
  title: "Error correction",
  unit: "note",
  runHeadings: ["Notes", "Flag", "Sentence", "ROUGE-1"],
  figures: (figures) => [
    estimate(figures, "flag_accuracy"),
    estimate(figures, "sentence_accuracy"),
    decimal(figures?.rouge1_composite),
  ],
  caption: "Accuracies and composite ROUGE-1, over the finished notes of each run's latest summary.",
  limits: ({ gate, steps }) =>
    gate ? `Up to ${gate.rounds} rounds` : steps && `Up to ${steps} steps`,
  searched: "Id, note, correction or error type",
  headings: ["Note", "Outcome", "Answer", "Key", "Error type", "Correction"],
  filters: { outcome: "Outcome" },
  cells: (row) => [
    outcomeChips(row),
    answerOrStatus(row),
    row.key ?? "–",
    errorType(row.error_type) ?? "–",
    row.correction ?? "–",
  ],
};

export const TASKS = [DIAGNOSIS, WORKUP, CORRECTION];

export function taskOf({ tag, task }) {
  if (isNoteRun(tag)) return CORRECTION;
  return task === "workup" ? WORKUP : DIAGNOSIS;
}

function principalVerdict({ principal_outcome: verdict, turns }) {
  if (verdict) return el(`span.chip.${verdict}`, PRINCIPAL_OUTCOMES[verdict]);
  return el("span.quiet", turns == null ? "–" : "Principal not scored");
}

function outcomeChips({ outcome, prompt_cut: isCut }) {
  const cut = isCut && el("span.chip.caveat", "Prompt may be cut");
  return el("span.chips", el(`span.chip.${outcome}`, OUTCOMES[outcome]), cut);
}

function answerOrStatus(row) {
  return row.answer ?? el("span.quiet", row.status === row.outcome ? "–" : plain(row.status));
}

function estimate(figures, name) {
  const interval = figures?.intervals?.[name];
  const range = interval && `${Math.round(interval[0] * 100)}–${percent(interval[1])}`;
  const floor = figures?.floors?.[name];
  return el(
    "span.estimate",
    el("b", percent(figures?.[name])),
    range && el("small", range),
    floor != null && el("small.floor", `floor ${percent(floor)}`),
  );
}
