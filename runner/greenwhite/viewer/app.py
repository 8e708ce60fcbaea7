"""The viewer's routes."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event
from greenwhite.experiments.person import HUMAN, Player
from greenwhite.files.settings import Settings
from greenwhite.files.workspace import MEDCORR_PREFIX, Workspace
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import Reply, Task
from greenwhite.viewer.cases import Cases
from greenwhite.viewer.files import inside
from greenwhite.viewer.filtering import Filter, page_of, place_of
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import SEALED, Library
from greenwhite.viewer.listing import id_of, key_of
from greenwhite.viewer.live import Live, LiveRequest
from greenwhite.viewer.note_library import NoteLibrary
from greenwhite.viewer.page import STATIC, served_page
from greenwhite.viewer.server import guard
from greenwhite.viewer.story import tell
from greenwhite.warehouse.pool import Pool
from greenwhite.white.prompting import Briefing

Asked = Annotated[Filter, Depends()]


class Seat(Settings):
    player: str
    hadm_id: int


class Turn(Seat):
    turn: int


class Move(Turn):
    reply: Reply


def create_app(
    workspace: Workspace,
    episodes: Path | None = None,
    *,
    allow_remote: bool = False,
    play_only: bool = False,
) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.middleware("http")(guard)
    for kind in (GreenwhiteError, OSError, RequestValidationError):
        app.add_exception_handler(kind, _in_plain_words)
    library, cases = Library(workspace), Cases(workspace, episodes)
    scripts = {path.name: path for path in STATIC.glob("*.js")}

    @app.get("/")
    def page() -> HTMLResponse:
        return HTMLResponse(served_page())

    @app.get("/static/{name}")
    def script(name: str) -> Response:
        if name not in scripts:
            return Response(status_code=404)
        return Response(scripts[name].read_bytes(), media_type="text/javascript")

    @app.get("/api/about")
    def about(task: Task | None = None) -> Json:
        toolbox = Toolbox(task=task or cases.task())
        return {
            "play_only": play_only,
            "task": Briefing().instructions(toolbox.task),
            "tools": toolbox.tools,
            "catalogues": {name: kind.catalogue() for name, kind in toolbox.kinds.items()},
        }

    @app.get("/api/cases")
    def offered(page: int = 1, holding: int | None = None) -> Json:
        return cases.page(page if holding is None else cases.place_of(holding)["page"])

    app.include_router(_playing(workspace, library, cases))
    if not play_only:
        live = Live(workspace, allow_remote)
        app.include_router(_browsing(library, NoteLibrary(workspace), live))
        app.include_router(_watching(library, cases, live))
    return app


def _browsing(library: Library, notes: NoteLibrary, live: Live) -> APIRouter:
    router = APIRouter(prefix="/api/runs")

    def sealed() -> set[int]:
        return library.in_play() | live.under_way()

    @router.get("")
    def runs() -> list[Json]:
        return library.runs() + notes.runs()

    @router.get("/{tag}")
    def run(tag: str, asked: Asked, page: int = 1) -> Json:
        if tag.startswith(MEDCORR_PREFIX):
            return {"run": notes.run(tag), **page_of(notes.rows(tag), asked, page)}
        return {"run": library.run(tag), **page_of(library.rows(tag, sealed()), asked, page)}

    # In the query, since a browser would take an id such as ".." for part of the path.
    @router.get("/{tag}/note")
    def note(tag: str, note_id: str, asked: Asked) -> Json:
        story = notes.story(tag, note_id) | place_of(notes.rows(tag), note_id, asked)
        return story | notes.others(story["tag"], note_id)

    @router.get("/{tag}/{id_}")
    def episode(tag: str, id_: str, asked: Asked) -> Json:
        held_back = sealed()
        story = library.story(tag, id_, held_back) | library.others(tag, id_)
        return story | place_of(library.rows(tag, held_back), id_of(key_of(id_)), asked)

    return router


def _watching(library: Library, cases: Cases, live: Live) -> APIRouter:
    router = APIRouter(prefix="/api/live")

    @router.get("")
    def choices() -> Json:
        return live.choices(cases.episode(cases.pool().hadm_ids[0]))

    @router.post("")
    def start(request: LiveRequest) -> Json:
        if request.hadm_id in library.in_play():
            raise GreenwhiteError(SEALED)
        return {"name": live.start(request, cases.episode(request.hadm_id))}

    @router.get("/earlier")
    def earlier(page: int = 1) -> Json:
        return live.earlier(page)

    @router.get("/{name}")
    def follow(name: str) -> Json:
        return live.story(name, library.in_play())

    @router.post("/{name}/stop")
    def stop(name: str) -> Json:
        live.stop(name)
        return {}

    return router


def _playing(workspace: Workspace, library: Library, cases: Cases) -> APIRouter:
    router = APIRouter(prefix="/api/play")
    # Two tabs must queue, rather than find the experiment locked.
    one_move = threading.Lock()

    def seated(seat: Seat, act: Callable[[Player, Pool, MimicEpisode], list[Event]]) -> Json:
        with one_move:
            player = Player(workspace, seat.player)
            inside(workspace, player.experiment.folder / "manifest.json")
            log = inside(workspace, player.experiment.log_path(seat.hadm_id))
            kept = inside(workspace, player.kept_case(seat.hadm_id))
            source = Cases(workspace, kept) if log.exists() and kept.exists() else cases
            events = act(player, source.pool(), source.episode(seat.hadm_id))
        who = {"tag": player.experiment.tag, "provider": HUMAN, "model": player.name}
        return tell(events, meters=False) | who

    @router.get("")
    def progress(player: str) -> Json:
        found = Player(workspace, player)
        play = found.experiment
        own_ids = play.manifest().own_ids if play.exists() else {}
        return {"player": found.name, "progress": library.progress(play.tag), "own_ids": own_ids}

    @router.get("/case")
    def look(player: str, hadm_id: int) -> Json:
        story = seated(Seat(player=player, hadm_id=hadm_id), Player.look)
        states = library.progress(story["tag"])
        played = {id_ for id_, state in states.items() if state != "open"}
        return story | cases.place_of(hadm_id, played) | {"is_begun": hadm_id in states}

    # For programs: the page looks, and begins a case with its first move.
    @router.post("/open")
    def open_case(seat: Seat) -> Json:
        return seated(seat, Player.open_case)

    @router.post("/move")
    def take_turn(move: Move) -> Json:
        return seated(move, partial(Player.move, turn=move.turn, reply=move.reply))

    @router.post("/give-up")
    def give_up(seat: Turn) -> Json:
        return seated(seat, partial(Player.give_up, turn=seat.turn))

    return router


def _in_plain_words(_request: Request, error: Exception) -> JSONResponse:
    message = str(error)
    if isinstance(error, RequestValidationError):
        # Without the offending value, which may be a key.
        problem = error.errors()[0]
        message = f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}"
    return JSONResponse({"error": message}, 400)
