// Why White has no reply to something, or an episode no ending.
import { el, notice } from "./dom.js";

const STOPS = {
  provider_error: ["Provider failed", "The provider gave no answer."],
  request_rejected: ["Request rejected", "The provider rejected the request."],
  provider_refused: ["Provider refused", "The provider could not be used."],
  agent_error: ["Agent failed", "The agent failed with an error."],
};
const UNFINISHED = "The log ends here and does not say why: the run was cut off, or is going on.";
const UNREADABLE = ["unparseable_reply", "reply_cut_off"];

export function stopName({ stop }) {
  return STOPS[stop]?.[0] ?? "Stopped";
}

export function stoppedNotice({ stop, problem }) {
  if (!problem || stop === "stopped") return notice(problem ?? UNFINISHED);
  return notice([STOPS[stop]?.[1], problem].filter(Boolean).join("\n"), "error");
}

export function whyNoReply(story, index) {
  const { ending, frames } = story;
  // `troubles` shows a call that failed.
  if (frames[index].failure) return el("p.quiet", "White made no reply to this.");
  if (index < frames.length - 1) return el("p.quiet", "The round ended before White replied.");
  if (!ending) return stoppedNotice(story);
  const unusable = UNREADABLE.includes(ending.status) && "White gave no usable reply to this.";
  return notice([unusable, ending.detail].filter(Boolean).join(" ") || "No reply.", "warning");
}
