// Chooses a case, knowing no more of it than White is first told.
import { get } from "./api.js";
import { el, paged } from "./dom.js";

// `wrap` makes the control for a case, given its id and its description. `start` names a page,
// or the case that it is `holding`.
export function casePicker(wrap, start, onPage) {
  const describe = ({ hadm_id: id, case_id: own, profile }) => {
    const route = [profile.admission_type, profile.admission_location].filter(Boolean);
    const patient = `${profile.age ?? ""} ${profile.gender ?? ""}`;
    return wrap(id, [
      el("span.case", el("b", patient), el("code", own ?? id)),
      profile.complaint && el("span.complaint", profile.complaint),
      el("small", route.join(" · ")),
    ]);
  };
  const load = (page) => get(["cases"], page ? { page } : start);
  return paged(load, ({ cases }) => el(".cases", cases.map(describe)), onPage);
}
