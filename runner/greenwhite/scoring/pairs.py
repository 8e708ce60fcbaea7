"""Grades loose answer and label pairs, for `greenwhite match`."""

from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.files.text import read_table
from greenwhite.protocol import Record
from greenwhite.scoring.matcher import Level, Matcher


class GradedPair(Record):
    answer: str
    icd_code: str
    level: Level
    reason: str
    read_as: tuple[str, ...]


def grade_pair(matcher: Matcher, answer: str, icd_code: str) -> GradedPair:
    verdict = matcher.grade(answer, icd_code)
    return GradedPair(
        answer=answer,
        icd_code=icd_code,
        level=verdict.level,
        reason=verdict.reason,
        read_as=verdict.read_as,
    )


def grade_pairs(matcher: Matcher, path: Path) -> list[GradedPair]:
    graded = []
    for line, row in read_table(path, ["answer", "icd_code"]):
        try:
            graded.append(grade_pair(matcher, row["answer"], row["icd_code"]))
        except GreenwhiteError as error:
            raise GreenwhiteError(f"{path}, line {line}: {error}") from None
    if not graded:
        raise GreenwhiteError(f"{path} has no rows under its header.")
    return graded
