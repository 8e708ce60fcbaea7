import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from greenwhite.llm import UnreadableReply, last_object, without_reasoning

ANSWER, DRAFT = '{"tool": "answer"}', '{"tool": "draft"}'
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Action(BaseModel):
    tool: str


def tool_in(text: str) -> str:
    return last_object(text, Action.model_validate).tool


@pytest.mark.parametrize(
    "reply",
    [
        "ANSWER",
        "Here it is:\n```json\nANSWER\n```\nHope that helps {really}.",
        "First DRAFT, but on reflection ANSWER",
        'ANSWER and, as an aside, {"note": 1}',
        'A 5" wound, {unbalanced, so: ANSWER',
        "[ANSWER]",
        "<think>DRAFT</think>ANSWER",
        "ANSWER<think>DRAFT</think>",
        "ANSWER<think>or DRAFT",
        "DRAFT</think>ANSWER",
        '{"tool": "an unfinished draft\n</think>\nANSWER',
        '<think>{"tool": "</think>ANSWER',
        "<unused94>thought\nDRAFT<unused95>```json\nANSWER\n```",
        "<|channel|>analysis<|message|>DRAFT<|end|><|channel|>final<|message|>ANSWER",
        'I would write {"tool": ... and so on. Finally: ANSWER',
        '{"tool": draft} is wrong. ANSWER',
        '{"why": "line one\nline two\t", "tool": "answer"}',
        '{"why": "no </think> or <think> here }", "tool": "answer"}',
        '{"tool": "answer", "earlier": DRAFT}',
    ],
)
def test_the_answer_is_found(reply):
    assert tool_in(reply.replace("ANSWER", ANSWER).replace("DRAFT", DRAFT)) == "answer"


@pytest.mark.parametrize(
    "reply",
    [
        "<think>DRAFT",
        "<think>DRAFT</think>I cannot decide.",
        "DRAFT</think>",
        "<think>the tag </think> ends this: DRAFT</think>",
        "<unused94>thought DRAFT",
        "[THINK]DRAFT[/THINK]",
        '{"example": DRAFT}',
        '{"example": [DRAFT, DRAFT], "more": "cut of',
        '{"a": oops, "example": DRAFT}',
        '{"a": oops, "example": DRAFT, "more',
        '{"a": "</think>", "example": DRAFT, "more',
        '{"a": "</think>", "b": [1, DRAFT], "more": tru',
        'DRAFT or {"tool": "unfinished</think>I cannot decide.',
        "{'example': DRAFT}",
        "{example: DRAFT}",
        '{"why": "I could send DRAFT or DRAFT next"}',
        json.dumps({"quoted": DRAFT}),
    ],
)
def test_a_draft_or_a_nested_or_quoted_object_is_never_taken(reply):
    with pytest.raises(UnreadableReply):
        tool_in(reply.replace("DRAFT", DRAFT))


@pytest.mark.parametrize(
    "header",
    [
        "<|start|>assistant<|channel|>final json<|message|>",
        "<|start|>assistant<|channel|>final <|constrain|>json<|message|>",
        "<|start|>assistant<|channel|>final<|constrain|>JSON",
        "<|channel|> Final\n<|message|>",
        "<|channel|>finaljson<|message|>",
        "<|channel|>commentary to=assistant <|constrain|>json<|message|>",
        "<|channel|>commentary<|message|>DRAFT<|end|><|channel|>final json<|message|>",
        "assistantfinal",
    ],
)
@pytest.mark.parametrize(
    "opening",
    ["<|channel|>analysis<|message|>", "<|channel|> analysis json<|message|>", "analysis", ""],
)
def test_the_final_channel_is_read_however_its_header_is_spelt(opening, header):
    if not opening and "to=" in header:
        opening = "<|start|>assistant<|channel|>analysis<|message|>"
    thoughts = f"{opening}Maybe DRAFT.<|end|>{header}".replace("DRAFT", DRAFT)
    assert without_reasoning(f"{thoughts}{ANSWER}<|return|>") == ANSWER
    assert tool_in(thoughts + ANSWER) == "answer"
    with pytest.raises(UnreadableReply):
        tool_in(f"{thoughts}I cannot decide.")


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        ("", "has no JSON object"),
        ("<think>Hm", "no JSON object after its reasoning"),
        ('{"tool": "a" "b": 1}', "Expecting ',' delimiter near"),
        ('{"tool": "a", "b": [', "not closed"),
        ('{"tool": 3, "why": "a long attempt"} or {}', "tool: Input should be a valid string"),
    ],
)
def test_the_error_tells_the_model_what_to_repair(reply, complaint):
    with pytest.raises(UnreadableReply, match=complaint) as raised:
        tool_in(reply)
    assert str(raised.value).endswith("Reply with exactly one JSON object in the required format.")


def test_values_that_json_logs_cannot_hold_are_replaced():
    found = last_object(r'{"a\ud800": ["\u0000", "\ud83d\ude00", NaN, 1e999]}', dict)
    assert found == {"a\ufffd": ["\ufffd", "😀", None, None]}


@pytest.mark.parametrize(
    ("reply", "visible"),
    [
        ("<think>a</think> b <think>c", "b"),
        ("a</think>\nb", "b"),
        ("<unused94>thought a<unused95>b", "b"),
        ('{"a": "<think>"} b', '{"a": "<think>"} b'),
    ],
)
def test_without_reasoning_keeps_only_what_was_said_aloud(reply, visible):
    assert without_reasoning(reply) == visible


@pytest.mark.parametrize(
    "unit",
    [
        "{",
        '{"',
        '{"a":',
        '{"a":[',
        '{"a" x ',
        '{"a":x}',
        '{"a</think>',
        '{"\\',
        "<think>",
        "{ ",
        "{a",
        "<|channel|>",
    ],
)
@pytest.mark.parametrize("closer", ["", "}"])
def test_hostile_replies_take_linear_time(unit, closer):
    repeats = 150_000 // len(unit)
    started = time.process_time()
    with pytest.raises(UnreadableReply):
        tool_in(unit * repeats + closer * repeats)
    assert time.process_time() - started < 2


fragments = st.sampled_from(
    [*'{}[]":,\\\n \0\ud800', "<think>", "</think>", "```", '{"a":', "\\ud800", "1", "so", DRAFT]
)
noise = st.lists(fragments, max_size=20).map("".join)
strings = noise.map(lambda text: text.replace("\0", "").replace("\ud800", ""))
values = st.recursive(
    st.none() | st.integers() | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=5,
)
objects = st.dictionaries(strings, values, max_size=3)


@seeded
@given(objects, noise, st.sampled_from([None, 2]))
def test_any_object_is_read_back_exactly_after_any_reasoning(answer, thoughts, indent):
    thoughts = thoughts.replace("</think>", "")
    reply = f"<think>{thoughts}</think>So:\n```json\n{json.dumps(answer, indent=indent)}\n```"
    assert last_object(reply, dict) == answer


@seeded
@given(objects, st.floats(0, 0.999))
def test_no_part_of_a_cut_off_object_is_taken(answer, share):
    whole = json.dumps({"action": {"tool": "draft"}, "rest": answer})
    with pytest.raises(UnreadableReply):
        last_object(whole[: int(share * len(whole))], dict)


@seeded
@given(noise)
def test_any_text_gives_an_object_or_a_repair_request_that_can_be_logged(text):
    try:
        outcome = last_object(text, dict)
    except UnreadableReply as error:
        outcome = str(error)
    assert b"\\u0000" not in json.dumps(outcome, ensure_ascii=False, allow_nan=False).encode()
