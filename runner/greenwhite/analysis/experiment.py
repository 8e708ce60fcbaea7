"""One run's section of the report."""

from collections.abc import Sequence
from itertools import groupby

from greenwhite.analysis import wording as words
from greenwhite.analysis import workup
from greenwhite.analysis.content import (
    Bars,
    Chart,
    Curves,
    Dots,
    Heat,
    Histogram,
    Line,
    Panel,
    Reliability,
    Section,
    Table,
)
from greenwhite.analysis.factors import data_mark
from greenwhite.analysis.run import Run
from greenwhite.analysis.stored import AtCost, AtTurn
from greenwhite.analysis.wording import ANY_LABEL, FLOOR, SHOWN_ORDER, counted, with_interval
from greenwhite.scoring.episode_score import CREDIT, TITLES
from greenwhite.scoring.statistics import FEW_PATIENTS

_SEQUENCES = 8
_LEVELS = list(CREDIT)[::-1]
_SUBSETS = "The run's floors do not hold for a part of its episodes."


def experiment_section(run: Run, label: str, folder: str) -> Section:
    """`folder` holds the run's figures and tables."""
    page = _Page(run, label, folder)
    if run.finished:
        _scores(page)
        _workup(page)
        _floors(page)
        _recognisable(page)
        # A baseline answers in one turn, without tools.
        if not run.setup.baseline:
            _progress(page)
            _tools(page)
    _effort(page)
    if run.chapters:
        _chapters(page)
    _judge(page)
    return page.section


class _Page:
    def __init__(self, run: Run, label: str, folder: str) -> None:
        self.run = run
        self.intervals = words.intervals([run.metrics])
        self.any_label = ANY_LABEL[run.setup.task]
        self.floor = words.floor_note([run])
        self._folder = folder
        self._mark = data_mark([run])
        size = counted(run.finished, "episode")
        if not run.complete:
            size = f"incomplete: {run.finished:,} of {counted(run.planned, 'episode')}"
        size += f" in {run.setup.trials} trials" * (run.setup.trials > 1)
        label = words.with_leaks(label, run)
        self._subtitle = f"{label}; {size}, {counted(run.metrics.patients, 'patient')}"
        self.section = Section(folder, run.name, self._subtitle)

    def chart(self, name: str, title: str, panels: list[Panel], footnote: str) -> None:
        place = f"{self._folder}/{name}"
        chart = Chart(place, title, self._subtitle, panels, footnote, self._mark)
        self.section.charts.append(chart)

    def table(
        self,
        name: str,
        title: str,
        headings: list[str],
        rows: list[list[str]],
        note: str,
        text: Sequence[int] = (0,),
    ) -> None:
        note = words.sentences(f"{self._subtitle}.", note)
        table = Table(f"{self._folder}/{name}", title, headings, rows, note, self._mark, text)
        self.section.tables.append(table)


def _scores(page: _Page) -> None:
    run, metrics = page.run, page.run.metrics
    scores = metrics.scores
    left_out = ""
    if metrics.principal_undefined:
        episodes = counted(metrics.principal_undefined, "episode")
        left_out = f"Principal scores leave out {episodes} whose first code is unscored."
    lines = [
        Line(title, [scores[m], scores[f"{m}_exact"]], metrics.floor(m), f"{n:,}")
        for m, title in TITLES.items()
        if (n := words.defined_for(run, m))
    ]
    dots = Dots("Score (%)", lines, ["Right disease", "Exact"], aside="n")
    note = words.sentences(
        page.any_label, words.TO_FIND * bool(metrics.workup), page.intervals, left_out, page.floor
    )
    drawn = "Those drawn are for the right disease." * bool(metrics.floors.answers)
    page.chart("scores", "Scores", [dots], words.sentences(note, drawn))

    rows = [
        [
            title,
            *(with_interval(scores[name]) for name in (m, f"{m}_exact")),
            *(words.percent(metrics.floor(name)) for name in (m, f"{m}_exact")),
        ]
        for m, title in TITLES.items()
    ]
    headings = ["Score", "Right disease", "Exact", "Floor", "Floor, exact"]
    page.table("scores", "Scores (%)", headings, rows, note)


