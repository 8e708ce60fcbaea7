// The address after "#" names a view and all of its state, so that any view can be linked to.
import { button, el, fill, notice } from "./dom.js";

export function link(parts, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = given.length ? `?${new URLSearchParams(given)}` : "";
  return `#/${parts.map(encodeURIComponent).join("/")}${search}`;
}

// Changes the address without drawing the view again, or filling the history with steps.
export function relink(parts, query) {
  history.replaceState(history.state, "", link(parts, query));
}

// Reads `key`, after storing `value` if one is given. Null removes it.
export function remembered(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(key);
    else if (value !== undefined) window[store].setItem(key, value);
    return window[store].getItem(key);
  } catch {
    return null; // A browser may refuse storage.
  }
}

// `views` maps the first part of an address to its view, and the first view is the home page.
export function startRouter(views) {
  const main = document.querySelector("main");
  const scrolls = new Map();
  let visit;

  async function show(event) {
    visit?.abort();
    if (event) scrolls.set(event.oldURL, scrollY);
    // Only an entry that Back or Forward leads to has been marked.
    const top = history.state?.visited ? (scrolls.get(location.href) ?? 0) : 0;
    history.replaceState({ visited: true }, "");
    const { signal } = (visit = new AbortController());
    const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [first, ...rest] = path.split("/");
    const mode = first || Object.keys(views)[0];
    const tab = (name) =>
      el("a", { href: link([name]), "aria-current": name === mode && "page" }, views[name].label);
    fill(document.querySelector(".bar nav"), Object.keys(views).map(tab));
    main.ariaBusy = "true";
    let content;
    try {
      if (!Object.hasOwn(views, mode)) throw new Error("There is no such page.");
      const query = Object.fromEntries(new URLSearchParams(search));
      content = await views[mode].show(rest.map(decodeURIComponent), query, signal);
    } catch (error) {
      const ways = [button("", "Try again", () => show()), el("a", { href: "#/" }, "To the start")];
      content = [notice(error.message, "error"), el("p.onward", ways)];
    }
    if (signal.aborted) return;
    fill(main, content).ariaBusy = "false";
    document.title = `${main.querySelector("h1")?.textContent ?? "Error"} · greenwhite`;
    if (event) main.focus({ preventScroll: true });
    scrollTo(0, top);
  }

  history.scrollRestoration = "manual";
  offerThemes();
  addEventListener("hashchange", show);
  show();
}

function offerThemes() {
  const style = document.documentElement.style;
  style.colorScheme = remembered("theme") ?? "";
  document.querySelector("#theme").addEventListener("click", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
    remembered("theme", style.colorScheme);
  });
}
