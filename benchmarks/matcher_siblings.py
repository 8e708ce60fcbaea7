"""How often the matcher credits a disease for its neighbour's code, by the Disease Ontology.

python benchmarks/matcher_siblings.py DO_rare_slim.obo.gz [--development] [--errors]

Two diseases are neighbours if they share an ICD-10-CM category or a parent in the ontology, and
neither holds the other in either tree. The odd categories, such as D67, are the development half.
"""

import argparse
import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from matcher_accuracy import share

from greenwhite.scoring.matcher import load_matcher
from greenwhite.terminology import load_terminology, normalise_code

# Such a code may well hold its neighbour, whatever the ontology says.
OPEN_ENDED = re.compile(r"\b(?:other|unspecified|elsewhere)\b", re.IGNORECASE)


class Disease(NamedTuple):
    names: list[str]
    codes: list[str]
    parents: set[str]


def read_ontology(path: Path) -> dict[str, Disease]:
    diseases = {}
    for stanza in gzip.decompress(path.read_bytes()).decode().split("[Term]\nid: ")[1:]:
        names = re.findall(r"^name: (.*)", stanza, re.M)[:1]
        names += re.findall(r'^synonym: "(.*)" EXACT \[', stanza, re.M)
        codes = map(normalise_code, re.findall(r"^xref: ICD10CM:([\w.]+)$", stanza, re.M))
        current = [code for code in codes if load_terminology().title(code)]
        parents = set(re.findall(r"^is_a: (\S+)", stanza, re.M))
        diseases[stanza.split()[0]] = Disease(names, current, parents)
    return diseases


def neighbouring_pairs(diseases: dict[str, Disease]) -> Iterator[tuple[str, str]]:
    def above(key: str) -> set[str]:
        return {key}.union(*map(above, diseases[key].parents if key in diseases else ()))

    coded = [(key, disease, above(key)) for key, disease in diseases.items() if disease.codes]
    for key, disease, lineage in coded:
        for code in disease.codes:
            if OPEN_ENDED.search(load_terminology().title(code) or ""):
                continue
            for other_key, other, other_lineage in coded:
                is_near = disease.parents & other.parents or any(
                    own[:3] == code[:3] for own in other.codes
                )
                is_nested = key in other_lineage or other_key in lineage
                shares_code = any(c.startswith(code) or code.startswith(c) for c in other.codes)
                if is_near and not is_nested and not shares_code:
                    yield from ((name, code) for name in other.names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", type=Path)
    parser.add_argument("--development", action="store_true", help="measure the other half")
    parser.add_argument("--errors", action="store_true", help="print each neighbour credited")
    arguments = parser.parse_args()
    matcher, diseases = load_matcher(), read_ontology(arguments.ontology)
    own = {(name, code) for each in diseases.values() for name in each.names for code in each.codes}
    neighbouring = set(neighbouring_pairs(diseases)) - own
    for heading, pairs in ("own code credited", own), ("neighbour credited", neighbouring):
        credited = []
        for name, code in sorted(pairs):
            if (code[2] in "13579") == arguments.development:
                verdict = matcher.grade(name, code)
                credited.append(verdict.level != "none")
                if arguments.errors and credited[-1] and pairs is neighbouring:
                    print(f"  {name!r}. {verdict.reason}")
        print(share(heading, credited))


if __name__ == "__main__":
    main()
