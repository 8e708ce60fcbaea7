"""The error-correction runs of a workspace, as the browser may see them."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from greenwhite.errors import GreenwhiteError
from greenwhite.files.workspace import MEDCORR_PREFIX, Workspace
from greenwhite.medcorr.manifest import Manifest, NoteLog, RunFolder
from greenwhite.viewer.files import Cached, inside, is_inside
from greenwhite.viewer.frames import Json, caveats_of, settings_of
from greenwhite.viewer.note_story import NoteRow, read_gist, tell_note

_SHOWN = ("provider", "model", "shots", "examples", "steps")
_FIGURES = ("flag_accuracy", "sentence_accuracy", "rouge1_composite")
_RUNS_KEPT = 1000
_NOTES_KEPT = 20_000


class _Result(BaseModel):
    finished: bool


class _Summary(BaseModel):
    metrics: dict[str, Any]
    notes: list[_Result]


class NoteLibrary:
    """A tag may be given with its prefix or without."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._manifests = Cached(
            lambda path: RunFolder(workspace, path.parent.name).manifest(), _RUNS_KEPT
        )
        # Kept, since it hashes every id of the run and each story carries it.
        self._abouts = Cached(lambda path: _about(self._manifests(path), path), _RUNS_KEPT)
        self._figures = Cached(_read_figures, _RUNS_KEPT)
        self._gists = Cached(read_gist, _NOTES_KEPT)

    def tags(self) -> list[str]:
        manifests = self._workspace.medcorr_runs.glob("*/manifest.json")
        return sorted(
            MEDCORR_PREFIX + p.parent.name for p in manifests if is_inside(self._workspace, p)
        )

    def runs(self) -> list[Json]:
        runs = []
        for tag in self.tags():
            try:
                if self._manifest(tag).method != "reason":
                    runs.append(self.run(tag))
            except GreenwhiteError as error:
                runs.append({"tag": tag, "problem": str(error)})
        return runs

    def run(self, tag: str) -> Json:
        manifest, summary = self._checking(tag), self._folder(tag).summary
        readable = summary.is_file() and is_inside(self._workspace, summary)
        figures = self._figures(summary) if readable else {"figures": None}
        return self._about(tag) | {"planned": len(manifest.note_ids)} | figures

    def rows(self, tag: str) -> list[NoteRow]:
        folder = self._folder(tag)
        logs = ((id_, _log(folder, id_)) for id_ in self._checking(tag).note_ids)
        return [self._gists(path).row(note_id) for note_id, path in logs if path]

    def story(self, tag: str, note_id: str) -> Json:
        about, path = self._about(tag), _log(self._folder(tag), note_id)
        if path is None:
            raise GreenwhiteError(f"The run '{tag}' has no log of the note '{note_id}'.")
        return tell_note(NoteLog(path).events) | about | {"note_id": note_id}

    def others(self, tag: str, note_id: str) -> Json:
        """The other runs of this note."""
        others = [r["tag"] for r in self.runs() if "problem" not in r and r["tag"] != tag]
        # Another file may use the same id for another note.
        own = self._sentences(tag, note_id)
        return {"others": [one for one in others if own and self._sentences(one, note_id) == own]}

    def _about(self, tag: str) -> Json:
        self._checking(tag)
        return self._abouts(self._folder(tag).folder / "manifest.json")

    def _sentences(self, tag: str, note_id: str) -> list[str] | None:
        path = _log(self._folder(tag), note_id)
        started = self._gists(path).started if path else None
        return started.note.sentences if started else None

    def _folder(self, tag: str) -> RunFolder:
        folder = RunFolder(self._workspace, tag.removeprefix(MEDCORR_PREFIX))
        inside(self._workspace, folder.logs)
        return folder

    def _manifest(self, tag: str) -> Manifest:
        folder = self._folder(tag)
        path = inside(self._workspace, folder.folder / "manifest.json")
        return self._manifests(path) if path.exists() else folder.manifest()

    def _checking(self, tag: str) -> Manifest:
        manifest = self._manifest(tag)
        if manifest.method == "reason":
            raise GreenwhiteError(f"'{tag}' explains known answers, so it has nothing to replay.")
        return manifest


def _about(manifest: Manifest, path: Path) -> Json:
    return {
        "tag": MEDCORR_PREFIX + path.parent.name,
        "method": manifest.method,
        "synthetic": manifest.synthetic,
        **settings_of(manifest.conditions, manifest.note_ids),
        **{name: manifest.conditions.get(name) for name in _SHOWN},
    }


def _log(folder: RunFolder, note_id: str) -> Path | None:
    """A plain file only, since a link could lead out of the workspace."""
    path = folder.log_path(note_id)
    return path if path.is_file() and not path.is_symlink() else None


def _read_figures(path: Path) -> Json:
    """`episodes` counts the notes behind the figures."""
    try:
        summary = _Summary.model_validate_json(path.read_bytes())
    except ValidationError:
        return {"figures": None, "damaged_summary": True}
    scores = summary.metrics.get("scores") or {}
    finished = sum(note.finished for note in summary.notes)
    figures = {"episodes": finished, **{name: scores.get(name) for name in _FIGURES}}
    return {"figures": figures, **caveats_of(summary.metrics)}
