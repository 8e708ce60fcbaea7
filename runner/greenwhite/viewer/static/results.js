// Labs and vital signs as tables, with abnormal values marked. `text` shows a chart's own words.
import { el, table } from "./dom.js";
import { plain } from "./words.js";

const SIGNS = { high: "↑", low: "↓", abnormal: "!" };
// As Green writes a later or an earlier result: "2.4 (high) at 14 h", "0.9, 90 days before arrival".
const READING = /^(.*?)(?: \((high|low|abnormal)\))?(?:, (\d+ \w+) before arrival| (at \S+ h))$/s;
// The hospital flags no vital sign, so these go by an adult's usual range.
const VITALS = {
  temperature: { heading: "Temp", low: 96.8, high: 100.3 },
  heartrate: { heading: "HR", low: 60, high: 100 },
  sbp: { heading: "SBP", low: 90, high: 139 },
  dbp: { heading: "DBP", low: 60, high: 89 },
  resprate: { heading: "RR", low: 12, high: 20 },
  o2sat: { heading: "SpO₂", low: 94, high: 100 },
};

export function isLabRow(row) {
  return "test" in row && "value" in row && "hours" in row;
}

export function isVitalsRow(row) {
  return "taken" in row && "hours" in row;
}

function marked(value, flag) {
  return flag ? el("b.abnormal", { title: plain(flag) }, value, ` ${SIGNS[flag] ?? "!"}`) : value;
}

// `columns` holds a heading and a cell for each key. One that no row has is left out.
function resultsTable(rows, columns) {
  const used = Object.keys(columns).filter((key) => rows.some((row) => row[key] != null));
  const cells = (row) => used.map((key) => (row[key] == null ? "–" : columns[key][1](row[key], row)));
  return el(".scroll", table(".records", used.map((key) => columns[key][0]), rows.map(cells)));
}

export function labsTable(rows, text) {
  const reading = (value, flag, when) => [marked(text(value), flag), when && el("small", when)];
  const written = (cell) => {
    const [, value = cell, flag, before, at] = READING.exec(cell) ?? [];
    return reading(value, flag, before ?? at);
  };
  return resultsTable(rows, {
    test: ["Test", (test, { fluid }) => [test, fluid && fluid !== "Blood" && el("small", fluid)]],
    value: ["First", (value, { flag, hours }) => reading(value, flag, `at ${hours} h`)],
    latest: ["Latest", written],
    unit: ["Unit", text],
    range: ["Range", text],
    before: ["Before arrival", written],
  });
}

export function vitalsTable(rows, text) {
  const column = ([key, { heading, low, high }]) => {
    const cell = (value) => {
      // A few temperatures are charted in Celsius.
      const level = key === "temperature" && value < 50 ? value * 1.8 + 32 : value;
      return marked(value, (level < low && "low") || (level > high && "high"));
    };
    return [key, [heading, cell]];
  };
  return resultsTable(rows, {
    hours: ["Time", (hours, { taken }) => (taken === "triage" ? "Triage" : `${hours} h`)],
    ...Object.fromEntries(Object.entries(VITALS).map(column)),
    rhythm: ["Rhythm", text],
    pain: ["Pain", text],
  });
}
