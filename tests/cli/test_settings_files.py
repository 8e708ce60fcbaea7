"""YAML and .env as people write them."""

from pathlib import Path

import pytest

from greenwhite import GreenwhiteError
from greenwhite.experiments.sweep import read_sweep
from greenwhite.files.bundle import rule_files
from greenwhite.files.settings import read_yaml
from greenwhite.green.tools import load_tool_rules
from greenwhite.llm import resolve_model

BOMB = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [{', '.join([f'*a{n}'] * 9)}]}}\n" for n in range(12)
)
SWEEP = "models: {m: {model: m}}\nconditions: {c: {}}\nmatrix: [{models: [m], conditions: [c]}]\n"


def written(text, name="tools.yaml"):
    path = Path("configs") / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2024-10-21", "2024-10-21"),
        ("2024-13-45", "2024-13-45"),
        ("010", 10),
        ("12_000", 12000),
        ("1:30", "1:30"),
        ("1e-3", 0.001),
        ("no", False),
        ("'010'", "010"),
        ("=", "="),
        ("{b:[1], c:}", {"b": [1], "c": None}),
        ("\n\xa0\xa0b:\xa01", {"b": 1}),
        ("{3.10: a, no: b, null: c}", {"3.10": "a", "no": "b", "null": "c"}),
        ("{b: &b {x: 1, y: 1}, c: {<<: *b, y: 2}}", {"b": {"x": 1, "y": 1}, "c": {"x": 1, "y": 2}}),
    ],
)
def test_a_value_is_what_its_writer_meant(text, value):
    assert read_yaml(written(f"a: {text}")) == {"a": value}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("costs: {}\npage_characters: 900\ncosts: {}", "line 3: 'costs' is already set on line 1"),
        ("costs:\n\tget_omr: 2", "line 2: YAML takes spaces, not tabs"),
        ('a: "C:\\data\\mimic"', "use single quotes"),
        ("a: 1\n---\nb: 2", "line 2: .*single document"),
        ("a: &a [*a]", "inside its own anchor"),
        pytest.param(BOMB, "more than 20,000 values", id="aliases"),
        pytest.param("a: " + "[" * 5000, "more than 32 deep", id="deep"),
        pytest.param("a: " + "9" * 5000, "not valid YAML", id="long number"),
        pytest.param("#" * 2**21, "the limit is 1 MiB", id="large"),
        ("[a]: 1", "a key must be plain text"),
        ("a: !!python/name:os.getcwd", "line 1"),
        ("a: \x07", "not valid YAML"),
        ("costs: {get_omr: yes}", "'get_omr' takes a number"),
        ("COSTS: {}", "did you mean 'costs'"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(text, cause):
    written(f"{text}\npage_characters: 900")
    with pytest.raises(GreenwhiteError, match=rf"tools\.yaml.*{cause}"):
        load_tool_rules()


def test_a_syntax_error_does_not_repeat_the_line():
    with pytest.raises(GreenwhiteError, match="line 1") as refusal:
        read_yaml(written("base_url: http://me:hunter2@host: x"))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", ["tools.yml", "tool.yaml", "toosl.yaml", "tools.yaml.txt"])
def test_a_config_under_a_misspelt_name_is_not_passed_over(name):
    written("costs: {get_omr: 5}", name)
    with pytest.raises(GreenwhiteError, match=rf"{name} is not read.*tools\.yaml"):
        load_tool_rules()


@pytest.mark.parametrize(
    "text",
    [
        "cost: {get_omr: 5}",
        "COSTS: {}",
        "get_omr: 5",
        "prices: {get_omr: 5}",
        "page-character: 900",
        "  costs:\n  \tx: 5",
        '{"costs": {"x": 5}',
        "costs = 5",
        "linters: [ruff]\ncosts: {}",
    ],
)
def test_a_slip_does_not_make_our_config_pass_for_another_programs(text):
    written(text)
    with pytest.raises(GreenwhiteError, match=r"tools\.yaml"):
        load_tool_rules()


@pytest.mark.parametrize("name", ["tools.yaml", "tools.yml", "tool.yaml"])
@pytest.mark.parametrize(
    "text",
    [
        "hosts: [a]\nsearch:\n  costs: 3",
        "- name: search\n  costs: 3",
        "key: !env KEY",
        "kind: a\n---\nkind: b",
        "{% for tool in tools %}",
    ],
)
def test_another_programs_config_is_left_alone(text, name):
    written(text, name)
    assert load_tool_rules().costs["get_omr"] == 1


def test_our_config_applies_beside_another_programs():
    written("linters: [ruff]", "tools.yml")
    written("costs: {get_omr: 5}")
    assert load_tool_rules().costs["get_omr"] == 5


def test_the_bundled_sweep_never_stands_in_for_another_programs():
    with pytest.raises(GreenwhiteError, match="unknown key 'epochs'"):
        read_sweep(written("epochs: 3", "experiments.yaml"), {}, ["*"])


def rule_table(name, text):
    path = Path("rules", name).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_another_programs_rules_are_left_alone():
    bundled = rule_files()
    for name in ("findings.csv", "clinical_name.csv", "note_sections.csv"):
        rule_table(name, "id,severity\n7,high\n")
    assert rule_files() == bundled


@pytest.mark.parametrize("text", ["Ours\nWord\nzebra", "wrod\nzebra", "zebra\nunspecified"])
def test_a_rule_table_of_ours_is_never_passed_over(text):
    path = rule_table("title_filler_words.csv", text)
    assert rule_files()["title_filler_words"] == path
    path.rename(path.with_stem("title_filler_word"))
    with pytest.raises(GreenwhiteError, match="is not read"):
        rule_files()


def test_other_files_may_lie_beside_the_configs():
    for name in ("tools_cheap.yaml", "tools.yaml.bak", "my_sweep.yaml", "._tools.yaml"):
        written("costs: {get_omr: 5}", name)
    assert load_tool_rules().costs["get_omr"] == 1


def test_the_bundled_sweep_never_stands_in_for_a_misnamed_one():
    written(SWEEP, "experiments.yml")
    with pytest.raises(GreenwhiteError, match=r"experiments\.yml is not read"):
        read_sweep(Path("configs/experiments.yaml"), {}, ["*"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SWEEP + "defaults: {max-turns: 3}", "did you mean 'max_turns'"),
        (SWEEP + "defaults: {limit: true}", "takes a number"),
        (SWEEP + "defaults: {temperature: nan}", "finite"),
        (SWEEP + "defaults: {judge_model: 4.10}", "Put it in quotes"),
        (SWEEP + "defaults: {tag: mine}", "a tag cannot be set"),
        (SWEEP.replace("[m]", "[mm]"), "did you mean 'm'"),
        pytest.param(SWEEP.replace("[m]", str(["m"] * 1001)), "1,000 experiments", id="many"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(text, cause):
    with pytest.raises(GreenwhiteError, match=cause):
        read_sweep(written(text, "sweep.yaml"), {}, ["*"])


def test_a_misspelt_provider_is_not_taken_for_a_new_one():
    written("providers: {opnai: {temperature: 1}}", "agent_configs.yaml")
    with pytest.raises(GreenwhiteError, match="did you mean 'openai'"):
        resolve_model()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["export OPENAI_MODEL=mine", "OPENAI_MODEL = 'mine'  # ours"])
def test_dotenv_is_read_as_shells_and_editors_write_it(line, encoding):
    text = f"{line}\r\n# OPENAI_BASE_URL=old\r\nOTHER=${{OPENAI_API_KEY}}\r\nsource other.sh\r\n"
    Path(".env").write_bytes(text.encode(encoding))
    assert resolve_model().model == "mine"


@pytest.mark.parametrize(
    "form", ["set {}=s3", '$env:{}="s3"', "{}: s3", "{} s3", '{}="s3', "openai_base_url=s3"]
)
def test_an_unreadable_address_in_dotenv_does_not_become_the_default_one(form):
    Path(".env").write_text(f"A=1\n{form.format('OPENAI_BASE_URL')}\n")
    with pytest.raises(GreenwhiteError, match=r"line 2 .* Write OPENAI_BASE_URL=value\.$"):
        resolve_model()
