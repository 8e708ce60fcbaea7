"""The audit command."""

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import say, say_json, say_table
from greenwhite.files.workspace import Workspace

_LINES_SHOWN = 30


def audit(
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE, as_json: flag.Json = False
) -> None:
    """Report what was masked or left out, and what is still recognisable."""
    from greenwhite.warehouse.leakage import (
        HEADINGS,
        METHOD,
        headline,
        view_title,
        write_leakage_report,
    )

    space = Workspace(workspace)
    leakage = write_leakage_report(space)
    if as_json:
        return say_json(leakage.model_dump())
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
