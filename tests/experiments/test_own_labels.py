import pytest

from greenwhite import load_episodes
from greenwhite.warehouse.episode_file import names_its_labels
from invented import by_turn, episode, freeze, greenwhite, submit
from scripted_server import ScriptedServer

pytestmark = pytest.mark.gate


def saying(text, hadm_id=1, **fields):
    chart = {"sections": {"history_of_present_illness": text}}
    return episode(hadm_id, ("K3580", "I10", "R509"), chart, **fields)


@pytest.mark.parametrize(
    "text",
    [
        "Final diagnosis: acute appendicitis.",
        "Coded K35.80",
        "k3580",
        "ESSENTIAL\nHYPERTENSION since 2140",
        "Unspecified acute appendicitis",
    ],
)
def test_a_labels_code_or_title_is_found_however_it_is_written(text):
    assert names_its_labels(saying(text))


@pytest.mark.parametrize("text", ["Acute ___.", "Room K35801x", "Known hyperkalemia (E87.5)."])
def test_other_text_raises_no_alarm(text):
    assert not names_its_labels(saying(text))


def test_a_symptom_is_no_leak_under_blind_masking():
    assert not names_its_labels(saying("Fever, unspecified.", masking="blind"))


def test_a_run_warns_with_the_count_and_its_summary_keeps_it(run):
    freeze([saying("Acute appendicitis (K35.80)", 1), saying("Pain.", 2), saying("I10", 3)])
    with ScriptedServer(by_turn(submit("Gout"))) as server:
        outcome = run(server)
        assert run(server, "--limit", 2).json["metrics"]["labels_in_chart"] == 1
    assert "2 of the charts" in outcome.err and outcome.json["metrics"]["labels_in_chart"] == 2
    shown = greenwhite("score", "t").out
    assert "labels left in 2" in shown and "labels masking" not in shown
    with pytest.warns(UserWarning, match="2 of the charts"):
        assert len(list(load_episodes("episodes.jsonl"))) == 3
