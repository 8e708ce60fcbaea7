"""The command that scores an error-correction submission."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, say_table, warn

if TYPE_CHECKING:
    from greenwhite.medcorr.scoring import Scores
    from greenwhite.medcorr.scoring.learned import LearnedScores

_TITLES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "bertscore": "BERTScore",
    "bleurt": "BLEURT",
    "aggregate": "Aggregate",
}


def score(
    submission: Annotated[Path, Option(metavar="FILE", help="One line for each note.")],
    reference: Annotated[Path, Option(metavar="CSV", help="The notes with their ground truth.")],
    filter_reference: Annotated[
        bool, Option("--filter-reference", help="Leave out unanswered notes. Default: wrong.")
    ] = False,
    bertscore: Annotated[bool, Option("--bertscore", help="Compute BERTScore too.")] = False,
    bleurt: Annotated[bool, Option("--bleurt", help="Compute BLEURT too.")] = False,
    model_dir: Annotated[
        Path | None,
        Option(metavar="DIR", help="Read checkpoints from here. Alone, it turns on both metrics."),
    ] = None,
    bertscore_model: Annotated[
        str | None, Option(metavar="NAME", help="BERTScore with this hub name or folder.")
    ] = None,
    bertscore_layer: Annotated[
        int | None, Option(min=1, help="The layer it compares. Default: the model's usual one.")
    ] = None,
    bleurt_model: Annotated[
        str | None, Option(metavar="NAME", help="BLEURT with this hub name or folder.")
    ] = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Score a submission as the official MEDIQA-CORR 2024 scorer does."""
    from greenwhite.medcorr.scoring import learned, scores

    comparison = scores.compare_files(submission, reference, filter_reference)
    basic, extra = scores.score(comparison), learned.LearnedScores()
    for warning in basic.warnings:
        warn(warning)
    bertscore, bleurt = (
        any((bertscore, bertscore_model, bertscore_layer)),
        bleurt or bool(bleurt_model),
    )
    if model_dir and not (bertscore or bleurt):
        bertscore = bleurt = True
    if bertscore or bleurt:
        with progress("Scoring corrections") as report:
            metrics = learned.load_metrics(
                (bertscore_model or learned.OFFICIAL_BERTSCORE) if bertscore else None,
                (bleurt_model or learned.OFFICIAL_BLEURT) if bleurt else None,
                bertscore_layer,
                model_dir,
            )
            extra = learned.score_learned(comparison, metrics, report)
    for warning in extra.warnings:
        warn(warning)
    if not as_json:
        show_scores(basic, extra)
        if basic.warnings:
            say("--json lists every missed id, unknown id and invalid line.")
        return
    say_json(
        extra.figures
        | {f"{name}_official": official for name, official in extra.official.items()}
        | basic.model_dump()
        | {
            "warnings": basic.warnings + extra.warnings,
            "checkpoints": {name: used.model_dump() for name, used in extra.checkpoints.items()},
        }
    )


def show_scores(scores: "Scores", extra: "LearnedScores | None" = None) -> None:
    figures, counters = scores.model_dump() | (extra.figures if extra else {}), scores.counters
    official = extra.official if extra else {}
    say(f"{counters.total_texts:,} notes scored, {counters.total_system_texts:,} answered.", "bold")
    say(f"Error flag accuracy: {_figure(scores.flag_accuracy)}")
    say(f"Error sentence accuracy: {_figure(scores.sentence_accuracy)}")
    say_table(
        ["Correction", "Subset", "Composite"],
        (
            [
                title if official.get(name, True) else f"{title} (unofficial)",
                _figure(figures[name]),
                _figure(figures[f"{name}_composite"]),
            ]
            for name, title in _TITLES.items()
            if name in figures
        ),
    )
    say(f"Subset: the mean over the {scores.scored_pairs:,} notes that both sides corrected.")
    say("Composite: over all notes scored, with 1 where both say NA and 0 where only one does.")


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.4f}"
