"""Reads a cell of diagnoses, and finds the code that a diagnosis in words surely has."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.scoring.matcher import load_matcher
from greenwhite.scoring.matcher.terms import terms
from greenwhite.terminology import Kind, is_code, load_terminology, normalise_code
from greenwhite.terminology.names.codes import CATEGORY_LENGTH
from greenwhite.warehouse.cases.case import Diagnosis

LONGEST_DIAGNOSIS = 400
MOST_DIAGNOSES = 200

_CODE = r"[A-Za-z]\d[0-9AB](?:\.?[0-9A-Za-z]{1,4})?"
# Not within brackets, as in "Lymphoma (stage II; bulky)".
_BETWEEN_DIAGNOSES = re.compile(r"[;|\n](?![^()\n]{0,400}\))")
_BETWEEN_CODES = re.compile(r"""[\s,;|/+\[\]{}'"]+""")
_COMMA = re.compile(r",(?![^()]{0,400}\))")
_LIST_MARK = re.compile(r"^(?:\d{1,2}[.)]\s|[-*•]\s)\s*")
_DASH = r"\s*[-–—:=,]\s*"  # noqa: RUF001
# A bare "B19" at the end is a virus, not a code.
_CODE_AND_WORDS = [
    re.compile(pattern, re.S)
    for pattern in (
        rf"(?P<code>{_CODE})(?P<words>)",
        rf"(?P<words>.*?)\s*[(\[](?:ICD[^:\s]*:?\s*)?(?P<code>{_CODE})[)\]]\.?",
        rf"(?P<code>{_CODE})\s*\((?P<words>.*)\)",
        rf"[(\[]?(?P<code>{_CODE})[)\]]?(?:{_DASH}|\s+)(?P<words>.+)",
        rf"(?P<words>.+?)(?:\s[-–—]\s|[:,]\s*|\s(?=\w{{3}}\.?\d))(?P<code>{_CODE})",  # noqa: RUF001
    )
]
_ICD_9 = re.compile(r"\d{3}(?:\.?\d{1,2})?|E[089]\d\d\.\d")
_BRACKETED = re.compile(r"\([^()]*\)")
_ABBREVIATED = re.compile(r"\(\s*[A-Z][\w-]*[A-Z0-9]\s*\)")


class Coder:
    def __init__(self, names: Path | None) -> None:
        self._terminology, self._matcher = load_terminology(names), load_matcher(names)
        self.sure_code = cache(self._sure_code)
        self.near_codes = cache(self._matcher.codes_of)

    def read(self, worded: Sequence[str], coded: str, where: str) -> list[Diagnosis]:
        """From cells of words, codes or both, and a cell of codes. The words set the order."""
        said = [one for cell in worded for one in self._listed(cell, where)]
        codes = self._listed(coded, where)
        for words, _ in (one for one in codes if not one.code):
            raise _no_code(words or "", where)
        codes = [one for one in codes if one.code not in {code for _, code in said}]
        return self._paired(said, codes)

    def whole(self, words: str, where: str) -> list[Diagnosis]:
        """One diagnosis, whatever its punctuation."""
        return [Diagnosis(_checked(words, where), None)] if words else []

    def title(self, code: str) -> str | None:
        """Of the code, or else of its nearest current ancestor."""
        nearest = self._terminology.nearest_current(code) if is_code(code) else None
        return nearest and self._terminology.title(nearest)

    def _sure_code(self, words: str) -> str | None:
        """Only if the words are a listed name. "Breast milk jaundice" is not just "jaundice"."""
        said, codes = frozenset(terms(_ABBREVIATED.sub(" ", words))), self.near_codes(words)
        if len(codes) > 1:
            # "Pneumonia" is near "Other pneumonia" too, and is the title of only the plain code.
            titles = {code: self.title(code) or "" for code in codes}
            titled = [code for code in codes if frozenset(terms(titles[code])) == said]
            plain = [code for code in titled if not titles[code].startswith("Other")]
            chosen = [code for code in titled if titles[code].lower() == words.lower()] or plain
            return chosen[0] if len(chosen) == 1 else None
        if not codes:
            return None
        code = codes[0]
        above = (self._terminology.tabular_names(one) for one in self._terminology.ancestors(code))
        names = [*self._terminology.names(code), *(name for some in above for name in some)]
        written = (name.text for name in names if name.kind is not Kind.CLUE)
        wordings = (form for text in written for form in (text, _BRACKETED.sub(" ", text)))
        return code if any(frozenset(terms(form)) == said for form in wordings) else None

    def _listed(self, cell: str, where: str) -> list[Diagnosis]:
        codes = [piece for piece in _BETWEEN_CODES.split(cell) if piece]
        is_codes = all(is_code(code) or _ICD_9.fullmatch(code) for code in codes)
        entries = codes if is_codes else _entries(cell)
        if len(entries) > MOST_DIAGNOSES:
            raise GreenwhiteError(f"{where}: a case may have {MOST_DIAGNOSES} diagnoses at most.")
        return [one for entry in entries for one in self._split_at_commas(entry, where)]

    def _split_at_commas(self, entry: str, where: str) -> Iterator[Diagnosis]:
        """Titles hold commas, so one parts only what is a diagnosis on both its sides."""
        pieces = [piece.strip() for piece in _COMMA.split(entry)]
        whole = self._one(entry)
        coded = [at for at, piece in enumerate(pieces) if self._one(piece).code]
        if len(coded) > 1 and (coded[0] == 0 or coded[-1] == len(pieces) - 1):
            # "J18.9 Pneumonia, unspecified, I10", or else "Pneumonia, lobar (J18.1), gout (M10.9)".
            cuts = (
                coded if coded[0] == 0 and is_code(pieces[0][:3]) else [0, *(n + 1 for n in coded)]
            )
            spans = zip(cuts, [*cuts[1:], None], strict=True)
            pieces = [", ".join(pieces[start:end]) for start, end in spans if pieces[start:end]]
        elif len(pieces) == 1 or not self._are_diagnoses(pieces, whole.words or ""):
            pieces = [entry]
        for words, code in map(self._one, pieces):
            if words and (is_code(words) or _ICD_9.fullmatch(words)):
                raise _no_code(words, where)
            yield Diagnosis(words and _checked(words, where), code)

    def _are_diagnoses(self, pieces: list[str], whole: str) -> bool:
        each = (code or self.sure_code(words or "") for words, code in map(self._one, pieces))
        return len(whole) <= LONGEST_DIAGNOSIS and all(each) and not self.sure_code(whole)

    def _one(self, entry: str) -> Diagnosis:
        for pattern in _CODE_AND_WORDS if len(entry) <= LONGEST_DIAGNOSIS else ():
            found = pattern.fullmatch(entry)
            if found and self.title(code := normalise_code(found["code"])):
                is_plain = len(code) == CATEGORY_LENGTH or not code[CATEGORY_LENGTH:].isalpha()
                if not _ICD_9.fullmatch(found["code"]) and (is_plain or "." in found["code"]):
                    return Diagnosis(found["words"] or None, code)
        return Diagnosis(entry, None)

    def _paired(self, said: list[Diagnosis], codes: list[Diagnosis]) -> list[Diagnosis]:
        """Words take a code that they would earn. The rest pair in order, if they are as many."""
        paired = list(said)
        for at, (words, code) in enumerate(said):
            fitting = (c for c in codes if self._matcher.earns(words or "", c.code or ""))
            if not code and (other := next(fitting, None)):
                paired[at] = Diagnosis(words, other.code)
                codes = [one for one in codes if one is not other]
        bare = [at for at, one in enumerate(paired) if not one.code]
        if len(bare) != len(codes):
            return paired + codes
        for at, other in zip(bare, codes, strict=True):
            paired[at] = Diagnosis(paired[at].words, other.code)
        return paired


def _entries(cell: str) -> list[str]:
    entries: Sequence[object] = _BETWEEN_DIAGNOSES.split(cell)
    if cell.startswith("[") and len(cell) < LONGEST_DIAGNOSIS * MOST_DIAGNOSES:
        # A list, as pandas writes one into a CSV file.
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            entries = list(ast.literal_eval(cell))
    return [text for entry in entries if (text := _LIST_MARK.sub("", str(entry).strip()))]


def _checked(words: str, where: str) -> str:
    if len(words := " ".join(words.split())) > LONGEST_DIAGNOSIS:
        raise GreenwhiteError(f"{where}: a diagnosis is over {LONGEST_DIAGNOSIS} characters long.")
    if words and not any(map(str.isalpha, words)):
        raise GreenwhiteError(f"{where}: '{words[:40]}' is neither a diagnosis nor a code.")
    return words


def _no_code(text: str, where: str) -> GreenwhiteError:
    hint = " ICD-9 codes cannot be scored." * bool(_ICD_9.fullmatch(text))
    return GreenwhiteError(
        f"{where}: '{text[:40]}' is not an ICD-10-CM code.{hint} Correct it, or write the "
        "diagnosis in words under diagnosis."
    )
