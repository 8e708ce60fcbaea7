"""One call for each note: to check it after some examples, or to explain its known answer."""

from collections.abc import Sequence
from functools import partial

from greenwhite.llm.conversation import Conversation, Journal
from greenwhite.llm.prompting import text_schema
from greenwhite.medcorr.answer import (
    PROMPTS,
    TASK,
    Answer,
    answer_format,
    answer_schema,
    answer_text,
    numbered_note,
    read_answer,
)
from greenwhite.medcorr.examples import Example
from greenwhite.warehouse.medcorr import AnswerKey, Note


async def check(
    journal: Journal, note: Note, examples: Sequence[Example], reasoning: bool, tight: bool
) -> Answer:
    shown = (
        PROMPTS.fill(
            "example", number=n, note=numbered_note(one.note), answer=answer_text(one.answer)
        )
        for n, one in enumerate(examples, 1)
    )
    prompt = PROMPTS.fill(
        "fewshot",
        task=TASK,
        format=answer_format(reasoning),
        examples="".join(f"\n{example}\n" for example in shown),
        note=numbered_note(note),
    )
    schema = answer_schema(note, tight, reasoning)
    return await Conversation(journal).ask(prompt, schema, partial(read_answer, note=note))


async def explain(
    journal: Journal, note: Note, key: AnswerKey, temperature: float, tight: bool
) -> Answer:
    known = answer_text(Answer.from_key(key))
    prompt = PROMPTS.fill("explain", task=TASK, note=numbered_note(note), answer=known)
    conversation = Conversation(journal, temperature=temperature)
    reasoning = await conversation.ask_for_text(prompt, "reasoning", text_schema(tight, 200))
    return Answer.from_key(key, reasoning)
