// The end of an episode: the labels, and which answer matched which and why.
import { stoppedNotice } from "./causes.js";
import { el, notice } from "./dom.js";
import { TITLES, isHit, percent, plain } from "./words.js";

const LEVELS = { exact: "Exact", category: "Same disease", none: "No match" };
const SEVERAL =
  "An answer names more than one label. Top-1 and top-3 count each of them; precision, recall " +
  "and F1 pair an answer with one.";

export function endingPanels(story) {
  const { ending } = story;
  if (!ending) return [stoppedNotice(story), withheld()];
  const stale = story.latest_scorer && ending.scores && story.latest_scorer !== ending.scorer;
  return [
    ending.scores
      ? scoreTiles(ending.scores)
      : notice(`${plain(ending.status)}: no answer, so a miss. ${ending.detail ?? ""}`, "warning"),
    ending.counts && workupTiles(ending),
    story.problem && stoppedNotice(story),
    ending.grace_used && notice("The budget ran out, and the answer came on the grace step."),
    stale &&
      notice("The latest summary used another scorer. `greenwhite score` aligns them.", "warning"),
    ending.scores && furtherCredit(ending),
    ending.labels ? labelsPanel(story) : withheld(),
    ending.scores && answersPanel(ending),
  ];
}

function names(answer, label) {
  return [answer, ...answer.also].find((credit) => credit.key === label?.key);
}

// A verdict stored without its `also` can still be seen to rest on one.
function furtherCredit({ scores, labels, answers }) {
  const ranked = answers.filter((answer) => !answer.is_given);
  const principal = labels.find((label) => label.is_principal);
  const hidden = [1, 3].find(
    (top) =>
      scores[`principal_top${top}`] && !ranked.slice(0, top).some((one) => names(one, principal)),
  );
  if (!hidden) return answers.some(({ key, also }) => key && also.length) && notice(SEVERAL);
  const which = hidden === 1 ? "The first answer" : "One of the first three answers";
  return notice(`${which} also names the principal label. \`greenwhite score\` adds the reason.`);
}

function withheld() {
  return notice("Nothing was submitted, so the labels are not shown.");
}

function tile(spec, label, value) {
  return el(spec, el("dt", label), el("dd", value));
}

function scoreTiles(scores) {
  const hit = (label, value) => {
    if (value == null) return tile(".tile", label, "–");
    return value ? tile(".tile.right", label, "✓ Yes") : tile(".tile.wrong", label, "✗ No");
  };
  const shown = ([name, title]) =>
    isHit(name) ? hit(title, scores[name]) : tile(".tile", title, percent(scores[name]));
  return el("dl.tiles", Object.entries(TITLES).map(shown));
}

function workupTiles({ confidence, counts }) {
  const share = (part, whole) => (whole ? `${part ?? 0} of ${whole}` : "–");
  return el(
    "dl.tiles.workup",
    tile(".tile", "Confidence", percent(confidence)),
    tile(".tile", "Orders that the real team also made", share(counts.orders_done, counts.orders)),
    tile(".tile", "Abnormal results seen", share(counts.abnormal_seen, counts.abnormal)),
  );
}

function labelsPanel({ task, ending }) {
  const { labels } = ending;
  const answers = ending.answers.filter((answer) => !answer.is_given);
  const item = (label) => {
    const credit = (answer, rank) => {
      const found = names(answer, label);
      const also = found === answer ? "" : "also ";
      return found && el(`span.chip.${found.level}`, `${also}answer ${rank + 1}`);
    };
    return el(
      "li",
      el("code", label.icd_code || "no code"),
      el("span", label.title, " ", label.is_principal && el("span.chip.new", "principal")),
      el("span.chips", answers.map(credit)),
    );
  };
  const scored = labels.filter((label) => label.is_scored);
  const given = labels.filter((label) => label.is_given);
  const unscored = labels.filter((label) => !label.is_scored && !label.is_given);
  const found = scored.filter((label) => answers.some((answer) => names(answer, label))).length;
  const paired = answers.filter((answer) => answer.key).length;
  return el(
    "section.panel.green",
    el(
      "header",
      el("h2", el("span.who", "Green"), task === "workup" ? "To be found" : "Labels"),
      el(".source", `${found} of ${scored.length} found`, paired < found && `, ${paired} paired`),
    ),
    el(
      ".body",
      el("ul.labels", scored.map(item)),
      given.length > 0 && [
        el("h3", "Given", el("small", "Long-standing. Naming one neither earns nor costs.")),
        el("ul.labels.given", given.map(item)),
      ],
      unscored.length > 0 &&
        el(
          "details",
          el("summary", `${unscored.length} not scored`),
          el("ul.labels", unscored.map(item)),
        ),
    ),
  );
}

function answersPanel({ answers, judge }) {
  const grade = ({ level, icd_code: code }) =>
    el(`span.chip.${level}`, LEVELS[level], code && ` · ${code}`);
  const opinion = (verdict) => (verdict ? [grade(verdict), " ", verdict.reason] : "No verdict.");
  const item = (answer) => {
    const verdict = answer.is_given ? el("span.chip", "Given, so passed over") : grade(answer);
    const claim = el(".claim", el("b", answer.answer), verdict);
    const second = judge && el("p.judge", el("b", "Judge "), opinion(answer.judge));
    const spec = answer.is_given ? "li.passed" : "li";
    const also = answer.also.map((one) => el("p.also", "Also ", grade(one), " ", one.reason));
    return el(spec, el("div", claim, el("p.quiet", answer.reason), also, second));
  };
  return el(
    "section.panel.white",
    el(
      "header",
      el("h2", el("span.who", "White"), "Answers"),
      judge && el(".source", `Judge: ${judge}`),
    ),
    el(".body", el("ol.differential.answers", answers.map(item))),
  );
}
