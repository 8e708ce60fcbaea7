// A person takes White's place: who they are, and which case.
import { get } from "./api.js";
import { caseView } from "./bedside.js";
import { rules } from "./desk.js";
import { el, field, fill, notice } from "./dom.js";
import { casePicker } from "./picker.js";
import { link, relink, remembered } from "./router.js";
import { chips } from "./words.js";

const PROGRESS = {
  open: ["top3", "Resume"],
  done: ["top1", "Played"],
  gave_up: ["quiet", "Given up"],
};
const NOBODY = "";

export const playMode = {
  label: "Play",
  async show([named, id], query) {
    // Asked each time, since a new build may have changed the task.
    const about = await get(["about"]);
    if (!named) return welcome(about);
    const { player, progress } = await get(["play"], { player: named });
    // Back must not lead into the cases, and so the labels, of whoever sat here before.
    if (player !== (seated() ?? seated(player) ?? player)) return welcome(about);
    if (id) return caseView(about, { player, hadm_id: Number(id) });
    return lobby(player, progress, query.page);
  },
};

function seated(player) {
  return remembered("seated", player, "sessionStorage");
}

function welcome(about) {
  const name = el("input", { required: true, maxlength: 40, value: remembered("player") });
  const message = el("div");
  async function onsubmit(event) {
    event.preventDefault();
    try {
      const { player } = await get(["play"], { player: name.value });
      seated(player);
      remembered("player", player);
      relink(["play"]);
      location.hash = link(["play", player]);
    } catch (error) {
      fill(message, notice(error.message, "error"));
    }
  }
  return el(
    "form.panel.welcome",
    { onsubmit },
    el("h1", "Take White's place"),
    rules(about),
    field("Your name", name, "Your results are saved under it."),
    message,
    el("button.primary", "Choose a case"),
  );
}

async function lobby(player, progress, page) {
  const card = (id, description) => {
    const [kind, label] = PROGRESS[progress[id]] ?? [];
    const href = link(["play", player, id]);
    const state = label && el(`span.chip.${kind}`, label);
    return el("a.choice", { href }, el("span", description), state);
  };
  const leave = () => {
    seated(NOBODY);
    remembered("player", null);
  };
  const played = Object.values(progress).filter((state) => state !== "open").length;
  return [
    el(
      ".heading",
      el("h1", "Choose a case"),
      chips(player, `${played} played`),
      el(".tools", el("a", { href: link(["play"]), onclick: leave }, "Change player")),
    ),
    await casePicker(card, { page }, (now) => relink(["play", player], { page: now })),
  ];
}
