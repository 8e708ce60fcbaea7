"""The parts of a discharge note written with hindsight: course, drugs, diagnoses and advice."""

from greenwhite.synthetic.admission_story import one_liner
from greenwhite.synthetic.case import Case, drug_name, prescriptions
from greenwhite.synthetic.codes import Code
from greenwhite.synthetic.library import rate
from greenwhite.synthetic.microbiology import organisms
from greenwhite.synthetic.problems import Condition, Problem
from greenwhite.synthetic.template import capitalised, listed


class Medicines:
    """What the patient came in on, what was held, and what was started."""

    def __init__(self, case: Case) -> None:
        self.home = {drug_name(d): d for c in case.chronic for d in case.home_drugs(c)}
        self.held = [n for n in self.home if any(n in problem.holds for problem in case.problems)]
        self.started = {
            drug_name(drug): drug
            for problem in (case.presentation, *case.acute)
            for drug in prescriptions(case.say(problem.drugs))
        }

    def on_admission(self, case: Case) -> str:
        if not self.home:
            return "None"
        return case.phrase("medication_list", drugs=_numbered(list(self.home.values())))

    def on_discharge(self, case: Case) -> str:
        if case.stay.died:
            return "None"
        continued = {name: drug for name, drug in self.home.items() if name not in self.held}
        held = [
            case.phrase("held_drug", drug=self.home[name])
            for name in self.held
            if name not in self.started
        ]
        started = {
            name: case.phrase("prescribed", drug=drug, generic=name)
            for name, drug in self.started.items()
        }
        return _numbered([*(continued | started).values(), *held]) or "None"


def hospital_course(case: Case, medicines: Medicines) -> str:
    dice, presentation, died = case.dice, case.presentation, case.stay.died
    mark = dice.pick(("# ", "# ", "#", "#) ", ""))
    gap = dice.pick((": ", ":\n", "\n" if mark else ": "))
    operation = presentation.operation if case.stay.procedures else ""
    considered = listed(dice.shuffled(presentation.differential))
    main = [
        case.phrase("differential", considered=considered) if considered else "",
        _told(case, presentation, presentation.course),
        _told(case, presentation, operation),
    ]
    main.append(case.phrase("death") if died else _told(case, presentation, presentation.recovery))
    paragraphs = [
        f"{one_liner(case)} {case.phrase('summary')}",
        case.phrase("acute_header"),
        f"{mark}{_heading(case, presentation)}{gap}{' '.join(filter(None, main))}",
    ]
    chronic_header = case.phrase("chronic_header")
    for condition in case.secondary:
        if text := _management(case, condition, medicines):
            if not condition.acute:
                paragraphs.append(chronic_header)
                chronic_header = ""
            paragraphs.append(f"{mark}{_heading(case, condition)}{gap}{text}")
    if not died:
        paragraphs.append(case.phrase("routine_care"))
        paragraphs.append(_transitional_issues(case, medicines))
    return "\n\n".join(filter(None, paragraphs))


def discharge_diagnosis(case: Case) -> str:
    dice, coded = case.dice, case.stay.diagnoses
    if coded and dice.chance(rate("diagnoses_listed_with_codes")):
        primary, *others = [f"{code.title} ({_dotted(code)})" for code in coded[:8]]
    else:
        primary = capitalised(dice.pick(case.presentation.names))
        others = [capitalised(dice.pick(c.names)) for c in case.secondary[: dice.whole(2, 8)]]
    if not others:
        return primary
    return case.phrase("diagnosis_list", primary=primary, others="\n".join(others))


def instructions(case: Case) -> str:
    if case.stay.died:
        return case.phrase("condolence")
    also = [condition.lay for condition in case.secondary if condition.lay][:3]
    return case.phrase(
        "instructions",
        advice=case.say(case.presentation.advice),
        also=case.phrase("also_treated", known=listed(also)) if also else "",
    )


def _management(case: Case, condition: Condition, medicines: Medicines) -> str:
    sentences = [_told(case, condition, condition.course)]
    if not condition.acute:
        names = [drug_name(drug) for drug in case.home_drugs(condition)]
        if continued := [name for name in names if name not in medicines.held]:
            sentences.append(case.phrase("continued", drugs=listed(continued)))
        if held := [name for name in names if name in medicines.held]:
            sentences.append(case.phrase("held", drugs=listed(held)))
    return " ".join(filter(None, sentences))


def _told(case: Case, problem: Problem, template: str) -> str:
    if problem.organisms:
        grown = organisms()[case.organisms[problem]].names
        return case.say(template, name=problem.names, organism=grown)
    return case.say(template, name=problem.names)


def _heading(case: Case, problem: Problem) -> str:
    heading = capitalised(case.dice.pick(problem.names))
    if case.dice.chance(rate("code_in_heading")):
        for code in case.stay.diagnoses:
            if code.version == 10 and code.code in problem.codes:
                return f"{heading} ({case.dice.pick((_dotted(code), code.code))})"
    return heading


def _transitional_issues(case: Case, medicines: Medicines) -> str:
    issues = [case.say(case.presentation.followup)]
    if new := [name for name in medicines.started if name not in medicines.home]:
        issues.append(case.phrase("new_drugs", drugs=listed(new)))
    if held := [name for name in medicines.held if name not in medicines.started]:
        issues.append(case.phrase("drugs_to_resume", drugs=listed(held)))
    bullet = case.dice.pick(("[] ", "[ ] ", "- "))
    return case.phrase("transitional", issues="\n".join(bullet + issue for issue in issues))


def _numbered(items: list[str]) -> str:
    return "\n".join(f"{number}. {item} " for number, item in enumerate(items, 1))


def _dotted(code: Code) -> str:
    stem = 4 if code.version == 9 and code.code.startswith("E") else 3
    return f"{code.code[:stem]}.{code.code[stem:]}".rstrip(".")
