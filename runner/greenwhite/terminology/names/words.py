"""The one normaliser: cuts text into words and gives every form of a word the same stem."""

import re
import string
import sys
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache

from greenwhite.terminology.names.rules import rule_table


class Role(StrEnum):
    """What a word does in a name. `_terminology.yml` describes each role."""

    FILLER = "filler"
    LINK = "link"
    CONJUNCTION = "conjunction"
    COPULA = "copula"
    BARRIER = "barrier"
    PLACE = "place"
    QUALIFIER = "qualifier"
    SITE = "site"
    GENERIC = "generic"
    LESION = "lesion"
    DISEASE = "disease"
    OTHER = "other"


GRAMMAR = frozenset({Role.FILLER, Role.LINK, Role.CONJUNCTION})
SAYING_NOTHING = GRAMMAR | {Role.BARRIER}
MODIFIERS = frozenset({Role.PLACE, Role.QUALIFIER})
HEADS = frozenset({Role.GENERIC, Role.LESION, Role.DISEASE})

_WORD_BYTES = (string.ascii_letters + string.digits).encode()
_FOLD = bytes(b if b in _WORD_BYTES or b > 127 else 32 for b in range(256)).lower()
NON_ASCII = re.compile(r"[^\x00-\x7f]")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l"})
_BROKEN_WORD = re.compile(r"(?<=[a-z])[-\u2010\u2011\xad][ \t]*\r?\n\s*(?=[a-z])")
_DOTTED_LETTERS = re.compile(r"\b[A-Za-z](?:\.[A-Za-z]\b)+")
_SHORTEST_ROOT = 3
_SOUNDS = str.maketrans("ykzw", "icsv")
_SILENT = re.compile(r"(?<=[crst])h|(?<=s)c|t(?=s)|(?<=[aou])e|(?<=ism)(?:us|o)$|(?<=i)[ae]$")
_DOUBLED = re.compile(r"(.)\1+")
_INFLECTION = re.compile(r"(?<=.{4})(?:i?al|ale|alis|ar|are|aris|ity|i?ous|i?um|us|is|es|i?a|e|i)$")


def fold(text: str) -> str:
    """Lower-case ASCII letters and blank all but words, keeping every character in its place."""
    if not text.isascii():
        text = NON_ASCII.sub(lambda found: _fold_character(found[0]), text)
    return text.encode().translate(_FOLD).decode()


@cache
def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    # Accents, soft hyphens and zero-width marks sit inside a word; `plain` removes them.
    inside_word = category in {"Lu", "Ll", "Nd", "Mn", "Cf"}
    return character if inside_word else " "


def plain(token: str) -> str:
    """A token of folded text without its accents and ligatures."""
    if token.isascii():
        return token
    letters = unicodedata.normalize("NFKD", token).casefold().translate(_LIGATURES)
    return "".join(filter(str.isalnum, letters))


def tokens(text: str) -> list[str]:
    found = fold(text).split()
    return found if text.isascii() else [word for word in map(plain, found) if word]


@lru_cache(maxsize=1 << 17)
def stem(token: str) -> str:
    """'anaemic' and 'anemias' become 'anemia'; 'renal' becomes 'kidney'."""
    root = _root(token)
    return sys.intern(_equivalents().get(root, root))


def sound(word: str) -> str:
    """The same for "pheochromocytoma" and "feocromocitoma", or "Jakob" and "Jacob"."""
    return _DOUBLED.sub(r"\1", _SILENT.sub("", word.replace("ph", "f").translate(_SOUNDS)))


def uninflected(word: str) -> str:
    """The same for "cavernosum" and "cavernosa". Too loose for a stem: "status", "state"."""
    return _INFLECTION.sub("", word)


@lru_cache(maxsize=1 << 14)
def normalise(text: str) -> tuple[str, ...]:
    """The stems of a name, in order, without words such as 'of' and 'unspecified'."""
    text = _DOTTED_LETTERS.sub(lambda found: found[0].replace(".", ""), text)
    joined: list[str] = []
    for token in tokens(_BROKEN_WORD.sub("", text)):
        if joined and joined[-1] in prefixes():
            joined[-1] += token
        else:
            joined.append(token)
    return content_stems(joined)


def content_stems(words: list[str]) -> tuple[str, ...]:
    stems: list[str] = []
    after_content = False
    for word in map(stem, words):
        kind = role(word)
        # The letter in "hepatitis A" is not the article in "following a procedure".
        if kind not in GRAMMAR or (word == "a" and (after_content or len(words) == 2)):
            stems.append(word)
        after_content = kind not in SAYING_NOTHING
    return tuple(stems)


@lru_cache(maxsize=1 << 17)
def role(word: str) -> Role:
    """The role of a stem."""
    if listed := _roles().get(word):
        return listed
    endings = _disease_endings()
    return Role.DISEASE if word[2:].endswith(endings) else Role.OTHER


@cache
def stems_with_role(*wanted: Role) -> frozenset[str]:
    """The stems that the seed lists under these roles."""
    return frozenset(word for word, listed in _roles().items() if listed in wanted)


@cache
def prefixes() -> frozenset[str]:
    return frozenset(prefix for (prefix,) in rule_table("word_prefixes", "prefix"))


def _root(token: str) -> str:
    if len(token) <= _SHORTEST_ROOT or not token.isalpha():
        return token
    for pattern, spelled_as in _spellings():
        token = pattern.sub(spelled_as, token)
    for endings in _endings():
        for cut in range(max(_SHORTEST_ROOT, len(token) - 8), len(token)):
            if (becomes := endings.get(token[cut:])) is not None:
                token = token[:cut] + becomes
                break
    return token


@cache
def _spellings() -> list[tuple[re.Pattern[str], str]]:
    rows = rule_table("spelling_variants", "pattern", "spelled_as")
    return [(re.compile(pattern), spelled_as) for pattern, spelled_as in rows]


@cache
def _endings() -> list[dict[str, str]]:
    rows = rule_table("word_endings", "ending", "becomes", "form")
    return [
        {ending: becomes for ending, becomes, form in rows if form == step}
        for step in ("plural", "adjective")
    ]


@cache
def _equivalents() -> dict[str, str]:
    rows = rule_table("equivalent_words", "word", "same_as")
    return {_root(word): _root(same_as) for word, same_as in rows}


@cache
def _roles() -> dict[str, Role]:
    return {stem(word): Role(name) for word, name in rule_table("word_roles", "word", "role")}


@cache
def _disease_endings() -> tuple[str, ...]:
    return tuple(ending for (ending,) in rule_table("disease_endings", "ending"))
