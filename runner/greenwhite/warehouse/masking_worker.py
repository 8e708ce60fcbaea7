"""Masks groups of texts, in dbt's process or in a worker. It imports neither dbt nor DuckDB."""

import gc
import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from greenwhite.terminology import AdmissionMasker, BlindMasker, LabelMasker, load_terminology

Group = tuple[str, Sequence[str]]  # an admission's codes, with spaces between them, and its texts
MaskGroups = Callable[[Sequence[Group]], list[str]]


class MaskerSpec(NamedTuple):
    """All that a process needs in order to mask."""

    mode: str
    titles: str  # JSON rows of code, title and whether it is scored
    names: Path | None


def group_masker(spec: MaskerSpec) -> MaskGroups:
    terminology = load_terminology(spec.names)
    known = {code: (code, title, is_scored) for code, title, is_scored in json.loads(spec.titles)}
    if spec.mode == "blind":
        blind = BlindMasker(terminology, known.values())
        return lambda groups: [blind.mask(text) for _, texts in groups for text in texts]

    # Labels are prepared as they are met, so a rare one costs only the worker that meets it.
    by_labels = LabelMasker(terminology)

    @cache
    def admission(codes: str) -> AdmissionMasker:
        return by_labels.for_admission(known[code] for code in codes.split())

    return lambda groups: [
        masked for codes, texts in groups for masked in admission(codes).mask_all(texts)
    ]


_mask_groups: MaskGroups


def start_worker() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The parent answers Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Masking leaves no cycles, and looking for them among millions of names takes seconds.
    gc.disable()


def prepare_worker(spec: MaskerSpec) -> None:
    global _mask_groups
    _mask_groups = group_masker(spec)


def mask_in_worker(groups: Sequence[Group]) -> list[str]:
    return _mask_groups(groups)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
