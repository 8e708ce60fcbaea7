// Chooses a case, knowing no more of it than White is first told.
import { get } from "./api.js";
import { el, fill, notice, pager } from "./dom.js";

// `wrap` makes the control for a case, given its id and its description.
export async function casePicker(wrap) {
  const element = el(".picker");
  const describe = ({ hadm_id: id, case_id: own, profile }) => {
    const route = [profile.admission_type, profile.admission_location].filter(Boolean);
    const patient = `${profile.age ?? ""} ${profile.gender ?? ""}`;
    return wrap(id, [
      el("span.case", el("b", patient), el("code", own ?? id)),
      profile.complaint && el("span.complaint", profile.complaint),
      el("small", route.join(" · ")),
    ]);
  };
  const turnTo = (page) => load(page).catch((e) => fill(element, notice(e.message, "error")));
  async function load(page) {
    const found = await get(["cases"], { page });
    return fill(element, el(".cases", found.cases.map(describe)), pager(found, turnTo));
  }
  return load(1);
}
