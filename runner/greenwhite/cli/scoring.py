"""Commands that score without White: score and match."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, say_table
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace


def score(
    tag: Annotated[str, Argument(help="The run to score again.")],
    judge: flag.Judge = False,
    judge_provider: flag.JudgeProvider = None,
    judge_model: flag.JudgeModel = None,
    judge_base_url: flag.JudgeBaseUrl = None,
    review_sheet: Annotated[
        Path | None, Option(metavar="FILE", help="Write a blinded CSV for a clinician to grade.")
    ] = None,
    review_size: Annotated[int, Option(min=1, help="Pairs in that CSV.")] = 200,
    graded: Annotated[
        Path | None, Option(metavar="FILE", help="Read the graded CSV and report agreement.")
    ] = None,
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Score or judge saved logs again, without calling White."""
    asked = dict(locals())
    from greenwhite.cli.figures import number, show_summary, warn_of_gaps
    from greenwhite.experiments.manifest import Experiment
    from greenwhite.experiments.plan import JudgeChoice
    from greenwhite.experiments.play import scorer_for
    from greenwhite.experiments.rescoring import rescore
    from greenwhite.experiments.review_sheet import read_sheet, write_sheet

    space = Workspace(workspace)
    experiment, scorer = Experiment(space, tag), scorer_for(space)
    with progress(f"Scoring {tag}") as report:
        choice = JudgeChoice.pick(asked)
        summary = rescore(experiment, scorer, choice, allow_remote, concurrency, report)
    warn_of_gaps(summary)
    pairs = write_sheet(experiment, scorer, review_sheet, review_size) if review_sheet else None
    agreement = read_sheet(experiment, scorer, graded) if graded else {}
    if as_json:
        clinician = {rater: found.model_dump() for rater, found in agreement.items()} or None
        extras = {"path": summary.path, "review_pairs": pairs, "clinician_agreement": clinician}
        say_json(summary.model_dump(mode="json") | extras)
    else:
        show_summary(summary)
        if pairs:
            say(f"Wrote {pairs:,} pairs to {review_sheet}. Grade each as exact, category or none.")
        if agreement:
            say_table(
                ["Clinician against", "Pairs", "Agreement", "Kappa"],
                ([r, a.pairs, f"{a.agreement:.1%}", number(a.kappa)] for r, a in agreement.items()),
            )
    if summary.judge_failed:
        raise Exit(1)


def match(
    answer: Annotated[str | None, Argument(help="Free text, a code, or both.")] = None,
    icd_code: Annotated[str | None, Argument(help="The label, such as N179.")] = None,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV with the columns answer and icd_code.")
    ] = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Explain how an answer is graded against a label."""
    from greenwhite.scoring.matcher import load_matcher
    from greenwhite.scoring.pairs import grade_pair, grade_pairs
    from greenwhite.warehouse.build_settings import names_for_scoring

    matcher = load_matcher(names_for_scoring(Workspace(workspace)))
    if pairs and answer is None:
        results = grade_pairs(matcher, pairs)
        if as_json:
            return say_json([result.model_dump() for result in results])
        rows = ([r.answer, r.icd_code, r.level, r.reason] for r in results)
        return say_table(["Answer", "Label", "Level", "Why"], rows)
    if pairs or answer is None or icd_code is None:
        raise GreenwhiteError(
            'Give an answer and a code, as in `match "AKI" N179`, or --pairs FILE.'
        )
    result = grade_pair(matcher, answer, icd_code)
    return say_json(result.model_dump()) if as_json else say(f"{result.level}: {result.reason}")
