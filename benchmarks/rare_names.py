"""How many of an ontology's names are masked and credited, and how many neighbours wrongly so.

python benchmarks/rare_names.py DO_rare_slim.obo.gz [--development] [--errors]

The names are those that `--names` would take, less abbreviations and codes for "other" diseases.
Two diseases are neighbours if they share an ICD-10-CM category or a parent in the ontology, and
neither holds the other in either tree. The odd categories, such as D67, are the development half.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from matcher_accuracy import share

from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import MASK, LabelMasker, Role, load_terminology, normalise, role
from greenwhite.terminology.names.ontology import (
    Term,
    is_an_abbreviation,
    one_to_one,
    read_terms,
    unpacked_text,
)

# Such a code may well hold its neighbour, whatever the ontology says.
OPEN_ENDED = re.compile(r"\b(?:other|unspecified|elsewhere)\b", re.IGNORECASE)


def neighbours(terms: dict[str, Term], named: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    def above(key: str) -> set[str]:
        return {key}.union(*map(above, terms[key].parents if key in terms else ()))

    coded = [(c, k, above(k)) for k, term in terms.items() for c in term.codes & named.keys()]
    for code, key, lineage in coded:
        for other, other_key, other_lineage in coded:
            is_near = code[:3] == other[:3] or {*terms[key].parents} & {*terms[other_key].parents}
            is_nested = key in other_lineage or other_key in lineage
            if is_near and not (is_nested or code.startswith(other) or other.startswith(code)):
                yield from ((name, code) for name in named[other])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", type=Path)
    parser.add_argument("--development", action="store_true", help="measure the other half")
    parser.add_argument("--errors", action="store_true", help="print each miss and wrong credit")
    arguments = parser.parse_args()
    terminology, matcher = load_terminology(), load_matcher()
    masker, title = LabelMasker(terminology), terminology.title
    terms = read_terms(unpacked_text(arguments.ontology), arguments.ontology)
    named = {
        code: [name for name in names if not is_an_abbreviation(name)]
        for code, names in one_to_one(terms)
        if title(code) and not re.search(r"\bother\b", title(code), re.IGNORECASE)
    }
    own = [(name, code) for code, names in named.items() for name in names]
    near = [pair for pair in neighbours(terms, named) if not OPEN_ENDED.search(title(pair[1]))]

    def left_of(name: str, code: str) -> str:
        return masker.mask(name, [(code, title(code), True)])

    def is_gone(name: str, code: str) -> bool:
        roles = {role(word) for word in normalise(left_of(name, code)) if word.isalpha()}
        return MASK in left_of(name, code) and roles.isdisjoint({Role.DISEASE, Role.OTHER})

    def is_credited(name: str, code: str) -> bool:
        return matcher.grade(name, code).level != "none"

    for heading, pairs, holds, is_error in [
        ("masked", own, lambda name, code: MASK in left_of(name, code), False),
        ("masked, with every telling word", own, is_gone, False),
        ("credited", own, is_credited, False),
        ("credited for a neighbour", near, is_credited, True),
    ]:
        half = sorted(pair for pair in pairs if (pair[1][2] in "13579") == arguments.development)
        results = [holds(*pair) for pair in half]
        print(share(heading, results))
        for (name, code), result in zip(half, results, strict=True):
            if arguments.errors and result == is_error:
                print(f"  {name!r} for {code}, {title(code)}")


if __name__ == "__main__":
    main()
