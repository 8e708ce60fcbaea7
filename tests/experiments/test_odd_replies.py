"""No reply stops a run, and a log that another version wrote is the truth when it is resumed."""

import asyncio
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from greenwhite import Green, GreenwhiteError, read_log
from greenwhite.events import EventLog, Judged
from greenwhite.experiments.play import play
from greenwhite.llm import Completion
from greenwhite.llm.conversation import ModelCall
from greenwhite.reflex.choices import Reflex, ReflexChoice
from greenwhite.scoring.judge import read_verdicts
from greenwhite.white.agent import White
from greenwhite.white.prompting import Briefing
from greenwhite.white.reflex import ReflexWhite
from invented import by_turn, episode, reply, submit
from reviews import by_answer, cast, review

LOG = Path("case.jsonl")
ASK, AKI = reply("get_radiology"), submit("AKI")
RUNS_ON = f'{ASK}\n{{"status": "ok", "data": "An invented film."}}\n{submit("Gout")}'
IN_CHANNELS = "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final json<|message|>"


class Scripted:
    def __init__(self, script):
        self.script, self.requests = script, []

    async def complete(self, messages, schema=None, temperature=None):
        self.requests.append({"messages": list(messages)})
        return Completion(text=self.script(self.requests[-1]))


def played(script, path=LOG, case=None, baseline=False, reflex=None):
    """The requests that it took to end the case. What was logged before stays as it was."""
    before, model = path.read_bytes() if path.exists() else b"", Scripted(script)
    told = Briefing(baseline=baseline, reflex=bool(reflex))
    agent = ReflexWhite(model, False, told, reflex=reflex) if reflex else White(model, False, told)
    asyncio.run(play(Green(case or episode()), agent, EventLog(path)))
    assert path.read_bytes().startswith(before)
    assert read_log(path)[-1].event == "finished"
    return model.requests


def panel():
    return Reflex(ReflexChoice(evaluators=1, rounds=2).reflex_settings(), None)


def lines():
    return [json.loads(line) for line in LOG.read_text().splitlines()]


def store(events):
    LOG.write_text("".join(json.dumps(event) + "\n" for event in events))


@pytest.mark.parametrize("mode", ["plain", "baseline", "reflex"])
def test_a_model_is_not_scored_on_a_result_that_it_invented(mode):
    policy = {"baseline": mode == "baseline", "reflex": panel() if mode == "reflex" else None}
    requests = played(cast(by_turn(RUNS_ON, AKI)), **policy)
    assert "None was carried out" in requests[1]["messages"][-1]["content"]
    end = read_log(LOG)[-1]
    assert (end.diagnoses, end.turns) == (["AKI"], 1)


# Sources of JSON, since Python cannot write them all.
oddities = st.sampled_from(
    [
        *(r'"\ud800"', r'"a\u0000\udfff"', "NaN", "-Infinity", "1e999", "null", "true", '"AKI"'),
        *("9" * 400, "-" + "9" * 4300, "9" * 5000, "[" * 1100),
        *("[" * depth + "]" * depth for depth in (30, 220, 253, 1100)),
    ]
)
keys = st.sampled_from([r"\ud800", r"\u0000", "diagnoses", "name", "page", "section", "score"])
odd = st.recursive(
    oddities,
    lambda inner: (
        inner.map(json.dumps)
        | inner.map(lambda value: f'["AKI", {value}]')
        | st.builds(lambda key, value: f'{{"{key}": {value}}}', keys, inner)
    ),
    max_leaves=3,
)
PLACES = [
    '{"action": {"tool": "get_omr", "arguments": ODD}}',
    '{"action": {"tool": "submit_diagnosis", "arguments": {"diagnoses": ODD}}}',
    '{"action": {"tool": ODD}, "case_summary": ODD, "current_diagnosis_list": ODD}',
    '{"action": {"tool": "ask_history"}, "case_summary": ODD, "current_diagnosis_list": ODD}',
]


@settings(max_examples=80)
@given(st.sampled_from(PLACES), odd, st.booleans())
@example(PLACES[0], json.dumps(r'{"a": "\ud800"}'), False)
@example(PLACES[0], json.dumps("[" * 1100), False)
@example(PLACES[0], json.dumps('{"a": ' + "[" * 220 + "]" * 220 + "}"), True)
@example(PLACES[1], json.dumps(r'["\ud800"]'), True)
@example(PLACES[1], json.dumps('["a", ' + "[" * 1100), False)
def test_any_reply_leaves_a_log_that_reads_back_and_resumes(place, value, reflects):
    ratings = review(2).replace('"On validity."', value).replace("3}", value + "}", 1)
    roles = cast(by_turn(place.replace("ODD", value), AKI), by_turn(ratings, review(2)))
    policy = {"reflex": panel() if reflects else None}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.jsonl")
        played(roles, path, **policy)
        whole = path.read_bytes()
        path.write_bytes(b"".join(whole.splitlines(keepends=True)[:-1]))
        assert played(roles, path, **policy) == []
        assert path.read_bytes() == whole

        entry = f'{{"answer": 1, "level": "none", "label": {value}, "reason": {value}}}'
        verdicts = read_verdicts(Completion(text=f'{{"verdicts": [{entry}]}}'), 1, episode().labels)
        EventLog(path).append(Judged(judge={}, verdicts=verdicts))
        assert read_log(path)[-1].verdicts == verdicts


