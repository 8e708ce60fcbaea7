from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from greenwhite.terminology import load_terminology
from greenwhite.terminology.masking.targets import Targets


def test_labels_of_one_family_share_an_index_though_two_threads_prepare_them_at_once(monkeypatch):
    """How far a mask reaches depends on it, so without it two builds could differ."""
    targets, both, noted = Targets(load_terminology()), Barrier(2), Targets._noted

    def note_in_step(self, index):
        both.wait(timeout=10)
        return noted(self, index)

    monkeypatch.setattr(Targets, "_noted", note_in_step)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(targets._seed_index, [("F10",), ("F10",)])
    assert first is second
