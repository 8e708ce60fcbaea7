"""A version changes when a rule or a result does, and at no other time."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import greenwhite
from greenwhite.episode import Label
from greenwhite.files.bundle import PROJECT_DIR, RULES_VARIABLE, SEED_DIR
from greenwhite.files.text import read_table
from greenwhite.scoring.episode_score import METRICS_VERSION, load_scorer
from greenwhite.scoring.matcher import Matcher, grading, load_matcher
from greenwhite.terminology import LabelMasker, Terminology, load_terminology, normalise_code
from greenwhite.terminology.names import catalogue
from greenwhite.terminology.names.clinical_names import SEED_PATH
from greenwhite.terminology.names.rules import RuleTables, fingerprint_of

# The digest of each version's results. Add a line for a new version, and never edit an old one.
# Blind masks are held in terminology/test_blind_masker.py, which has that slow masker built.
MASKS = {1: "7e0473e408cd9777", 2: "f237e3bc7da398a1"}
VERDICTS = {1: "3e4c60070b0fdc1a", 2: "d684103969a68c81", 3: "0e7d90e326ae72d7"}
SCORES = {1: "36b311af50d12c06"}

DEVELOPMENT = PROJECT_DIR / "benchmarks" / "data" / "matcher_development.csv"
# Pairs that are appended to the file change no digest.
ROWS = read_table(DEVELOPMENT, ["answer", "icd_code"])[:1935]
PAIRS = [(row["answer"], normalise_code(row["icd_code"])) for _, row in ROWS]
SENTENCES = [
    ("Acute thrombsis of the left femoral vein, despite DVT prophylaxis.", "I82412"),
    ("Large pleural efusion; no pericardial effusion. The effusion was drained.", "J90"),
    ("Sats 98% RA. Has RA, on methotrexate.", "M069"),
    ("SEVERE AS SEEN ON ECHO, READ AS NORMAL BEFORE. The aortic valve is stenotic.", "I350"),
    ("Known C.O.P.D. (J44.9), with emphy-\nsema.", "J449"),
    ("1. CKD3\n2. Kidney disease, stage 3, chronic\n3. Heart failure and kidney stones", "N1830"),
    ("Type 2 diabetes on a diabetic diet and NPH 10 units.", "E119"),
    ("Hyponat, likely from a low sodium diet. Low sodium again today.", "E871"),
    ("Glioblastoma multiforme, resected.", "C719"),
    ("Feocromocitoma of the left adrenal gland.", "D3502"),
    ("Periph vasc dz, s/p bypass.", "I739"),
    ("Sjögren's, with dry eyes.", "M3500"),
]


def hold(recorded, version, results, constant):
    digest = fingerprint_of(results)[:16]
    assert (version, digest) == max(recorded.items()), (
        f"If these results are meant to differ, raise {constant} and record {digest} for it here."
    )


def test_masks_change_only_with_the_terminologys_version():
    terminology = load_terminology()
    masker = LabelMasker(terminology)
    masks = [
        masker.mask(text, [(code, terminology.title(code), True)])
        for text, code in SENTENCES + PAIRS[::3]
    ]
    hold(MASKS, catalogue.VERSION, masks, "VERSION in terminology/names/catalogue.py")


def test_verdicts_change_only_with_the_matchers_version():
    verdicts = [load_matcher().grade(answer, code) for answer, code in PAIRS]
    results = [(verdict.level, verdict.read_as) for verdict in verdicts]
    hold(VERDICTS, grading.VERSION, results, "VERSION in scoring/matcher/grading.py")


def test_scores_change_only_with_the_metrics_version():
    labels = [
        Label(icd_code=code, title=None, seq_num=n, is_scored=n < 5, is_principal=n == 1)
        for n, code in enumerate(["I5023", "N179", "N1830", "I10", "Z794"], 1)
    ]
    answers = ["gout", "heart failure", "AKI", "I50.23", "CKD", "acute kidney injury", "HTN"]
    lists = [answers[start:end] for end in range(8) for start in range(end + 1)]
    scorer = load_scorer()
    scores = [scorer.score(each, labels[skip:]).scores for each in lists for skip in (0, 1)]
    rounded = [{name: value and round(value, 9) for name, value in s.items()} for s in scores]
    hold(SCORES, METRICS_VERSION, rounded, "METRICS_VERSION in scoring/episode_score.py")


@pytest.fixture
def fingerprints(monkeypatch, tmp_path):
    """Those of the terminology and the matcher, with the user's tables in `tmp_path`."""
    monkeypatch.setenv(RULES_VARIABLE, str(tmp_path))

    def read():
        for module in (catalogue, grading):
            rules = RuleTables(module.RULES._group, module.RULES._notes)
            monkeypatch.setattr(module, "RULES", rules)
        terminology = Terminology([SEED_PATH])
        return terminology.fingerprint, Matcher(terminology).fingerprint

    return read


@pytest.mark.parametrize(
    ("table", "old", "new", "changed"),
    [
        ("terminology/equivalent_words.csv", "abdominal,", "tummy,", [True, True]),
        ("terminology/code_lookalikes.csv", "B12,vitamin", "B12,a vitamin", [False, False]),
        ("matcher/answer_cues.csv", "likely,hedge", "likely,cause", [False, True]),
    ],
)
def test_a_rule_changes_a_fingerprint_and_a_note_does_not(
    fingerprints, tmp_path, table, old, new, changed
):
    before, text = fingerprints(), (SEED_DIR / table).read_text(encoding="utf-8")
    assert old in text
    (tmp_path / table).parent.mkdir()
    (tmp_path / table).write_text(text.replace(old, new), encoding="utf-8")
    assert [a != b for a, b in zip(before, fingerprints(), strict=True)] == changed


@pytest.mark.parametrize(("module", "changed"), [(catalogue, [1, 1]), (grading, [0, 1])])
def test_a_new_version_changes_the_fingerprint(fingerprints, monkeypatch, module, changed):
    before = fingerprints()
    monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    assert [a != b for a, b in zip(before, fingerprints(), strict=True)] == changed


def test_tables_saved_again_by_a_spreadsheet_change_no_fingerprint(fingerprints, tmp_path):
    before = fingerprints()
    for table in [SEED_PATH, *SEED_DIR.glob("terminology/*.csv"), *SEED_DIR.glob("matcher/*.csv")]:
        copy = tmp_path / table.relative_to(SEED_DIR)
        copy.parent.mkdir(exist_ok=True)
        rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
        with copy.open("w", encoding="utf-8-sig", newline="") as saved:
            csv.writer(saved, delimiter=";", quoting=csv.QUOTE_ALL).writerows(
                row[::-1] for row in rows
            )
    assert fingerprints() == before
    assert Terminology([tmp_path / SEED_PATH.name]).fingerprint == before[0]


def test_a_comment_in_the_code_changes_no_fingerprint(tmp_path):
    copy = tmp_path / "runner" / "greenwhite"
    shutil.copytree(Path(greenwhite.__file__).parent, copy)
    shutil.copytree(SEED_DIR, tmp_path / SEED_DIR.relative_to(PROJECT_DIR))
    for source in copy.rglob("*.py"):
        source.write_bytes(source.read_bytes() + b"# A comment.\n")
    program = "import greenwhite.scoring.matcher as m; print(m.load_matcher().fingerprint, m)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=copy.parent, text=True)
    assert printed.startswith(load_matcher().fingerprint)
    assert tmp_path.name in printed
