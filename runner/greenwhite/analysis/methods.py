"""The methods, as paragraphs for a paper. Every statement about a run is from its summary."""

from collections.abc import Callable, Iterator, Sequence

from greenwhite.analysis.contrasts import EXACT_UP_TO, FLIPS
from greenwhite.analysis.criteria import AnalysisSettings
from greenwhite.analysis.factors import data_name
from greenwhite.analysis.interaction import LARGE_GROUP, SHUFFLES
from greenwhite.analysis.run import Run
from greenwhite.analysis.wording import counted, decimal, metric_name, sentences
from greenwhite.scoring.statistics import FEW_PATIENTS, RESAMPLES

_TASKS = {
    "replay": "In the replay task, the agent read a finished case's chart and named its recorded "
    "diagnoses",
    "workup": "In the work-up task, the agent took a history and ordered tests, and named the "
    "principal diagnosis and other acute conditions",
}
_MASKING = {
    "labels": "Names of a case's own scored diagnoses were masked in its chart.",
    "blind": "Names of all diseases were masked, whatever a case's diagnoses.",
}
_SCORES = (
    "Principal top-1 and top-3 ask whether the first answer, or one of the first three, names the "
    "principal diagnosis, and are undefined where the first code is unscored. Any label top-1 and "
    'top-3 ask the same of any scored label, so "insomnia" is a hit for an appendicitis if the '
    "stay has both. Precision, recall and F1 match answers to labels one to one, and are averaged "
    "over episodes. A score credits the right disease at any level of detail unless it is marked "
    "exact. An exhausted budget or a model's own failure counts as a miss. An episode that the "
    "provider or an interruption left unfinished is left out, and makes its run incomplete."
)
_WORKUPS = (
    "In a work-up, the scored labels are those to be found. An answer that names only a given "
    "condition is passed over, and takes no rank. The real team's orders are no gold standard: a "
    "sound test that it did not order counts as not made."
)
_FLOORS = (
    "A score's floor is what the best fixed answer list that was found scores on the run's "
    "finished episodes, without reading a chart. Each score has its own list. A floor holds for "
    "those episodes alone: not for a part of them, nor for another pool. The list is chosen "
    "knowing the labels, so a small pool has high floors."
)


def methods(runs: Sequence[Run], settings: AnalysisSettings, by: Sequence[str]) -> dict[str, str]:
    def each(describe: Callable[[Run], str]) -> str:
        """What holds for only some of the runs names them."""
        said: dict[str, list[str]] = {}
        for run in runs:
            said.setdefault(describe(run), []).append(run.name)
        return " ".join(
            text if len(said) == 1 else f"{text.removesuffix('.')} ({', '.join(names)})."
            for text, names in said.items()
        )

    has_workups = any(run.setup.task == "workup" for run in runs)
    return {
        "Data": each(lambda run: f"Cases were made from {data_name(run.setup)}."),
        "Cohort": each(_cohort),
        "Task": sentences(each(_task), each(_budget)),
        "Masking and residual leakage": sentences(
            each(lambda run: _MASKING[run.setup.masking]), each(_leakage)
        ),
        "Models and sampling": sentences(each(_model), each(_briefing), each(_trials)),
        "Scores": sentences(each(_scorer), _SCORES, _WORKUPS * has_workups),
        "Judge": each(_judge),
        "Floors": _FLOORS,
        "Statistics": " ".join(_statistics(runs, settings, by)),
    }


def _cohort(run: Run) -> str:
    setup = run.setup
    cases, patients = len(run.outcomes.admissions), run.metrics.patients
    size = f"{counted(cases, 'case')} of {counted(patients, 'patient')}"
    # Whoever made a file, list or lock may have had criteria that it does not record.
    given = f"Cases were chosen beforehand, in {setup.chosen_in}. " * bool(setup.chosen_in)
    if setup.cohort:
        steps = "; ".join(f"{s.criterion}, {s.cases:,}" for s in setup.cohort.stages)
        given += f"The cases left after each criterion were: {steps}. "
    elif not given:
        order = "in their source's order" + ", richest evidence first" * (not setup.collection)
        order = f"at random (seed {setup.seed})" if setup.sample == "random" else order
        given = f"No criteria were recorded, and cases were taken {order}. "
    gaps = f", from the {run.finished:,} of {run.planned:,} episodes that were finished"
    return f"{given}Scores are over {size}{gaps * (not run.complete)}."


def _task(run: Run) -> str:
    setup, hours = run.setup, run.setup.cutoff_hours
    until = f", from evidence up to {hours} hours after admission" * (hours is not None)
    first_day = ", from the first day's evidence" * (
        setup.task == "replay" and setup.evidence != "full"
    )
    return f"{_TASKS[setup.task]}{until}{first_day}."


