"""A White that may search the corpus, and puts its diagnoses to the panel before Green sees them.

Searches, rejected lists and reflections never reach Green, so they use none of its budget.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from greenwhite.llm import ModelFailure
from greenwhite.llm.conversation import Journal
from greenwhite.protocol import SUBMIT, Action, Environment, Reply
from greenwhite.reflex.choices import Reflex
from greenwhite.reflex.loop import Attempt, Round, run_rounds
from greenwhite.reflex.rounds import Concluded, Moved
from greenwhite.reflex.searching import SEARCH, Searcher
from greenwhite.white.agent import Turns, White
from greenwhite.white.prompting import PROMPTS


@dataclass(frozen=True, kw_only=True)
class ReflexWhite(White):
    reflex: Reflex

    @property
    def own_tools(self) -> Sequence[str]:
        return [SEARCH.name] if self.reflex.corpus else []

    async def play(self, case: Environment, journal: Journal) -> None:
        work_up, settings = _WorkUp(self, case, journal), self.reflex.settings
        rounds, cut_short = [], None
        try:
            async for one in run_rounds(journal, work_up.attempt, settings, self.tight_schema):
                rounds.append(one)
        except ModelFailure as failure:
            # A plain White would have been scored on its first list, and not have met this failure.
            if not any(one.attempt.answer for one in rounds):
                raise
            cut_short = str(failure)
        reply, conclusion = _best(rounds, work_up.replies)
        journal.record(conclusion.model_copy(update={"failure": cut_short}))
        case.step(reply)


class _WorkUp:
    """One conversation through all rounds, since Green would charge for the evidence again."""

    def __init__(self, white: ReflexWhite, case: Environment, journal: Journal) -> None:
        first, reflex = case.reset(), white.reflex
        tools = [*case.tools, SEARCH] if reflex.corpus else case.tools
        self._journal, self._case, self._turns = journal, case, Turns(white, journal, tools)
        self._task = white.briefing.instructions(case.task)
        self._steps = reflex.settings.steps
        self._searcher = reflex.corpus and Searcher(journal, reflex.corpus)
        self._must_submit = False
        self._unread = [white.briefing.opening(case.task, tools, first)]
        self._seen = [f"The patient: {first.as_text()}"]
        self.replies: list[Reply] = []

    async def attempt(self, number: int, reflections: Sequence[str]) -> Attempt[Reply]:
        """Only searches count as a round's steps: Green's budget alone limits the chart."""
        if reflections:
            rejected = self.replies[-1].action.submitted
            outcome = "The panel did not accept that list." if rejected else "You have no list yet."
            next_round = PROMPTS.fill("next_round", outcome=outcome, reflection=reflections[-1])
            self._unread.append(next_round)
        searches = 0
        while searches < self._steps:
            reply = await self._turns.reply("\n\n".join(self._unread), self._must_submit)
            self._unread = []
            self.replies.append(reply)
            if reply.action.submitted:
                self._note_move(number, reply)
                return self._ending(reply)
            if self._searcher and SEARCH.is_named(reply.action):
                self._note_move(number, reply)
                self._read(reply, await self._searcher.answer(number, reply.action))
                searches += 1
            elif self._must_submit:
                self._note_move(number, reply)
                break
            else:
                observation = self._case.step(reply)
                self._must_submit = observation.must_submit
                self._read(reply, observation.as_text())
        return self._ending(None)

    def _read(self, reply: Reply, result: str) -> None:
        self._unread.append(result)
        self._seen.append(f"Asked: {reply.action.model_dump_json()}\nResult: {result}")

    def _note_move(self, number: int, reply: Reply) -> None:
        self._journal.record(
            Moved(
                round=number,
                summary=reply.case_summary,
                thought=reply.reasoning_summary,
                action=reply.action,
            )
        )

    def _ending(self, proposal: Reply | None) -> Attempt[Reply]:
        return Attempt(
            task=self._task,
            work="\n\n".join(self._seen),
            answer=proposal,
            answer_text=_as_text(proposal) if proposal else "",
            is_last=self._must_submit,
        )


def _as_text(proposal: Reply) -> str:
    ranked = (f"{rank}. {name}" for rank, name in enumerate(proposal.action.submitted, 1))
    return "\n".join([*ranked, f"Reasoning: {proposal.reasoning_summary}"])


def _best(rounds: Sequence[Round[Reply]], replies: Sequence[Reply]) -> tuple[Reply, Concluded]:
    """The accepted list, or the best rated (the later of equals), or the latest differential."""
    rated = [
        ((r.review.accepted, r.review.mean or 0, r.review.minimum or 0, r.number), answer)
        for r in rounds
        if (answer := r.attempt.answer) and r.review
    ]
    if rated:
        (accepted, _, _, number), reply = max(rated, key=lambda pair: pair[0])
        return reply, Concluded(round=number, basis="accepted" if accepted else "best_rated")
    for reply in reversed(replies):
        if reply.current_diagnosis_list:
            listed = Action(tool=SUBMIT, arguments={"diagnoses": [*reply.current_diagnosis_list]})
            return reply.model_copy(update={"action": listed}), Concluded(basis="differential")
    status = "budget_exhausted" if rounds[-1].attempt.is_last else "no_answer"
    raise ModelFailure("White never named a diagnosis.", status)
