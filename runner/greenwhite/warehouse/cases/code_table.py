"""The table of the codes that were chosen for diagnoses in words, which the user may correct."""

import csv
from collections.abc import Mapping
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import as_cell, read_table
from greenwhite.files.writing import replacing
from greenwhite.terminology import dotted, normalise_code
from greenwhite.warehouse.cases.diagnoses import Coder

_COLUMNS = ("diagnosis", "icd_code", "title", "cases", "suggested")
# A row that was added by hand has no suggestion, and nor has one for which none was found.
_NO_SUGGESTION = "none"


def read_corrections(path: Path) -> dict[str, str]:
    """By the words in lower case: each code that is not the one suggested. Empty is no code."""
    corrections = {}
    for _, row in read_table(path, _COLUMNS[:2]) if path.exists() else ():
        code, suggested = normalise_code(row["icd_code"]), row.get("suggested", "")
        if not suggested or code != normalise_code(suggested.replace(_NO_SUGGESTION, "")):
            corrections[words_key(row["diagnosis"])] = code
    return corrections


def words_key(words: str) -> str:
    return " ".join(words.removeprefix("'").lower().split())


class CodeTable:
    def __init__(self, path: Path, corrections: Mapping[str, str], coder: Coder) -> None:
        self._path, self._corrections, self._coder = path, corrections, coder
        # A correction outlives its case, which may come back.
        self._cases = dict.fromkeys(corrections, 0)
        self._written = {key: key for key in corrections}
        for words, code in corrections.items():
            if code and not coder.title(code):
                raise GreenwhiteError(f"{path}: '{code[:40]}', for {words}, is no ICD-10-CM code.")

    def choose(self, words: str) -> str | None:
        key = words_key(words)
        if not self._cases.get(key):
            self._written[key] = words
        self._cases[key] = self._cases.get(key, 0) + 1
        return self._code(key)

    def write(self) -> None:
        """Those without a code come first. With nothing to list, an old table stays as it is."""
        if not any(self._cases.values()):
            return
        with replacing(self._path) as stream:
            # Excel reads accents rightly only after a byte-order mark.
            stream.write("\ufeff")
            writer = csv.writer(stream, lineterminator="\n")
            writer.writerow(_COLUMNS)
            for key in sorted(self._cases, key=lambda key: (bool(self._code(key)), key)):
                words, code = self._written[key], self._code(key) or ""
                suggested = dotted(self._coder.sure_code(words) or "") or _NO_SUGGESTION
                if key in self._corrections and suggested == (dotted(code) or _NO_SUGGESTION):
                    suggested = ""
                title = self._coder.title(code)
                writer.writerow([as_cell(words), dotted(code), title, self._cases[key], suggested])

    def _code(self, key: str) -> str | None:
        if key in self._corrections:
            return self._corrections[key] or None
        return self._coder.sure_code(self._written[key])
