import csv
import os
import re
from io import BytesIO
from pathlib import Path

import pytest
from matplotlib.image import imread

from analysis.studies import SPACE, analysed, rows, save
from greenwhite.analysis.content import Chart, Dots, Line
from greenwhite.analysis.drawing import render
from greenwhite.analysis.publishing import write_report
from greenwhite.analysis.tables import write_table
from greenwhite.scoring.statistics import Estimate
from invented import by_turn, episode, freeze, greenwhite, reply, start_greenwhite, submit
from scripted_server import ScriptedServer

AWKWARD = "=a_b 5% & $x^$ <script>"


def without_pictures(path):
    return re.sub(r"data:image/png;base64,[\w+/=]+", "", Path(path).read_text())


def test_real_runs_give_every_file_and_a_report_of_aggregates_alone():
    freeze(episode(28_765_430 + n, subject_id=19_876_540 + n) for n in range(3))
    for tag, model, answer in (("a", AWKWARD, "Zebra fever"), ("b", "plain", "Severe AKI")):
        script = by_turn(reply("ask_about_zebras"), reply("ask_history"), submit(answer))
        with ScriptedServer(script) as server:
            flags = ("--model", model, "--base-url", server.url, "--episodes", "episodes.jsonl")
            greenwhite("run", "--tag", tag, *flags)
    found = greenwhite("compare", "--json").json
    [pair] = found["differences"]
    assert (pair["experiment"], pair["difference"], pair["p"]) == ("b", 1, 0.25)
    assert "--memory" in found["skipped"]["memory"]

    page = without_pictures(found["report"])
    assert "&lt;script&gt;" in page and "Synthetic patients" in page
    assert not re.search(r'<script|https?:|(src|href)="[^"#d]', page)
    shared = page + "".join(path.read_text() for path in Path(found["tables"]).rglob("*.*"))
    shared += Path(found["summary_table"]).read_text()
    assert not re.search(r"(?i)zebra|severe AKI|2876543|1987654|127\.0\.0\.1|vomiting", shared)

    pictures = list(Path(found["figures"]).rglob("*.png"))
    assert len(pictures) == page.count("<img") == 17
    assert all(b"/Type3" not in path.with_suffix(".pdf").read_bytes() for path in pictures)
    with Path(found["summary_table"]).open() as stream:
        assert [row["model"] for row in csv.DictReader(stream)] == [f"'{AWKWARD}", "plain"]

    assert "plain against =a_b" in greenwhite("compare").out
    assert "3 submitted" in greenwhite("analyze").out


def test_long_names_stay_inside_a_figure_one_column_wide():
    name = "QWEN3.5-27B-INSTRUCT-AWQ-INT4-GROUP128-" * 3
    lines = [Line(name, [Estimate(mean=1, interval=(0.9, 1))], aside="12,000")]
    chart = Chart("long", name, name, [Dots("Score (%)", lines, aside="n")], name, None)
    pixels = imread(BytesIO(render(chart, "")[0]))
    assert pixels.shape[1] == 3.5 * 300
    assert pixels.min() < 1 == pixels[:, [0, 1, -2, -1]].min() == pixels[[0, -1]].min()


def test_a_changed_result_is_drawn_again_and_a_stale_figure_goes_but_a_users_stays():
    figures = SPACE.root / "figures"
    gone = save("gone", "??", baseline=True)
    save("kept", "??", baseline=True, model="other")
    write_report(SPACE)
    (figures / "mine.png").write_text("")
    before = {
        name: (figures / name).stat().st_mtime_ns for name in ("overview.png", "kept/statuses.png")
    }
    greenwhite("analyze", "--tag", "kept")
    assert (figures / "gone" / "statuses.png").exists()
    gone.unlink()
    write_report(SPACE)
    assert [(figures / name).stat().st_mtime_ns == was for name, was in before.items()] == [
        False,
        True,
    ]
    assert {path.stem for path in figures.iterdir()} == {"overview", "kept", "mine"}


def test_drawing_leaves_nothing_in_the_home_folder(tmp_path):
    save("a", "?")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "MPL"))}
    process = start_greenwhite("analyze", env=kept | {"HOME": str(tmp_path)})
    _, errors = process.communicate()
    assert (process.returncode, list(tmp_path.iterdir())) == (0, []), errors


@pytest.mark.parametrize(
    ("conditions", "mark"),
    [
        ({}, "Synthetic patients: not a clinical result"),
        ({"synthetic": False}, "Synthetic notes: not a clinical result"),
        ({"synthetic": False, "synthetic_notes": False}, None),
    ],
)
def test_every_figure_and_table_of_synthetic_data_is_marked(conditions, mark):
    for model in "ab":
        save(model, rows("10", prompt_tokens=5), model=model, **conditions)
    sections = analysed().sections
    assert {x.mark for s in sections for x in (*s.charts, *s.tables)} == {mark}


def test_names_stay_text_in_latex_and_markdown(tmp_path):
    save("a", model=AWKWARD)
    markdown, latex = write_table(analysed().overviews[0].tables[0], tmp_path)
    escaped = r"=a\_\allowbreak{}b 5\% \& \$x\textasciicircum{}\$ \textless{}script\textgreater{} &"
    assert escaped in latex.read_text()
    assert r"\<script\>" in markdown.read_text()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--workspace", "nowhere"], "greenwhite run"),
        (["--metric", "accuracy"], "principal_top1"),
        (["--tag", "zzz"], "The tags are a"),
        (["--config", "absent.yaml"], "Cannot read absent.yaml"),
    ],
)
def test_a_mistake_gets_a_sentence_and_writes_nothing(flags, said):
    save("a")
    outcome = greenwhite("analyze", "--json", *flags, code=1)
    assert said in outcome.err and not outcome.out
    assert not Path("nowhere").exists() and not (SPACE.root / "report.html").exists()