def _budget(run: Run) -> str:
    setup = run.setup
    if setup.baseline:
        return "A baseline was given the whole chart in one prompt."
    prices = ", ".join(f"{tool} {cost}" for tool, cost in setup.tools.costs.items() if cost)
    labs = "; laboratory tests had prices of their own" * bool(setup.tools.lab_prices)
    return (
        f"Evidence was gathered within {setup.max_turns} turns and a cost of {setup.max_cost}, "
        f"at these prices: {prices}{labs}."
    )


def _leakage(run: Run) -> str:
    parts, trials = run.metrics.by_principal_recognisable, run.setup.trials
    found, checked = parts["recognisable"].episodes, sum(p.episodes for p in parts.values())
    leaks = run.metrics.labels_in_chart
    left = (
        f" A scored label's code or title was left in {counted(leaks, 'chart')}." if leaks else ""
    )
    if not checked:
        return f"Residual leakage was not recorded.{left}"
    per_case, unit = (trials, "cases") if run.complete else (1, "episodes")
    share = f"{found // per_case:,} of {checked // per_case:,} {unit}"
    return (
        f"After masking, a detector that is independent of the masker found the principal "
        f"diagnosis recognisable in {share}. It misses paraphrases, so more may remain.{left}"
    )


def _model(run: Run) -> str:
    setup = run.setup
    if setup.human:
        return "A person played."
    if setup.agent:
        named = f", said to run on {setup.model}" * (setup.model != setup.agent)
        return f"The agent {setup.agent} played{named}; its sampling was not recorded."
    # Other parameters may be any text, such as a user's name.
    asked = {"temperature": setup.temperature, "max_tokens": setup.max_tokens} | {
        name: value
        for name, value in setup.parameters.items()
        if isinstance(value, int | float) or name == "reasoning_effort"
    }
    sampling = ", ".join(f"{name} {value}" for name, value in asked.items() if value is not None)
    refused = f", of which the server refused {', '.join(run.dropped_parameters)}"
    return (
        f"{setup.model} was called through {setup.provider}, with "
        f"{sampling or 'its default sampling'}{refused * bool(run.dropped_parameters)}."
    )


def _briefing(run: Run) -> str:
    setup = run.setup
    prompt = (
        f"the prompt {setup.prompt_name} ({setup.prompt})" if setup.prompt else "the default prompt"
    )
    extras = {
        "native tool calls": setup.tool_style == "native",
        "a memory of earlier cases": setup.memory,
        "a reviewing panel": setup.reflex,
    }
    return f"Agents had {' and '.join([prompt, *(name for name, on in extras.items() if on)])}."


def _trials(run: Run) -> str:
    if run.setup.trials == 1:
        return "Each case was played once."
    played = "was played" if run.complete else "was to be played"
    seeds = ", with a seed for each trial where the server took one" * (not run.setup.agent)
    return f"Each case {played} {run.setup.trials} times{seeds}, and scores are means over trials."


def _scorer(run: Run) -> str:
    setup = run.setup
    return (
        f"Answers were graded by the deterministic matcher of greenwhite "
        f"{setup.greenwhite_version}, scorer {setup.scorer_version}."
    )


def _judge(run: Run) -> str:
    if not (judge := run.metrics.judge):
        return "No model judged the answers."
    return (
        f"{judge.model} graded {judge.answers_judged:,} of {counted(judge.answers, 'answer')} "
        f"against the labels, without the chart; its kappa with the matcher was "
        f"{'undefined' if judge.kappa is None else decimal(judge.kappa, 2)}."
    )


def _statistics(
    runs: Sequence[Run], settings: AnalysisSettings, by: Sequence[str]
) -> Iterator[str]:
    tested = dict.fromkeys(m for run in runs for m in settings.tested(run.setup.task))
    yield (
        f"Intervals are 95% percentile intervals from {RESAMPLES:,} seeded resamples of whole "
        "patients. Wilson's interval stands in where every patient scores alike, and for the score "
        f"of a group or chapter of under {FEW_PATIENTS} patients. With few patients a bootstrap "
        "interval is too narrow. Runs were compared on "
        f"{' and '.join(metric_name(metric).lower() for metric in tested)}, over the cases that "
        "both finished, with a case's trials averaged first. Unless a pair was asked for, runs are "
        "paired when their recorded configurations differ in one factor. The two-sided test swaps "
        f"the runs for whole patients: in every possible way when at most {EXACT_UP_TO} patients "
        f"differ, and otherwise in {FLIPS:,} seeded ways. Holm's correction is over all pairs and "
        "scores of one comparison, and a difference is read as higher or lower when the corrected "
        f"p is below {settings.alpha:g}. Intervals are not corrected, so one can exclude zero when "
        "the test does not."
    )
    if by:
        yield (
            f"Whether a difference varied by {', '.join(by).replace('_', ' ')} was tested with "
            f"Welch's statistic on each patient's mean difference, against {SHUFFLES:,} seeded "
            "shuffles of patients between groups, or the chi-squared distribution where every "
            f"group had {LARGE_GROUP} patients. Groups of under {settings.smallest_group} patients "
            "were merged. Holm's correction is over a comparison's pairs and variables."
        )
