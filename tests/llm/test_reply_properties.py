"""Any reply of White's, among whatever else a model writes around it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenwhite.llm import UnreadableReply
from greenwhite.llm.replies import only_action
from greenwhite.protocol import Reply

REASONING = [
    ("<think>", "</think>"),
    ("", "</think>"),  # the chat template opened it
    ("[THINK]", "[/THINK]"),
    ("<unused94>", "<unused95>"),
    ("<|channel|>analysis<|message|>", "<|end|><|channel|>final json<|message|>"),
]
# Inside a string, none of these may mean anything.
awkward = st.sampled_from([*'{}[]":,\\\n\té中🙂', "<think>", "</think>", "```", '{"action":'])
names = st.lists(awkward, max_size=5).map(lambda parts: f"a{''.join(parts)}z")
ranked = st.lists(names, min_size=1, max_size=3)
prose = st.sampled_from(["", "\n", "So:\n```json\n", "\n```\n", ' A 5" cut {sic}. ', '{"note": 1}'])


@st.composite
def replies(draw):
    """Its diagnoses, and its text."""
    diagnoses = draw(ranked)
    action = {"tool": "submit_diagnosis", "arguments": {"diagnoses": diagnoses}}
    fields = draw(st.permutations([("case_summary", draw(names)), ("action", action)]))
    layout = {"indent": draw(st.sampled_from([None, 2])), "ensure_ascii": draw(st.booleans())}
    return diagnoses, json.dumps(dict(fields), **layout)


def submitted(text):
    return only_action(text, Reply.model_validate).action.submitted


def draft(name):
    action = {"tool": "submit_diagnosis", "arguments": {"diagnoses": [name]}}
    return json.dumps({"action": action})


@given(st.lists(replies(), min_size=1, max_size=3), prose, prose)
def test_a_ranking_is_taken_unchanged_unless_the_reply_holds_another(written, before, after):
    text = "".join(before + source + after for _, source in written)
    if all(diagnoses == written[0][0] for diagnoses, _ in written):
        assert submitted(text) == written[0][0]
    else:
        with pytest.raises(UnreadableReply, match="several different actions"):
            submitted(text)


@given(replies(), st.sampled_from(REASONING), prose)
def test_a_draft_in_the_reasoning_is_never_the_answer(reply, markers, aside):
    thoughts = f"{markers[0]}{aside}{draft('draft')}{aside}{markers[1]}"
    assert submitted(thoughts + reply[1]) == reply[0]
    with pytest.raises(UnreadableReply):
        submitted(thoughts + aside)


@given(replies(), st.sampled_from([opener for opener, _ in REASONING if opener]), prose)
def test_reasoning_that_is_cut_off_gives_no_answer(reply, opener, aside):
    with pytest.raises(UnreadableReply):
        submitted(opener + aside + draft("draft") + aside + reply[1].replace("</think>", ""))


@given(replies(), st.data())
def test_a_draft_does_not_stand_in_for_a_revision_that_is_cut_off(reply, data):
    source = reply[1]
    cut = data.draw(st.integers(source.index('"action": {') + len('"action"'), len(source) - 1))
    with pytest.raises(UnreadableReply):
        submitted(f"{draft('draft')} Rather: {source[:cut]}")