def _workup(page: _Page) -> None:
    if not (figures := page.run.metrics.workup):
        return
    note = words.sentences(workup.note([page.run]), page.intervals)
    page.table("workup", workup.TITLE, workup.HEADINGS, [workup.cells(page.run)], note, text=())
    if not (bins := figures.reliability):
        return
    brier = words.decimal(figures.scores["brier"].mean, 3)
    stated = counted(figures.confident_episodes, "episode")
    note = f"Brier score {brier}, over the {stated} with a stated confidence."
    points = Reliability([(b.confidence, b.accuracy, b.episodes) for b in bins])
    legend = "A point is a band of confidence, with its number of episodes."
    page.chart("reliability", "Reliability", [points], f"{note} {legend}")
    rows = [
        [
            *(f"{b.low * 100:.0f}\N{EN DASH}{b.high * 100:.0f}", f"{b.episodes:,}"),
            *map(words.percent, (b.confidence, b.accuracy)),
        ]
        for b in bins
    ]
    headings = ["Confidence", "Episodes", "Mean confidence", TITLES["principal_top1"]]
    page.table("reliability", "Reliability (%)", headings, rows, note)


def _floors(page: _Page) -> None:
    metrics = page.run.metrics
    if not (answers := metrics.floors.answers):
        return
    if metrics.patients == 1:
        page.section.notes.append("The floors' lists are left out: they are one patient's labels.")
        return
    rows = [
        [words.metric_name(name), words.percent(metrics.floor(name)), "; ".join(answers[name])]
        for name in SHOWN_ORDER
        if answers.get(name)
    ]
    headings = ["Score", "Floor (%)", "Answered for every episode"]
    note = f"{FLOOR} It reads no chart, and is chosen knowing the labels."
    page.table("floors", "The lists behind the floors", headings, rows, note, text=(0, 2))


def _recognisable(page: _Page) -> None:
    metrics = page.run.metrics
    shown = ("principal_top1", "principal_top3", "top1")
    rows = [
        [
            name.replace("_", " ").capitalize(),
            f"{part.episodes:,}",
            *(with_interval(part.scores[m]) for m in shown),
        ]
        for name, part in metrics.by_principal_recognisable.items()
        if part.episodes
    ]
    if rows:
        headings = ["Principal diagnosis", "Episodes", *(TITLES[m] for m in shown)]
        title = "Scores (%) by whether the chart made the principal diagnosis recognisable"
        note = words.sentences(
            words.intervals(metrics.by_principal_recognisable.values()), _SUBSETS
        )
        page.table("recognisable", title, headings, rows, note)


def _progress(page: _Page) -> None:
    metrics = page.run.metrics

    def curves(axis: str, positions: list[int], found: list[AtTurn] | list[AtCost]) -> Curves:
        names = {TITLES[m]: m for m in ("top1", "top3")}
        series = {title: [point.scores[m] for point in found] for title, m in names.items()}
        floors = {title: metrics.floor(m) for title, m in names.items()}
        return Curves(axis, positions, series, floors)

    if metrics.by_turn and metrics.by_cost:
        panels: list[Panel] = [
            curves("Turn", [point.turn for point in metrics.by_turn], metrics.by_turn),
            curves("Cost of the evidence seen", [p.cost for p in metrics.by_cost], metrics.by_cost),
        ]
        note = "Every episode counts at every point, with its latest differential."
        footnote = words.sentences(page.any_label, note, f"Bands: {page.intervals}", page.floor)
        page.chart("accuracy_by_turn", "Any label accuracy by turn and by cost", panels, footnote)


