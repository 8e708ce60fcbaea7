"""Whether an answer is a label's very words. Nothing is interpreted, so any words will do."""

import re
import unicodedata
from collections.abc import Iterator

from greenwhite.scoring.matcher.answers import CODE, CODE_SYSTEM

# Well short of the longest answer that is read.
_COMPARED = 350
_ACCENTS = re.compile("[\u0300-\u036f]")
# The sign in "HER2-" says something, and the hyphen in "B-cell" does not.
_MINUS = re.compile(r"(?<=[\w(])-(?=[\s,)]|$)")
_CODES_AFTER = re.compile(
    rf"[(\[]\s*(?:{CODE_SYSTEM.pattern})?(?:[\s,;/]*{CODE.pattern}){{1,3}}\s*[)\]][\s.]*$", re.I
)
_ABBREVIATION = re.compile(r"\s*[(\[]((?=[\w/-]*[A-Z][\w/-]*[A-Z\d])[\w/-]{2,12})[)\]]")
_ABBREVIATION_FIRST = re.compile(r"([\w/-]{2,12}) \(([^()]+ [^()]+)\)")


def verbatim_key(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing or punctuation, in any script."""
    # Upper case first, since the lower case of some letters depends on where they stand.
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.upper().casefold()))
    kept = (
        one
        for one in _MINUS.sub("\N{MINUS SIGN}", letters.casefold())
        if unicodedata.category(one).startswith(("L", "M", "N", "Sm"))
    )
    return "=" + ("".join(kept) or letters.strip())[:_COMPARED]


def keys_of_answer(text: str) -> frozenset[str]:
    return frozenset(map(verbatim_key, {text, without_code(text)}))


def without_code(answer: str) -> str:
    """The prompt asks for one in brackets. Any other, as in "A20 haploinsufficiency", stays."""
    return _CODES_AFTER.sub("", answer).strip()


def short_forms(words: str) -> list[str]:
    """ "Kaposi sarcoma (KS) of skin" gives "Kaposi sarcoma of skin", and then "KS of skin"."""
    if swapped := _ABBREVIATION_FIRST.fullmatch(words):
        forms = short_forms(f"{swapped[2]} ({swapped[1]})")
        return forms if len(forms) > 1 else [words]
    spans = [*_abbreviated(words)]
    long = words
    for _, bracket in reversed(spans):
        long = long[: bracket.start()] + long[bracket.end() :]
    return [long, *(words[:start] + found[1] + words[found.end() :] for start, found in spans)]


def _abbreviated(words: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each bracketed abbreviation, after the place where the words that it stands for begin."""
    for bracket in _ABBREVIATION.finditer(words):
        before = words[: bracket.start()].lower()
        letters = [letter for letter in bracket[1].lower() if letter.isalpha()]
        starts = [*re.finditer(r"\w+", before)][-2 * len(letters) :]
        as_initials = starts[-len(letters) :]
        if [word[0][0] for word in as_initials] == letters:
            yield as_initials[0].start(), bracket
            continue
        for word in reversed(starts):
            rest = iter(before[word.start() :])
            if word[0][0] == letters[0] and all(letter in rest for letter in letters):
                yield word.start(), bracket
                break
