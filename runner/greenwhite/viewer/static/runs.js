// The list of runs, and one run's episodes. `source` is the server, or the data in a file.
import { TASKS, taskOf } from "./columns.js";
import { button, el, fill, notice, pager, table } from "./dom.js";
import { allSettings, dataMark, settingChips } from "./marks.js";
import { replayView } from "./replay.js";
import { link, relink } from "./router.js";
import { OUTCOMES, PRINCIPAL_OUTCOMES, caseId, chips, playerName, runName } from "./words.js";

const TYPING_PAUSE_MS = 150;
const FILTERS = {
  principal: { verdicts: PRINCIPAL_OUTCOMES, counts: "principal_counts" },
  outcome: { verdicts: OUTCOMES, counts: "counts" },
};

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
  const row = (run, _, peers) => [
    el("a.main", { href: link(["runs", run.tag]) }, runName(run.tag)),
    el("span.chips", playerName(run), settingChips(run, peers)),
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

function size({ figures, planned, damaged_summary: isDamaged }) {
  const all = planned.toLocaleString("en");
  if (!figures) return [`${all} planned`, !isDamaged && el("span.chip.top3", "No summary yet")];
  if (figures.episodes === planned) return [all];
  return [`${figures.episodes.toLocaleString("en")} of ${all}`, el("span.chip.top3", "Incomplete")];
}

async function episodesView(source, tag, query, signal) {
  let asked = { principal: "", outcome: "", search: "", ...query };
  let typing;
  const first = await source.episodes(tag, asked);
  const { run } = first;
  const task = taskOf(run);
  const filters = el(".filters");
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

  function group(name, title, found) {
    const { verdicts } = FILTERS[name];
    const counts = found[FILTERS[name].counts];
    const choice = (verdict, label, count = 0) =>
      button("", [label, el("small", count.toLocaleString("en"))], () => ask({ [name]: verdict }), {
        "aria-pressed": String(asked[name] === verdict),
      });
    const present = Object.keys(verdicts).filter((one) => counts[one] || one === asked[name]);
    return el(
      "div",
      { role: "group", "aria-label": title },
      choice("", "All", Object.values(counts).reduce((sum, count) => sum + count, 0)),
      present.map((verdict) => choice(verdict, verdicts[verdict], counts[verdict])),
    );
  }

  function draw(found) {
    const focused = document.activeElement.closest(".filters [role=group]")?.ariaLabel;
    fill(filters, Object.entries(task.filters).map(([name, title]) => group(name, title, found)));
    filters.querySelector(`[aria-label="${focused}"] [aria-pressed=true]`)?.focus();
    const turnTo = (page) => ask({ page }).then(() => scrollTo(0, 0));
    fill(
      results,
      found.rows.length ? episodesTable(run, found.rows, asked) : notice(`No ${task.unit} matches.`),
      pager(found, turnTo),
    );
  }

  const oninput = ({ target }) => {
    clearTimeout(typing);
    relink(["runs", tag], (asked = { ...asked, page: undefined, search: target.value }));
    typing = setTimeout(ask, TYPING_PAUSE_MS);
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
    allSettings(run),
  ];
}

function episodesTable(run, rows, { principal, outcome, search }) {
  const task = taskOf(run);
  const name = (row) => {
    const href = link(["runs", run.tag, row.id], { principal, outcome, search });
    const trial = run.trials > 1 && [" ", el("small", `trial ${row.trial}`)];
    return el("a.main", { href }, String(row.case_id ?? caseId(row)), trial);
  };
  return table(".list", task.headings, rows.map((row) => [name(row), ...task.cells(row)]));
}
