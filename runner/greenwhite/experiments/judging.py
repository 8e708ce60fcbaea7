"""Asks the judge about a finished episode, and adds the answer to its log."""

from dataclasses import dataclass
from functools import partial

from greenwhite.engine.log import Log, last_of_kind
from greenwhite.engine.workers import OUTAGE
from greenwhite.events import Event, Finished, Judged
from greenwhite.llm import ChatModel, ModelFailure, ModelSettings, ProviderUnavailable
from greenwhite.llm.chat import ProviderRefused, RequestRejected
from greenwhite.scoring.judge import PROMPT_HASH, JudgeVerdict, judge_request, read_verdicts

# Each failure is a call that has used up all its retries.
_OUTAGE = 3


@dataclass
class Judge:
    """With `again`, answers that this judge left unjudged are put to it once more.

    A judge that seems to be down is left alone for the rest of the command.
    """

    settings: ModelSettings
    model: ChatModel
    again: bool = False
    has_failed: bool = False
    _outages: int = 0
    _rejections: int = 0

    async def review(self, log: Log[Event]) -> None:
        end, earlier = last_of_kind(log.events, Finished), last_of_kind(log.events, Judged)
        if end is None or not end.diagnoses:
            return
        identity = self.settings.identity() | {"prompt_hash": PROMPT_HASH}
        verdicts: list[JudgeVerdict | None] = [None] * len(end.diagnoses)
        if earlier and earlier.judge == identity:
            verdicts = earlier.verdicts
            if all(verdicts) or (earlier.completion and not self.again):
                return
        if self._outages >= _OUTAGE or self._rejections >= OUTAGE:
            return
        judged = partial(Judged, judge=identity, base_url=self.settings.base_url)
        try:
            completion = await self.model.complete(*judge_request(end.diagnoses, end.labels))
        except ProviderRefused as refusal:
            raise ProviderRefused(f"The judge cannot be asked. {refusal}") from None
        except (ModelFailure, ProviderUnavailable) as failure:
            if isinstance(failure, ProviderUnavailable):
                self.has_failed = True
                self._rejections += isinstance(failure, RequestRejected)
                self._outages += not isinstance(failure, RequestRejected)
            log.append(judged(verdicts=verdicts, problem=str(failure)))
            return
        self._outages = self._rejections = 0
        fresh = read_verdicts(completion, len(end.diagnoses), end.labels)
        merged = [old or new for old, new in zip(verdicts, fresh, strict=True)]
        log.append(judged(verdicts=merged, completion=completion))
