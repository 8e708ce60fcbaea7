"""What the model is shown of one chart, and which of its quotes count."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from greenwhite.episode import MimicEpisode
from greenwhite.evidence import KINDS
from greenwhite.llm.prompting import Prompts, Schema, object_schema, text_schema
from greenwhite.scoring.episode_score import scored_labels
from greenwhite.terminology import dotted

PROMPTS = Prompts(Path(__file__).parent)

# Fields that hold our own words, and none of the chart's.
_BOOKKEEPING = {"section", "note_id", "linked_by", "code_system", "taken"}
_WAYS_TO_SAY_NONE = {"none", "null", "n/a", "no"}
_TIGHT_QUOTE = 40


class Question:
    """`id` follows from the prompt, so a reading outlives a rebuild only if its chart does."""

    def __init__(self, episode: MimicEpisode) -> None:
        self.hadm_id, self.subject_id = episode.hadm_id, episode.subject_id
        self.labels = scored_labels(episode.labels)
        self._numbers = [str(number) for number in range(1, len(self.labels) + 1)]
        parts = {"complaint": [list(_texts(episode.chart.profile.complaint))]}
        for kind in (kind() for kind in KINDS if episode.task in kind.tasks):
            for name, result in kind.everything(episode.chart).items():
                parts[name] = [list(_texts(item)) for item in result.items]
        self._served = {folded(text) for items in parts.values() for item in items for text in item}
        self.text = "\n\n".join(
            "\n".join([f"[{name}]", *(" | ".join(item) for item in items if item)])
            for name, items in parts.items()
            if any(items)
        )
        self.id = (
            f"{self.hadm_id}-{hashlib.sha256(self.prompt(self.text).encode()).hexdigest()[:16]}"
        )

    def prompt(self, text: str) -> str:
        names = (f"{dotted(label.icd_code)} {label.title or ''}".split() for label in self.labels)
        labels = "\n".join(f"{number}. {' '.join(name)}" for number, name in enumerate(names, 1))
        shape = json.dumps({number: [] for number in self._numbers})
        return PROMPTS.fill("prompt", chart=text, labels=labels, shape=shape)

    def schema(self, tight: bool) -> Schema:
        quotes = {"type": "array", "items": text_schema(tight, _TIGHT_QUOTE)}
        return object_schema(
            **dict.fromkeys(self._numbers, quotes | ({"maxItems": 1} if tight else {}))
        )

    def accept(self, reply: dict[str, Any]) -> list[list[str]]:
        """Each label's quotes. A label that the reply passes over has not been found clean."""
        found = []
        for number in self._numbers:
            given = reply.get(number)
            quotes = [] if given is None else given if isinstance(given, list) else [given]
            if number not in reply or not all(isinstance(quote, str) for quote in quotes):
                raise ValueError(f'"{number}" must be a list of quotes, which may be empty')
            worded = (quote for quote in quotes if folded(quote) not in _WAYS_TO_SAY_NONE)
            found.append([" ".join(quote.split()) for quote in worded if _has_letters(quote)])
        return found

    def holds(self, quote: str) -> bool:
        """As whole words: "MI" is not in "vomiting"."""
        words = re.compile(rf"(?<![^\W_]){re.escape(folded(quote))}(?![^\W_])")
        return any(map(words.search, self._served))


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _texts(value: Any) -> Iterator[str]:
    """Fields that are never masked count too, since White is served them."""
    if isinstance(value, dict):
        value = [entry for name, entry in value.items() if name not in _BOOKKEEPING]
    if isinstance(value, list):
        for entry in value:
            yield from _texts(entry)
    elif isinstance(value, str) and _has_letters(value):
        yield value
