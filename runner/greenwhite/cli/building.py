"""Commands that make cases: fetch, synth, build, export and docs."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from greenwhite.cli import options as flag
from greenwhite.cli.options import command_line
from greenwhite.cli.terminal import note, progress, say, say_json, say_table, warn
from greenwhite.errors import GreenwhiteError
from greenwhite.files.bundle import PROJECT_DIR
from greenwhite.files.workspace import DEFAULT_POOL_SIZE, Workspace
from greenwhite.files.writing import replacing


def init(workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE, as_json: flag.Json = False) -> None:
    """Write editable settings, rule tables and prompts into the current folder."""
    from greenwhite.files.bundle import write_scaffold

    written, kept = write_scaffold(Path())
    if as_json:
        return say_json({"written": written, "kept": kept})
    say(f"Wrote {len(written)} files" + f", and left {len(kept)} as they were" * bool(kept) + ".")
    say("configs/ holds the settings, and rules/ the clinical rules, described in its .yml files.")
    say("Commands run from this folder use them. Delete a file to go back to the bundled one.")
    say("prompts/ holds the default prompts. An edited one is used only with `run --prompt FILE`.")
    say("example_cases.csv shows the layout that `greenwhite build --cases` reads.")
    say(f"Next: name your data in configs/paths.yaml, then {command_line(workspace, 'build')}")


def fetch(
    data: Annotated[
        Literal["open-demo"], Argument(help="The open demos of MIMIC-IV and MIMIC-IV-ED.")
    ],
    to: Annotated[
        Path, Option(metavar="DIR", file_okay=False, help="Gets a folder for each demo.")
    ] = Path("data/open-demo"),
    site: Annotated[
        str | None, Option("--from", metavar="URL", help="A mirror. Default: PhysioNet.")
    ] = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Download real patients that need no credentials."""
    from greenwhite.sources.download import download_open_demos
    from greenwhite.sources.open_demos import LICENCE, open_demos

    to = to.expanduser()
    with progress("Downloading the open demos") as report:
        downloaded, kept = download_open_demos(to, site, report, warn)
    folders = {"mimic": to / "mimic-iv-demo", "ed": to / "mimic-iv-ed-demo"}
    citations = [demo.citation for demo in open_demos().values()]
    sources = ["--mimic", folders["mimic"], "--ed", folders["ed"]]
    build = command_line(workspace, "build", "--task", "workup", *map(str, sources))
    if as_json:
        terms = {"licence": LICENCE, "citations": citations}
        return say_json(folders | {"downloaded": downloaded, "kept": kept, **terms, "next": build})
    say(f"Files in {to}: {len(downloaded)} downloaded, {len(kept)} already there.")
    say(f"Every checksum matches. Licence: {LICENCE}; see each LICENSE.txt. Cite:")
    for citation in citations:
        say(f"  {citation}")
    say(f"Next: {build}")


