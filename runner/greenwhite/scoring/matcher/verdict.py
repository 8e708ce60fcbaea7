"""What the matcher says about one answer and one label."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

Level = Literal["exact", "category", "none"]


@dataclass(frozen=True)
class Verdict:
    level: Level
    reason: str
    read_as: tuple[str, ...] = ()  # the dotless codes that the answer resolved to


class Relation(Enum):
    """How an answer stands to a label, best first. Each value ends a verdict's reason."""

    SAME = "That is the label, {label}."
    QUALIFIED = "That is the label, {label}, but {detail}."
    BROADER = "That is the same disease as {label}, in less detail."
    NARROWER = "That is the same disease as {label}, in more detail."
    SIBLING = "That is the same disease as {label}, at another stage or with other details."
    COVERS = "That is a broader diagnosis that takes in {label}."
    COVERED = "That is one of the diseases that {label} takes in."
    PART = "That is one part of the combination code {label}."
    SHARE = "That is one part of the label, {label}."
    WHOLE = "That includes the label, {label}."
    CONTRADICTS = "That differs from {label} in its {detail}."
    PAST = "That is a past event, and the label {label} is a present one."
    UNRELATED = "That is not the disease of the label, {label}."

    @property
    def level(self) -> Level:
        if self is Relation.SAME:
            return "exact"
        refused = (Relation.CONTRADICTS, Relation.PAST, Relation.UNRELATED)
        return "none" if self in refused else "category"


class Finding(NamedTuple):
    relation: Relation
    detail: str = ""
