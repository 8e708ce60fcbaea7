"""Grades White's working list while the model is thinking.

The matcher remembers its verdicts, so scoring a submission then takes no time. Without this, a wave
of episodes that submit together would hold up every request until all of them were scored.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from itertools import product

from greenwhite.episode import Label
from greenwhite.events import Event, Step
from greenwhite.protocol import MAX_DIAGNOSES
from greenwhite.scoring.episode_score import graded_labels
from greenwhite.scoring.matcher import Matcher

Lookahead = Callable[[Sequence[Label], Event], None]

# When the machine cannot keep up, looking ahead would only add to the work.
_BACKLOG = 256
_SLICE_SECONDS = 0.0005
_FIRST_REQUESTS_SECONDS = 0.3


@asynccontextmanager
async def looking_ahead(matcher: Matcher) -> AsyncIterator[Lookahead]:
    waiting: asyncio.Queue[tuple[Sequence[str], Sequence[Label]]] = asyncio.Queue(_BACKLOG)

    def notice(labels: Sequence[Label], event: Event) -> None:
        if isinstance(event, Step) and not waiting.full():
            waiting.put_nowait((event.reply.current_diagnosis_list[:MAX_DIAGNOSES], labels))

    async def grade() -> None:
        # The matcher and SciPy, which pairs answers with labels, load once the model is thinking.
        await asyncio.sleep(_FIRST_REQUESTS_SECONDS)
        await asyncio.to_thread(matcher.load)
        await asyncio.to_thread(import_module, "scipy.optimize")
        clock = asyncio.get_running_loop().time
        while True:
            answers, labels = await waiting.get()
            since = clock()
            for label, answer in product(graded_labels(labels), answers):
                matcher.grade(answer, label.icd_code, label.title)
                if clock() - since > _SLICE_SECONDS:
                    await asyncio.sleep(0)
                    since = clock()

    task = asyncio.create_task(grade())
    try:
        yield notice
    finally:
        task.cancel()
