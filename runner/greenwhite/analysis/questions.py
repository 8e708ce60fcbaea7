"""The controlled comparisons: which pairs of runs answer each, or which run is missing."""

import shlex
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from greenwhite.analysis.contrasts import Pair
from greenwhite.analysis.criteria import AnalysisSettings, FineTune
from greenwhite.analysis.factors import bare_model, varied
from greenwhite.analysis.run import Run
from greenwhite.analysis.stored import Setup
from greenwhite.protocol import Task


class Question(NamedTuple):
    name: str
    title: str
    factor: str
    tasks: tuple[Task, ...] = ("replay", "workup")


QUESTIONS = (
    Question("models", "Models", "model"),
    Question("fine_tuning", "Medical fine-tune against its base model", "model"),
    Question("prompts", "Prompts", "prompt"),
    Question("tool_style", "Tool style", "tool_style"),
    Question("agents", "Agents", "agent"),
    Question("budgets", "Budgets", "budget"),
    Question("baseline", "Agentic against baseline", "baseline"),
    Question("memory", "Memory", "memory"),
    Question("reflex", "Reflex", "reflex"),
    Question("evidence", "Evidence view", "evidence", ("replay",)),
    Question("cutoff", "Cut-off", "cutoff_hours", ("workup",)),
    Question("masking", "Masking", "masking"),
)


def pairs_for(question: Question, runs: Sequence[Run], settings: AnalysisSettings) -> list[Pair]:
    ordered = sorted(runs, key=lambda run: rank(run, question.factor))
    pairs = [
        Pair(run, reference)
        for reference, run in combinations(ordered, 2)
        if varied(run.setup, reference.setup) == {question.factor}
    ]
    if question.name != "fine_tuning":
        return pairs
    tunes = {(_key(tune.tuned), _key(tune.base)) for tune in settings.fine_tunes}
    return [
        Pair(tuned, base)
        for pair in pairs
        for tuned, base in (pair, pair[::-1])
        if (_key(tuned.setup.model), _key(base.setup.model)) in tunes
    ]


def rank(run: Run, factor: str) -> tuple[object, ...]:
    """The plainer or smaller setting comes first, and is the reference. Scores have no say."""
    setup = run.setup
    first = {
        "model": (not setup.human, _key(setup.model)),
        "agent": setup.agent or "",
        "prompt": bool(setup.prompt),
        "tool_style": setup.tool_style,
        "baseline": not setup.baseline,
        "memory": bool(setup.memory),
        "reflex": bool(setup.reflex),
        "evidence": setup.evidence != "full",
        "cutoff_hours": setup.cutoff_hours,
        "masking": setup.masking != "labels",
    }
    return first.get(factor, 0), setup.max_turns, setup.max_cost, run.name


def missing_run(question: Question, runs: Sequence[Run], settings: AnalysisSettings) -> str:
    """What to run so that a skipped comparison can be drawn."""
    if question.name == "fine_tuning":
        return _missing_fine_tune(runs, settings.fine_tunes)
    run = min(runs, key=lambda run: _distance_from_plain(run.setup))
    setup = run.setup
    if setup.baseline and question.name == "reflex":
        return f"Repeat '{run.name}' without --baseline, once with --reflex and once without."
    if setup.baseline and question.name == "budgets":
        return f"Repeat '{run.name}' without --baseline, at two values of --max-turns."
    other_view = "admission" if setup.evidence == "full" else "full"
    other_masking = "blind" if setup.masking == "labels" else "labels"
    build = "greenwhite build" + " --task workup" * (setup.task == "workup")
    change = {
        "models": "with another --model",
        "prompts": "with another --prompt",
        "tool_style": f"with --tools {'json' if setup.tool_style == 'native' else 'native'}",
        "agents": "with another --agent" if setup.agent else "with --agent",
        "budgets": f"with --max-turns {setup.max_turns * 2} --max-cost {setup.max_cost * 2}",
        "baseline": f"{'without' if setup.baseline else 'with'} --baseline",
        "memory": f"{'without' if setup.memory else 'with'} --memory",
        "reflex": f"{'without' if setup.reflex else 'with'} --reflex",
        "evidence": f"with --evidence {other_view}",
        "cutoff": f"after `{build}` with another --cutoff-hours",
        "masking": f"after `{build} --masking {other_masking}`",
    }[question.name]
    return f"No two runs differ in this alone. Repeat '{run.name}' under a new tag, {change}."


def _missing_fine_tune(runs: Sequence[Run], tunes: Sequence[FineTune]) -> str:
    for tune in tunes:
        for present, absent in ((tune.tuned, tune.base), (tune.base, tune.tuned)):
            if run := next((r for r in runs if _key(r.setup.model) == _key(present)), None):
                return f"Repeat '{run.name}' under a new tag, with --model {shlex.quote(absent)}."
    if not tunes:
        return "Name a fine-tune and its base model under fine_tunes in configs/analysis.yaml."
    return (
        f"Run {tunes[0].tuned} and {tunes[0].base} with the same settings, or name another pair "
        "in configs/analysis.yaml."
    )


def _distance_from_plain(setup: Setup) -> tuple[bool, bool, int]:
    extras = (setup.memory, setup.reflex, setup.evidence != "full", setup.masking != "labels")
    return setup.human or bool(setup.agent), setup.baseline, sum(map(bool, extras))


def _key(model: str) -> str:
    return bare_model(model).casefold()
