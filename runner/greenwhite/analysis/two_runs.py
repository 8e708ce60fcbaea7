"""`compare A B`: any two runs on the same cases, in words."""

from collections.abc import Sequence

from greenwhite.analysis import wording as words
from greenwhite.analysis.content import Chart, Dots, Line, Section, Table
from greenwhite.analysis.contrasts import TOO_FEW, Contrast, Pair, contrast_family
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import FACTORS, Naming, data_mark, level, other_differences
from greenwhite.analysis.run import Run
from greenwhite.errors import GreenwhiteError

ASKED = "asked"


def asked_section(
    run: Run, reference: Run, settings: AnalysisSettings
) -> tuple[Section, list[Contrast]]:
    both = f"'{run.name}' and '{reference.name}'"
    if len({(one.setup.task, one.setup.collection) for one in (run, reference)}) > 1:
        raise GreenwhiteError(f"{both} are of different tasks or collections, and share no case.")
    if not (contrasts := contrast_family([Pair(run, reference)], settings)):
        raise GreenwhiteError(words.nothing_shared(run, reference, settings))
    caveats = dict.fromkeys(
        caveat for one in contrasts for caveat in one.caveats if "also differ in" not in caveat
    )
    notes = [_what_differs(run, reference), *(f"{c[0].upper()}{c[1:]}." for c in caveats)]
    title, mark = f"{run.name} against {reference.name}", data_mark([run, reference])
    method = (
        f"Paired on shared cases. {words.intervals(contrasts)} Sign-flip test by patient, with "
        f"Holm's correction over {words.counted(len(contrasts), 'score')}."
    )
    rows, lines = [], []
    for one in contrasts:
        name, p = words.metric_name(one.metric), words.p_value(one.p_holm)
        rows.append([name, *words.paired_figures(one)])
        lines.append(Line(name, [one.difference.estimate], aside=p, hollow=not one.significant))
    headings = ["Score (%)", "Cases", run.name, reference.name, "Difference", "Holm p", "Reading"]
    dots = Dots("Difference (points)", lines, aside="Holm p", signed=True)
    footnote = words.sentences(method, f"Filled: p < {settings.alpha:g}.", *notes)
    section = Section(
        ASKED,
        title,
        notes=notes,
        charts=[Chart(f"compare_{ASKED}", title, "", [dots], footnote, mark)],
        tables=[Table(f"compare_{ASKED}", title, headings, rows, method, mark, (0, 6))],
        findings=[_sentence(one) for one in contrasts],
    )
    return section, contrasts


def _sentence(contrast: Contrast) -> str:
    ours, theirs = contrast.run.name, contrast.reference.name
    verdict = {
        "higher": f"{ours} is better than {theirs}",
        "lower": f"{theirs} is better than {ours}",
        TOO_FEW: "there are too few cases to tell which is better",
    }.get(contrast.verdict, f"the two are {contrast.verdict}")
    return (
        f"{words.metric_name(contrast.metric)}: {verdict}. {ours} scores {contrast.score:.1%} and "
        f"{theirs} {contrast.reference_score:.1%}, a difference of "
        f"{words.in_points(contrast.difference.estimate)} points, Holm p "
        f"{words.p_value(contrast.p_holm)}, over {words.counted(contrast.episodes, 'case')} of "
        f"{words.counted(contrast.patients, 'patient')}."
    )


def _what_differs(*runs: Run) -> str:
    naming, (first, second) = Naming(runs), (run.setup for run in runs)
    factors: Sequence[str] = [f for f in FACTORS if level(first, f) != level(second, f)]
    stated = [f"{naming.word(first, f)} against {naming.word(second, f)}" for f in factors]
    for name in ("temperature", "max_tokens", "trials"):
        if (ours := getattr(first, name)) != (theirs := getattr(second, name)):
            stated.append(
                f"{name.replace('_', ' ')} {ours} against {theirs}".replace("None", "unset")
            )
    stated += [
        one for one in other_differences(first, second) if one not in ("temperature", "max tokens")
    ]
    if not stated:
        return "The two runs have the same recorded settings."
    several = " A difference may come of any of these." * (len(stated) > 1)
    return f"What differs: {'; '.join(stated)}.{several}"
