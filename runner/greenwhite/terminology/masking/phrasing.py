"""Decides whether the words of a name, found near each other, are a mention of it.

"Fracture of the left distal femur" mentions a femur fracture. "Heart failure and kidney stones"
does not mention kidney failure.
"""

import re
from itertools import product

from greenwhite.terminology.masking.name_forms import Stems
from greenwhite.terminology.masking.passage import Passage
from greenwhite.terminology.names.words import GRAMMAR, HEADS, MODIFIERS, Role, role

WINDOW = 9
_PAUSE = re.compile(r"[,:()\[\]]|\s[-\u2013\u2014]\s")
_DESCRIPTIVE = MODIFIERS | {Role.SITE}


def locate(name: Stems, passage: Passage, anchor: int) -> tuple[int, int] | None:
    """The first and last word of the shortest mention of `name` around the word at `anchor`."""
    keys = passage.keys
    anchor_word = keys[anchor]
    first = anchor - name.index(anchor_word)
    last = first + len(name) - 1
    # The usual case: the very words, with nothing but a space between each.
    in_order = first >= 0 and tuple(keys[first : last + 1]) == name
    if in_order and passage.written(first, last).replace(" ", "").isalnum():
        return first, last
    start = anchor - WINDOW if anchor > WINDOW else 0
    nearby = keys[start : anchor + WINDOW + 1]
    choices = []
    for word in dict.fromkeys(name):
        if word == anchor_word:
            choices.append([anchor])
        elif nearby.count(word) == 1:
            choices.append([start + nearby.index(word)])
        else:
            choices.append([at for at, found in enumerate(nearby, start) if found == word][:3])
    best = None
    for positions in product(*choices):
        ordered = sorted(positions)
        first, last = ordered[0], ordered[-1]
        is_shorter = best is None or last - first < best[1] - best[0]
        if is_shorter and _is_mention(passage, positions, ordered):
            best = first, last
    return best


def _is_mention(passage: Passage, positions: tuple[int, ...], ordered: list[int]) -> bool:
    """`positions` are those of the name's words in the name's order, `ordered` in the text's."""
    keys = passage.keys
    first, last = ordered[0], ordered[-1]
    if passage.crosses_sentences(first, last):
        return False
    between = {}
    for at in range(first + 1, last):
        if at not in positions:
            between[at] = role(keys[at])
    roles = set(between.values())
    if Role.BARRIER in roles:
        return False
    in_order = list(positions) == ordered
    if Role.CONJUNCTION in roles and not _keeps_to_one_name(keys, positions, between, in_order):
        return False
    heads = [at for at in positions if role(keys[at]) in HEADS]
    if heads and Role.LINK not in roles and _runs_into_next_name(passage, heads, last):
        return False
    if in_order and roles <= GRAMMAR:
        commas = (at for at in range(first, last) if "," in passage.gap_after(at))
        after_adjectives = all(role(keys[at]) is Role.QUALIFIER for at in commas)
        return after_adjectives or _stands_apart(passage, first, last)
    # Without a word such as "fracture", order is all that makes "dry eyes" a name.
    if not heads or _strays_from_its_word(passage, positions):
        return False
    if Role.CONJUNCTION not in roles and roles & HEADS:
        return False
    strangers = sum(
        kind is Role.OTHER and len(keys[at]) > 2 and keys[at].isalpha()
        for at, kind in between.items()
    )
    if strangers and all(role(keys[at]) is Role.GENERIC for at in heads):
        return False
    return _is_rephrasing(passage, first, last, roles, strangers)


def _keeps_to_one_name(
    keys: list[str], positions: tuple[int, ...], between: dict[int, Role], in_order: bool
) -> bool:
    """Whether every conjunction `between` the name's words can be part of the name."""
    for at, kind in between.items():
        if kind is Role.CONJUNCTION:
            # Turned round, "disease and hypertension" ends one name and starts another.
            joins_own_words = not in_order and at - 1 in positions and at + 1 in positions
            if joins_own_words or not _joins_likes(keys, at):
                return False
    return True


def _is_rephrasing(
    passage: Passage, first: int, last: int, roles: set[Role], strangers: int
) -> bool:
    """`roles` are those of the words that intrude, of which `strangers` have no known role."""
    opening, closing = role(passage.keys[first]), role(passage.keys[last])
    written = passage.written(first, last)
    if Role.COPULA in roles:
        # "The aortic valve is moderately stenotic."
        is_predicate = opening is Role.SITE and closing in {Role.LESION, Role.DISEASE}
        return is_predicate and strangers <= 1 and not _PAUSE.search(written)
    if _PAUSE.search(written):
        # "Ulcer, left foot", as in a problem list, or "mitral, aortic and tricuspid stenosis".
        is_inverted = (
            opening in HEADS and "\n" not in written and _stands_apart(passage, first, last)
        )
        is_series = closing in HEADS and roles - _DESCRIPTIVE == {Role.CONJUNCTION}
        return (is_inverted or is_series) and not strangers
    if closing in HEADS:
        return strangers <= 1 and Role.LINK not in roles
    if Role.LINK in roles:
        return strangers <= 2 and closing is not Role.QUALIFIER
    return not strangers and "\n" not in written


def _runs_into_next_name(passage: Passage, heads: list[int], last: int) -> bool:
    """True of "failure kidney" in a list that runs "heart failure, kidney stones"."""
    return (
        role(passage.keys[last]) is Role.SITE
        and "\n" in passage.written(max(heads), last)
        and not passage.ends_a_phrase(last)
    )


def _stands_apart(passage: Passage, first: int, last: int) -> bool:
    """Whether the words are a whole item, unlike "pain, left arm" in "chest pain, left arm"."""
    continues_a_name = (
        first > 0
        and role(passage.keys[first - 1]) in {Role.SITE, Role.OTHER, *HEADS}
        and not passage.ends_a_phrase(first - 1)
    )
    return passage.ends_a_phrase(last) and not continues_a_name


def _strays_from_its_word(passage: Passage, positions: tuple[int, ...]) -> bool:
    """The letter in "hepatitis B" and the number in "type 2" mean nothing anywhere else."""
    return any(
        len(passage.keys[at]) == 1
        and (positions[index - 1] != at - 1 if index else positions[1] != at + 1)
        for index, at in enumerate(positions)
    )


def _joins_likes(keys: list[str], at: int) -> bool:
    """True of "renal and hepatic failure" and of "mitral stenosis and regurgitation"."""
    following = at + 2 if role(keys[at + 1]) is Role.FILLER and at + 2 < len(keys) else at + 1
    sides = {role(keys[at - 1]), role(keys[following])}
    return sides <= HEADS or sides <= _DESCRIPTIVE | {Role.OTHER}
