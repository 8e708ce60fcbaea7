"""What a run's recorded configuration varies, and how runs are named by it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from greenwhite.analysis.run import Run
from greenwhite.analysis.stored import Setup

FACTORS = (
    *("model", "agent", "prompt", "tool_style", "baseline", "budget", "memory", "reflex"),
    *("task", "evidence", "cutoff_hours", "masking", "data"),
)
_OPEN_DATA = "open MIMIC-IV demo"

_IN_FACTORS = {
    *("model", "baseline", "max_turns", "max_cost", "memory", "reflex", "evidence", "masking"),
    *("synthetic", "synthetic_notes", "task", "cutoff_hours", "collection", "published"),
    *("agent", "agent_versions", "prompt", "prompt_name", "tool_style"),
}
# How a pool was drawn shows in its episodes, which are compared themselves. Older runs on
# open data do not record that it was.
_NOT_CONDITIONS = {
    *("tag", "provider", "prices", "limit", "sample", "seed", "open_data", "cohort"),
    *("trials", "chosen_in", "greenwhite_version"),
}
OF_A_MODEL_CALL = {"temperature", "max_tokens", "parameters", "response_format", "prompts_hash"}
_WORDS = {
    "prompts_hash": "prompts",
    "terminology_hash": "terminology",
    "tools": "tool costs or page size",
    "parameters": "request parameters",
}


def level(setup: Setup, factor: str) -> object:
    levels = {
        "model": (setup.human, setup.model),
        "agent": (setup.agent, setup.agent_versions[-1:]),
        "budget": (setup.max_turns, setup.max_cost),
        "data": data_kind(setup),
    }
    return levels[factor] if factor in levels else getattr(setup, factor)


def varied(first: Setup, second: Setup) -> set[str]:
    factors = {name for name in FACTORS if level(first, name) != level(second, name)}
    # An outside agent's model is known only if it was named.
    if "agent" in factors and any(setup.model == setup.agent for setup in (first, second)):
        factors -= {"model"}
    return factors - {"budget"} if first.baseline or second.baseline else factors


def other_differences(first: Setup, second: Setup) -> list[str]:
    """Whatever else could move a score. A condition that is added later is noticed unasked."""
    ignored = _IN_FACTORS | _NOT_CONDITIONS
    if first.human or second.human or level(first, "agent") != level(second, "agent"):
        ignored |= OF_A_MODEL_CALL
    if first.tool_style != second.tool_style:
        ignored |= {"response_format", "prompts_hash"}
    if first.baseline or second.baseline:
        ignored |= {"tools"}
    return [
        _WORDS.get(name, name.replace("_", " "))
        for name in Setup.model_fields
        if name not in ignored and getattr(first, name) != getattr(second, name)
    ]


def data_kind(setup: Setup) -> str:
    if setup.collection:
        return setup.collection
    if setup.synthetic:
        return "synthetic patients"
    return "synthetic notes" if setup.synthetic_notes else "MIMIC-IV"


def is_open_demo(setup: Setup) -> bool:
    return setup.open_data and not setup.collection


def data_name(setup: Setup) -> str:
    if not is_open_demo(setup):
        return data_kind(setup)
    return _OPEN_DATA + " with synthetic notes" * setup.synthetic_notes


def data_mark(runs: Collection[Run]) -> str | None:
    """What every figure and table says of its data and its cohort."""
    cohorts = dict.fromkeys(run.setup.cohort.name if run.setup.cohort else "none" for run in runs)
    cohort = f"Cohort: {next(iter(cohorts))}" if len(cohorts) == 1 else "The cohorts differ"
    cohort *= any(run.setup.cohort for run in runs)
    return ". ".join(filter(None, [_source_mark(runs), cohort])) or None


def _source_mark(runs: Collection[Run]) -> str | None:
    """Of data that is invented, open or the user's own."""
    if own := {run.setup.collection: run.setup.published for run in runs if run.setup.collection}:
        seen = ", which is published: a model may have seen it" * any(own.values())
        return f"On {', '.join(own)}{seen}"
    is_open = [run.setup.open_data for run in runs]
    credit = f"{'On' if all(is_open) else 'Partly on'} the {_OPEN_DATA} (PhysioNet, ODbL)"
    return ". ".join(filter(None, [synthetic_mark(runs), credit * any(is_open)])) or None


