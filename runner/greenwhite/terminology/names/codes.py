"""The written forms of an ICD-10-CM code."""

import re

CATEGORY_LENGTH = 3
SYMPTOM_CHAPTER = "R"
GERM_CATEGORIES = ("B95", "B96", "B97")
_SHAPE = re.compile(r"(?:[A-Z][0-9][0-9AB]|QA[0-9])[0-9A-Z]{0,4}")


def normalise_code(text: str) -> str:
    """' n18.30 ' becomes 'N1830', as MIMIC stores it."""
    return text.strip().replace(".", "").upper()


def dotted(code: str) -> str:
    """'N1830' becomes 'N18.30', as people write it."""
    code = normalise_code(code)
    category, detail = code[:CATEGORY_LENGTH], code[CATEGORY_LENGTH:]
    return f"{category}.{detail}" if detail else category


def is_code(text: str) -> bool:
    """Whether `text` is shaped like a code, be it current, retired or invented."""
    return _SHAPE.fullmatch(normalise_code(text)) is not None


def lineage(code: str) -> list[str]:
    """The code, then each shorter form of it down to its category."""
    return [code[:length] for length in range(len(code), CATEGORY_LENGTH - 1, -1)]
