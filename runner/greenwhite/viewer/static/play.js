// A person takes White's place: who they are, and which case.
import { get } from "./api.js";
import { caseView } from "./bedside.js";
import { rules } from "./desk.js";
import { el, field, fill, notice } from "./dom.js";
import { casePicker } from "./picker.js";
import { link, relink, remembered } from "./router.js";
import { caseTitle, chips } from "./words.js";

const PROGRESS = {
  open: ["top3", "Resume"],
  done: ["top1", "Played"],
  gave_up: ["quiet", "Given up"],
};
const NOBODY = "";

export const playMode = {
  label: "Play",
  async show([named, id], query, signal) {
    if (!named) return welcome();
    const { player, ...play } = await get(["play"], { player: named });
    // No address may lead into the cases, and so the labels, of whoever sat here before.
    if (player !== (seated() ?? remembered("player") ?? player)) return welcome();
    seated(player);
    if (id) return caseView({ player, hadm_id: Number(id) }, signal);
    return lobby(player, play, query.page);
  },
};

function seated(player) {
  return remembered("seated", player, "sessionStorage");
}

async function welcome() {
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
    rules(await get(["about"])),
    field("Your name", name, "Your results are saved under it."),
    message,
    el("button.primary", "Choose a case"),
  );
}

async function lobby(player, { progress, own_ids: ownIds }, page) {
  const card = (id, description) => {
    const [kind, label] = PROGRESS[progress[id]] ?? [];
    const href = link(["play", player, id]);
    const state = label && el(`span.chip.${kind}`, label);
    return el("a.choice", { href }, el("span", description), state);
  };
  const leave = () => {
    seated(NOBODY);
    remembered("player", NOBODY);
  };
  // These may be on any page, or no longer on offer.
  const open = Object.keys(progress).filter((id) => progress[id] === "open");
  const resume = (id) =>
    el("a", { href: link(["play", player, id]) }, caseTitle({ hadm_id: id, case_id: ownIds[id] }));
  const played = Object.keys(progress).length - open.length;
  return [
    el(
      ".heading",
      el("h1", "Choose a case"),
      chips(player, `${played} played`),
      el(".tools", el("a", { href: link(["play"]), onclick: leave }, "Change player")),
    ),
    open.length > 0 && el("p.onward.notice", "Still to finish:", open.map(resume)),
    await casePicker(card, { page }, (now) => relink(["play", player], { page: now })),
  ];
}
