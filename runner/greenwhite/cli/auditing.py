"""The audit command."""

import shlex
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import resumable, say, say_json, say_table, warn
from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import Workspace

if TYPE_CHECKING:
    from greenwhite.reading.summary import Share, Summary
    from greenwhite.warehouse.leakage import Leakage

_LINES_SHOWN = 30
_CHARTS_READ = 100


def audit(
    provider: flag.Provider = None,
    model: Annotated[
        str | None, Option(help="Have this model read a sample of charts for their labels' names.")
    ] = None,
    base_url: flag.BaseUrl = None,
    temperature: flag.Temperature = None,
    max_tokens: flag.MaxTokens = None,
    limit: Annotated[
        int | None, Option(min=1, help=f"How many charts it reads. Default: {_CHARTS_READ}.")
    ] = None,
    seed: Annotated[int | None, Option(help="Seed of that sample. Default: 0.")] = None,
    evidence: flag.Evidence = None,
    concurrency: flag.Concurrency = 8,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Report what was masked or left out, and what is still recognisable."""
    asked = dict(locals())
    from greenwhite.warehouse.leakage import write_leakage_report

    space, reading = Workspace(workspace), None
    if model is not None or provider is not None:
        from greenwhite.llm import ModelChoice
        from greenwhite.reading.runner import ReadingRun
        from greenwhite.warehouse.pool import PoolRequest, open_pool

        settings = ModelChoice.pick(asked).model_settings()
        sample = PoolRequest(
            limit=limit or _CHARTS_READ, sample="random", seed=seed or 0, evidence=evidence
        )
        with open_pool(space, sample) as pool:
            run = ReadingRun(space, pool, settings, concurrency, allow_remote)
            with resumable("Reading charts") as report:
                report("", 0, len(pool.hadm_ids))
                reading = run.execute(report)
        _warn_of_gaps(reading)
    else:
        for name in ("base_url", "temperature", "max_tokens", "limit", "seed", "evidence"):
            if asked[name] is not None:
                raise GreenwhiteError(
                    f"--{name.replace('_', '-')} has no effect without --model or --provider."
                )
    leakage = write_leakage_report(space)
    if as_json:
        say_json(leakage.model_dump() | ({"reading": reading.model_dump()} if reading else {}))
    else:
        _show_leakage(leakage, space)
        if reading:
            _show_reading(reading)
    if reading and not (reading.complete and reading.labels.read):
        raise Exit(1)


def _show_leakage(leakage: "Leakage", space: Workspace) -> None:
    from greenwhite.warehouse.leakage import HEADINGS, METHOD, headline, view_title

    say(f"{leakage.admissions:,} cases; masking: {leakage.masking}. {leakage.sentence}")
    for view, slices in leakage.views.items():
        say(f"\n{view_title(leakage, view)}", "bold")
        say(headline(leakage, view))
        names = (s.tool if s.section == "all" else f"  {s.section}" for s in slices)
        say_table(["", *HEADINGS], ([n, *s.cells()] for n, s in zip(names, slices, strict=True)))
    say(METHOD)
    for listing in leakage.listings():
        say(f"\n{listing.title}", "bold")
        say(listing.summary)
        if listing.lines:
            say_table(listing.headings, listing.lines[:_LINES_SHOWN])
        if len(listing.lines) > _LINES_SHOWN:
            say(f"The report has all {len(listing.lines):,} lines.")
    if headers := leakage.unrecognised_headers[:10]:
        say("\nText under these unrecognised headers was withheld", "bold")
        say_table(["Note", "Header", "Notes"], ([h.note_type, h.header, h.notes] for h in headers))
    say(f"Report: {space.report('leakage')}")


def _warn_of_gaps(reading: "Summary") -> None:
    from greenwhite.cli.figures import statuses, warn_of_usage

    warn_of_usage(reading.usage)
    if unread := reading.labels.unread:
        resume = "" if reading.complete else " The same command resumes the reading."
        warn(
            f"{unread:,} labels are unread, and in neither rate. Charts: "
            f"{statuses(dict(reading))}. {reading.problem}{resume}"
        )


def _show_reading(reading: "Summary") -> None:
    from greenwhite.cli.figures import show_usage

    say(f"\n{reading.model}'s reading of {reading.charts:,} charts", "bold")
    groups = {"All labels": reading.labels, "Principal": reading.principal}
    say_table(
        ["", "Read", "Unread", "Still named", "Found by the detector"],
        ([name, r.read, r.unread, _cell(r.named), _cell(r.detected)] for name, r in groups.items()),
    )
    say(
        "The reading is model-labelled. Intervals are 95%, by patient. "
        f"Quotes discarded as not in the chart: {reading.discarded_quotes:,}."
    )
    show_usage(reading.usage)
    say(f"Logs: {reading.logs}")
    if not reading.names_file:
        return say("There is no new clue to mask, so no names file was written.")
    kept = f", after the rows of {reading.names_kept_from}" if reading.names_kept_from else ""
    say(f"New clues: {reading.new_clues:,}{kept}. Delete any that are evidence and not a name.")
    say(f"Then repeat your build command with --names {shlex.quote(str(reading.names_file))}")
    say("These charts will then look cleaner than the rest, so measure with another --seed.")


def _cell(share: "Share") -> str | None:
    if share.mean is None:
        return None
    bounds = (
        f" ({share.interval[0] * 100:.1f}-{share.interval[1] * 100:.1f})" if share.interval else ""
    )
    return f"{share.count:,}: {share.mean:.1%}{bounds}"
