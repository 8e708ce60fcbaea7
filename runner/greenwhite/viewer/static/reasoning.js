// White's side: what it made of the evidence, and how its differential moved.
import { whyNoReply } from "./causes.js";
import { el, notice } from "./dom.js";
import { verdictText } from "./note.js";
import { LIMITS, actionName, isTurn, moveName, percent } from "./words.js";

export function whitePanel(story, index) {
  const frame = story.frames[index];
  const earlier = story.frames.slice(0, index);
  const turns = earlier.filter(isTurn).map(({ reply }) => reply);
  const turn = turns.length + 1;
  const before = turns.at(-1);
  // While a model reads new evidence, its last reply stays in view.
  const waiting = story.running && !frame.reply;
  const said = waiting
    ? before && replyParts(before, turns.at(-2))
    : frame.reply && replyParts(frame.reply, before, story.sentences && ["Observation", "Thought"]);
  const [notices, ...texts] = troubles(frame);
  const isMove = frame.reply && !isTurn(frame);
  let title = `Turn ${waiting && before ? turn - 1 : turn}`;
  if (isMove || story.sentences) title = isMove && story.gate ? `Round ${frame.reply.round}` : "Reply";
  return el(
    "section.panel.white",
    el(
      "header",
      el("h2", el("span.who", "White"), title),
      isMove && !story.sentences && el(".source", "Not a turn"),
      waiting && el("span.waiting", `Waiting for turn ${turn}`),
    ),
    el(
      ".body",
      notices,
      said ?? (waiting ? el("p.quiet", "No reply yet.") : whyNoReply(story, index)),
      texts,
    ),
  );
}

// The notices, then the folded texts.
export function troubles({ prompt_cut: isCut, repairs, failure, unreadable, thinking }) {
  const warnings = [
    isCut && "The server counted too few tokens, so it may have cut the start of this prompt.",
    ...repairs.map((problem) => `Asked to reply again. ${problem}`),
    failure,
  ];
  return [
    warnings.map((warning) => warning && notice(warning, "warning")),
    unreadable && folded("The unreadable reply", unreadable),
    thinking && folded("The model's thinking", thinking),
  ];
}

export function proposal({ proposed, action }) {
  if (proposed.length) return [el("h3", "Proposed list"), differential(proposed)];
  return action.tool === "final_mistake" && el(".verdict", verdictText(action.arguments));
}

function replyParts(reply, before, [summary, reasoning] = ["Summary", "Reasoning"]) {
  const part = (title, text) => text && [el("h3", title), el("p.text", text)];
  const action = (name) => el("p.action", el("span", "Action"), el("b", name));
  if (reply.answer) {
    return [part("Reasoning", reply.reasoning_summary), el(".verdict", verdictText(reply.answer))];
  }
  if (reply.round) {
    const thoughts = [part(summary, reply.case_summary), part(reasoning, reply.reasoning_summary)];
    return [thoughts, proposal(reply), action(moveName(reply))];
  }
  const { current_diagnosis_list: suspects, submitted } = reply;
  const earlier = before?.current_diagnosis_list;
  // With native tools, and from most outside agents, only the submission holds a list.
  const listed = suspects.length > 0 && [el("h3", "Differential"), differential(suspects, earlier)];
  return [
    part(summary, reply.case_summary),
    submitted.length ? submission(reply, earlier) : listed,
    part(reasoning, reply.reasoning_summary),
    action(actionName(reply.action)),
  ];
}

function submission({ submitted, confidence, current_diagnosis_list: suspects }, earlier) {
  const unscored = submitted.length - LIMITS.diagnoses;
  const differs = suspects.length > 0 && suspects.join("\n") !== submitted.join("\n");
  const stated = confidence != null && el("small", `Confidence ${percent(confidence)}`);
  return [
    el("h3", "Submitted list", stated),
    differential(submitted, earlier?.length ? earlier : null),
    unscored > 0 && notice(`Only the first ${LIMITS.diagnoses} are scored.`, "warning"),
    differs && el("details", el("summary", "Its differential, not scored"), differential(suspects)),
  ];
}

export function differential(now, before) {
  const same = (name) => (other) => other.toLowerCase() === name.toLowerCase();
  const item = (name, rank) => {
    const change = before && movement(before.findIndex(same(name)), rank);
    return el("li", el("span", name), change);
  };
  const dropped = (before ?? []).filter((name) => !now.some(same(name)));
  return [
    el("ol.differential", now.map(item)),
    dropped.length > 0 && el("p.dropped", "Dropped", dropped.map((name) => el("s", name))),
  ];
}

function movement(was, rank) {
  if (was < 0) return el("span.chip.new", "new");
  if (was === rank) return null;
  return el("span.chip", was > rank ? `↑ up ${was - rank}` : `↓ down ${rank - was}`);
}

export function folded(title, text) {
  return el("details", el("summary", title), el("p.text", text));
}