def _tools(page: _Page) -> None:
    run = page.run
    bars = [(tool, mean, f"{mean:.2f}") for tool, mean in run.requests_per_episode().items()]
    note = "Requests that were refused count too."
    page.chart("tools", "Tool use", [Bars("Requests per episode", bars)], note)

    commonest = sorted(run.sequences.items(), key=lambda item: (-item[1], item[0]))[:_SEQUENCES]
    counts = [(_sequence(tools), count) for tools, count in commonest]
    if rest := run.finished - sum(count for _, count in counts):
        counts.append((counted(len(run.sequences) - _SEQUENCES, "other sequence"), rest))
    rows = [[text, f"{count:,}", words.percent(count / run.finished)] for text, count in counts]
    page.table("sequences", "Commonest tool sequences", ["Sequence", "Episodes", "%"], rows, note)


def _sequence(tools: tuple[str, ...]) -> str:
    repeats = ((tool, len(list(same))) for tool, same in groupby(tools))
    steps = (tool + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for tool, times in repeats)
    return " \N{RIGHTWARDS ARROW} ".join(steps) or "(no action)"


def _effort(page: _Page) -> None:
    run = page.run
    bars = [(status, count, f"{count:,}") for status, count in run.statuses.most_common()]
    panels: list[Panel] = [Bars("Episodes", bars)]
    title, note = "Statuses", "A finished episode without a submission counts as a miss."
    if run.finished and not run.setup.baseline:
        title = "Statuses, turns and cost"
        turns = f"Turns (mean {words.decimal(run.mean_turns)}, budget {run.setup.max_turns})"
        cost = f"Cost (mean {words.decimal(run.mean_cost)}, budget {run.setup.max_cost})"
        panels += [Histogram(turns, dict(run.turns)), Histogram(cost, dict(run.costs))]
        note += f" Submitted on the extra turn after the budget: {run.metrics.grace_used:,}."
    page.chart("statuses", title, panels, note)


def _chapters(page: _Page) -> None:
    chapters = page.run.chapters
    series = [TITLES["principal_top1"], TITLES["principal_top3"]]
    lines = [Line(c.title, [c.top1, c.top3], aside=f"{c.episodes:,}") for c in chapters]
    note = (
        "By the ICD-10-CM chapter of the principal diagnosis. 95% intervals over patients: "
        f"Wilson's where a chapter has under {FEW_PATIENTS}, and otherwise a bootstrap's. "
        f"{_SUBSETS}"
    )
    page.chart("chapters", "Accuracy by chapter", [Dots("Score (%)", lines, series, "n")], note)
    rows = [
        [c.title, f"{c.episodes:,}", with_interval(c.top1), with_interval(c.top3)] for c in chapters
    ]
    page.table("chapters", "Accuracy (%) by chapter", ["Chapter", "Episodes", *series], rows, note)


def _judge(page: _Page) -> None:
    run, judge = page.run, page.run.metrics.judge
    remedy = f" `greenwhite score {run.name} --judge` asks for them." * ("/" not in run.name)
    if not (judge and judge.episodes):
        page.section.notes.append(f"No judge's scores, which need every answer judged.{remedy}")
    if not (judge and judge.answers_judged):
        return
    kappa = "undefined" if judge.kappa is None else f"{judge.kappa:.2f}"
    own = ", which judged its own answers" * (run.setup.model == judge.model)
    note = (
        f"Judge: {judge.model}{own}. {judge.answers_judged:,} of "
        f"{counted(judge.answers, 'answer')} judged; agreement on credit "
        f"{words.percent(judge.agreement)}%, kappa {kappa}."
    )
    grades = {f"Matcher: {a}": [run.grades[a, b] for b in _LEVELS] for a in _LEVELS}
    panels: list[Panel] = [Heat("Answers, by the judge's grade", _LEVELS, dict(grades))]
    if judge.episodes == run.finished:
        note = words.sentences(note, page.intervals)
        pairs = {t: [run.metrics.scores[m], judge.scores[m]] for m, t in TITLES.items()}
        lines = [Line(title, pair) for title, pair in pairs.items() if pair[0].mean is not None]
        panels.insert(0, Dots("Score (%)", lines, ["Matcher", "Judge"]))
        rows = [[title, *map(with_interval, pair)] for title, pair in pairs.items()]
        page.table("judge", "Matcher against judge (%)", ["Score", "Matcher", "Judge"], rows, note)
    page.chart("judge", "Matcher against judge", panels, note)
