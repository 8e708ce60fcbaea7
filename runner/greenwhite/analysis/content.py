"""What a report is made of. Figures are described here as data, and drawn elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from greenwhite.scoring.statistics import Estimate


@dataclass(frozen=True)
class Line:
    """A row of a dot plot, with an estimate per series. One with none is a heading."""

    label: str
    estimates: Sequence[Estimate] = ()
    floor: float | None = None
    aside: str = ""
    hollow: bool = False


@dataclass(frozen=True)
class Dots:
    """Shares from 0 to 100%, or if `signed`, differences about zero. `guide` is a dashed line."""

    axis: str
    lines: Sequence[Line]
    series: Sequence[str] = ()
    aside: str = ""
    signed: bool = False
    guide: float | None = None


@dataclass(frozen=True)
class Bars:
    """Each bar is a label, a length, and the length in words."""

    axis: str
    bars: Sequence[tuple[str, float, str]]


@dataclass(frozen=True)
class Curves:
    axis: str
    positions: Sequence[int]
    series: dict[str, list[Estimate]]
    floors: dict[str, float | None]


@dataclass(frozen=True)
class Histogram:
    axis: str
    counts: dict[int, int]


@dataclass(frozen=True)
class Heat:
    axis: str
    columns: Sequence[str]
    rows: dict[str, Sequence[float]]
    digits: int = 0


@dataclass(frozen=True)
class Scatter:
    """Points go by the numbers of a `Key`, since twenty colours cannot be told apart.

    `floors` holds each point's own, if it has one.
    """

    axis: str
    score: str
    points: dict[int, tuple[float, Estimate]]
    floors: dict[int, float]


@dataclass(frozen=True)
class Reliability:
    """Each point is a mean confidence, the share that was right, and the number of episodes."""

    points: Sequence[tuple[float, float, int]]


@dataclass(frozen=True)
class Stages:
    """A flow diagram. Each box is a criterion, and the cases and patients that it leaves."""

    boxes: Sequence[tuple[str, int, int]]


@dataclass(frozen=True)
class Key:
    names: dict[int, str]


Panel = Dots | Bars | Curves | Histogram | Heat | Scatter | Reliability | Stages | Key


@dataclass(frozen=True)
class Chart:
    """`name` is the file's path under figures/, without a suffix. `mark` names the data."""

    name: str
    title: str
    subtitle: str
    panels: Sequence[Panel]
    footnote: str
    mark: str | None


@dataclass(frozen=True)
class Table:
    """The columns in `words` hold text, and the others numbers."""

    name: str
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str
    mark: str | None
    words: Sequence[int] = (0,)

    @property
    def caption(self) -> str:
        return f"{self.note} {self.mark}.".strip() if self.mark else self.note


@dataclass(frozen=True)
class Section:
    """`findings` puts the first table in lines, for a terminal that it would not fit."""

    name: str
    title: str
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    skipped: str | None = None
