"""The viewer's routes."""

import threading
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response

from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event
from greenwhite.experiments.person import HUMAN, Player
from greenwhite.files.settings import Settings
from greenwhite.files.workspace import Workspace
from greenwhite.green.tools import Toolbox
from greenwhite.protocol import Reply
from greenwhite.viewer.cases import Cases
from greenwhite.viewer.files import inside
from greenwhite.viewer.frames import Json
from greenwhite.viewer.library import SEALED, Library
from greenwhite.viewer.listing import page_of
from greenwhite.viewer.live import Live, LiveRequest
from greenwhite.viewer.note_library import PREFIX, NoteLibrary
from greenwhite.viewer.page import STATIC, served_page
from greenwhite.viewer.server import guard
from greenwhite.viewer.story import tell
from greenwhite.white.prompting import Briefing


class Seat(Settings):
    player: str
    hadm_id: int


class Move(Seat):
    turn: int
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
    def about() -> Json:
        toolbox = Toolbox(task=cases.task())
        return {
            "play_only": play_only,
            "task": Briefing().instructions(toolbox.task),
            "tools": toolbox.tools,
            "catalogues": {name: kind.catalogue() for name, kind in toolbox.kinds.items()},
        }

    @app.get("/api/cases")
    def offered(page: int = 1) -> Json:
        return cases.page(page)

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
    def run(tag: str, outcome: str = "", search: str = "", page: int = 1) -> Json:
        if tag.startswith(PREFIX):
            return {"run": notes.run(tag), **page_of(notes.rows(tag), outcome, search, page)}
        rows = library.rows(tag, sealed())
        return {"run": library.run(tag), **page_of(rows, outcome, search, page)}

    # In the query, since a browser would take an id such as ".." for part of the path.
    @router.get("/{tag}/note")
    def note(tag: str, note_id: str) -> Json:
        story = notes.story(tag, note_id)
        return story | notes.around(story["tag"], note_id)

    @router.get("/{tag}/{hadm_id}")
    def episode(tag: str, hadm_id: int) -> Json:
        return library.story(tag, hadm_id, sealed()) | library.around(tag, hadm_id)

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

    def seated(seat: Seat) -> Player:
        player = Player(workspace, seat.player)
        inside(workspace, player.experiment.folder / "manifest.json")
        inside(workspace, player.experiment.log_path(seat.hadm_id))
        return player

    def told(player: Player, events: list[Event]) -> Json:
        who = {"tag": player.experiment.tag, "provider": HUMAN, "model": player.name}
        return tell(events, meters=False) | who

    @router.get("")
    def progress(player: str) -> Json:
        return {"progress": library.progress(Player(workspace, player).experiment.tag)}

    @router.post("/open")
    def open_case(seat: Seat) -> Json:
        player, episode = seated(seat), cases.episode(seat.hadm_id)
        with one_move:
            return told(player, player.open_case(cases.pool(), episode))

    @router.post("/move")
    def take_turn(move: Move) -> Json:
        player, episode = seated(move), cases.episode(move.hadm_id)
        with one_move:
            return told(player, player.move(cases.pool(), episode, move.turn, move.reply))

    return router


def _in_plain_words(_request: Request, error: Exception) -> JSONResponse:
    message = str(error)
    if isinstance(error, RequestValidationError):
        # Without the offending value, which may be a key.
        problem = error.errors()[0]
        message = f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}"
    return JSONResponse({"error": message}, 400)
