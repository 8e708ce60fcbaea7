"""The error-correction commands that call a model: run and reason."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Exit, Option, Typer

from greenwhite.cli import corpus as search
from greenwhite.cli import medcorr_scoring
from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, resumable, say, say_json, say_table, warn
from greenwhite.files.workspace import Workspace

if TYPE_CHECKING:
    from greenwhite.medcorr.summary import Summary

_Sample = Annotated[int | None, Option(min=1, help="This many notes, drawn at random.")]
_Skip = Annotated[int, Option(min=0, help="Leave out the first notes of the file.")]
_Ids = Annotated[str | None, Option(help="These notes: ids between commas, or a file of them.")]
_Seed = Annotated[int, Option(help="Seed of --sample and of random examples.")]

app = Typer(
    help="Find and correct medical errors in clinical notes (MEDIQA-CORR).",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def run(
    method: Annotated[Literal["fewshot", "react", "reflex"], Option(help="Which agent.")],
    notes: Annotated[
        Path | None,
        Option("--notes", "--input", metavar="CSV", help="Default: a few invented notes."),
    ] = None,
    sample: _Sample = None,
    skip: _Skip = 0,
    ids: _Ids = None,
    seed: _Seed = 42,
    tag: flag.Tag = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="The submission. Default: in the run's folder.")
    ] = None,
    provider: flag.Provider = None,
    model: flag.Model = None,
    base_url: flag.BaseUrl = None,
    temperature: flag.Temperature = None,
    max_tokens: flag.MaxTokens = None,
    train: Annotated[
        Path | None, Option(metavar="CSV", help="Labelled notes to take examples from.")
    ] = None,
    shots: Annotated[int | None, Option(min=0, help="Examples shown. Default: 3.")] = None,
    examples: Annotated[
        Literal["random", "nearest"] | None,
        Option(help="Seeded and balanced (default), or nearest by --embedder."),
    ] = None,
    reasoning: Annotated[
        Path | None,
        Option(metavar="FILE", help="Explanations. Default: those `reason` wrote for --train."),
    ] = None,
    no_reasoning: Annotated[
        bool | None, Option("--no-reasoning", help="Show the examples without explanations.")
    ] = None,
    rounds: flag.Rounds = None,
    steps: flag.Steps = None,
    evaluators: flag.Evaluators = None,
    min_mean: flag.MinMean = None,
    min_score: flag.MinScore = None,
    corpus: search.CorpusDir = None,
    search_mode: search.SearchMode = None,
    candidates: search.Candidates = None,
    keep: search.Keep = None,
    rerank: search.Rerank = None,
    reranker: search.Reranker = None,
    source: search.Source = None,
    embedder: search.Embedder = None,
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Check notes, and write a submission in the official format."""
    _carry_out(dict(locals()))


@app.command()
def reason(
    notes: Annotated[
        Path | None,
        Option("--train", "--notes", metavar="CSV", help="Default: the invented training notes."),
    ] = None,
    sample: _Sample = None,
    skip: _Skip = 0,
    ids: _Ids = None,
    seed: _Seed = 42,
    tag: flag.Tag = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Default: where `run` finds them unasked.")
    ] = None,
    provider: flag.Provider = None,
    model: flag.Model = None,
    base_url: flag.BaseUrl = None,
    max_tokens: flag.MaxTokens = None,
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Explain a training set's answers, for few-shot examples to show."""
    _carry_out(dict(locals(), method="reason"))


app.command()(medcorr_scoring.score)


def _carry_out(asked: dict[str, Any]) -> None:
    from greenwhite.medcorr.plan import make_plan
    from greenwhite.medcorr.runner import CorrectionRun
    from greenwhite.medcorr.spec import MedcorrSpec

    with progress("Reading the notes") as report:
        plan = make_plan(Workspace(asked["workspace"]), MedcorrSpec.pick(asked), report, warn)
    with resumable(plan.manifest.tag) as report:
        report("", 0, len(plan.notes))
        summary = CorrectionRun(plan).execute(report)
    if asked["as_json"]:
        say_json(summary.model_dump(mode="json") | {"path": summary.path})
    else:
        _show(summary)
    _warn_of_gaps(summary)
    if not summary.metrics["complete"]:
        raise Exit(1)


def _show(summary: "Summary") -> None:
    from greenwhite.cli.figures import show_usage, statuses
    from greenwhite.medcorr.scoring import Scores

    config, metrics = summary.config, summary.metrics
    notes = "invented notes" if config["synthetic"] else config["notes"]
    say(f"{config['tag']}: {config['model']}, {config['method']}, on {notes}", "bold")
    if config.get("shots"):
        explained = ", with explanations" * bool(config["explained_examples"])
        say(f"{config['shots']} {config['examples']} examples{explained}.")
    say(f"Notes: {statuses(metrics)}.")
    if metrics["scores"]:
        medcorr_scoring.show_scores(Scores.model_validate(metrics["scores"]))
    if metrics["floors"]:
        _show_uncertainty(metrics)
    show_usage(metrics)
    say(f"{'Explanations' if config['method'] == 'reason' else 'Submission'}: {summary.output}")
    say(f"Summary: {summary.path}")


def _show_uncertainty(metrics: dict[str, Any]) -> None:
    from greenwhite.medcorr.grading import FLOOR, TITLES
    from greenwhite.scoring.statistics import FEW_PATIENTS

    rows = []
    for name, title in TITLES.items():
        interval = "\N{EN DASH}".join(f"{bound:.4f}" for bound in metrics["intervals"][name] or ())
        score, floor = metrics["scores"][name], metrics["floors"][name]
        rows.append([title, f"{score:.4f}", interval or "-", f"{floor:.4f}"])
    say_table(["Metric", "Score", "95% interval", "Floor"], rows)
    if (cases := metrics["cases"]) > 1:
        few = f" Under {FEW_PATIENTS} cases, they are too narrow." * (cases < FEW_PATIENTS)
        say(f"Intervals resample {cases:,} cases, each a note with any near-copies of it.{few}")
    say(FLOOR)


def _warn_of_gaps(summary: "Summary") -> None:
    from greenwhite.cli.figures import note_wider_summary, warn_of_usage
    from greenwhite.medcorr.submission import is_official_id

    rows = summary.notes
    note_wider_summary(summary.stored_cases, len(rows))
    warn_of_usage(summary.metrics)
    if failed := [row for row in rows if row.finished and not row.answer]:
        warn(f"The model failed on {len(failed):,} notes, which have no line. {failed[0].detail}")
    if summary.config["method"] != "reason" and not all(is_official_id(r.note_id) for r in rows):
        warn("The official scorer takes only ids of lower-case letters, digits and hyphens.")
    if unfinished := [row for row in rows if not row.finished]:
        warn(
            f"{len(unfinished):,} notes are unfinished and left out. Repeat the command to "
            f"complete the run. {unfinished[0].detail or ''}"
        )
