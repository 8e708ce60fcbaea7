// The player's side of a case: what they write, which outlives the page, and what they can ask.
import { button, el, field, fill, notice } from "./dom.js";
import { orderForm } from "./ordering.js";
import { remembered } from "./router.js";
import { LIMITS, TOOL_NAMES, caseless, plain } from "./words.js";

const SUBMIT = "submit_diagnosis";
const BUDGET =
  "Each request spends some of a limited budget. Like a model, you are not told how much is " +
  "left; when it runs out, you must submit. You have one try at each case.";
const NOT_BEGUN = "Nothing is recorded until your first request or answer.";

export function rules({ task }) {
  return [...task.split("\n\n"), BUDGET].map((paragraph) => el("p", paragraph));
}

export function createDesk(about, story, { act, giveUp }, signal) {
  const last = story.frames.at(-2)?.reply;
  const box = (rows, text) => el("textarea", { rows }, text);
  const list = box(6, last?.current_diagnosis_list.join("\n"));
  const summary = box(2, last?.case_summary);
  const reasoning = box(2, "");
  const confidence = el("input", { type: "number", min: 0, max: 100, step: "any" });
  const written = { list, summary, reasoning, confidence };
  const draft = keptDraft(`draft/${caseless(story.model)}/${story.hadm_id}`, written, signal);
  const message = el("div");
  const spent = notice("Your budget is spent. Submit your answer.", "warning");
  const leaving = el("p.onward.quiet");
  const diagnoses = () => list.value.split("\n").map((line) => line.trim()).filter(Boolean);

  function complain(text) {
    fill(message, text && notice(text, "error"));
    if (text) message.scrollIntoView({ block: "nearest" });
  }

  function submit() {
    const count = diagnoses().length;
    if (!count) return complain("Write at least one diagnosis first.");
    if (count > LIMITS.diagnoses) {
      return complain(`That is ${count} diagnoses. At most ${LIMITS.diagnoses} can be submitted.`);
    }
    if (!confidence.reportValidity()) return;
    const stated = confidence.value ? { confidence: confidence.valueAsNumber / 100 } : {};
    const what = count === 1 ? "this diagnosis" : `these ${count} diagnoses`;
    act(SUBMIT, { diagnoses: diagnoses(), ...stated }, `Submit ${what}? That ends the case.`);
  }

  const control = ({ name, description, arguments: { section, tests, exam } }) => {
    const label = TOOL_NAMES.get(name) ?? name;
    if (tests || exam) {
      const send = (names) => act(name, tests ? { tests: names } : { exam: names[0] });
      return orderForm(label, about.catalogues[name], Boolean(tests), send);
    }
    if (!section) return button("", label, () => act(name), { title: plain(description) });
    const options = section.enum.map((value) => el("option", { value }, plain(value)));
    const select = el("select", { "aria-label": label }, options);
    const read = () => act(name, { section: select.value });
    return el(".section", select, button("", "Read section", read));
  };
  const tools = el(
    "fieldset",
    el("legend", "Ask Green for"),
    el(".requests", about.tools.filter((tool) => tool.name !== SUBMIT).map(control)),
  );
  const element = el(
    "section.panel.white.desk",
    el("header", el("h2", el("span.who", "White"), "Your turn")),
    el(
      ".body",
      field("Differential", list, `One a line, likeliest first. At most ${LIMITS.diagnoses}.`),
      el(
        "details",
        { open: Boolean(summary.value || reasoning.value) },
        el("summary", "Notes (optional)"),
        [field("Summary", summary), field("Reasoning", reasoning)],
      ),
      tools,
      about.tools.some((tool) => tool.arguments.confidence) &&
        field("Confidence (%)", confidence, "That the first is the principal one. Optional."),
      spent,
      message,
      button(".primary", "Submit diagnoses", submit),
      leaving,
      el("details", el("summary", "The task"), rules(about)),
    ),
  );

  return {
    element,
    complain,
    forget: draft.forget,
    notes: () => ({
      case_summary: summary.value,
      current_diagnosis_list: diagnoses(),
      reasoning_summary: reasoning.value,
    }),
    // Reasoning belongs to one turn, but what was typed while it was on its way does not.
    sent(notes) {
      if (reasoning.value === notes.reasoning_summary) draft.clear("reasoning");
    },
    update({ frames, is_begun: isBegun }, isSpent) {
      tools.disabled = isSpent;
      spent.hidden = !isSpent;
      const label = frames.length > 1 ? "Give up this case" : "Put this case back";
      fill(leaving, isBegun ? button("", label, giveUp) : NOT_BEGUN);
    },
  };
}

// In the browser, and not on the server, since it must also outlast a server that is down.
function keptDraft(key, fields, signal) {
  const kept = (name, value) => remembered(`${key}/${name}`, value);
  function restore() {
    for (const [name, control] of Object.entries(fields)) {
      // Setting the same text again would move the cursor.
      if ((kept(name) ?? control.value) !== control.value) control.value = kept(name);
    }
  }

  restore();
  addEventListener("storage", restore, { signal }); // Another tab has the case too.
  for (const [name, control] of Object.entries(fields)) {
    control.addEventListener("input", () => kept(name, control.value));
  }
  return {
    clear: (name) => kept(name, (fields[name].value = "")),
    forget: () => Object.keys(fields).forEach((name) => kept(name, null)),
  };
}
