"""Resolves one stated diagnosis to the codes that it names."""

from collections.abc import Iterator
from typing import NamedTuple

from greenwhite.scoring.matcher.conflicts import organisms, sites_differ
from greenwhite.scoring.matcher.hierarchy import INFECTIONS, Hierarchy
from greenwhite.scoring.matcher.terms import (
    Lexicon,
    Phrase,
    Sort,
    Terms,
    implied,
    term,
    with_implied,
)
from greenwhite.scoring.matcher.wordings import Wording, WordingIndex
from greenwhite.terminology import Kind
from greenwhite.terminology.names.codes import CATEGORY_LENGTH, lineage

_LONGEST_NAME = 8
_DETAIL_WEIGHT = 0.3
_PER_STEP_BROADER = 0.7
_NARROWER = "it is a narrower kind"


class Claim(NamedTuple):
    """One way to read a diagnosis."""

    words: Terms
    head: str | None
    context: Terms
    name: Terms = frozenset()  # the words of the name that was found, if one was
    codes: tuple[str, ...] = ()  # the code named, then those that say no more than it
    caveat: str = ""  # why the claim cannot be exact, if it cannot
    is_secondary: bool = False  # the Y of "X with Y", which counts only under a known name
    is_a_gloss: bool = False  # it explains an unknown name, and answers codes in its place
    is_refined: bool = False  # its name was completed by its context
    rests_on_context: bool = False  # "ascites due to cirrhosis" does not answer cirrhosis


