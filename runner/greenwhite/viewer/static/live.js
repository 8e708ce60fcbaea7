// A model plays a case while you watch.
import { PATIENCE_MS, get, post } from "./api.js";
import { button, el, field, fill, notice, paged, table } from "./dom.js";
import { dataMark } from "./marks.js";
import { casePicker } from "./picker.js";
import { link, relink } from "./router.js";
import { createStage } from "./stage.js";
import { caseTitle, chips, plain, taskName } from "./words.js";

const POLL_MS = 400;
const RETRY_MS = 1500;

export const liveMode = {
  label: "Live",
  async show([name], query, signal) {
    const story = name && (await get(["live", name]));
    const watched = story ? watch(name, story, query.step ?? "end", signal) : await overview();
    // Earlier runs can be read even where no new one can start.
    const form = await sidebar(story).catch((error) => notice(error.message, "warning"));
    return el(".with-sidebar", form, el(".watched", watched));
  },
};

async function overview() {
  const row = (run) => [
    el("a.main", { href: link(["live", run.name]) }, caseTitle(run)),
    el(run.status === "running" ? "span.chip.new" : "span.chip", plain(run.status)),
    run.model ?? "Not recorded",
    run.began ? new Date(run.began).toLocaleString() : "–",
  ];
  const draw = ({ runs }) =>
    runs.length > 0 && table(".list", ["Case", "Status", "White", "Began"], runs.map(row));
  return [
    el(".heading", el("h1", "Live")),
    el(
      ".empty",
      el("p", "Choose a case and a provider, and watch each turn arrive."),
      el("p.quiet", "The labels stay on the server until White has submitted its answer."),
    ),
    await paged((page) => get(["live", "earlier"], { page }), draw),
  ];
}

async function sidebar(story) {
  const choices = await get(["live"]);
  const { providers } = choices;
  const usable = providers.filter((one) => !one.problem).map((one) => one.name);
  const preferred = [story?.provider, choices.default].find((name) => usable.includes(name));
  const option = ({ name, model }) =>
    el(
      "option",
      { value: name, selected: name === (preferred ?? usable[0] ?? choices.default) },
      `${name} · ${model ?? "not ready"}`,
    );
  const provider = el("select", { onchange: explain }, providers.map(option));
  const number = (value) => el("input", { type: "number", min: 1, required: true, value });
  const turns = number(story?.budget?.turns ?? choices.max_turns);
  const cost = number(story?.budget?.cost ?? choices.max_cost);
  const start = el("button.primary", "Start");
  const message = el("div");

  function explain() {
    const { problem } = providers.find((one) => one.name === provider.value);
    start.disabled = Boolean(problem);
    fill(message, problem && notice(problem, "warning"));
  }

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const { name } = await post(["live"], {
        hadm_id: Number(new FormData(event.target).get("case")),
        provider: provider.value,
        max_turns: turns.valueAsNumber,
        max_cost: cost.valueAsNumber,
      });
      location.hash = link(["live", name]);
    } catch (error) {
      const { running } = await get(["live"]).catch(() => ({}));
      const join = running && el("a", { href: link(["live", running]) }, "Join the run under way");
      fill(message, notice(error.message, "error"), join);
      start.disabled = false;
    }
  }

  const radio = (id) => ({ type: "radio", name: "case", value: id, required: true });
  const choice = (id, about) => el("label.choice", el("input", radio(id)), el("span", about));
  const picker = await casePicker(choice, { holding: story?.hadm_id });
  const chosen = picker.querySelector(`[value="${story?.hadm_id}"]`);
  (chosen ?? picker.querySelector("input")).checked = true;
  explain();
  return el(
    "form.panel.sidebar",
    { onsubmit, "aria-label": "New live run" },
    el("fieldset", el("legend", "Case"), picker),
    field("Provider", provider),
    el(".two", field("Turn budget", turns), field("Cost budget", cost)),
    message,
    start,
  );
}

function watch(name, first, step, signal) {
  const stage = createStage(step, (now) => relink(["live", name], { step: now }), signal);
  const state = el("div");
  const trouble = el("div");
  const complain = (text) => fill(trouble, notice(text, "error"));
  const onStop = () => post(["live", name, "stop"]).catch((error) => complain(error.message));
  const stop = button(".danger", "Stop", onStop);
  const marks = el("span.chips");
  let shown;

  function show({ wait, ...story }) {
    const waited = wait && notice(wait.text, wait.is_failing ? "warning" : "info");
    const opening = story.running && story.frames.length < 2 && notice("Opening the model.");
    fill(state, story.sealed && notice(story.sealed), waited ?? (!story.sealed && opening));
    // Drawing again would lose the reader's selection and focus.
    if (shown !== JSON.stringify(story)) {
      shown = JSON.stringify(story);
      stage.show(story.sealed ? [] : [story]);
      const temperature = story.temperature != null && `Temperature ${story.temperature}`;
      fill(marks, chips(story.model, temperature, taskName(story)), dataMark(story));
      stop.hidden = !story.running;
      stage.controls.hidden = Boolean(story.sealed);
    }
    if (story.running || story.sealed) setTimeout(poll, story.running ? POLL_MS : RETRY_MS);
  }

  async function poll() {
    if (signal.aborted) return;
    try {
      show(await get(["live", name], {}, AbortSignal.timeout(PATIENCE_MS)));
      fill(trouble);
    } catch (error) {
      complain(`${error.message} Trying again.`);
      setTimeout(poll, RETRY_MS);
    }
  }

  show(first);
  const all = el("a", { href: link(["live"]) }, "All live runs");
  return [
    el("nav.crumbs", { "aria-label": "Where you are" }, all),
    el(".heading", el("h1", caseTitle(first)), marks, el(".tools", stop, stage.controls)),
    [trouble, state, stage.element],
  ];
}
