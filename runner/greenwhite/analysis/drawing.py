"""Draws a chart one journal column wide, as PNG and PDF.

A chart is a stack of strips: lines of text, and panels. Each drawing function fills one strip
and returns its height in inches, so a figure grows taller and nothing in it shrinks. Within a
strip, matplotlib's constrained layout makes room for the labels.
"""

import textwrap
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from itertools import accumulate, pairwise
from math import ceil, hypot
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from greenwhite.analysis.content import (
    Bars,
    Chart,
    Curves,
    Dots,
    Heat,
    Histogram,
    Key,
    Reliability,
    Scatter,
    Stages,
)

_WIDTH, _DPI = 3.5, 300
_INK, _GREY, _RULE, _WARNING = "#1a1a1a", "#595959", "#e3e3e3", "#A34700"
# Okabe and Ito's blue and vermilion. Shapes differ too, for print in grey.
_SERIES: tuple[dict[str, Any], ...] = (
    {"color": "#0072B2", "marker": "o", "markersize": 3.8},
    {"color": "#D55E00", "marker": "s", "markersize": 3.3},
)
_BLUE = _SERIES[0]["color"]
_FLOOR: dict[str, Any] = {"color": _INK, "marker": "|", "markersize": 7, "mew": 1, "ls": ""}
_DASHES: dict[str, Any] = {"ls": (0, (4, 2)), "lw": 0.8}
_STEPS = [1, 2, 5, 10]
# Inches: a line of text, a legend, and an axis with its title.
_LINE, _LEGEND, _AXIS = 0.122, 0.2, 0.4
_LABEL_CHARACTERS = 27
# Where a point's number may go, in inches from the point, the nearest first.
_PLACES = [
    (x * far, y * far)
    for far in (0.1, 0.17, 0.25)
    for x, y in ((1.1, 0.5), (-1.1, 0.5), (1.1, -0.5), (-1.1, -0.5), (0.6, 1), (-0.6, -1))
]
_STYLE = {
    "font.size": 7,
    "figure.labelsize": 7,
    "text.color": _INK,
    "text.hinting": "no_hinting",
    # Two dollar signs in a name are not mathematics.
    "text.parse_math": False,
    # Journals refuse the default, Type 3 fonts.
    "pdf.fonttype": 42,
    "figure.constrained_layout.hspace": 0,
    "axes.axisbelow": True,
    "axes.edgecolor": _GREY,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": _RULE,
    "grid.linewidth": 0.5,
    "legend.borderaxespad": 0.2,
    "legend.frameon": False,
    "lines.linewidth": 1.1,
    "lines.markeredgewidth": 0.9,
    "lines.solid_capstyle": "butt",
    **{f"{axis}tick.major.size": 2 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
    **{f"{axis}tick.color": _GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": _INK for axis in "xy"},
}


def render(chart: Chart, stamp: str) -> tuple[bytes, bytes]:
    """The PNG and the PDF, both with `stamp` in their metadata."""
    png, pdf = BytesIO(), BytesIO()
    # From the defaults, so that a user's matplotlibrc cannot change a figure.
    with matplotlib.style.context(_STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _draw(chart)
        figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
        figure.set_layout_engine(None)  # laid out once, for both files
        figure.savefig(png, format="png", dpi=_DPI, metadata={"Comment": stamp})
        figure.savefig(pdf, format="pdf", metadata={"Subject": stamp, "CreationDate": None})
    return png.getvalue(), pdf.getvalue()


def _draw(chart: Chart) -> Figure:
    strips: list[Callable[[SubFigure], float]] = [
        lambda _: 0.05,
        partial(_paragraph, chart.title, 8, _INK, "bold"),
        partial(_paragraph, chart.subtitle.replace("; ", "\n"), 7, _GREY, "normal"),
        partial(_paragraph, chart.mark or "", 7, _WARNING, "bold"),
        *(partial(_PANELS[type(panel)], panel) for panel in chart.panels),
        partial(_paragraph, chart.footnote, 6, _GREY, "normal"),
    ]
    figure = Figure(layout="constrained", dpi=_DPI)
    grid = figure.add_gridspec(len(strips), 1)
    heights = [draw(figure.add_subfigure(grid[row])) for row, draw in enumerate(strips)]
    grid.set_height_ratios(heights)
    figure.set_size_inches(_WIDTH, sum(heights))
    return figure


def _paragraph(text: str, size: float, color: str, weight: str, strip: SubFigure) -> float:
    # Wrapped by count, to know the height beforehand. Capitals and digits are wider.
    wide = sum(letter.isupper() or letter.isdigit() for letter in text) / (len(text) or 1)
    characters = int((365 if weight == "bold" else 425) / size / (1 + 0.3 * wide))
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, characters)]
    strip.text(0.015, 1, "\n".join(lines), va="top", size=size, color=color, weight=weight)
    return len(lines) * _LINE * size / 7 + 0.03


def _legend(strip: SubFigure, styles: dict[str, dict[str, Any]]) -> float:
    if styles:
        samples = [Line2D([], [], label=name, **style) for name, style in styles.items()]
        strip.legend(handles=samples, loc="outside upper left", ncols=len(styles))
    return _LEGEND if styles else 0


def _rows(strip: SubFigure, labels: Sequence[str], least: float) -> tuple[Axes, list[float]]:
    """Axes with a named row for each label, and the rows' edges. Their y is in inches, down."""
    texts = [textwrap.fill(label, _LABEL_CHARACTERS) for label in labels]
    edges = [0, *accumulate(max(least, (t.count("\n") + 1) * _LINE + 0.05) for t in texts)]
    axes = strip.add_subplot(ylim=(edges[-1], 0))
    axes.set_yticks(_middles(edges), texts)
    axes.tick_params(axis="y", length=0, pad=5)
    axes.spines["left"].set_visible(False)
    return axes, edges


def _middles(edges: Sequence[float]) -> list[float]:
    return [(top + bottom) / 2 for top, bottom in pairwise(edges)]


def _asides(axes: Axes, texts: Sequence[str], heading: str = "") -> None:
    """A column of text to the right of the rows."""
    at: dict[str, Any] = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset points"}
    for text, y in zip(texts, axes.get_yticks(), strict=True):
        axes.annotate(text, (1, y), (7, 0), va="center_baseline", color=_GREY, **at)
    axes.annotate(heading, (1, 0), (7, 1), va="bottom", color=_GREY, annotation_clip=False, **at)


def _dots(dots: Dots, strip: SubFigure) -> float:
    lines = dots.lines
    floored = {"Floor": _FLOOR} if any(line.floor is not None for line in lines) else {}
    above = _legend(strip, dict(zip(dots.series, _SERIES, strict=False)) | floored)
    count = max(len(line.estimates) for line in lines)
    axes, edges = _rows(strip, [line.label for line in lines], 0.17 + 0.05 * (count - 1))
    _asides(axes, [line.aside for line in lines], dots.aside)
    widest = 4.0
    for line, middle, label in zip(lines, _middles(edges), axes.get_yticklabels(), strict=True):
        if line.estimates:
            axes.axhline(middle, color=_RULE, lw=0.4, zorder=1)
        else:
            label.set_fontweight("bold")
        if line.floor is not None:
            axes.plot(line.floor * 100, middle, clip_on=False, zorder=4, **_FLOOR)
        for index, (found, style) in enumerate(zip(line.estimates, _SERIES, strict=False)):
            y = middle + (index - (count - 1) / 2) * 0.075
            if found.mean is not None:
                bounds = [bound * 100 for bound in found.interval or (found.mean, found.mean)]
                widest = max(widest, *map(abs, bounds))
                axes.plot(bounds, [y, y], color=style["color"], clip_on=False)
                face = "white" if line.hollow else style["color"]
                axes.plot(found.mean * 100, y, mfc=face, clip_on=False, zorder=3, **style)
    if dots.guide is not None:
        axes.axvline(dots.guide * 100, color=_BLUE, zorder=1.9, **_DASHES)
    if dots.signed:
        axes.axvline(0, color=_GREY, lw=0.7, zorder=1.8)
        axes.set_xlim(-widest * 1.08, widest * 1.08)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], symmetric=True))
    else:
        axes.set(xlim=(0, 100), xticks=range(0, 101, 25))
    axes.grid(axis="x")
    strip.supxlabel(dots.axis)
    return above + _LINE * bool(dots.aside) + edges[-1] + _AXIS


