// The chips that say what a run is: its data, its settings, and where it fell short of them.
import { el } from "./dom.js";
import { chips, plain, playerName, taskName } from "./words.js";

const METHODS = { fewshot: "Few-shot", react: "ReAct", reflex: "Reflex" };
// These are named wherever they differ. Others only between runs that would look alike.
const WEIGHTY = { max_turns: "Turn budget", max_cost: "Cost budget", temperature: "Temperature" };
const HASH = /^[0-9a-f]{12,}$/;
const LONGEST_VALUE = 40;

export function dataMark(run) {
  const { synthetic, open_data: isOpen, synthetic_notes: notes, collection, published } = run;
  if (synthetic === undefined) return null;
  if (collection) {
    const seen = published ? ", published: a model may have seen it" : "";
    if (isOpen) return el("span.chip.long", collection + seen);
    return el("span.chip.long.missed", `${collection} (restricted)${seen}`);
  }
  if (isOpen) return el("span.chip", notes ? "Open data, synthetic notes" : "Open data");
  return synthetic ? el("span.chip", "Synthetic data") : el("span.chip.missed", "Restricted data");
}

// `peers` are the runs that are shown with it, itself among them.
export function settingChips(run, peers = null) {
  const { labels_in_chart: leaks, prompts_truncated: cut, dropped_parameters: dropped = [] } = run;
  const counted = (count, noun) => `${count} ${noun}${count > 1 ? "s" : ""}`;
  const trials = run.trial ? `Trial ${run.trial} of ${run.trials}` : `${run.trials} trials`;
  const caveats = [
    leaks && `Not fully masked: labels left in ${counted(leaks, "chart")} of the run`,
    cut && `Server may have cut prompts in ${counted(cut, "case")} of the run`,
    dropped.length && `Server refused ${dropped.join(", ")}`,
    run.damaged_summary && "Newest summary is damaged, and passed over",
  ];
  const own = flattened(run.settings);
  const named = (name) => own[name] && `${WEIGHTY[name] ?? plain(name)} ${brief(own[name])}`;
  const telling = peers ? differences(run, peers) : ["temperature"];
  const settings = chips(...kindOfRun(run), run.trials > 1 && trials, ...telling.map(named));
  settings.append(...caveats.filter(Boolean).map((text) => el("span.chip.caveat", text)));
  return settings;
}

export function allSettings(run) {
  const entry = ([name, value]) => [el("dt", plain(name)), el("dd", brief(value))];
  const entries = Object.entries(flattened(run.settings)).map(entry);
  return el("details.entry.settings", el("summary", "All settings"), el("dl", entries));
}

function kindOfRun(run) {
  const { baseline, memory, evidence, masking, method, gate, shots, examples } = run;
  return [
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
  ];
}

// The names of the settings that tell `run` from its peers.
function differences(run, peers) {
  const looks = (one) =>
    JSON.stringify([playerName(one), kindOfRun(one).filter(Boolean), dataMark(one)?.textContent]);
  const [own, ours] = [flattened(run.settings), looks(run)];
  const differing = (peer) => {
    const theirs = flattened(peer.settings);
    const isTwin = looks(peer) === ours;
    // Runs of two sizes are seen to be of other cases.
    const isTelling = (name) => isTwin && (name !== "cases" || peer.planned === run.planned);
    const isWeighty = (name) => Object.hasOwn(WEIGHTY, name) && name in theirs;
    return Object.keys(own).filter((n) => own[n] !== theirs[n] && (isTelling(n) || isWeighty(n)));
  };
  const names = new Set(peers.flatMap(differing));
  return Object.keys(own).filter((name) => names.has(name));
}

function flattened(settings, within = "") {
  const entries = Object.entries(settings).flatMap(([name, value]) => {
    if (value?.constructor === Object) return Object.entries(flattened(value, `${within}${name} `));
    return value == null ? [] : [[within + name, String(value)]];
  });
  return Object.fromEntries(entries);
}

function brief(value) {
  if (HASH.test(value)) return value.slice(0, 6);
  return value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
}