class Resolver:
    def __init__(self, lexicon: Lexicon, index: WordingIndex, hierarchy: Hierarchy) -> None:
        self._lexicon = lexicon
        self._index = index
        self._hierarchy = hierarchy

    def resolve(self, phrase: Phrase, context: Terms = frozenset()) -> list[Claim]:
        """The readings of a phrase, best first. There is always one, if only of its words."""
        if claims := self._resolve(phrase, context):
            return claims
        eponyms = {word for word in phrase.words if self._lexicon.sort(word) is Sort.OTHER}
        for reading in _with_other_heads(phrase) if eponyms else ():
            claims = [
                claim
                for claim in self._resolve(reading, context)
                # "Isolated aniridia" is no clinically isolated syndrome.
                if eponyms <= claim.name or (claim.name & eponyms) - self._index.common
            ]
            if claims:
                return claims
        return [Claim(frozenset(phrase.words), phrase.head, context)]

    def titled(self, titles: list[Wording]) -> list[Claim]:
        """The claims of a code or its title, which the seed may also list under another code."""
        words, above = titles[0].words, lineage(titles[0].code)[1:]
        seeded = [
            name
            for name in self._index.within(words)
            # Listed above its own code, "Pompe disease" would stand for every glycogenosis.
            if name.kind is Kind.SYNONYM and name.words == words and name.code not in above
        ]
        return [self._named_by(name) for name in [*titles, *seeded]]

    def in_a_row(self, phrase: Phrase) -> list[Claim]:
        """The names that stand one after another with no separator, as in "AKI CKD UTI"."""
        words = phrase.words
        within = self._index.within(frozenset(words))
        names = {name.words: name for name in reversed(within) if self._stands_alone(name, phrase)}
        found = []
        start = 0
        while start < len(words):
            runs = (words[start : start + length] for length in range(_LONGEST_NAME, 0, -1))
            # A run that repeats a word has gone on into the next name.
            run = next((r for r in runs if len({*r}) == len(r) and frozenset(r) in names), ())
            found += [self._named_by(names[frozenset(run)])] if run else []
            start += len(run) or 1
        return found

    def headed(self, phrase: Phrase) -> Phrase:
        """Gives a head to a name that has no word for a disease, such as "strep throat"."""
        essential = self._lexicon.essential(phrase.words)
        if phrase.is_a_name or not essential or (phrase.head and len(essential) == 1):
            return phrase
        names = self._index.within(frozenset(phrase.words))
        if not any(name.kind is Kind.SYNONYM and essential <= name.words for name in names):
            return phrase
        head = phrase.head or next(word for word in reversed(phrase.words) if word in essential)
        # The germ in "Klebsiella, urinary infection" only describes what follows.
        return (
            phrase
            if head in organisms()
            else Phrase(phrase.words, head, phrase.adjectives - {head})
        )

    def disease(self, claim: Claim) -> str:
        """Equal for claims of the same disease."""
        if not claim.codes:
            return claim.head or ""
        return self._hierarchy.family(claim.codes[0]) or claim.codes[0][:CATEGORY_LENGTH]

    def _stands_alone(self, name: Wording, phrase: Phrase) -> bool:
        if name.words != frozenset(name.lead.words) or name.lead.head in phrase.adjectives:
            return False
        if name.kind is not Kind.SYNONYM and self._lexicon.is_generic(name.words):
            return False
        # "Hypertensive CKD" is one name, and "hypertension CKD" two.
        as_nouns = name.lead.adjectives - phrase.adjectives
        return Sort.DISEASE not in map(self._lexicon.sort, as_nouns)

    def _named_by(self, name: Wording) -> Claim:
        codes = self._hierarchy.descend(name.code, frozenset()).codes
        words = frozenset(name.lead.words)
        return Claim(words, name.lead.head, name.words - words, name.words, codes)

    def _resolve(self, phrase: Phrase, context: Terms) -> list[Claim]:
        words = frozenset(phrase.words)
        names = [n for n in self._index.within(with_implied(words)) if self._fits(n, phrase)]
        claims = [self._claim(group, phrase, context) for group in self._best(names, phrase)]
        if not context:
            return claims
        first = claims[0] if claims else Claim(words, phrase.head, context, words)
        longer = [
            name
            for name in self._index.within(with_implied(words | context))
            if self._refines(name, first)
        ]
        whole = phrase._replace(words=(*phrase.words, *sorted(context - words)))
        groups = self._best(longer, whole)[:2]
        for group in groups:
            refined = self._claim(group, phrase, context)._replace(caveat="", is_refined=True)
            if first.codes and self.disease(refined) == self.disease(first):
                claims = [refined, *(claim for claim in claims if not claim.name <= refined.name)]
            elif group is groups[0] and _share_a_category(first, refined):
                # "Steroid-induced cataract" is a cataract, but none of the other kinds.
                codes = tuple(c for c in first.codes if not refined.codes[0].startswith(c))
                plain = first._replace(codes=codes, rests_on_context=True, caveat=_NARROWER)
                claims = [refined, *([plain] if codes else []), *claims[1:]]
            elif not refined.name <= context:  # else the context names it unaided
                claims += [] if claims else [first._replace(name=frozenset())]
                claims.append(refined._replace(rests_on_context=True))
        return claims

    def _fits(self, name: Wording, phrase: Phrase) -> bool:
        """Whether the name is of the thing that the phrase names, and not of a word beside it."""
        essential = self._lexicon.essential(phrase.words)
        # "Infection, unspecified" is not what an unknown infection should be read as.
        says_little = name.kind is not Kind.SYNONYM and self._lexicon.is_generic(name.words)
        is_whole = bool(essential) and essential <= name.words
        if phrase.head is None:
            return is_whole or (not says_little and len(essential & name.words) > 1)
        if phrase.head in name.words:
            return is_whole or not says_little
        # "Fish tapeworm" names an infection without the word.
        if term("infection") in implied(phrase.head) and name.code[0] in INFECTIONS:
            germ = essential - {phrase.head}
            if len(germ) > 1 and germ <= name.words and name.lead.head is None:
                return True
        # Either the lesion or its site may be read more broadly, but not both.
        broader = name.words.difference(phrase.words)
        return (
            not says_little
            and len(name.words) > 1
            and bool(broader)
            and broader <= implied(phrase.head).keys()
        )

    def _refines(self, name: Wording, claim: Claim) -> bool:
        added = name.words - with_implied(claim.words)
        # In "metastases from lung cancer", the lung is not where the metastases are.
        if all(self._lexicon.sort(word) is Sort.SITE for word in added):
            return False
        if claim.head in name.words and self._lexicon.essential(claim.name) <= name.words:
            return True
        # Not every disease is the "disorder" of "Alcohol dependence with unspecified disorder",
        # nor a subdural hemorrhage that of "Gastric ulcer with hemorrhage".
        return (
            any(claim.head == companion.head for companion in name.companions[:1])
            and self._lexicon.sort(claim.head or "") is not Sort.VAGUE
            and not sites_differ(claim.name, name.words)
        )

    def _best(self, names: list[Wording], phrase: Phrase) -> list[list[Wording]]:
        """The names that explain most of the phrase, grouped by their words."""
        groups: dict[Terms, list[Wording]] = {}
        for name in names:
            groups.setdefault(name.words, []).append(name)
        ranked = sorted(groups, key=lambda words: self._rank(words, phrase), reverse=True)
        said = frozenset(phrase.words)
        best = ranked[:1]
        for words in ranked[1:]:
            if words <= said and not any(words <= with_implied(kept) for kept in best):
                best.append(words)
        return [groups[words] for words in best]

    def _rank(self, name: Terms, phrase: Phrase) -> tuple[float, int, int]:
        weight = 0.0
        first = len(phrase.words)
        for at, word in enumerate(dict.fromkeys(phrase.words)):
            if steps := [n for broader, n in implied(word).items() if broader in name]:
                is_detail = self._lexicon.sort(word) is Sort.DETAIL
                weight += (_DETAIL_WEIGHT if is_detail else 1) * _PER_STEP_BROADER ** min(steps)
                first = min(first, at)
        return round(weight, 6), -first, -len(name)

    def _claim(self, group: list[Wording], phrase: Phrase, context: Terms) -> Claim:
        words = frozenset(phrase.words)
        # Where the tabular list uses a name for several codes, the seed says which is meant.
        listed = [name for name in group if not self._hierarchy.is_residual(name.code)] or group
        seeded = [name.code for name in group if name.kind is Kind.SYNONYM]
        titled = [name.code for name in listed if name.kind is Kind.TITLE]
        roots = seeded + titled
        roots += [n.code for n in listed if not roots or n.code.startswith(tuple(roots))]
        known = with_implied(words | context)
        descents = [self._hierarchy.descend(root, known) for root in dict.fromkeys(roots)]
        chosen = {descent.codes[0][:CATEGORY_LENGTH] for descent in descents if descent.said}
        descents = [d for d in descents if d.said or d.codes[0][:CATEGORY_LENGTH] not in chosen]
        codes = tuple(dict.fromkeys(code for descent in descents for code in descent.codes))
        is_broader = phrase.head is not None and phrase.head not in group[0].words
        caveat = _NARROWER if is_broader else ""
        return Claim(words, phrase.head, context, group[0].words, codes, caveat)


def _share_a_category(claim: Claim, other: Claim) -> bool:
    return bool(claim.codes) and other.codes[0].startswith(claim.codes[0][:CATEGORY_LENGTH])


def _with_other_heads(phrase: Phrase) -> Iterator[Phrase]:
    """Reads "Crohn's" as a disease, and "Sjogren disease" as a syndrome."""
    heads = (term("disease"), term("syndrome"))
    if phrase.head in (None, *heads):
        bare = tuple(word for word in phrase.words if word != phrase.head)
        yield from (Phrase((*bare, head), head, phrase.adjectives) for head in heads)
        yield Phrase(bare, None, phrase.adjectives)
