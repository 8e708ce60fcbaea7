// What one step of a story is called, and the panels that show it.
import { asideName, asidePanel, proposalPanel } from "./asides.js";
import { stoppedNotice } from "./causes.js";
import { el } from "./dom.js";
import { endingPanels } from "./ending.js";
import { evidencePanel } from "./evidence.js";
import { examplesPanel, noteEnding, notePanel } from "./note.js";
import { whitePanel } from "./reasoning.js";
import { evidenceName } from "./words.js";

export function stepName(story, index) {
  const { aside, evidence } = story.frames[index];
  if (aside) return asideName(aside);
  return evidence ? evidenceName(story, index) : "Note";
}

export function stepPanels(story, index) {
  const frame = story.frames[index];
  if (!frame) {
    if (!story.sentences) return endingPanels(story);
    return story.ending ? noteEnding(story) : [stoppedNotice(story), notePanel(story.sentences)];
  }
  const panels = [shownPanel(story, index), replyPanel(story, index)];
  return story.sentences ? [notePanel(story.sentences), el(".stack", panels)] : panels;
}

function shownPanel(story, index) {
  const { aside, evidence, examples } = story.frames[index];
  if (aside) return asidePanel(aside, story.gate);
  if (evidence) return evidencePanel(evidence, evidenceName(story, index));
  return examples.length > 0 && examplesPanel(examples);
}

// Not every aside is put to White: a round may end on a search.
function replyPanel(story, index) {
  const { aside, reply, repairs, unreadable, failure } = story.frames[index];
  if (aside?.kind === "review") return proposalPanel(story.frames[index - 1].reply);
  const wasAsked = !aside || reply || repairs.length > 0 || unreadable || failure;
  return wasAsked && whitePanel(story, index);
}