def _bars(bars: Bars, strip: SubFigure) -> float:
    labels, lengths, texts = zip(*bars.bars, strict=True)
    axes, edges = _rows(strip, labels, 0.17)
    _asides(axes, texts)
    axes.barh(_middles(edges), lengths, 0.11, color=_BLUE)
    axes.set(xlim=(0, max(lengths) * 1.02 or 1), xlabel=bars.axis)
    whole = all(isinstance(length, int) for length in lengths)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=_STEPS, integer=whole))
    axes.grid(axis="x")
    return edges[-1] + _AXIS


def _heat(heat: Heat, strip: SubFigure) -> float:
    axes, edges = _rows(strip, list(heat.rows), 0.19)
    values, columns = list(heat.rows.values()), range(len(heat.columns) + 1)
    most = max(map(max, values)) or 1
    axes.pcolormesh(columns, edges, values, cmap="Blues", vmin=0, vmax=most, ec="white", lw=0.8)
    for row, y in zip(values, _middles(edges), strict=True):
        for value, x in zip(row, _middles(columns), strict=True):
            text, color = f"{value:,.{heat.digits}f}", "white" if value > 0.6 * most else _INK
            axes.text(x, y, text, ha="center", va="center_baseline", color=color)
    longest = max(map(len, heat.columns))
    turned = longest * len(heat.columns) > 32
    axes.set_xticks(_middles(columns), heat.columns, rotation=90 * turned)
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    strip.supxlabel(heat.axis)
    return (0.056 * longest if turned else _LINE) + edges[-1] + 0.3


