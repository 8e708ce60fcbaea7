"""Running accuracy, failures and tokens, for a progress bar."""

from greenwhite.files.progress import Progress


class Tally:
    def __init__(self, progress: Progress, total: int, measure: str = "top-1") -> None:
        self._progress, self._total, self._measure = progress, total, measure
        self._done = self._judged = self._failures = self._tokens = 0
        self._hits = 0.0

    def add(self, *, hit: float | None, failed: bool, tokens: int) -> None:
        """`hit` is None for a case that is unfinished or has no answer key."""
        self._done += 1
        self._judged += hit is not None
        self._hits += hit or 0
        self._failures += failed
        self._tokens += tokens
        accuracy = f"{self._hits / self._judged:.0%}" if self._judged else "-"
        figures = f"{self._measure} {accuracy}, {self._failures} failed, {self._tokens:,} tokens"
        self._progress(figures, self._done, self._total)
