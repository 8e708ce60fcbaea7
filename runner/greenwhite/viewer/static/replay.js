// One logged episode, with another run of its case beside it if asked.
import { el, notice } from "./dom.js";
import { link, relink } from "./router.js";
import { createStage, onKeys } from "./stage.js";
import {
  caseTitle, chips, dataMark, isNoteRun, playerName, runName, settingChips,
} from "./words.js";

export async function replayView(source, tag, id, query, signal) {
  const { beside } = query;
  let { step } = query;
  const story = await source.story(tag, id);
  const paired = story.others.includes(beside);
  const stories = paired ? [story, await source.story(beside, id)] : [story];
  const here = ["runs", tag, id];
  const stage = createStage(step, (now) => relink(here, { beside, step: (step = now) }), signal);
  stage.show(stories);

  const neighbour = (other, label) =>
    other != null && el("a", { href: link(["runs", tag, other], { beside }) }, label);
  const previous = neighbour(story.previous, "‹ Previous case");
  const next = neighbour(story.next, "Next case ›");
  onKeys(signal, { "[": () => previous && previous.click(), "]": () => next && next.click() });

  const option = (other) =>
    el("option", { value: other, selected: other === beside }, runName(other));
  const onchange = (event) => (location.hash = link(here, { beside: event.target.value, step }));
  const comparison =
    story.others.length > 0 &&
    el(
      "select",
      { "aria-label": "Compare with another run", onchange },
      el("option", { value: "" }, paired ? "No comparison" : "Compare with…"),
      story.others.map(option),
    );

  return [
    el(
      "nav.crumbs",
      { "aria-label": "Where you are" },
      el("span", el("a", { href: link(["runs"]) }, "Runs"), " / ",
        el("a", { href: link(["runs", tag]) }, runName(tag))),
      el("span.neighbours", previous, next),
    ),
    el(
      ".heading",
      el("h1", isNoteRun(tag) ? `Note ${id}` : caseTitle(story)),
      !paired && [chips(playerName(story)), settingChips(story)],
      dataMark(stories.find((one) => !one.synthetic && !one.open_data) ?? story),
      el(".tools", comparison, stage.controls),
    ),
    beside && !paired && notice(`The run ${runName(beside)} does not hold this case.`),
    stage.element,
    el(
      "p.keys",
      [el("kbd", "←"), el("kbd", "→"), " step"],
      [el("kbd", "Home"), el("kbd", "End"), " first and last"],
      [el("kbd", "["), el("kbd", "]"), " other cases"],
    ),
  ];
}
