// Orders tests or an exam by search. The catalogue is the same for every case.
import { button, el, fill } from "./dom.js";

const SUGGESTIONS = 6;

// Lower is nearer: the whole name, its start, or the starts of its words.
function nearness(name, typed) {
  const text = name.toLowerCase();
  const parts = text.split(/\W+/);
  const startsWords = typed.split(/\s+/).every((word) => parts.some((p) => p.startsWith(word)));
  const rank = [text === typed, text.startsWith(typed), startsWords];
  return rank.includes(true) ? rank.indexOf(true) : Infinity;
}

function suggestions(catalogue, typed) {
  const scored = catalogue.map((entry) => {
    const ranks = [entry.name, ...entry.also].map((name) => nearness(name, typed.toLowerCase()));
    const rank = Math.min(...ranks);
    const alias = entry.also[ranks.indexOf(rank) - 1];
    return { name: entry.name, rank, hint: [entry.is_panel && "panel", alias] };
  });
  const found = scored.filter(({ rank }) => rank < Infinity);
  found.sort((a, b) => a.rank - b.rank || a.name.length - b.name.length);
  const asTyped = found[0]?.rank === 0 ? [] : [{ name: typed, hint: ["as typed"] }];
  return [...found.slice(0, SUGGESTIONS), ...asTyped];
}

// With `several`, an order is one name or more. Otherwise it is one name or none.
export function orderForm(label, catalogue, several, send) {
  const id = `choices-${label}`;
  const input = el("input", {
    role: "combobox",
    autocomplete: "off",
    placeholder: several ? "Search tests and panels" : "Search exams, or leave empty for all",
    "aria-label": label,
    "aria-controls": id,
    "aria-autocomplete": "list",
    oninput: () => offer(input.value.trim() ? suggestions(catalogue, input.value.trim()) : []),
    onkeydown,
  });
  const list = el("ul", { id, role: "listbox", "aria-label": `${label} to choose from` });
  const basket = el("span.chips");
  let picked = [];
  let offered = [];
  let active = 0;

  function offer(choices, place = 0) {
    [offered, active] = [choices, place];
    const option = ({ name, hint }, index) => {
      const state = { id: `${id}-${index}`, role: "option", "aria-selected": `${index === place}` };
      const more = el("small", ` ${hint.filter(Boolean).join(" · ")}`);
      return el("li", { ...state, onclick: () => pick(name) }, name, more);
    };
    fill(list, choices.map(option)).hidden = !choices.length;
    input.ariaExpanded = choices.length > 0;
    input.setAttribute("aria-activedescendant", choices.length ? `${id}-${place}` : "");
    list.children[place]?.scrollIntoView({ block: "nearest" });
  }

  function hold(names) {
    picked = [...new Set(names)];
    const chip = (name) => {
      const remove = () => hold(picked.filter((other) => other !== name));
      return button(".chip", `${name} ×`, remove, { "aria-label": `Remove ${name}` });
    };
    fill(basket, picked.map(chip));
    input.focus({ preventScroll: true });
  }

  function pick(name) {
    input.value = several ? "" : name;
    offer([]);
    hold(several ? [...picked, name] : []);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (event.key === "Backspace" && !input.value) return hold(picked.slice(0, -1));
    if (!offered.length || event.isComposing) return;
    if (step !== undefined) offer(offered, (active + step) % offered.length);
    else if (event.key === "Enter") pick(offered[active].name);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const names = [...picked, input.value.trim()].filter(Boolean);
    if (several && !names.length) return input.focus();
    if (!(await send(names))) return;
    input.value = "";
    offer([]);
    hold([]);
  }

  offer([]);
  const order = el("button", `Order ${label.toLowerCase()}`);
  return el("form.order", { onsubmit }, input, order, basket, list);
}
