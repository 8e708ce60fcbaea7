"""Draws panels that have two numeric axes: curves, histograms and scatter plots."""

from math import hypot
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from greenwhite.analysis.content import Curves, Histogram, Scatter
from greenwhite.analysis.row_panels import SERIES, TICKS
from greenwhite.analysis.sheet import GREY, INK, INNER, MARGIN, Sheet

_LEFT, _RIGHT = 0.48, 0.1
_DASHES: dict[str, Any] = {"ls": (0, (4, 2)), "lw": 0.8}
_FLOOR: dict[str, Any] = {"color": INK, "marker": "_", "markersize": 7, "mew": 1, "ls": ""}
_SCATTER_HEIGHT = 2.0
# Where a point's number may go, in inches from the point, the nearest first.
_PLACES = [
    (x * far, y * far)
    for far in (0.1, 0.17, 0.25)
    for x, y in ((1.1, 0.5), (-1.1, 0.5), (1.1, -0.5), (-1.1, -0.5), (0.6, 1), (-0.6, -1))
]


def draw_curves(sheet: Sheet, curves: Curves) -> None:
    styles = dict(zip(curves.series, SERIES, strict=False))
    floored = any(floor is not None for floor in curves.floors.values())
    sheet.legend(styles | ({"Floors": {"color": GREY, **_DASHES}} if floored else {}))
    axes, xs = _plane(sheet, 1.2, "Accuracy (%)"), curves.positions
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
    _whole_ticks(axes)
    sheet.caption(axes, curves.axis)


def draw_histogram(sheet: Sheet, histogram: Histogram) -> None:
    sheet.depth += 0.05
    axes = _plane(sheet, 0.7, "Episodes")
    axes.bar(list(histogram.counts), list(histogram.counts.values()), color=SERIES[0]["color"])
    axes.set_xlim(-0.7, max(histogram.counts) + 0.7)
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10], integer=True))
    _whole_ticks(axes)
    sheet.caption(axes, histogram.axis)


def draw_scatter(sheet: Sheet, scatter: Scatter) -> None:
    sheet.legend({"Each run's floor": _FLOOR} if scatter.floors else {})
    axes, style = _plane(sheet, _SCATTER_HEIGHT, scatter.score), SERIES[0]
    most = max(x for x, _ in scatter.points.values()) * 1.1 or 1
    for number, floor in scatter.floors.items():
        x, found = scatter.points[number]
        axes.plot([x, x], [100 * floor, 100 * (found.mean or 0)], color=GREY, lw=0.5, ls=":")
        axes.plot(x, 100 * floor, clip_on=False, zorder=2.5, **_FLOOR)
    per_x, per_y = (INNER - _LEFT - _RIGHT) / most, _SCATTER_HEIGHT / 100
    spots = {number: (x, 100 * (found.mean or 0)) for number, (x, found) in scatter.points.items()}
    taken = [(x * per_x, y * per_y) for x, y in spots.values()]
    for number, (x, y) in spots.items():
        if interval := scatter.points[number][1].interval:
            axes.plot([x, x], [100 * b for b in interval], color=style["color"], lw=0.7, alpha=0.45)
        axes.plot(x, y, clip_on=False, zorder=3, mec="white", mew=0.3, **style)
        across, up = _free_place((x * per_x, y * per_y), taken)
        taken.append((across, up))
        at = (across / per_x, up / per_y)
        near = [
            n for n, (a, b) in spots.items() if hypot(across - a * per_x, up - b * per_y) < 0.17
        ]
        if near != [number]:
            axes.plot([x, x + (at[0] - x) * 0.65], [y, y + (at[1] - y) * 0.65], color=INK, lw=0.3)
        axes.text(*at, str(number), size=6, ha="center", va="center_baseline", zorder=4)
    axes.set(xlim=(0, most), ylim=(0, 100), yticks=range(0, 101, 25))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,g}")
    sheet.caption(axes, scatter.axis)


def _free_place(
    point: tuple[float, float], taken: list[tuple[float, float]]
) -> tuple[float, float]:
    def room(place: tuple[float, float]) -> float:
        return min(0.105, *(hypot(place[0] - x, place[1] - y) for x, y in taken))

    return max(((point[0] + x, point[1] + y) for x, y in _PLACES), key=room)


def _plane(sheet: Sheet, height: float, title: str) -> Axes:
    middle = sheet.depth + height / 2
    sheet.text(MARGIN + 0.05, middle - 0.035, [title], rotation=90, ha="center", va="center")
    axes = sheet.axes(_LEFT, _RIGHT, height, TICKS)
    axes.grid(axis="y")
    return axes


def _whole_ticks(axes: Axes) -> None:
    locator = MaxNLocator(10, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
    axes.xaxis.set_major_locator(locator)
