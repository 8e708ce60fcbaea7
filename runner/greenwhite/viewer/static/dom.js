// Every element is made here, and a string child is always a text node.

export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function button(spec, label, onclick, attributes = {}) {
  return el(`button${spec}`, { type: "button", onclick, ...attributes }, label);
}

export function field(label, control, hint) {
  return el("label.field", el("span", label, hint && el("small", ` ${hint}`)), control);
}

export function notice(text, kind = "info") {
  return el(`p.notice.${kind}`, { role: kind === "error" ? "alert" : "note" }, text);
}

// Each cell carries its heading, which a phone shows beside it in place of the header row.
export function table(spec, headings, rows) {
  const head = el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)));
  const cell = (content, column) => el("td", { "data-heading": headings[column] }, content);
  const body = rows.map((row) => el("tr", row.map(cell)));
  return el(`table${spec}`, el("thead", head), el("tbody", body));
}

export function pager({ page, pages }, go) {
  if (pages < 2) return null;
  return el(
    "nav.pager",
    { "aria-label": "Pages" },
    button("", "Previous", () => go(page - 1), { disabled: page === 1 }),
    el("span", `Page ${page} of ${pages}`),
    button("", "Next", () => go(page + 1), { disabled: page === pages }),
  );
}

// A list that fetches its own pages. One that fails leaves the last in place.
export async function paged(load, draw, onPage) {
  const element = el("div");
  const trouble = el("div");
  const show = (found) => fill(element, draw(found), pager(found, turnTo), fill(trouble));
  async function turnTo(page) {
    try {
      show(await load(page));
      onPage?.(page);
    } catch (error) {
      fill(trouble, notice(error.message, "error"));
    }
  }
  return show(await load());
}
