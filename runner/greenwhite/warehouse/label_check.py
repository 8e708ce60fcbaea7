"""Whether a frozen chart names its own labels. No gate has seen a file that was made by hand."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from greenwhite.episode import Label, MimicEpisode
from greenwhite.evidence import KINDS

if TYPE_CHECKING:
    from greenwhite.terminology import LabelMasker

_WORD = re.compile(r"[^\W_]+")
# "Unspecified acute appendicitis" and "Pneumonia, unspecified organism", as a chart has them.
_CODERS_WORDS = re.compile(r"\(.*?\)|\[.*?\]|,.*| without .*|\b(?:other|(?:un)?specified)\b")


def names_its_labels(episode: MimicEpisode) -> bool:
    """A code or title counts if the masker would take it, so a built chart raises no alarm."""
    results = (
        (k, r) for k in (kind() for kind in KINDS) for r in k.everything(episode.chart).values()
    )
    texts = [text for kind, result in results for text in kind.masked_text(result.items)]
    lowered = "\n".join(texts).lower()
    # Blind masking cannot know which symptoms were coded.
    labels = [x for x in episode.labels if x.is_scored or episode.masking == "labels"]
    for label in labels:
        if any(_holds(lowered, words) for words in _wordings(label)):
            own = [(label.icd_code, label.title or "", label.is_scored)]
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
