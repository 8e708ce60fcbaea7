// One logged episode, with another run of its case beside it if asked.
import { el, notice } from "./dom.js";
import { dataMark, settingChips } from "./marks.js";
import { link, relink } from "./router.js";
import { createStage, onKeys } from "./stage.js";
import {
  OUTCOMES, PRINCIPAL_OUTCOMES, caseId, caseTitle, chips, isNoteRun, playerName, runName,
} from "./words.js";

// `beside` is another run's tag, or this run's with a trial, as in "A/2".
export async function replayView(source, tag, id, query, signal) {
  const { beside, principal, outcome, search } = query;
  const filter = { principal, outcome, search };
  let { step } = query;
  const story = await source.story(tag, id, filter);
  const companions = new Map([
    ...story.others.map((other) => [other, runName(other)]),
    ...(story.other_trials ?? []).map((trial) => [`${tag}/${trial}`, `Trial ${trial}`]),
  ]);
  const paired = companions.has(beside);
  const [besideTag, trial] = beside?.split("/") ?? [];
  const besideId = caseId(story) + (trial > 1 ? `.trial${trial}` : "");
  const stories = paired ? [story, await source.story(besideTag, besideId)] : [story];
  const here = ["runs", tag, id];
  const onStep = (now) => relink(here, { ...filter, beside, step: (step = now) });
  const stage = createStage(step, onStep, signal);
  stage.show(stories);

  const neighbour = (other, label) =>
    other != null && el("a", { href: link(["runs", tag, other], { ...filter, beside }) }, label);
  const previous = neighbour(story.previous, "‹ Previous case");
  const next = neighbour(story.next, "Next case ›");
  onKeys(signal, { "[": () => previous && previous.click(), "]": () => next && next.click() });

  const option = ([value, name]) => el("option", { value, selected: value === beside }, name);
  const onchange = ({ target }) =>
    (location.hash = link(here, { ...filter, beside: target.value, step }));
  const comparison =
    companions.size > 0 &&
    el(
      "select",
      { "aria-label": "Compare with another run", onchange },
      el("option", { value: "" }, paired ? "No comparison" : "Compare with…"),
      [...companions].map(option),
    );
  const list = link(["runs", tag], { ...filter, page: story.page > 1 && story.page });
  const named = [PRINCIPAL_OUTCOMES[principal], OUTCOMES[outcome], search && `“${search}”`];
  const kept = named.filter(Boolean).join(", ");

  return [
    el(
      "nav.crumbs",
      { "aria-label": "Where you are" },
      el("span", el("a", { href: link(["runs"]) }, "Runs"), " / ",
        el("a", { href: list }, runName(tag), kept && ` (${kept})`)),
      el("span.neighbours", previous, next),
    ),
    el(
      ".heading",
      el("h1", isNoteRun(tag) ? `Note ${id}` : caseTitle(story)),
      !paired && [chips(playerName(story)), settingChips(story)],
      dataMark(stories.find((one) => !one.synthetic && !one.open_data) ?? story),
      el(".tools", comparison, stage.controls),
    ),
    beside && !paired && besideTag !== tag && notice(source.lacks(runName(besideTag))),
    stage.element,
    el(
      "p.keys",
      [el("kbd", "←"), el("kbd", "→"), " step"],
      [el("kbd", "Home"), el("kbd", "End"), " first and last"],
      [el("kbd", "["), el("kbd", "]"), " other cases"],
    ),
  ];
}
