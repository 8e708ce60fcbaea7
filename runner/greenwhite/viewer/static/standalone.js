// The start of a replay file, whose data is in the page. It answers as filtering.py does.
import { notice } from "./dom.js";
import { startRouter } from "./router.js";
import { runsMode } from "./runs.js";
import { caseId } from "./words.js";

const saved = JSON.parse(document.querySelector("#data").textContent);

function kept(rows, { principal, outcome, search = "" }) {
  const words = search.toLowerCase().split(/\s+/);
  return rows
    .filter((row) => words.every((word) => row.text.includes(word)))
    .filter((row) => !principal || row.principal_outcome === principal)
    .filter((row) => !outcome || row.outcome === outcome);
}

function savedEpisodes(tag, asked) {
  const run = saved.runs.find((one) => one.tag === tag);
  if (!run) throw new Error(`This file holds no run tagged '${tag}'.`);
  const counted = (filter, field) => {
    const counts = {};
    for (const row of kept(saved.rows[tag], { ...asked, [filter]: "" })) {
      counts[row[field]] = (counts[row[field]] ?? 0) + 1;
    }
    return counts;
  };
  const rows = kept(saved.rows[tag], asked);
  const size = saved.page_size;
  const pages = Math.ceil(rows.length / size);
  const page = Math.max(1, Math.min(parseInt(asked.page) || 1, pages));
  return {
    ...{ run, pages, page, rows: rows.slice((page - 1) * size, page * size) },
    counts: counted("outcome", "outcome"),
    principal_counts: counted("principal", "principal_outcome"),
  };
}

function savedStory(tag, id, asked = {}) {
  const story = saved.stories[`${tag}/${id}`];
  if (!story) throw new Error(`This file does not hold the case ${id} of '${tag}'.`);
  const rows = saved.rows[tag];
  const place = rows.findIndex((row) => String(row.id) === String(id));
  const before = kept(rows.slice(0, place), asked);
  // Another run may use the same id for another note, for an admission, or in another task.
  const kind = (one) => JSON.stringify([one.task, one.collection, one.sentences]);
  const holds = (other) => {
    const theirs = saved.stories[`${other}/${caseId(story)}`];
    return other !== tag && theirs && kind(theirs) === kind(story);
  };
  const trials = rows.filter((row) => caseId(row) === caseId(story) && row !== rows[place]);
  return {
    ...story,
    others: saved.runs.map((run) => run.tag).filter(holds),
    other_trials: trials.map((row) => row.trial),
    previous: before.at(-1)?.id,
    next: kept(rows.slice(place + 1), asked)[0]?.id,
    page: Math.floor(before.length / saved.page_size) + 1,
  };
}

if (saved.warning) document.querySelector("main").before(notice(saved.warning, "error"));
if (saved.notice) document.querySelector("main").before(notice(saved.notice));
startRouter({
  runs: runsMode({
    runs: () => saved.runs,
    episodes: savedEpisodes,
    story: savedStory,
    lacks: (name) => `This file does not hold this case from the run ${name}.`,
  }),
});
