// What happens away from Green: searches, the panel's reviews, reflections and the conclusion.
import { el, notice, table } from "./dom.js";
import { verdictText } from "./note.js";
import { differential, folded, proposal, troubles } from "./reasoning.js";
import { plain } from "./words.js";

const CRITERIA = ["validity", "preciseness", "confidence", "relevance", "completeness"];
const HITS_SHOWN = 5;
const LONG_PASSAGE = 220;
const BASES = {
  accepted: (round) => `The panel accepted the answer of round ${round}.`,
  best_rated: (round) =>
    `The panel accepted no list, so White submits its best rated one, from round ${round}.`,
  differential: () => "No list was put to the panel, so White submits its latest differential.",
  rounds_ended: () => "The rounds ended with no answer accepted, which is scored as “no error”.",
};
const ASIDES = {
  search: { who: "Corpus", name: "Search", body: searchParts },
  review: { who: "Panel", name: "Review", body: reviewParts },
  reflection: { who: "White", name: "Reflection", body: ({ text }) => text && el("p.text", text) },
  conclusion: { name: "Conclusion", body: conclusionParts },
  parser: { who: "Parser", name: "Final form", body: ({ answer }) => answer && verdictText(answer) },
  refusal: { name: "Refused", body: () => el("p", "That action was not valid, so nothing was served.") },
};

export function asideName({ kind, accepted }) {
  const verdict = accepted === undefined ? "" : accepted ? " ✓" : " ✗";
  return (ASIDES[kind]?.name ?? plain(kind)) + verdict;
}

export function asidePanel(aside, gate) {
  const { who, name = plain(aside.kind), body } = ASIDES[aside.kind] ?? {};
  const round = aside.round && gate && `Round ${aside.round} of ${gate.rounds}`;
  // The evaluators share one frame, so no one's thinking or failure stands for it.
  const shown = aside.kind === "review" ? { ...aside, thinking: null, failure: null } : aside;
  const [notices, ...texts] = troubles(shown);
  return el(
    `section.panel.aside.${aside.kind}`,
    el("header", el("h2", who && el("span.who", who), name), el(".source", round)),
    el(".body", body?.(aside, gate) ?? el("p.quiet", "This step has no result."), notices, texts),
  );
}

// Beside a review: the answer that it is about.
export function proposalPanel(reply) {
  return el(
    "section.panel.white",
    el("header", el("h2", el("span.who", "White"), "Under review")),
    el(".body", proposal(reply)),
  );
}

function conclusionParts({ basis, round, submitted, failure }) {
  const list = submitted && [el("h3", "Submitted list"), differential(submitted)];
  const why = failure ? `The model failed, which ended the rounds: ${failure} ` : "";
  return [el("p", why + BASES[basis](round)), list];
}

function searchParts({ query, hits }) {
  const rest = hits.slice(HITS_SHOWN);
  return [
    el("p.action.query", el("span", "Query"), el("b", query)),
    hits.length ? hits.slice(0, HITS_SHOWN).map(passage) : el("p.quiet", "Nothing was found."),
    rest.length > 0 && el("details", el("summary", `${rest.length} more`), rest.map(passage)),
  ];
}

function passage({ source, title, score, text }) {
  const opening = `${[...text].slice(0, LONG_PASSAGE / 2).join("")}…`;
  return el(
    ".hit",
    el(
      ".claim",
      el("b", title || "Untitled"),
      el(".source", el("code", source), el("span", `score ${Number(score?.toPrecision(3))}`)),
    ),
    text.length > LONG_PASSAGE ? folded(opening, text) : el("p.text", text),
  );
}

function reviewParts({ reviews, dropped, mean, minimum, accepted }, gate) {
  if (!reviews) return null;
  const measure = (label, value, needed) => {
    const judged = needed == null || value == null ? "" : value >= needed ? ".right" : ".wrong";
    const figure = value == null ? "–" : String(Number(value.toFixed(3)));
    const bar = needed != null && el("small", ` needs ${needed}`);
    return el(`.tile${judged}`, el("dt", label), el("dd", figure, bar));
  };
  const scores = (name) => [plain(name), ...reviews.map((review) => review[name].score ?? "n/a")];
  const headings = ["Review", ...reviews.map((_, place) => place + 1)];
  const outcome = accepted ? "Accepted" : mean == null ? "None" : "Rejected";
  const verdict = [el("dt", "Verdict"), el("dd", outcome)];
  return [
    el(
      "dl.tiles.three",
      el(accepted ? ".tile.right" : ".tile.wrong", verdict),
      measure("Mean", mean, gate?.min_mean),
      measure("Minimum", minimum, gate?.min_score),
    ),
    reviews.length > 0 &&
      el(".scroll", table(".records.ratings", headings, [...CRITERIA, "final"].map(scores))),
    reviews.map(reasons),
    dropped.map((why) => notice(`An evaluator was dropped. ${why}`, "warning")),
  ];
}

function reasons(review, place) {
  const reason = (name) => [el("dt", plain(name)), el("dd", review[name].reason || "–")];
  return el(
    "details.entry",
    el("summary", el("b", `Review ${place + 1} `), review.final.reason),
    el("dl", CRITERIA.map(reason)),
  );
}
