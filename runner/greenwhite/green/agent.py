"""One episode, step by step: budgets, the grace step, and the submission."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from greenwhite.episode import MimicEpisode
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Finished, Started, Step
from greenwhite.evidence.kind import ToolError
from greenwhite.files.settings import describe_problems
from greenwhite.green.memory import Memory, Recollection
from greenwhite.green.tools import TOOL_ERROR, Toolbox, ToolRules
from greenwhite.protocol import SUBMIT, Action, Observation, Reply
from greenwhite.scoring.episode_score import EpisodeScore, Scorer, load_scorer

_FINAL_ANSWER_REQUIRED = (
    f"That was not served: no more evidence can be gathered. Your next action must be {SUBMIT}."
)


class Green:
    """Call `reset()`, then `step()` until an observation is `done`.

    Stepping is deterministic and does no I/O. `events` is the record of the episode so far.
    With `baseline`, the first observation is the whole chart. Episodes of one pool may share a
    `toolbox`, which then stands for `rules` and saves reading the rule tables for each.

    To go on with a stored episode, give each call the event that it `logged`. Refusals, messages
    and similar cases are then as White was shown them; the evidence and the costs are Green's own.
    """

    def __init__(
        self,
        episode: MimicEpisode,
        *,
        max_turns: int | None = None,
        max_cost: int | None = None,
        rules: ToolRules | None = None,
        scorer: Scorer | None = None,
        memory: Memory | None = None,
        baseline: bool = False,
        toolbox: Toolbox | None = None,
    ) -> None:
        self._episode, self._episode_hash = episode, episode.content_hash()
        self._max_turns = episode.max_turns if max_turns is None else max_turns
        self._max_cost = episode.max_cost if max_cost is None else max_cost
        if min(self._max_turns, self._max_cost) < 1:
            raise GreenwhiteError("max_turns and max_cost must be at least 1.")
        self._toolbox = toolbox or Toolbox(rules, episode.task, bool(episode.collection))
        self._costs = self._toolbox.rules.costs
        self.task = episode.task
        self.tools = self._toolbox.tools
        self._scorer = scorer or load_scorer()
        self._memory = memory
        self._baseline = baseline
        self.events: list[Started | Step | Finished] = []

    @property
    def result(self) -> Finished | None:
        """How the episode ended, once it has."""
        last = self.events[-1] if self.events else None
        return last if isinstance(last, Finished) else None

    def reset(
        self, *, logged: Started | None = None, other_tools: Sequence[str] = ()
    ) -> Observation:
        """`other_tools` are those that White has from elsewhere, for a refusal to name."""
        episode = self._episode
        self._logged: Started | Step | None = logged
        self._other_tools = other_tools
        self.turns = self.cost = 0
        self._used: set[str] = set()
        self._answer_required = False
        self._recollection = self._memory and Recollection(self._memory, episode.subject_id)
        opening = self._toolbox.whole_chart if self._baseline else self._toolbox.first_observation
        observation = opening(episode.chart)
        observation, recalled = self._with_similar_cases(observation, None)
        started = Started(
            case=episode.case,
            episode_hash=self._episode_hash,
            max_turns=self._max_turns,
            max_cost=self._max_cost,
            observation=observation,
            recalled=recalled,
            outline=logged.outline if logged else episode.outline,
            played_by=logged.played_by if logged else None,
        )
        self.events = [started]
        return observation

    def step(
        self, move: Action | Reply | Mapping[str, Any], *, logged: Step | None = None
    ) -> Observation:
        """Take one action, given alone or inside White's whole reply."""
        if not self.events or self.result:
            raise GreenwhiteError("No episode is under way. Call reset() first.")
        reply, self._logged = _as_reply(move), logged
        action = reply.action
        self.turns += 1

        if diagnoses := action.submitted:
            return self._submit(reply, diagnoses)
        if self._answer_required:
            exhausted = Observation(tool=action.tool, status="budget_exhausted")
            self._record(reply, exhausted, 0)
            self.abandon("budget_exhausted")
            return exhausted

        observation, price = self._look_up(action)
        if self.turns >= self._max_turns or self.cost + price >= self._max_cost:
            self._answer_required = True
            refusal = Observation(
                tool=action.tool, status="final_answer_required", message=_FINAL_ANSWER_REQUIRED
            )
            return self._record(reply, refusal, 0)
        if observation.status != TOOL_ERROR:
            self._used.add(action.tool)
        observation, recalled = self._with_similar_cases(observation, reply)
        return self._record(reply, observation, price, recalled)

    def abandon(self, status: str, detail: str | None = None) -> None:
        """End without a submission, and so without a score."""
        self._finish(status, None, detail)

    def _look_up(self, action: Action) -> tuple[Observation, int]:
        try:
            if self._logged and self._logged.observation.status == "tool_error":
                raise ToolError(self._logged.observation.message)
            if action.tool == SUBMIT:
                raise ToolError(f'{SUBMIT} needs "diagnoses": a list of at least one string.')
            chart, earlier = self._episode.chart, [served for served, _ in self._served()]
            return self._toolbox.serve(chart, action, self._used, self._other_tools, earlier)
        except ToolError as error:
            refusal = Observation(tool=action.tool, status="tool_error", message=str(error))
            return refusal, self._costs[TOOL_ERROR]

    def _submit(self, reply: Reply, diagnoses: list[str]) -> Observation:
        labels = self._episode.labels
        score = self._scorer.score(diagnoses, labels)
        observation = Observation(
            tool=SUBMIT,
            status="submitted",
            labels=[label.model_dump() for label in labels],
            scores=score.scores,
        )
        self._record(reply, observation, self._costs[SUBMIT])
        self._finish("submitted", score, confidence=reply.action.confidence)
        return observation

    def _with_similar_cases(
        self, observation: Observation, reply: Reply | None
    ) -> tuple[Observation, list[int]]:
        # A bare profile says nothing about which cases are alike.
        if not self._recollection or not (reply or self._baseline):
            return observation, []
        if logged := self._logged:
            shown, recalled = logged.observation.similar_cases, logged.recalled
            self._recollection.recalled_already(observation, recalled, shown or [])
        else:
            cases = self._recollection.recall(observation, reply)
            shown, recalled = [case.for_white() for case in cases], [case.hadm_id for case in cases]
        return observation.model_copy(update={"similar_cases": shown or None}), recalled

    def _record(
        self, reply: Reply, observation: Observation, price: int, recalled: list[int] | None = None
    ) -> Observation:
        if self._logged:
            worded = {"message": self._logged.observation.message}
            observation = observation.model_copy(update=worded)
        self.cost += price
        self.events.append(
            Step(
                turn=self.turns,
                reply=reply,
                observation=observation,
                charged=price,
                cost=self.cost,
                recalled=recalled or [],
            )
        )
        return observation

    def _served(self) -> list[tuple[Action, Observation]]:
        steps = (event for event in self.events if isinstance(event, Step))
        return [(s.reply.action, s.observation) for s in steps if s.observation.source]

    def _counts(self) -> dict[str, int]:
        counts = self._toolbox.count(self._episode.chart, self._served())
        return counts | {"abnormal_seen": counts.get("abnormal", 0)} if self._baseline else counts

    def _finish(
        self,
        status: str,
        score: EpisodeScore | None,
        detail: str | None = None,
        confidence: float | None = None,
    ) -> None:
        is_workup = self.task == "workup"
        self.events.append(
            Finished(
                status=status,
                detail=detail,
                turns=self.turns,
                cost=self.cost,
                grace_used=score is not None and self._answer_required,
                diagnoses=[match.answer for match in score.matches] if score else [],
                labels=self._episode.labels,
                scores=score.scores if score else None,
                matches=score.matches if score else [],
                scorer=self._scorer.version,
                confidence=confidence if is_workup else None,
                counts=self._counts() if is_workup else None,
            )
        )


def _as_reply(move: Action | Reply | Mapping[str, Any]) -> Reply:
    if isinstance(move, Reply):
        return move
    is_whole_reply = isinstance(move, Mapping) and "action" in move
    try:
        return Reply.model_validate(move if is_whole_reply else {"action": move})
    except ValidationError as error:
        raise GreenwhiteError(
            f"That is no action ({describe_problems(error)}). One looks like "
            '{"tool": "read_note_section", "arguments": {"section": "physical_exam"}}.'
        ) from None