def synth(
    admissions: Annotated[
        int | None, Option(min=1, help="How many to invent. Default: 200.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same files.")] = 0,
    to: Annotated[
        Path | None, Option(metavar="DIR", help="Default: synthetic/ in the workspace.")
    ] = None,
    notes_for: Annotated[
        Path | None, Option(metavar="MIMIC_DIR", help="Write only notes, for these admissions.")
    ] = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Invent patients in MIMIC-IV's file layout."""
    from greenwhite.synthetic import write_dataset, write_notes

    if notes_for and admissions:
        raise GreenwhiteError("--notes-for writes a note for every admission; drop --admissions.")
    to = to or Workspace(workspace).synthetic
    with progress("Inventing patients") as report:

        def advance(done: int, total: int) -> None:
            report("", done, total)

        if notes_for:
            rows = write_notes(notes_for, to, seed, advance)
        else:
            rows = write_dataset(to, admissions or 200, seed, advance)
    if as_json:
        return say_json({"folder": to, "rows": rows})
    say_table(["Synthetic table", "Rows"], rows.items())
    say(f"Next: {command_line(workspace, 'build', '--mimic', notes_for or to, '--notes', to)}")


def build(
    config: Annotated[
        Path | None, Option(metavar="FILE", help="Default: configs/paths.yaml.")
    ] = None,
    mimic: Annotated[
        Path | None, Option(metavar="DIR", help="Holds hosp/. Default: data/mimic-iv.")
    ] = None,
    notes: Annotated[
        Path | None, Option(metavar="DIR", help="Holds note/. Default: data/mimic-iv-notes.")
    ] = None,
    names: Annotated[
        Path | None, Option(metavar="FILE", help="Your own clinical names: a CSV, or an ontology.")
    ] = None,
    masking: Annotated[
        Literal["labels", "blind"],
        Option(help="Mask each admission's own diagnoses, or every known disease name."),
    ] = "labels",
    limit: Annotated[
        int | None,
        Option(
            min=1,
            help=f"How many episodes to freeze. Default: {DEFAULT_POOL_SIZE}, or a whole cohort.",
        ),
    ] = None,
    max_turns: flag.MaxTurns = None,
    max_cost: flag.MaxCost = None,
    memory_limit: Annotated[
        str | None,
        Option(metavar="SIZE", help="Beyond this, DuckDB spills to disk. Default: 4GiB."),
    ] = None,
    rebuild: Annotated[bool, Option("--rebuild", help="Reuse nothing.")] = False,
    strict: Annotated[
        bool, Option("--strict", help="Fail on data quality warnings, or any admission set aside.")
    ] = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
    task: Annotated[
        Literal["replay", "workup"] | None,
        Option(
            help="Ask for the whole billing list, or for why the patient came. Default: replay, "
            "but workup for AgentClinic."
        ),
    ] = None,
    cutoff_hours: Annotated[
        int | None, Option(min=0, help="A work-up's clock stops so long after admission (24).")
    ] = None,
    ed: Annotated[
        Path | None,
        Option(metavar="DIR", help="Holds ed/, for a work-up. Default: in or beside --mimic."),
    ] = None,
    cases: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Your own cases, in place of MIMIC: CSV, xlsx, JSONL, Parquet."
        ),
    ] = None,
    open_data: Annotated[
        bool, Option("--open-data", help="Declare that the --cases may go to any endpoint.")
    ] = False,
    cohort: Annotated[
        Path | None,
        Option(metavar="FILE", help="Build only the cases that meet this YAML file's criteria."),
    ] = None,
) -> None:
    """Build the warehouse, its reports and frozen episodes."""
    from greenwhite.warehouse.build import build_warehouse
    from greenwhite.warehouse.build_settings import resolve_settings
    from greenwhite.warehouse.connection import open_warehouse
    from greenwhite.warehouse.pool import PoolRequest, export_pool
    from greenwhite.warehouse.provenance import read_provenance
    from greenwhite.warehouse.reports import worded_labels

    if ed and task != "workup":
        raise GreenwhiteError("Only a work-up reads the tables in --ed. Add --task workup.")
    if cases and (mimic or notes or ed):
        raise GreenwhiteError("--cases takes the place of --mimic, --notes and --ed. Drop those.")
    space = Workspace(workspace)
    settings = resolve_settings(
        space,
        config=config,
        mimic=mimic,
        notes=notes,
        names=names,
        masking=masking,
        memory_limit=memory_limit,
        task=task or "replay",
        cutoff_hours=cutoff_hours,
        ed=ed,
        cases=cases,
        open_data=open_data,
        cohort=cohort,
    )
    if settings.cases:
        from greenwhite.warehouse.cases.staging import usual_task

        if cutoff_hours is not None:
            raise GreenwhiteError("Your own cases have no times, so --cutoff-hours cuts nothing.")
        task = task or usual_task(settings.cases)
        note(f"Cases: {settings.cases.path}\nTask: {task}")
        settings = replace(settings, task=task)
    elif open_data:
        raise GreenwhiteError(
            "--open-data is for --cases. MIMIC's open demos are known by checksum."
        )
    else:
        note(f"Tables: {settings.mimic}\nNotes: {settings.notes or 'none'}")
    note(f"dbt project: {PROJECT_DIR}")
    with progress("Building the warehouse") as report:
        outcome = build_warehouse(
            space, settings, rebuild=rebuild, strict=strict, progress=report, warn=warn
        )
    request = PoolRequest(limit=limit, max_turns=max_turns, max_cost=max_cost)
    path, written = export_pool(space, request)
    with replacing(space.last_frozen) as stream:
        stream.write(path.name)
    with open_warehouse(space.database) as connection:
        made = read_provenance(connection)
        worded = worded_labels(connection)
    if as_json:
        funnel = [step._asdict() for step in outcome.funnel]
        built = {"reused": outcome.reused, "funnel": funnel, "open_data": made.open_data}
        if made.cohort:
            built["cohort"] = made.cohort
        if made.collection:
            built |= {"collection": made.collection, "task": made.task, **worded._asdict()}
        return say_json(built | {"episodes": written, "file": path})
    state = "up to date" if outcome.reused else "built"
    say(f"{space.database} is {state}, with {masking} masking; every gate passed.")
    say(made.sentence)
    say_table(["Step", made.unit, "Patients"], outcome.funnel)
    if worded.labels_in_words:
        say(f"{worded.sentence} Check the codes in {space.diagnosis_codes}, and build again.")
    if written < (total := outcome.funnel[-1].admissions):
        say(f"All {total:,} cases can be run. Froze a copy of the first {written:,} in {path}")
    else:
        say(f"Froze all {written:,} episodes in {path}")
    say(f"Reports: {space.report('schema')}, {space.report('cohort')}, {space.report('leakage')}")
    say(f"Data quality: {space.data_docs / 'index.html'}")


def export(
    limit: flag.Limit = None,
    sample: flag.Sample = "evidence",
    seed: flag.Seed = 0,
    hadm_ids: flag.HadmIds = None,
    lock: flag.LockFile = None,
    cohort: flag.Cohort = None,
    split: flag.Split = None,
    evidence: flag.Evidence = None,
    max_turns: flag.MaxTurns = None,
    max_cost: flag.MaxCost = None,
    output: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="Default: under episodes/ in the workspace."),
    ] = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Freeze a pool of episodes from the warehouse."""
    asked = dict(locals())
    from greenwhite.warehouse.pool import PoolRequest, export_pool

    with progress("Exporting") as report:
        path, written = export_pool(Workspace(workspace), PoolRequest.pick(asked), output, report)
    if as_json:
        return say_json({"episodes": written, "file": path})
    short = f" (all there are, of {limit:,} asked for)" if limit and written < limit else ""
    say(f"Froze {written:,} episodes{short} in {path}")


def docs(
    browser: Annotated[
        bool, Option("--open/--no-open", help="Open it, when run from a terminal.")
    ] = True,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
) -> None:
    """Open the warehouse's lineage graph and model descriptions."""
    import sys
    import webbrowser

    from greenwhite.warehouse.dbt import write_lineage

    with progress("Describing the warehouse"):
        page = write_lineage(Workspace(workspace))
    say(f"Lineage: {page}")
    if browser and sys.stdout.isatty():
        webbrowser.open(f"{page.resolve().as_uri()}#!/overview?g_v=1")
