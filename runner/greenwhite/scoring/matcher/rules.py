"""Reads the matcher's rule tables, which `_matcher.yml` describes."""

from greenwhite.files.bundle import rule_files
from greenwhite.files.text import read_text
from greenwhite.terminology.rules import rule_reader
from greenwhite.terminology.words import tokens

RULE_FILES = rule_files("matcher")


rule_table = rule_reader(RULE_FILES)


def rule_words() -> set[str]:
    """The words of the tables, which are correctly spelled."""
    paths = (path for name, path in RULE_FILES.items() if name != "rewordings")
    return {word for path in paths for word in tokens(read_text(path))}
