"""Finds the words that would hand a work-up one of its targets.

Words do so if the masker would take any of them for a target, or if the matcher would reward them
as an answer.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import MASK, LabelMasker, load_terminology
from greenwhite.warehouse.label_keys import code_of, labels_to_mask

Titled = Sequence[str]  # a code and its title

# The slash in "SDH/SAH" parts two complaints, and the one in "s/p Fall" or "N/V" does not.
_BETWEEN_COMPLAINTS = re.compile(r"(\s*(?:[,;\n]|(?<=\w\w)/(?=\w\w))\s*)")


class Giveaways:
    def __init__(self, names: Path | None = None) -> None:
        self._terminology = load_terminology(names)
        self._masker = LabelMasker(self._terminology)
        self._matcher = load_matcher(names)

    def among(self, texts: Sequence[str], targets: Sequence[Titled]) -> list[bool]:
        """Whether each text gives a target away."""
        labels = (labels_to_mask(key, title, True, self._terminology) for key, title in targets)
        masker = self._masker.for_admission(label for some in labels for label in some)
        return [
            masked != text or self._earns(text, targets)
            for text, masked in zip(texts, masker.mask_all(texts), strict=True)
        ]

    def grown(self, targets: Sequence[Titled], others: Sequence[Titled]) -> list[Titled]:
        """The targets, the other labels that give one away, those that give these away, and on."""
        while True:
            found = self.among([title for _, title in others], targets)
            if not any(found):
                return list(targets)
            targets = [*targets, *(one for one, does in zip(others, found, strict=True) if does)]
            others = [one for one, does in zip(others, found, strict=True) if not does]

    def mask_complaint(self, text: str, targets: Sequence[Titled], shorthand: Sequence[str]) -> str:
        """Takes out what the masker leaves for want of context, such as PE in "Transfer, PE"."""
        for words in sorted(shorthand, key=lambda words: (-len(words), words)):
            written = r"[\W_]*".join(map(re.escape, words.split()))
            text = re.sub(rf"(?i)(?<![^\W_]){written}s?(?![^\W_])", MASK, text)
        pieces = _BETWEEN_COMPLAINTS.split(text)
        pieces[::2] = [MASK if self._earns(piece, targets) else piece for piece in pieces[::2]]
        return "".join(pieces)

    def _earns(self, text: str, targets: Sequence[Titled]) -> bool:
        return any(self._matcher.earns(text, code_of(key), title or None) for key, title in targets)
