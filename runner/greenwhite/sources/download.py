"""Downloads the open demos. The checksums are greenwhite's own, so no mirror vouches for itself."""

import io
import logging
import re
import shutil
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import pooch
import requests

from greenwhite.errors import GreenwhiteError
from greenwhite.files.progress import Progress
from greenwhite.files.writing import draft_path, make_folder
from greenwhite.sources.open_demos import Pin, open_demos

PHYSIONET = "https://physionet.org/files/"
# An address may be PhysioNet's files/, its root, or a mirror that has one version only.
_LAYOUTS = ("{project}/{version}", "files/{project}/{version}", "{project}")
# Object stores answer 403 for what they lack.
_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN)


class _WrongFile(Exception):
    pass


class _Bounded(io.BufferedWriter):
    """Stops a download that outgrows the file it should be."""

    def __init__(self, path: str, size: int) -> None:
        super().__init__(io.FileIO(path, "w"))
        self._size = size

    def flush(self) -> None:
        super().flush()
        if self.tell() > self._size:
            raise _WrongFile


def download_open_demos(
    to: Path, site: str | None, progress: Progress, warn: Callable[[str], None]
) -> tuple[list[Path], list[Path]]:
    """Returns the files that were downloaded, and those that were whole already."""
    site = PHYSIONET if site is None else site
    if not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", site, re.I):
        raise GreenwhiteError(f"--from takes the web address of a folder, such as {PHYSIONET}")
    pooch.get_logger().setLevel(logging.WARNING)
    total = sum(len(demo.files) for demo in open_demos().values())
    downloaded: list[Path] = []
    kept: list[Path] = []
    for project, demo in open_demos().items():
        layouts = (layout.format(project=project, version=demo.version) for layout in _LAYOUTS)
        folders = [f"{site.rstrip('/')}/{layout}" for layout in layouts]
        for name, pin in demo.files.items():
            path = to / project / name
            progress(name, len(downloaded) + len(kept), total)
            if pin.matches(path):
                kept.append(path)
                continue
            differed = path.exists()
            folders = [_from_first(folders, name, pin, path)]
            downloaded.append(path)
            if differed:
                warn(f"{path} was not the demo's file, and was replaced.")
    return downloaded, kept


def _from_first(folders: list[str], name: str, pin: Pin, path: Path) -> str:
    """Downloads from the first of the folders that has the file, and returns that folder."""
    refusals = []
    for folder in folders:
        url = f"{folder}/{name}"
        shown = re.sub(r"//[^/]*@", "//", url, count=1)
        try:
            _download(url, pin, path)
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else None
            refusals.append(f"\n  {shown}: HTTP {status}")
            if status not in _ABSENT:
                break
        except requests.RequestException as error:
            raise GreenwhiteError(
                f"Could not download {shown}: {_cause(error)}. Repeat the command to go on, or "
                "name a mirror with --from."
            ) from None
        except (ValueError, _WrongFile):
            raise GreenwhiteError(
                f"{shown} does not have the open demo's checksum, so it was not kept. Repeat the "
                "command, or name another mirror with --from."
            ) from None
        else:
            return folder
    raise GreenwhiteError(f"The server did not give {name}.{''.join(refusals)}")


def _download(url: str, pin: Pin, path: Path) -> None:
    def bounded(url: str, target: str, _registry: object) -> None:
        with _Bounded(target, pin.size) as stream:
            pooch.HTTPDownloader(chunk_size=1 << 16)(url, stream, None)

    # In a listed draft, so that not even kill -9 leaves part of a file for good.
    draft = draft_path(path)
    make_folder(draft)
    try:
        pooch.retrieve(url, f"sha256:{pin.sha256}", path.name, draft, downloader=bounded)
        (draft / path.name).replace(path)
    finally:
        shutil.rmtree(draft)


def _cause(error: BaseException) -> str:
    """The system's own words lie several layers down."""
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return getattr(error, "strerror", None) or type(error).__name__
