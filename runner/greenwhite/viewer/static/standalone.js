// The start of a replay file, whose data is in the page.
import { notice } from "./dom.js";
import { startRouter } from "./router.js";
import { runsMode } from "./runs.js";
import { caseId } from "./words.js";

const saved = JSON.parse(document.querySelector("#data").textContent);

function savedEpisodes(tag, { outcome, search, page }) {
  const run = saved.runs.find((one) => one.tag === tag);
  if (!run) throw new Error(`This file holds no run tagged '${tag}'.`);
  const words = search.toLowerCase().split(/\s+/);
  const found = saved.rows[tag].filter((row) => words.every((word) => row.text.includes(word)));
  const counts = {};
  for (const row of found) counts[row.outcome] = (counts[row.outcome] ?? 0) + 1;
  const rows = found.filter((row) => !outcome || row.outcome === outcome);
  const size = saved.page_size;
  const pages = Math.ceil(rows.length / size);
  const shown = Math.max(1, Math.min(parseInt(page) || 1, pages));
  return { run, counts, pages, page: shown, rows: rows.slice((shown - 1) * size, shown * size) };
}

function savedStory(tag, id) {
  const story = saved.stories[`${tag}/${id}`];
  if (!story) throw new Error(`This file does not hold the case ${id} of '${tag}'.`);
  const ids = saved.rows[tag].map(caseId);
  const place = ids.indexOf(caseId(story));
  const tags = saved.runs.map((run) => run.tag);
  // Another run may use the same id for another note, for an admission, or in another task.
  const kind = (one) => JSON.stringify([one.task, one.collection, one.sentences]);
  const same = (one) => one && kind(one) === kind(story);
  const others = tags.filter((other) => other !== tag && same(saved.stories[`${other}/${id}`]));
  return { ...story, others, previous: ids[place - 1], next: ids[place + 1] };
}

if (saved.warning) document.querySelector("main").before(notice(saved.warning, "error"));
if (saved.notice) document.querySelector("main").before(notice(saved.notice));
startRouter({
  runs: runsMode({ runs: () => saved.runs, episodes: savedEpisodes, story: savedStory }),
});