def _curves(curves: Curves, strip: SubFigure) -> float:
    styles, xs = dict(zip(curves.series, _SERIES, strict=False)), curves.positions
    floored = any(floor is not None for floor in curves.floors.values())
    above = _legend(strip, styles | ({"Floors": {"color": _GREY, **_DASHES}} if floored else {}))
    axes = _plane(strip, curves.axis, "Accuracy (%)")
    for name, found in curves.series.items():
        style = styles[name]
        means = [100 * (one.mean or 0) for one in found]
        axes.plot(xs, means, drawstyle="steps-post", clip_on=False, **style | {"markersize": 2.5})
        if bounds := [one.interval for one in found if one.interval]:
            # The last band has no next point to reach, and runs to the edge.
            lows, highs = ([100 * b[side] for b in (*bounds, bounds[-1])] for side in (0, 1))
            band = {"step": "post", "color": style["color"], "alpha": 0.16, "lw": 0}
            axes.fill_between([*xs, xs[-1] + 0.4], lows, highs, **band)
        if (floor := curves.floors[name]) is not None:
            axes.axhline(floor * 100, color=style["color"], **_DASHES)
    axes.set(ylim=(0, 100), yticks=range(0, 101, 25), xlim=(xs[0] - 0.4, xs[-1] + 0.4))
    return above + 1.25 + _AXIS


def _histogram(histogram: Histogram, strip: SubFigure) -> float:
    axes = _plane(strip, histogram.axis, "Episodes")
    axes.bar(list(histogram.counts), list(histogram.counts.values()), color=_BLUE)
    axes.set_xlim(-0.7, max(histogram.counts) + 0.7)
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=_STEPS, integer=True))
    return 0.75 + _AXIS


def _scatter(scatter: Scatter, strip: SubFigure) -> float:
    floor_mark = _FLOOR | {"marker": "_"}
    above = _legend(strip, {"Each run's floor": floor_mark} if scatter.floors else {})
    axes, width, height = _plane(strip, scatter.axis, scatter.score), 2.9, 2.0
    most = max(x for x, _ in scatter.points.values()) * 1.1 or 1
    spots = {number: (x, 100 * (found.mean or 0)) for number, (x, found) in scatter.points.items()}
    for number, floor in scatter.floors.items():
        x, y = spots[number]
        axes.plot([x, x], [100 * floor, y], color=_GREY, lw=0.5, ls=":")
        axes.plot(x, 100 * floor, clip_on=False, zorder=2.5, **floor_mark)
    per_x, per_y = width / most, height / 100
    taken = [(x * per_x, y * per_y) for x, y in spots.values()]
    for number, (x, y) in spots.items():
        if interval := scatter.points[number][1].interval:
            axes.plot([x, x], [100 * b for b in interval], color=_BLUE, lw=0.7, alpha=0.45)
        axes.plot(x, y, clip_on=False, zorder=3, mec="white", mew=0.3, **_SERIES[0])
        across, up = _free_place((x * per_x, y * per_y), taken)
        taken.append((across, up))
        at = (across / per_x, up / per_y)
        near = [
            n for n, (a, b) in spots.items() if hypot(across - a * per_x, up - b * per_y) < 0.17
        ]
        if near != [number]:
            axes.plot([x, x + (at[0] - x) * 0.65], [y, y + (at[1] - y) * 0.65], color=_INK, lw=0.3)
        axes.text(*at, str(number), size=6, ha="center", va="center_baseline", zorder=4)
    axes.set(xlim=(0, most), ylim=(0, 100), yticks=range(0, 101, 25))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=_STEPS))
    axes.xaxis.set_major_formatter("{x:,g}")
    return above + height + _AXIS


