"""The error-correction part of a report: scores, floors, error types and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase

from greenwhite.analysis import correction_runs as reading
from greenwhite.analysis.comparison import difference_row
from greenwhite.analysis.content import Section
from greenwhite.analysis.contrasts import Tested, tested_together
from greenwhite.analysis.correction_runs import Pair, Run
from greenwhite.analysis.correction_sections import comparison_section, data_mark, overview_section
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import bare_model
from greenwhite.analysis.tables import Fields
from greenwhite.analysis.wording import counted, sentences
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import MEDCORR_PREFIX, Workspace
from greenwhite.medcorr.grading import SAME_CASE, TITLES, floors
from greenwhite.scoring.statistics import FEW_PATIENTS, RESAMPLES

# It takes both noticing an error and finding it, and does not depend on wording.
DEFAULT_METRIC = "sentence_accuracy"


@dataclass(frozen=True)
class Corrections:
    """If every matching run was passed over, only `notes` holds anything."""

    latest: datetime
    overviews: list[Section]
    comparisons: list[Section]
    experiments: list[Fields]
    differences: list[Fields]
    notes: list[str]
    methods: str


def correction_tags(workspace: Workspace) -> list[str]:
    """Without the prefix."""
    return sorted(path.parent.name for path in workspace.medcorr_runs.glob("*/manifest.json"))


def analyse_corrections(
    workspace: Workspace,
    settings: AnalysisSettings,
    tags: Sequence[str] = (),
    asked: tuple[str, str] | None = None,
    metric: str | None = None,
) -> Corrections | None:
    """Writes nothing. With `asked`, those two runs alone are read, and differences are A - B."""
    known = correction_tags(workspace)
    wanted = [tag.removeprefix(MEDCORR_PREFIX) for tag in asked or tags or ["*"]]
    chosen = [tag for tag in known if any(fnmatchcase(tag, pattern) for pattern in wanted)]
    if not chosen:
        return None
    if (metric := metric or DEFAULT_METRIC) not in TITLES:
        raise GreenwhiteError(f"Error correction has no '{metric}'. Use {', '.join(TITLES)}.")
    if asked:
        chosen = _two(wanted, known)
    runs, notes = [], []
    for tag in chosen:
        try:
            runs.append(reading.read_run(workspace, tag))
        except GreenwhiteError as problem:
            if asked:
                raise GreenwhiteError(
                    f"'{MEDCORR_PREFIX}{tag}' cannot be compared: {problem}."
                ) from None
            notes.append(f"Run '{MEDCORR_PREFIX}{tag}' is left out: {problem}.")
    if not runs:
        written = max(workspace.medcorr_run(tag).stat().st_mtime for tag in chosen)
        return Corrections(datetime.fromtimestamp(written, UTC), [], [], [], [], notes, "")

    families: dict[str, list[Pair]] = {}
    for pair in [reading.pair_of(*runs)] if asked else reading.planned_pairs(runs):
        if not pair.shared:
            raise GreenwhiteError(
                f"'{pair.run.name}' and '{pair.reference.name}' have no finished note in common, "
                "with the same id, text and key. Run them on the same notes."
            )
        family = {"model": "models", "method": "methods"}.get(" ".join(pair.varied), "settings")
        families.setdefault("asked" if asked else family, []).append(pair)
    if len(runs) > 1 and not families:
        notes.append(
            "No two error-correction runs share notes and differ in just one thing. "
            "`greenwhite compare A B` tests any two that share notes."
        )
    tested = {}
    for name, pairs in sorted(families.items()):
        found = tested_together([reading.shared_scores(pair, metric) for pair in pairs], settings)
        tested[name] = list(zip(pairs, found, strict=True))
    return Corrections(
        latest=max(run.stored.created for run in runs),
        overviews=[overview_section(runs, metric)],
        comparisons=[comparison_section(name, own, settings) for name, own in tested.items()],
        experiments=[_experiment_row(run) for run in runs],
        differences=[_difference_row(name, *one) for name in tested for one in tested[name]],
        notes=notes + [caution for run in runs for caution in _cautions(run)],
        methods=_methods(runs, metric if tested else None, settings),
    )


def _two(wanted: list[str], known: list[str]) -> list[str]:
    found = [[tag for tag in known if fnmatchcase(tag, pattern)] for pattern in wanted]
    if [len(tags) for tags in found] != [1, 1] or found[0] == found[1]:
        raise GreenwhiteError(
            f"'{wanted[0]}' and '{wanted[1]}' must name two different error-correction runs, one "
            f"each. The tags are {', '.join(known)}."
        )
    return found[0] + found[1]


def _experiment_row(run: Run) -> Fields:
    metrics = run.stored.metrics
    row: Fields = {
        "experiment": run.name,
        "tag": run.name,
        "task": "medcorr",
        **{name: run.settings.get(name) for name in ("provider", "model", "method", "temperature")},
        "data": run.data,
        "complete": run.complete,
        "episodes_planned": len(run.manifest.note_ids),
        "episodes": len(run.notes),
        "patients": len(set(run.cases)),
        "statuses": ", ".join(f"{count:,} {name}" for name, count in metrics["statuses"].items()),
    }
    for name, floor in floors(run.grades).items():
        low, high = run.official(name).interval or (None, None)
        row |= {name: run.official(name).mean, f"{name}_low": low, f"{name}_high": high}
        row[f"{name}_floor"] = floor
    return row | {
        "mean_tokens": sum(one.result.tokens for one in run.notes.values()) / len(run.notes),
        "prompts_hash": run.settings.get("prompts_hash"),
        "created": run.stored.created.isoformat(),
        "dropped_parameters": ", ".join(metrics.get("dropped_parameters", ())),
    }


def _difference_row(family: str, pair: Pair, one: Tested) -> Fields:
    run, reference = pair.run, pair.reference
    synthetic = run.synthetic or reference.synthetic
    row = difference_row(f"medcorr_{family}", run.name, reference.name, one, synthetic)
    return row | {"task": "medcorr"}


def _cautions(run: Run) -> list[str]:
    found, metrics = [], run.stored.metrics
    if not run.complete:
        share = f"{len(run.notes):,} of {counted(len(run.manifest.note_ids), 'note')}"
        found.append(f"is incomplete: its figures are over {share}. Repeat its command to finish")
    if gap := run.gap("rouge1_composite"):
        found.append(
            "has no scores by note, so its ROUGE-1 intervals, error types and tests use the logs' "
            f"trimmed keys, whose mean is {gap * 100:.2g} points from the official one. Repeat "
            "its command to store them; finished notes cost no call"
        )
    if cut := metrics.get("prompts_truncated"):
        found.append(f"seems to have had its prompt cut by the server in {counted(cut, 'note')}")
    if refused := metrics.get("dropped_parameters"):
        found.append(f"went without {', '.join(refused)}, which the server refused")
    return [f"Run '{run.name}' {text}." for text in found]


def _methods(runs: list[Run], tested: str | None, settings: AnalysisSettings) -> str:
    def described(run: Run) -> str:
        names = ("temperature", "shots", "examples", "steps", "reflex.rounds", "corpus.mode")
        shown = [
            f"{n.replace('.', ' ')} {run.settings[n]}"
            for n in names
            if run.settings.get(n) is not None
        ]
        how = ", ".join([run.manifest.method, *shown])
        size = f"{counted(len(run.notes), 'note')} ({counted(len(set(run.cases)), 'case')})"
        return f"{bare_model(run.settings['model'])} ({how}) on {size} of {run.data}"

    versions = ", ".join(sorted({run.stored.config["greenwhite_version"] for run in runs}))
    return sentences(
        f"Error correction (MEDIQA-CORR 2024) was run with greenwhite {versions}: "
        f"{'; '.join(map(described, runs))}. Flag accuracy, sentence accuracy and the ROUGE-1 "
        "composite follow the shared task's scorer. A note on which the model failed counts as "
        f"wrong, and an unfinished one is left out. Notes that share at least {SAME_CASE:.0%} of "
        "the shorter one's four-word phrases form one case, and 95% intervals come from "
        f"{RESAMPLES:,} bootstrap resamples of cases (Wilson's interval for an error type with "
        f"under {FEW_PATIENTS} cases). The floor is the best score of always answering 'no error' "
        "or always flagging one sentence number without a correction.",
        f"{TITLES[tested]} was compared on the notes that both runs finished, by a two-sided "
        "permutation test that swaps whole cases, with Holm's correction within each comparison "
        f"and alpha {settings.alpha:g}."
        if tested
        else "",
        f"{mark}." if (mark := data_mark(runs)) else "",
    )
