"""Commands that let another lab check a result: lock and verify."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import progress, say, say_json, warn
from greenwhite.files.workspace import Workspace

_UNTELLING = {"hadm_ids", "one_per_patient", "sample", "split"}


def lock(
    tag: Annotated[str, Option(help="The run to lock.")],
    output: Annotated[Path, Option(metavar="FILE", dir_okay=False, help="The lock, as JSON.")],
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Write a run's ids, settings and hashes, with no chart or label."""
    from greenwhite.experiments.locks import make_lock
    from greenwhite.experiments.manifest import Experiment
    from greenwhite.warehouse.lock_file import write_lock

    with progress("Locking") as report:
        made, why_no_sources = make_lock(Workspace(workspace), tag, report)
    write_lock(made, output)
    manifest = Experiment(Workspace(workspace), tag).manifest()
    cases, hashed = len(made.cases), len(made.episode_hashes)
    if why_no_sources:
        warn(f"Sources and rules are left out, so `verify` cannot name them. {why_no_sources}")
    if (flow := manifest.cohort) and manifest.is_restricted and flow.criteria.keys() - _UNTELLING:
        warn(
            "These ids and the cohort's criteria, which the report states, together tell of each "
            "admission. Give the lock only to people who may see the data."
        )
    if hashed < cases:
        warn(f"Cases not started, and so without a hash: {cases - hashed:,} of {cases:,}.")
    if as_json:
        counts = {"cases": cases, "hashed": hashed}
        return say_json({"path": output, **counts, "has_sources": bool(made.origin)})
    say(f"Episodes locked in {output}: {hashed:,}. It holds ids, and no chart text or label.")


def verify(
    file: Annotated[Path, Argument(metavar="FILE", help="From `greenwhite lock`.")],
    episodes: flag.Episodes = None,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Check that this workspace gives a lock's episodes, or say why not."""
    from greenwhite.experiments.verification import verify_lock
    from greenwhite.files.selection import listing
    from greenwhite.warehouse.lock_file import read_lock

    locked, command = read_lock(file), partial(flag.command_line, workspace)
    with progress("Verifying") as report:
        verdict = verify_lock(Workspace(workspace), locked, command, episodes, report)
    failures = {"Different": verdict.different, "Missing": verdict.missing}
    is_same = not any(failures.values())
    if as_json:
        say_json({"verified": is_same, **verdict._asdict()})
    else:
        count = f"{verdict.alike:,} of {len(locked.episode_hashes):,}"
        say(f"{'Verified' if is_same else 'Not verified'}. Episodes as in '{locked.tag}': {count}.")
        if verdict.not_started:
            say(f"Cases that the run never started, and so have no hash: {verdict.not_started:,}.")
        for name, ids in failures.items():
            if ids:
                say(f"{name} ({len(ids):,}): {listing(ids)}")
        for title, lines in (("Likely cause", verdict.causes), ("Note", verdict.notes)):
            for line in lines:
                say(f"{title}: {line}")
    if not is_same:
        raise Exit(1)