def _free_place(
    point: tuple[float, float], taken: list[tuple[float, float]]
) -> tuple[float, float]:
    def room(place: tuple[float, float]) -> float:
        return min(0.105, *(hypot(place[0] - x, place[1] - y) for x, y in taken))

    return max(((point[0] + x, point[1] + y) for x, y in _PLACES), key=room)


def _reliability(reliability: Reliability, strip: SubFigure) -> float:
    diagonal = {"color": _GREY, **_DASHES}
    above = _legend(strip, {"Right as often as stated": diagonal})
    axes = _plane(strip, "Stated confidence (%)", "Principal top-1 (%)")
    axes.plot([0, 100], [0, 100], **diagonal)
    for confidence, accuracy, episodes in reliability.points:
        at = (100 * confidence, 100 * accuracy)
        axes.plot(*at, clip_on=False, zorder=3, **_SERIES[0])
        offset = (0, -9 if accuracy > 0.9 else 4)
        axes.annotate(f"{episodes:,}", at, offset, textcoords="offset points", size=6, ha="center")
    axes.set(xlim=(0, 100), ylim=(0, 100), xticks=range(0, 101, 20), yticks=range(0, 101, 20))
    return above + 2.0 + _AXIS


def _plane(strip: SubFigure, across: str, up: str) -> Axes:
    axes = strip.add_subplot(xlabel=across, ylabel=up)
    axes.xaxis.set_major_locator(MaxNLocator(10, steps=_STEPS, integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    return axes


def _stages(stages: Stages, strip: SubFigure) -> float:
    texts = [
        f"{textwrap.fill(criterion, 36)}\n{cases:,} cases, {patients:,} patients"
        for criterion, cases, patients in stages.boxes
    ]
    gap, heights = 0.24, [(text.count("\n") + 1) * _LINE + 0.1 for text in texts]
    whole = sum(heights) + gap * (len(texts) - 1) + 0.1
    axes = strip.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(whole, 0))
    axes.set_axis_off()
    top, arrow = 0.03, {"arrowstyle": "-|>", "color": _GREY, "lw": 0.7, "shrinkA": 0, "shrinkB": 0}
    for place, (text, height) in enumerate(zip(texts, heights, strict=True)):
        if place:
            axes.annotate("", (1.2, top), (1.2, top - gap), arrowprops=arrow)
            lost = stages.boxes[place - 1][1] - stages.boxes[place][1]
            axes.plot([1.2, 2.42], [top - gap * 0.62] * 2, color=_GREY, lw=0.5)
            axes.text(2.47, top - gap * 0.62, f"{lost:,} left out", va="center", color=_GREY)
        axes.add_patch(Rectangle((0.06, top), 2.28, height, fc="#eef5fa", ec=_BLUE, lw=0.7))
        axes.text(1.2, top + height / 2, text, ha="center", va="center")
        top += height + gap
    return whole


def _key(key: Key, strip: SubFigure) -> float:
    entries = [
        textwrap.fill(f"{number}. {name}", 30, subsequent_indent="    ")
        for number, name in key.names.items()
    ]
    half = ceil(len(entries) / 2)
    columns = {0.015: "\n".join(entries[:half]), 0.51: "\n".join(entries[half:])}
    for x, text in columns.items():
        strip.text(x, 1, text, va="top", size=6.5)
    return max(text.count("\n") + 1 for text in columns.values()) * _LINE * 6.5 / 7 + 0.06


_PANELS: dict[type, Callable[[Any, SubFigure], float]] = {
    Dots: _dots,
    Bars: _bars,
    Heat: _heat,
    Curves: _curves,
    Histogram: _histogram,
    Scatter: _scatter,
    Reliability: _reliability,
    Stages: _stages,
    Key: _key,
}
