"""The figures that only a work-up has: what was ordered and seen, and how sure White was."""

from collections.abc import Sequence

from greenwhite.analysis.run import Run
from greenwhite.analysis.tables import Fields
from greenwhite.analysis.wording import decimal, sentences, with_interval

TITLE = "Orders and confidence"
HEADINGS = ["Cost", "Orders also made (%)", "Abnormal seen (%)", "Brier", "Stated"]


def cells(run: Run) -> list[str]:
    if not (figures := run.metrics.workup):
        return ["-"] * len(HEADINGS)
    brier = figures.scores["brier"]
    bounds = "\N{EN DASH}".join(decimal(bound, 2) for bound in brier.interval or ())
    return [
        decimal(run.mean_cost),
        with_interval(figures.scores["orders_done"]),
        with_interval(figures.scores["abnormal_seen"]),
        decimal(brier.mean, 2) + f" ({bounds})" * bool(bounds),
        f"{figures.confident_episodes:,}",
    ]


def note(runs: Sequence[Run]) -> str:
    return sentences(
        "Means over the episodes that have each figure: the share of orders that the real team "
        "also made, the share of abnormal results seen, and the Brier score against principal "
        "top-1 (0 is best). Stated: episodes with a confidence.",
        "A baseline is handed the whole chart, so it orders nothing and sees every result."
        * any(run.setup.baseline for run in runs),
    )


def fields(run: Run) -> Fields:
    """Its columns of summary_table.csv."""
    if not (figures := run.metrics.workup):
        return {}
    row: Fields = {"cutoff_hours": run.setup.cutoff_hours}
    for name, found in figures.scores.items():
        low, high = found.interval or (None, None)
        row |= {name: found.mean, f"{name}_low": low, f"{name}_high": high}
    return row | {"confident_episodes": figures.confident_episodes}
