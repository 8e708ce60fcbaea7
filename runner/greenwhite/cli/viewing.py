"""Commands that show episodes in a browser: serve and replay."""

from pathlib import Path
from typing import Annotated

from typer import Option

from greenwhite.cli import options as flag
from greenwhite.cli.terminal import note, say, say_json, warn
from greenwhite.files.workspace import DEFAULT_POOL_SIZE, Workspace


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1. 0 takes a free one.")] = 8080,
    episodes: Annotated[
        Path | None,
        Option(metavar="FILE", help="Cases for Live and Play. Default: the latest `build`'s."),
    ] = None,
    play_only: Annotated[
        bool, Option("--play-only", help="Offer only Play, so that a player can look nothing up.")
    ] = False,
    allow_remote: flag.AllowRemote = False,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
) -> None:
    """Replay runs, watch a model live, or play a case yourself, in a browser."""
    from greenwhite.cli.figures import warn_of_leaks
    from greenwhite.viewer.app import create_app
    from greenwhite.viewer.server import run_server
    from greenwhite.warehouse.pool import PoolRequest, open_pool

    if episodes:
        with open_pool(Workspace(workspace), PoolRequest(episodes=episodes)) as pool:
            warn_of_leaks(pool.as_written(pool.labels_in_chart()), episodes)
    app = create_app(Workspace(workspace), episodes, allow_remote=allow_remote, play_only=play_only)
    run_server(app, port, lambda url: say(f"The viewer is at {url} (Ctrl-C stops it)."))


def replay(
    tag: Annotated[
        list[str],
        Option(help="A run to include. Repeat it for more. Also takes medcorr:TAG."),
    ],
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Default: replay.html in the workspace.")
    ] = None,
    limit: Annotated[
        int, Option(min=1, help="Cases of each run, shared ones first.")
    ] = DEFAULT_POOL_SIZE,
    workspace: flag.WorkspaceDir = flag.DEFAULT_WORKSPACE,
    as_json: flag.Json = False,
) -> None:
    """Write runs as one HTML file that opens without a server or key."""
    from greenwhite.viewer.replay_file import write_replay

    written = write_replay(Workspace(workspace), tag, output or workspace / "replay.html", limit)
    for warning in written.warnings:
        warn(warning)
    if written.left_out:
        note(f"Left out {written.left_out:,} episodes: those past --limit, in play or damaged.")
    if as_json:
        return say_json(written._asdict())
    plural = "s" * (written.episodes != 1)
    say(f"Wrote {written.episodes:,} episode{plural} to {written.path}.")
