"""Reads the matcher's rule tables, which `_matcher.yml` describes."""

from greenwhite.terminology.names.rules import RuleTables
from greenwhite.terminology.names.words import tokens

RULES = RuleTables("matcher", notes={"example"})
rule_table = RULES.table


def rule_words() -> set[str]:
    """The words of the tables, which are correctly spelled."""
    rows = (row for name, rows in RULES.contents().items() if name != "rewordings" for row in rows)
    return {word for row in rows for word in tokens(" ".join([*row, *row.values()]))}
