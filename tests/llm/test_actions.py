import json

import pytest

from greenwhite.llm import UnreadableReply
from greenwhite.llm.replies import only_action
from greenwhite.protocol import Reply
from invented import reply, submit

ASK, SUBMIT = reply("get_radiology"), submit("Pneumonia")
RESULT = '{"tool": "get_radiology", "status": "ok", "data": "A lobar opacity."}'
FINAL = "<|start|>assistant<|channel|>final<|message|>"
BLANK = json.dumps({"case_summary": "...", "action": {"tool": "ask_history", "arguments": {}}})


def action_in(text):
    return only_action(text, Reply.model_validate).action


@pytest.mark.parametrize(
    "text",
    [
        f"{ASK}\n{RESULT}\n{SUBMIT}",
        f"In the required format:\n{ASK}\nThe film shows an opacity.\n{SUBMIT}",
        f"[{ASK}, {SUBMIT}]",
        f"{SUBMIT} or else {submit('Gout')}",
        reply("read_note_section", section="allergies") + reply("read_note_section", section="hpi"),
        f'{{"tool": "get_radiology", "arguments": {{}}}} {RESULT} {SUBMIT}',
        f'{{"name": "get_radiology", "arguments": "{{}}"}} {RESULT} {SUBMIT}',
        f"{ASK[:-1]},}} {RESULT} {SUBMIT}",
        f'{ASK[:-1]}, "result": {RESULT}, {SUBMIT[1:]}',
        f"{reply('search', query='an example')}\n{SUBMIT}",
        f"<think>First</think>{ASK}{RESULT}<think>Then</think>{SUBMIT}",
        f"{FINAL}{ASK}<|end|><|channel|>analysis<|message|>An opacity.<|end|>{FINAL}{SUBMIT}",
        f"<|channel|>commentary to=functions.get_radiology<|message|>{{}}<|call|>{FINAL}{SUBMIT}",
    ],
)
def test_none_of_several_different_actions_is_taken(text):
    with pytest.raises(UnreadableReply, match="several different actions"):
        action_in(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{SUBMIT}\n```json\n{submit('Pneumonia', summary='Said again.')}\n```",
        f"{json.dumps(json.loads(SUBMIT)['action'])} In full: {SUBMIT}",
        f"<think>{ASK} {RESULT}</think>{SUBMIT}",
        f"{ASK}</think>{SUBMIT}",
        f"You sent {RESULT}, so: {SUBMIT}",
        f"{SUBMIT[:-1]},}} Corrected: {SUBMIT}",
        f"Like {submit('...')}, so: {SUBMIT}",
        f"{SUBMIT} as in {reply('<tool name>')}",
        f"{reply('read_note_section', section='...')} {SUBMIT}",
        f"The format is {BLANK}. {SUBMIT}",
        f"A request is, for example:\n```json\n{ASK}\n```\nMine: {SUBMIT}",
        f"For example: {SUBMIT}",
        f'{{"action": {{"tool": the tool\'s name}}}} {SUBMIT}',
    ],
)
def test_a_repeat_a_draft_or_an_example_costs_no_repair(text):
    assert action_in(text).submitted == ["Pneumonia"]