def synthetic_mark(runs: Iterable[Run]) -> str | None:
    kinds = {data_kind(run.setup) for run in runs if not run.setup.collection}
    if not (invented := sorted(kinds - {"MIMIC-IV"})):
        return None
    what = invented[0] if len(invented) == 1 else "synthetic data"
    return (
        f"{'Includes ' + what if 'MIMIC-IV' in kinds else what.capitalize()}: not a clinical result"
    )


def bare_model(model: str) -> str:
    return model.rstrip("/").rpartition("/")[2]


class Naming:
    """Names a study's runs by their model and by the settings that are not the `usual` ones."""

    def __init__(self, runs: Sequence[Run]) -> None:
        models = {run.setup.model for run in runs}
        self._owners = Counter(bare_model(model) for model in models)
        prompts = {(run.setup.prompt_name, run.setup.prompt) for run in runs}
        self._prompts = Counter(name for name, _ in prompts)
        budgets = Counter(self.word(run.setup, "budget") for run in runs if not run.setup.baseline)
        self._several_budgets = len(budgets) > 1
        self._usual_budget = max(budgets, key=budgets.__getitem__, default=None)
        self._view = "cutoff_hours" if runs[0].setup.task == "workup" else "evidence"
        cutoffs = Counter(self.word(run.setup, "cutoff_hours") for run in runs)
        self._usual_view = "full view" if self._view == "evidence" else cutoffs.most_common(1)[0][0]
        usual = filter(None, (self._usual_budget, self._usual_view, "label masking"))
        self.usual = f"Unless named: {', '.join(usual)}."
        self._several_data = len({data_kind(run.setup) for run in runs}) > 1
        self.labels = _distinct({run: self.held(run) for run in runs})

    def held(self, run: Run, but: Iterable[str] = ()) -> str:
        """The model and every setting worth a mention, except the factors in `but`."""
        setup = run.setup
        notable = {
            "model": setup.model != setup.agent,
            "agent": setup.agent,
            "prompt": setup.prompt,
            "tool_style": setup.tool_style != "json",
            "baseline": setup.baseline,
            "budget": not setup.baseline and self.word(setup, "budget") != self._usual_budget,
            "memory": setup.memory,
            "reflex": setup.reflex,
            self._view: self.word(setup, self._view) != self._usual_view,
            "masking": setup.masking != "labels",
            "data": self._several_data,
        }
        return ", ".join(self.word(setup, f) for f in FACTORS if notable.get(f) and f not in but)

    def in_full(self, run: Run) -> str:
        """A name that needs no other run beside it."""
        stated = ["budget"] * (not run.setup.baseline) + [self._view, "masking"]
        settings = (self.word(run.setup, factor) for factor in stated)
        return ", ".join([self.held(run, [*stated, "data"]), *settings])

    def arms(self, runs: Sequence[Run], factor: str) -> dict[Run, str]:
        """Names for runs that differ in `factor` alone."""
        words = {run: self.word(run.setup, factor) for run in runs}
        for run in runs if factor == "agent" else ():
            if run.setup.model != run.setup.agent:
                words[run] += f" on {self.word(run.setup, 'model')}"
        if factor == "baseline" and self._several_budgets:
            for run in runs:
                if not run.setup.baseline:
                    words[run] += f", {self.word(run.setup, 'budget')}"
        return _distinct(words)

    def word(self, setup: Setup, factor: str) -> str:
        bare = bare_model(setup.model)
        model = bare if self._owners[bare] == 1 else setup.model
        hours, prompt = setup.cutoff_hours, setup.prompt_name
        if self._prompts[prompt] > 1:  # one file, edited between runs
            prompt = f"{prompt} ({(setup.prompt or '')[:6]})"
        return {
            "model": f"{model} (human)" if setup.human and model != "human" else model,
            "agent": setup.agent or "built-in agent",
            "prompt": f"prompt {prompt}" if setup.prompt else "default prompt",
            "tool_style": "JSON tools" if setup.tool_style == "json" else "native tools",
            "baseline": "baseline" if setup.baseline else "agentic",
            "budget": f"{setup.max_turns} turns/cost {setup.max_cost}",
            "memory": "memory" if setup.memory else "no memory",
            "reflex": "reflex" if setup.reflex else "no reflex",
            "evidence": f"{setup.evidence} view",
            "cutoff_hours": "work-up" + f" to {hours} hours" * (hours is not None),
            "masking": f"{setup.masking.removesuffix('s')} masking",
            "data": data_name(setup),
        }[factor]


def _distinct(names: dict[Run, str]) -> dict[Run, str]:
    counts = Counter(names.values())
    return {
        run: f"{name} [{run.name}]" if counts[name] > 1 else name for run, name in names.items()
    }
