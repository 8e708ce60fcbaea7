"""Summaries with scripted scores, written by the real metrics and summary code."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from greenwhite.analysis.criteria import load_settings
from greenwhite.analysis.report import analyse
from greenwhite.experiments.manifest import Conditions, Experiment, Manifest
from greenwhite.experiments.results import EpisodeResult, Standing
from greenwhite.experiments.summary import write_summary
from greenwhite.files.workspace import Workspace
from greenwhite.green.tools import load_tool_rules
from greenwhite.scoring.episode_score import METRICS, Match, missed
from greenwhite.scoring.floors import Floors

SPACE = Workspace(Path("outputs"))
CONDITIONS = {
    "provider": "openai",
    "model": "scripted",
    "temperature": 0.0,
    "max_tokens": None,
    "parameters": {},
    "response_format": "json_schema",
    "baseline": False,
    "memory": None,
    "max_turns": 10,
    "max_cost": 15,
    "tools": load_tool_rules(),
    "prompts_hash": "p",
    "evidence": "full",
    "masking": "labels",
    "synthetic": True,
    "synthetic_notes": True,
    "sample": "evidence",
    "seed": None,
}


def row(hadm_id, hit, principal="N179", **fields):
    """A finished episode that scores `hit` throughout, or with None, has no submission."""
    zero = missed(principal is not None)
    scores = None if hit is None else {m: None if zero[m] is None else float(hit) for m in METRICS}
    level = "exact" if hit else "none"
    matches = [Match(answer="AKI", level=level, icd_code=None, reason="Scripted.")] * bool(scores)
    defaults = {
        "subject_id": hadm_id,
        "status": "submitted" if scores else "budget_exhausted",
        "finished": True,
        "turns": 2,
        "cost": 1,
        "tools": ["ask_history", "submit_diagnosis"],
        "diagnoses": [match.answer for match in matches],
        "scores": scores,
        "matches": matches,
        "labels": [principal or "I10"],
        "standings": [Standing(1, 0, 0, 0), Standing(2, 1, hit or 0, hit or 0)],
        "named": [(principal or "I10", None)],
        "episode_hash": f"chart {hadm_id}",
    }
    return EpisodeResult(hadm_id=hadm_id, principal=principal, **defaults | fields)


def rows(hits, first=1, **fields):
    """An episode for each character: 1 right, 0 wrong, x no submission, ? unfinished."""
    return [
        EpisodeResult(hadm_id=hadm_id, subject_id=hadm_id, status="provider_error")
        if hit == "?"
        else row(hadm_id, None if hit == "x" else int(hit), **fields)
        for hadm_id, hit in enumerate(hits, first)
    ]


def floors_of_zero(episodes, *_):
    return Floors({}, [missed(one.principal is not None) for one in episodes])


def save(tag, episodes="1100", folder="", scorer="1.a", prices=None, open_data=False, **conditions):
    episodes = rows(episodes) if isinstance(episodes, str) else episodes
    manifest = Manifest(
        tag=tag,
        conditions=Conditions(**CONDITIONS | conditions),
        base_url="http://ward-7.hospital.invalid/v1",
        prices=prices,
        open_data=open_data,
        hadm_ids=[episode.hadm_id for episode in episodes],
    )
    versions = SimpleNamespace(version=scorer, terminology="t", matcher=None)
    with patch("greenwhite.experiments.metrics.find_floors", floors_of_zero):
        path = write_summary(Experiment(SPACE, tag), manifest, episodes, versions).path
    (path.parent / folder).mkdir(parents=True, exist_ok=True)
    return path.rename(path.parent / folder / path.name)


def analysed(*tags, metric=None):
    return analyse(SPACE, load_settings(metric=metric), tags)
