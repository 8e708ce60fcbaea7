"""Parts a text into clauses, then finds the diagnosis that it states and what it says besides."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from greenwhite.scoring.matcher.rules import rule_table
from greenwhite.scoring.matcher.terms import (
    PAST,
    Lexicon,
    Phrase,
    Sort,
    Terms,
    body_parts,
    compounded,
    implied,
)
from greenwhite.terminology.names.words import tokens

Tokens = tuple[str, ...]

_NONESSENTIAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A full stop after a short word belongs to it: "E. coli", "vs. PE".
_MARK = re.compile(r"([,;:()\[\]{}/|+&\n•·=→–—?!]|\s-+\s|(?<=[\w)]{3})\.\s|\s\d{1,2}[.)]\s)")  # noqa: RUF001
_INNER_ASIDE = re.compile(r"(?<=\w )([(\[][^()\[\]]*[)\]]) ([A-Za-z][\w '-]*)")

_LONGEST_DESCRIPTION = 5


class Joint(Enum):
    """What stands between a clause and the one before."""

    COMMA = auto()
    AND = auto()
    OR = auto()
    ASIDE = auto()  # a bracket, colon, dash or hedge
    PLACE = auto()
    STOP = auto()
    OPENING = auto()  # the cue that opened the clause's scope


class Scope(IntEnum):
    """From most to least asserted. A scope inside another is as weak as the weaker."""

    STATED = auto()
    COMPANION = auto()
    CAUSE = auto()
    DENIED = auto()


class Clause(NamedTuple):
    tokens: Tokens
    joint: Joint
    scope: Scope


_MARK_CUES = {
    **dict.fromkeys("([{", "open"),
    **dict.fromkeys(")]}", "close"),
    **dict.fromkeys("/+&", "list"),
    **dict.fromkeys(":-=→–—?", "hedge"),  # noqa: RUF001
    ",": "comma",
}
_JOINTS = {
    "comma": Joint.COMMA,
    "list": Joint.AND,
    "alternative": Joint.OR,
    "hedge": Joint.ASIDE,
    "place": Joint.PLACE,
}
_DENIES_BACKWARDS = ("denies_either", "denies_last", "denies_at_end")
_ENDS = ("stop", "close")
_SCOPES = {"cause": Scope.CAUSE, "companion": Scope.COMPANION, "denies_next": Scope.DENIED}


def essential_text(name: str) -> str:
    """The tabular list brackets the words that a diagnosis may have or lack."""
    return reword(_NONESSENTIAL.sub("", name))


def reword(text: str) -> str:
    lower = text.lower()
    if not _any_trigger().search(lower):
        return text
    for trigger, pattern, becomes in _rewordings():
        if trigger in lower and (changed := pattern.sub(becomes, text)) != text:
            text, lower = changed, changed.lower()
    return text


def read_clauses(text: str, respell: Callable[[str], str] | None = None) -> list[Clause]:
    clauses: list[Clause] = []
    joint, scope = Joint.OPENING, Scope.STATED
    outer: list[Scope] = []
    follows_words = False
    events = [*_cues_and_words(text, respell), ("stop", ())]
    for at, (cue, words) in enumerate(events):
        if not cue:
            clauses.append(Clause(words, joint, scope))
        elif cue == "denies_either" and not follows_words and not (clauses and events[at + 1][0]):
            joint, scope = Joint.OPENING, Scope.DENIED
        elif cue in _DENIES_BACKWARDS or (cue == "denies_next" and events[at + 1][0] in _ENDS):
            _deny_last(clauses, follows_words)
            joint = Joint.STOP
        elif cue == "caused":
            if follows_words:
                clauses[-1:] = _with_cause(clauses[-1], is_last=bool(events[at + 1][0]))
        elif cue in _SCOPES:
            joint, scope = Joint.OPENING, max(scope, _SCOPES[cue])
            if scope is Scope.DENIED and cue != "denies_next" and _has_stated(clauses):
                scope = _SCOPES[cue]
        elif cue == "open":
            outer.append(scope)
            joint = Joint.ASIDE
        elif cue == "close":
            joint, scope = Joint.ASIDE, outer.pop() if outer else scope
        elif cue == "stop":
            joint, scope = Joint.STOP, outer[-1] if outer else Scope.STATED
        elif cue == "comma" and scope < Scope.DENIED and not _has_stated(clauses):
            # "Given the CT, pulmonary embolism"
            joint, scope = Joint.OPENING, Scope.STATED
        elif follows_words or cue != "hedge":
            joint = _JOINTS[cue]
        follows_words = not cue
    return clauses


def _with_cause(clause: Clause, is_last: bool) -> list[Clause]:
    """All of "heart failure-related X" is the cause, but only a word of "X alcohol-related"."""
    cause = clause._replace(scope=max(clause.scope, Scope.CAUSE))
    if not is_last or clause.joint is not Joint.OPENING:
        return [cause]
    return [clause._replace(tokens=clause.tokens[:-1]), cause._replace(tokens=clause.tokens[-1:])]


def _has_stated(clauses: list[Clause]) -> bool:
    return any(clause.scope is Scope.STATED for clause in clauses)


def _deny_last(clauses: list[Clause], follows_words: bool) -> None:
    """ "PE ruled out" denies its own clause, and "PE, saddle: ruled out" the whole statement."""
    for at in reversed(range(len(clauses))):
        clause = clauses[at]
        clauses[at] = clause._replace(scope=Scope.DENIED)
        if follows_words and clause.joint not in (Joint.OR, Joint.AND, Joint.PLACE):
            return
        if clause.joint is Joint.STOP:
            return


def _cues_and_words(
    text: str, respell: Callable[[str], str] | None
) -> Iterator[tuple[str, Tokens]]:
    """Each cue, and each run of words between cues."""
    if "(" in text or "[" in text:
        text = _INNER_ASIDE.sub(_move_aside, text)
    for at, piece in enumerate(_MARK.split(text)):
        if at % 2:
            yield _MARK_CUES.get(piece.strip()[:1], "stop"), ()
        elif words := tokens(piece):
            yield from _split_at_cues(tuple(map(respell, words) if respell else words))


def _move_aside(found: re.Match[str]) -> str:
    """Lets "mitral (valve) insufficiency" be read as one name."""
    aside, rest = found.groups()
    is_one_name = all(word not in _cues() for word in tokens(rest)[:1])
    return f"{rest} {aside}" if is_one_name and not _denies(aside) else found[0]


def _denies(text: str) -> bool:
    return any(cue.startswith("denies") for cue, _ in _split_at_cues(tuple(tokens(text))))


@lru_cache(maxsize=1 << 14)
def _split_at_cues(words: Tokens) -> list[tuple[str, Tokens]]:
    events: list[tuple[str, Tokens]] = []
    cues = _cues()
    start = at = 0
    while at < len(words):
        for phrase, cue in cues.get(words[at], ()):
            end = at + len(phrase)
            if words[at:end] == phrase and (cue != "denies_at_end" or end == len(words)):
                events += [("", words[start:at])] if start < at else []
                events.append((cue, ()))
                start = at = end
                break
        else:
            at += 1
    return [*events, ("", words[start:])] if start < len(words) else events


@cache
def _cues() -> dict[str, list[tuple[Tokens, str]]]:
    rows = [(tuple(tokens(text)), cue) for text, cue in rule_table("answer_cues", "phrase", "cue")]
    by_first_word: dict[str, list[tuple[Tokens, str]]] = {}
    for phrase, cue in sorted(rows, key=lambda row: -len(row[0])):
        by_first_word.setdefault(phrase[0], []).append((phrase, cue))
    return by_first_word


@cache
def _rewordings() -> list[tuple[str, re.Pattern[str], str]]:
    rows = rule_table("rewordings", "trigger", "pattern", "becomes")
    return [(t, re.compile(pattern, re.IGNORECASE), f" {new} ") for t, pattern, new in rows]


@cache
def _any_trigger() -> re.Pattern[str]:
    return re.compile(
        "|".join(dict.fromkeys(re.escape(trigger) for trigger, _, _ in _rewordings()))
    )


class Mention(NamedTuple):
    """A further diagnosis, named after the first."""

    phrase: Phrase
    joint: Joint
    scope: Scope


class Statement(NamedTuple):
    lead: Phrase  # the first diagnosis, with the words that describe it
    context: Terms  # the words of its causes, companions and asides
    mentions: tuple[Mention, ...]
    joints: frozenset[Joint]  # what joined the clauses of the lead
    has_denial: bool


def read_statement(
    clauses: list[Clause], lexicon: Lexicon, headed: Callable[[Phrase], Phrase]
) -> Statement:
    lead: list[Phrase] = []
    joints: set[Joint] = set()
    context: set[str] = set()
    mentions: list[Mention] = []
    is_open = True
    for written, joint, scope in _with_a_subject(clauses, lexicon):
        phrase = headed(lexicon.phrase(written))
        if scope is Scope.DENIED:
            # "Spondylosis without myelopathy, lumbar region" does not deny the region.
            if joint is Joint.COMMA and not is_open and _describes(phrase):
                lead.append(phrase)
        elif scope is Scope.STATED and is_open and not _starts_anew(lead, joint, lexicon):
            joints.update([joint] if lead else [])
            lead.append(phrase)
            is_open = not phrase.is_a_name
        elif scope is Scope.STATED and not mentions and _describes(phrase):
            joints.add(joint)
            lead.append(phrase)
        else:
            # In "cellulitis and abscess of the leg", the site is that of both.
            if joint is Joint.AND and scope is Scope.STATED and not mentions and "of" in written:
                lead += _shared_site(lead, lexicon.phrase(written[written.index("of") :]))
            is_open = is_open and not lexicon.essential(w for part in lead for w in part.words)
            context.update(_as_context(phrase, joint, scope))
            if phrase.is_a_name or (scope is Scope.STATED and phrase.head):
                is_cause = joint is Joint.PLACE and scope is Scope.STATED
                mentions.append(
                    Mention(merged([phrase]), joint, Scope.CAUSE if is_cause else scope)
                )
    has_denial = any(clause.scope is Scope.DENIED for clause in clauses)
    return Statement(
        merged(lead), frozenset(context - {PAST}), tuple(mentions), frozenset(joints), has_denial
    )


def merged(phrases: Iterable[Phrase]) -> Phrase:
    """One phrase from several, headed as the first that is a name."""
    parts = [*phrases]
    words = tuple(word for part in parts for word in part.words)
    heads = [p.head for p in parts if p.is_a_name] or [p.head for p in reversed(parts) if p.head]
    fused = compounded(words)
    head = fused[words.index(heads[0])] if heads and heads[0] else None
    return Phrase(fused, head, frozenset().union(*(part.adjectives for part in parts)))


def _with_a_subject(clauses: list[Clause], lexicon: Lexicon) -> list[Clause]:
    """In "admission for pneumonia", the cause is all that is said, and so is the answer."""
    worded = [clause for clause in clauses if lexicon.phrase(clause.tokens).words]
    if worded and all(clause.scope in (Scope.COMPANION, Scope.CAUSE) for clause in worded):
        return [worded[0]._replace(scope=Scope.STATED), *worded[1:]]
    return worded


def _as_context(phrase: Phrase, joint: Joint, scope: Scope) -> list[str]:
    if scope is Scope.STATED and joint is Joint.OR:
        return []
    # In "hypothyroidism on levothyroxine" the drug is the treatment, not the cause.
    is_treatment = scope is Scope.COMPANION and phrase.head is None
    return [word for word in phrase.words if not (is_treatment and "drug" in implied(word))]


def _shared_site(lead: list[Phrase], site: Phrase) -> list[Phrase]:
    has_its_own = any(not body_parts().isdisjoint(part.words) for part in lead)
    return [] if has_its_own or site.head else [site]


def _describes(phrase: Phrase) -> bool:
    is_history = PAST in phrase.words and len(phrase.words) > 1
    return not phrase.is_a_name and not is_history and len(phrase.words) <= _LONGEST_DESCRIPTION


def _starts_anew(lead: list[Phrase], joint: Joint, lexicon: Lexicon) -> bool:
    """In "Crohn's; anemia", the first clause is a diagnosis though it has no head."""
    is_apart = joint in (Joint.STOP, Joint.PLACE)
    return is_apart and any(Sort.OTHER in map(lexicon.sort, part.words) for part in lead)
