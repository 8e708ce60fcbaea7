// Error correction: the numbered note, and its answer beside the key.
import { el, notice } from "./dom.js";
import { OUTCOMES, chips, errorType, plain } from "./words.js";

// Sentences are marked only once the `ending` is given.
export function notePanel(sentences, ending) {
  const item = (sentence, number) => {
    const answered = ending?.answer?.sentence_id === number && el("span.chip.new", "answer");
    const keyed = ending?.key?.sentence_id === number && el("span.chip.exact", "key");
    const spec = answered || keyed ? "li.marked" : "li";
    return el(spec, el("code", number), el("span.text", sentence), answered, keyed);
  };
  return el(
    "section.panel.green.note",
    el("header", el("h2", "Note"), el(".source", `${sentences.length} sentences`)),
    el(".body", el("ol.labels.sentences", sentences.map(item))),
  );
}

export function examplesPanel(ids) {
  return el(
    "section.panel.aside",
    el("header", el("h2", "Examples"), el(".source", "In the order shown")),
    el(".body", chips(...ids)),
  );
}

// An answer, a key, or the arguments that a model gave, whatever their types.
export function verdictText({ is_error: isError, sentence_id: number, ...verdict }) {
  if (isError === false) return el("p", "The note has no error.");
  const part = (title, text) => text && [el("h3", title), el("p.text", String(text))];
  return [
    number == null
      ? part("Wrong sentence", verdict.error_sentence)
      : part(`Sentence ${number} is wrong`, verdict.error_sentence || "–"),
    part("It should read", verdict.corrected_sentence),
  ];
}

export function noteEnding({ sentences, ending }) {
  const { answer, key, outcome } = ending;
  const side = (spec, title, mark, body) =>
    el(`section.panel${spec}`, el("header", el("h2", title), mark), el(".body", body));
  const failure = `${plain(ending.status)}: no answer. ${ending.detail ?? ""}`;
  return [
    notePanel(sentences, ending),
    el(
      ".stack",
      side(
        ".answer",
        "Answer",
        el(`span.chip.${outcome}`, OUTCOMES[outcome]),
        outcome === "out_of_rounds"
          ? notice("No answer was accepted in time. That is scored as “no error”.", "warning")
          : answer ? verdictText(answer) : notice(failure, "warning"),
      ),
      key
        ? side(".key", "Key", chips(errorType(key.error_type)), verdictText(key))
        : notice("These notes came without a key."),
    ),
  ];
}
