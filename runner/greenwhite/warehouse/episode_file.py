"""Reads frozen episodes, one JSON object a line, and checks them: no gate saw a hand-made file."""

import codecs
import re
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from greenwhite.episode import Label, MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.evidence import KINDS
from greenwhite.files.settings import describe_problems
from greenwhite.files.text import MIB, UTF16_MARKS, open_bytes

LONGEST_LINE = 64 * MIB


def load_episodes(path: Path | str) -> Iterator[MimicEpisode]:
    """The episodes of a file written by `greenwhite build` or `greenwhite export`."""
    leaks = 0
    try:
        for _offset, episode in scan_episodes(Path(path)):
            leaks += names_its_labels(episode)
            yield episode
    finally:
        if leaks:
            warnings.warn(leak_warning(leaks, path), stacklevel=2)


def scan_episodes(path: Path) -> Iterator[tuple[int, MimicEpisode]]:
    """Each episode with the byte offset of its line."""
    offset, is_empty = 0, True
    with open_bytes(path) as stream:
        if stream.peek().startswith(UTF16_MARKS):
            raise GreenwhiteError(f"{path} is in UTF-16. Save it as UTF-8.")
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE + 1), b""), 1):
            if len(line) > LONGEST_LINE:
                raise GreenwhiteError(
                    f"{path}, line {number} is longer than {LONGEST_LINE // MIB} MiB, "
                    "so it is not one episode."
                )
            if line.removeprefix(codecs.BOM_UTF8).strip():
                is_empty = False
                yield offset, parse_episode(line, f"{path}, line {number}")
            offset += len(line)
    if is_empty:
        raise GreenwhiteError(f"{path} holds no episodes.")


def parse_episode(line: bytes, origin: str) -> MimicEpisode:
    line = line.removeprefix(codecs.BOM_UTF8)
    try:
        return MimicEpisode.model_validate_json(line)
    except ValidationError as error:
        raise GreenwhiteError(f"{origin} {_fault(line.strip(), error)}") from None


def _fault(line: bytes, error: ValidationError) -> str:
    problems = error.errors()
    for problem in problems:
        version = problem["input"]
        if problem["loc"] == ("format_version",) and isinstance(version, int):
            return f"has format_version {version}, which this greenwhite cannot read. Upgrade it."
    if line == b"{" or line.startswith(b"["):
        unpack = ".[]" if line.startswith(b"[") else "."
        return f"is not an episode. Each must be on one line, as `jq -c '{unpack}'` writes them."
    if problems[0]["type"] == "json_invalid" and "EOF while" in problems[0]["msg"]:
        return "is not an episode: it is cut off. Copy or export the file again."
    if any(problem["loc"] == ("event",) for problem in problems):
        return "is an event of a run's log, not an episode. `greenwhite export` writes episodes."
    return f"is not an episode: {describe_problems(error)}"


if TYPE_CHECKING:
    from greenwhite.terminology import LabelMasker

_WORD = re.compile(r"[^\W_]+")
# "Unspecified acute appendicitis" and "Pneumonia, unspecified organism", as a chart has them.
_CODERS_WORDS = re.compile(r"\(.*?\)|\[.*?\]|,.*| without .*|\b(?:other|(?:un)?specified)\b")


def names_its_labels(episode: MimicEpisode) -> bool:
    """A code or title counts if the masker would take it, so a built chart raises no alarm."""
    kinds = (kind() for kind in KINDS if episode.task in kind.tasks)
    results = ((kind, one) for kind in kinds for one in kind.everything(episode.chart).values())
    texts = [
        text for kind, result in results for text in kind.masked_text(result.items, episode.task)
    ]
    texts.append(episode.chart.profile.complaint or "")
    lowered = "\n".join(texts).lower()
    # Blind masking cannot know which symptoms were coded, and a work-up leaves them readable.
    is_all_masked = episode.masking == "labels" and episode.task == "replay"
    labels = [x for x in episode.labels if x.is_scored or is_all_masked]
    for label in labels:
        if any(_holds(lowered, words) for words in _wordings(label)):
            own = [(label.icd_code, label.title or "", label.is_scored)]
            if episode.collection and label.is_scored and label.title:
                own.append(("", label.title, True))
            if _masker().for_admission(own).mask_all(texts) != texts:
                return True
    return False


def leak_warning(count: int, origin: object) -> str:
    return (
        f"{count:,} of the charts taken from {origin} {'holds' if count == 1 else 'hold'} one of "
        "their own labels' codes or titles, which gives the answer away."
    )


@lru_cache(maxsize=1 << 15)
def _wordings(label: Label) -> set[tuple[str, ...]]:
    code, title = label.icd_code.lower().replace(".", ""), (label.title or "").lower()
    written = (code, f"{code[:3]} {code[3:]}", title, _CODERS_WORDS.sub(" ", title))
    return {words for text in written if (words := tuple(_WORD.findall(text)))}


def _holds(text: str, words: tuple[str, ...]) -> bool:
    phrase = r"[\W_]+".join(words)
    return all(word in text for word in words) and bool(re.search(rf"{phrase}\b", text))


@cache
def _masker() -> "LabelMasker":
    from greenwhite.terminology import LabelMasker, load_terminology

    return LabelMasker(load_terminology())
