"""A run's conversations in the chat fine-tuning format, made again from its logs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from greenwhite.engine.log import last_of_kind
from greenwhite.errors import GreenwhiteError
from greenwhite.events import Event, Finished, Started, Step
from greenwhite.experiments.manifest import Experiment
from greenwhite.files.progress import Progress
from greenwhite.files.writing import refuse_other_files, replacing
from greenwhite.green.tools import Toolbox
from greenwhite.llm import Completion
from greenwhite.llm.chat import sendable
from greenwhite.llm.conversation import ModelCall, Repair
from greenwhite.llm.prompting import repair_request
from greenwhite.llm.transcript import Transcript
from greenwhite.protocol import Tool
from greenwhite.scoring.episode_score import Scorer
from greenwhite.white.prompting import Briefing, prompts_hash, reply_schema


class Written(NamedTuple):
    path: Path
    conversations: int
    left_out: int
    is_prompt_as_sent: bool


def write_trajectories(
    experiment: Experiment, scorer: Scorer, output: Path, only_right: bool, progress: Progress
) -> Written:
    """Of the episodes that were submitted."""
    manifest = experiment.manifest()
    conditions, keys = manifest.conditions, manifest.cases_and_trials()
    toolbox = Toolbox(conditions.tools, conditions.task)
    # Recalled cases hold other patients' labels, and a panel's rounds are no one conversation.
    briefing = replace(manifest.briefing, memory=False, reflex=False)
    briefing = replace(briefing, native=briefing.native and not conditions.reflex)
    tools, written = briefing.offered(toolbox.tools), 0
    offered = {"tools": [tool.as_function() for tool in tools]} if briefing.native else {}
    refuse_other_files(output, "conversations", b'{"messages"')
    with replacing(output) as stream:
        for done, key in enumerate(keys, 1):
            progress("", done, len(keys))
            events = experiment.log(*key).events
            end = last_of_kind(events, Finished)
            if not end or end.status != "submitted" or (only_right and not _is_right(end, scorer)):
                continue
            has_own_words = not conditions.reflex and last_of_kind(events, ModelCall) is not None
            messages = _conversation(events, briefing, tools, has_own_words)
            stream.write(json.dumps({"messages": messages} | offered) + "\n")
            written += 1
        if not written:
            kind = "was answered rightly" if only_right else "has a submission"
            raise GreenwhiteError(f"No episode of '{manifest.tag}' {kind}, so nothing was written.")
    today = prompts_hash(
        conditions.task, toolbox.tools, toolbox.rule_texts(), manifest.briefing.native
    )
    return Written(output, written, len(keys) - written, today == conditions.prompts_hash)


def _is_right(end: Finished, scorer: Scorer) -> bool:
    scores = scorer.score(end.diagnoses, end.labels).scores
    return bool(scores["top1"] if scores["principal_top1"] is None else scores["principal_top1"])


def _conversation(
    events: Sequence[Event], briefing: Briefing, tools: Sequence[Tool], has_own_words: bool
) -> list[dict[str, Any]]:
    """It ends on the reply that submits. One that had to be repaired has a weight of 0."""
    messages, repaired, told, last_reply = Transcript(), set(), "", 0
    for event in events:
        reply = event.completion if isinstance(event, ModelCall) and has_own_words else None
        if isinstance(event, Step) and not has_own_words:
            reply = Completion(text=event.reply.model_dump_json())
        if reply:
            while messages.unanswered:  # calls that came after Green had asked for the answer
                messages.tell(told)
            last_reply = len(messages)
            messages.add(reply.model_copy(update={"returns_reasoning": False}))
        if isinstance(event, Started):
            first = event.observation.model_copy(update={"similar_cases": None})
            messages.tell(briefing.opening(event.case.task, tools, first))
        elif isinstance(event, Step) and not event.observation.done:
            messages.tell(told := event.observation.without_answers())
        elif isinstance(event, Repair) and has_own_words:
            repaired.add(last_reply)
            schema = None if briefing.native else reply_schema(None)
            messages.tell_all(repair_request(event.problem, schema))
    return [
        {**message, "weight": 0} if place in repaired else {**message}
        for place, message in enumerate(sendable(messages[: last_reply + 1]))
    ]
