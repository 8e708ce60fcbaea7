from pathlib import Path

import pytest

from invented import by_turn, episode, freeze, greenwhite, submit


def openings(model):
    return sorted({request["messages"][0]["content"] for request in model.requests})


def opening(run, model, text, *flags, encoding="utf-8", tag="t"):
    Path("mine.txt").write_bytes(text.encode(encoding))
    model.requests.clear()
    run(*model.flags, "--prompt", "mine.txt", "--limit", 1, *flags, tag=tag)
    [sent] = openings(model)
    return sent


@pytest.mark.parametrize("task", ["replay", "workup"])
@pytest.mark.parametrize("flags", [(), ("--baseline",), ("--memory",)])
def test_the_file_that_init_writes_gives_the_default_prompt(run, model, task, flags):
    if task == "replay":
        freeze([episode()])
    model.script = by_turn(submit("AKI"))
    greenwhite("init")
    run(*model.flags, "--limit", 1, *flags, tag="default")
    [default] = openings(model)
    assert opening(run, model, Path(f"prompts/{task}.txt").read_text(), *flags) == default


def test_plain_text_stays_text_and_gets_the_tools_format_and_patient(run, model):
    text = 'Tests cost $5, or ${price}. $observation $$ {age} {"a": 1} \\1 100%s'
    sent = opening(run, model, text)
    assert sent.startswith(f"{text}\n\n")
    assert "admitting physician" not in sent
    assert sent.index("- order_labs") < sent.index("case_summary") < sent.index('"age":62')


def test_what_the_file_places_is_not_added_again(run, model):
    sent = opening(run, model, "{patient}\nNow think.")
    assert sent.startswith("The patient:")
    assert sent.count('"age":62') == sent.count("- order_labs") == 1


def test_a_chart_that_holds_a_place_is_left_alone(run, model):
    profile = episode().chart.profile.model_dump() | {"race": "{tools}"}
    freeze([episode(chart={"profile": profile})])
    model.script = by_turn(submit("AKI"))
    assert '"race":"{tools}"' in opening(run, model, "{patient}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_resumes_the_same_run(run, model, encoding):
    clean = opening(run, model, "Soyez précis.\nMerci.")
    Path("mine.txt").write_bytes("Soyez précis.\r\nMerci.\r\n".encode(encoding))
    run(*model.flags, "--prompt", "mine.txt", "--limit", 2)
    assert openings(model) == [clean]


def test_the_run_keeps_a_copy_and_refuses_other_text(run, model):
    opening(run, model, "First.")
    Path("mine.txt").write_text("Second.")
    assert "prompt was" in run(*model.flags, "--prompt", "mine.txt", code=1).err
    assert "prompt was" in run(*model.flags, code=1).err
    assert Path("outputs/experiments/t/prompt.txt").read_text() == "First.\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b" \n", "is empty"),
        (b"PK\x03\x04", "document"),
        (b"x" * 2**21, "limit"),
    ],
    ids=["absent", "empty", "word", "huge"],
)
def test_a_file_that_is_no_prompt_is_refused(run, model, content, cause):
    if content:
        Path("mine.txt").write_bytes(content)
    assert cause in run(*model.flags, "--prompt", "mine.txt", code=1).err
    assert not model.requests
