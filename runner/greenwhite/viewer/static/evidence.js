// Green's side: one observation, with its source and its masks.
import { el, notice, table } from "./dom.js";
import { isLabRow, isVitalsRow, labsTable, vitalsTable } from "./results.js";
import { plain } from "./words.js";

// Notes come wrapped to a fixed width, which would be ragged in a panel. A break after a long line
// and a space is such a wrap, unless a list item, a timed result or a heading follows.
const WRAP = /(?<=.{45} )\n(?![\s#*-]|\d+[.)] |___ \d|[A-Z][\w /]*:)/g;
const MASK = /(_{3,})/;
const HEADING_FIELDS = ["section", "exam_name", "specimen", "test"];
const ASIDE_FIELDS = ["charttime", "collected", "note_id", "specimen_id", "part"];

export function evidencePanel(evidence, title) {
  const { source, status, message, data, omitted, similar_cases: similar } = evidence;
  const refused = status === "tool_error" || status === "final_answer_required";
  const body = el(
    ".body",
    message && notice(message, refused ? "warning" : "info"),
    outline(data),
    omitted && notice(omitted),
    similar.length > 0 && el(".entry", el("h3", "Other patients, from memory"), similar.map(entry)),
  );
  const masks = body.querySelectorAll("mark").length;
  return el(
    "section.panel.green",
    el(
      "header",
      el("h2", el("span.who", "Green"), title),
      el(".source", source && el("code", source), masks > 0 && el("span", `${masks} masked`)),
    ),
    body,
  );
}

function chartText(value) {
  const pieces = String(value).replace(WRAP, "").split(MASK);
  return pieces.map((piece, index) => (index % 2 ? el("mark", { title: "Masked" }, piece) : piece));
}

function outline(data) {
  if (data == null) return null;
  if (typeof data !== "object") return el("p.text", chartText(data));
  if (!Array.isArray(data)) return entry(data);
  if (data.every(isShort)) return el("p.text", chartText(data.join("; ")));
  if (data.every(isLabRow)) return labsTable(data, chartText);
  if (data.every(isVitalsRow)) return vitalsTable(data, chartText);
  return data.every(isTableRow) ? rowsTable(data) : data.map(entry);
}

function isShort(value) {
  return value === null || typeof value !== "object";
}

function isTableRow(item) {
  const headed = HEADING_FIELDS.some((name) => name in item);
  return !headed && !("text" in item) && Object.values(item).every(isShort);
}

function rowsTable(items) {
  const names = [...new Set(items.flatMap(Object.keys))];
  const rows = items.map((item) => names.map((name) => chartText(item[name] ?? "–")));
  return el(".scroll", table(".records", names.map(plain), rows));
}

function entry(item) {
  const { text, linked_by: linkedBy, data, results, medications, ...fields } = item;
  const heading = HEADING_FIELDS.find((name) => fields[name]);
  const aside = ASIDE_FIELDS.map((name) => fields[name]).filter(Boolean);
  if (linkedBy === "patient_and_time") aside.push("linked by patient and time");
  const rest = Object.entries(fields).filter(
    ([name, value]) => name !== heading && !ASIDE_FIELDS.includes(name) && value?.length !== 0,
  );
  const facts = rest.filter(([, value]) => isShort(value));
  const nested = rest.filter(([, value]) => !isShort(value));
  const title = heading === "section" ? plain(fields.section) : chartText(fields[heading]);
  const fact = ([name, value]) => [el("dt", plain(name)), el("dd", chartText(value ?? "–"))];
  return el(
    ".entry",
    (heading || aside.length > 0) && el("h3", heading && title, el("small", aside.join(" · "))),
    facts.length > 0 && el("dl", facts.map(fact)),
    [text, data, results].map(outline),
    medications && el("ul.names", medications.map((name) => el("li", name))),
    nested.map(([name, value]) => [el("h4", plain(name)), outline(value)]),
  );
}