@pytest.mark.parametrize(
    "sent",
    [
        "\ud800",
        {"\udfff": 1},
        json.loads("[" * 220 + "]" * 220),
        json.loads("[" * 300 + "]" * 300),
        10**5000,
    ],
    ids=["text", "key", "deep", "deeper", "number"],
)
def test_whatever_is_given_to_a_log_reads_back(sent):
    log = EventLog(LOG)
    log.append(ModelCall(completion=Completion(text="Paid for.", sent={"odd": sent})))
    assert read_log(LOG) == log.events
    assert log.events[0].completion.text == "Paid for."


@pytest.mark.parametrize("arguments", [r'{"a": "\ud800"}', "[" * 1100])
def test_a_log_that_ends_in_an_odd_reply_resumes(arguments):
    played(by_turn(ASK, AKI))
    started, call, *_ = lines()
    call["completion"]["text"] = json.dumps({"action": {"tool": "get_omr", "arguments": arguments}})
    store([started, call])
    assert len(played(by_turn(ASK, AKI))) == 1


def test_a_step_that_is_nested_too_deeply_is_read_and_resumed():
    played(by_turn(ASK, AKI))
    started, call, step, *_ = lines()
    deep = {"a": json.loads("[" * 220 + "]" * 220)}
    action = {"tool": "get_radiology", "arguments": json.dumps(deep)}
    call["completion"]["text"] = json.dumps({"action": action})
    step["reply"]["action"]["arguments"] = deep
    store([started, call, step])
    assert len(played(by_turn(ASK, AKI))) == 1


@pytest.mark.parametrize("reflects", [False, True])
def test_the_logs_verdict_on_each_reply_stands_wherever_the_log_ends(reflects):
    """Every reply that was acted on is one to repair, and every repaired one is readable."""
    agent = by_turn("Hm.", ASK, submit("Gout"), AKI)
    roles = cast(agent, lambda request: by_turn("Hm.", by_answer(Gout=2, AKI=5)(request))(request))
    policy = {"reflex": panel() if reflects else None}
    calls = len(played(roles, **policy))
    whole, end = lines(), read_log(LOG)[-1]
    for size in range(1, len(whole)):
        kept = json.loads(json.dumps(whole[:size]))
        for event in kept[:-1]:
            if event["event"] == "model_call":
                was_repaired = event["completion"]["text"] == "Hm."
                readable = IN_CHANNELS + (AKI if event["caller"] == "agent" else review(5))
                event["completion"]["text"] = readable if was_repaired else f"{RUNS_ON} {{"
        store(kept)
        paid = sum(event["event"] == "model_call" for event in kept)
        assert len(played(roles, **policy)) == calls - paid
        assert read_log(LOG)[-1] == end


def test_rounds_that_the_log_says_were_cut_short_stay_so():
    roles = cast(by_turn(submit("Gout"), "Hm."), by_answer(Gout=2))
    played(roles, reflex=panel())
    *kept, last_reply, conclusion, _step, _end = lines()
    last_reply["completion"]["text"] = IN_CHANNELS + AKI
    store([*kept, last_reply, conclusion])
    assert played(roles, reflex=panel()) == []
    assert read_log(LOG)[-1].diagnoses == ["Gout"]


def test_white_is_shown_a_refusal_in_the_words_of_the_log():
    script = by_turn(reply("get_blood_cultures"), AKI)
    played(script)
    kept = lines()[:3]
    kept[2]["observation"]["message"] = "In other words."
    store(kept)
    [request] = played(script)
    assert "In other words." in request["messages"][-1]["content"]


@pytest.mark.parametrize(
    "other", [episode(max_cost=9), episode(max_turns=9), episode(chart={"note_id": "2-DS-1"})]
)
def test_a_log_of_another_chart_or_budget_is_refused(other):
    played(by_turn(ASK, AKI))
    store(lines()[:3])
    with pytest.raises(GreenwhiteError, match="does not replay"):
        played(by_turn(ASK, AKI), case=other)


def test_a_log_with_other_evidence_is_refused():
    played(by_turn(ASK, AKI))
    kept = lines()[:3]
    kept[2]["observation"]["data"][0]["text"] = "Another film."
    store(kept)
    with pytest.raises(GreenwhiteError, match="does not replay"):
        played(by_turn(ASK, AKI))
