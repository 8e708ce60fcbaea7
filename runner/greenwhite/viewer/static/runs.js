// The list of runs, and one run's episodes. `source` is the server, or the data in a file.
import { TASKS, taskOf } from "./columns.js";
import { button, el, fill, notice, pager, table } from "./dom.js";
import { replayView } from "./replay.js";
import { link, relink } from "./router.js";
import {
  OUTCOMES, PRINCIPAL_OUTCOMES, caseId, chips, dataMark, playerName, runName, settingChips,
} from "./words.js";

const TYPING_PAUSE_MS = 150;

export function runsMode(source) {
  const show = ([tag, id], query, signal) => {
    if (id) return replayView(source, tag, id, query, signal);
    return tag ? episodesView(source, tag, query, signal) : runsView(source);
  };
  return { label: "Runs", show };
}

async function runsView(source) {
  const all = await source.runs();
  const runs = all.filter((run) => !run.problem);
  const row = (run) => [
    el("a.main", { href: link(["runs", run.tag]) }, runName(run.tag)),
    el("span.chips", playerName(run), settingChips(run)),
    el("span.chips", ...size(run)),
    ...taskOf(run).figures(run.figures, run),
    dataMark(run),
  ];
  const titled = runs.some((run) => taskOf(run) !== TASKS[0]);
  const section = (task) => {
    const own = runs.filter((run) => taskOf(run) === task);
    if (!own.length) return null;
    return [
      titled && el("h2.task", task.title),
      table(".list", ["Run", "White", ...task.runHeadings, "Data"], own.map(row)),
      el("p.quiet.caption", task.caption),
    ];
  };
  return [
    el(".heading", el("h1", "Runs")),
    all.map((run) => run.problem && notice(`${run.tag}: ${run.problem}`, "warning")),
    runs.length
      ? TASKS.map(section)
      : notice("This workspace has no runs yet. Start one with `greenwhite run`, or try Play."),
  ];
}

function size({ figures, planned }) {
  const all = planned.toLocaleString("en");
  if (!figures) return [`${all} planned`, el("span.chip.top3", "No summary yet")];
  if (figures.episodes === planned) return [all];
  return [`${figures.episodes.toLocaleString("en")} of ${all}`, el("span.chip.top3", "Incomplete")];
}

async function episodesView(source, tag, query, signal) {
  let asked = { outcome: "", search: "", ...query };
  let typing;
  const first = await source.episodes(tag, asked);
  const { run } = first;
  const task = taskOf(run);
  const filters = el(".filters", { role: "group", "aria-label": "Outcome" });
  const results = el(".results");

  async function ask(change) {
    const mine = (asked = { ...asked, page: undefined, ...change });
    if (signal.aborted) return;
    relink(["runs", tag], mine);
    try {
      const found = await source.episodes(tag, mine);
      if (mine === asked) draw(found);
    } catch (error) {
      fill(results, notice(error.message, "error"));
    }
  }

  function draw(found) {
    const hadFocus = filters.contains(document.activeElement);
    const total = Object.values(found.counts).reduce((sum, count) => sum + count, 0);
    const filter = (outcome, label, count) =>
      button("", [label, el("small", count.toLocaleString("en"))], () => ask({ outcome }), {
        "aria-pressed": String(asked.outcome === outcome),
      });
    const present = Object.keys(OUTCOMES).filter((o) => found.counts[o] || o === asked.outcome);
    fill(
      filters,
      filter("", "All", total),
      present.map((outcome) => filter(outcome, OUTCOMES[outcome], found.counts[outcome] ?? 0)),
    );
    if (hadFocus) filters.querySelector("[aria-pressed=true]")?.focus();
    const turnTo = (page) => ask({ page }).then(() => scrollTo(0, 0));
    fill(
      results,
      found.rows.length ? episodesTable(run, found.rows) : notice(`No ${task.unit} matches.`),
      pager(found, turnTo),
    );
  }

  const oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => ask({ search: target.value }), TYPING_PAUSE_MS);
  };
  draw(first);
  return [
    el("nav.crumbs", { "aria-label": "Where you are" }, el("a", { href: link(["runs"]) }, "Runs")),
    el(
      ".heading",
      el("h1", runName(tag)),
      chips(playerName(run), task.limits(run)),
      settingChips(run),
      dataMark(run),
    ),
    run.left_out > 0 && notice(`This file leaves out ${run.left_out} of the run's ${task.unit}s.`),
    el(
      ".toolbar",
      filters,
      el("input", {
        type: "search",
        value: asked.search,
        placeholder: task.searched,
        "aria-label": `Search ${task.unit}s`,
        oninput,
      }),
    ),
    results,
  ];
}

function episodesTable(run, rows) {
  const task = taskOf(run);
  const verdict = (outcome, words) => outcome && el(`span.chip.${outcome}`, words[outcome]);
  const cells = (row) => [
    el("a.main", { href: link(["runs", run.tag, caseId(row)]) }, row.case_id ?? caseId(row)),
    el(
      "span.chips",
      verdict(row.principal_outcome, PRINCIPAL_OUTCOMES),
      verdict(row.outcome, OUTCOMES),
    ),
    ...task.cells(row),
  ];
  return table(".list", task.headings, rows.map(cells));
}
