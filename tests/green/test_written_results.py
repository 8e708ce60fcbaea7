"""Ordering what an own case gives in words."""

import pytest

from greenwhite import Green
from invented import workup_episode

RESULTS = [
    ("vitals", "Vital Signs: Temperature"),
    ("labs", "Blood Tests: Complete Blood Count: Hemoglobin"),
    ("labs", "Blood Tests: Sodium"),
    ("labs", "Urinalysis: Sodium"),
    ("labs", "Electrocardiogram"),
    ("labs", "Skin Biopsy"),
    ("labs", "Sputum Culture"),
    ("imaging", "Imaging: Chest CT"),
    ("imaging", "Imaging: X-ray of the Hand"),
]


def served(tool, results=RESULTS, **arguments):
    rows = [{"group": g, "name": name, "text": str(n)} for n, (g, name) in enumerate(results)]
    chart = {"labs": [], "vitals": [], "radiology": [], "written_results": rows}
    green = Green(workup_episode(chart=chart, collection="ward", case_id="A-17"))
    first = green.reset().as_text()
    assert "any test by name" in first and "A-17" not in first
    return [
        int(row["text"]) for row in green.step({"tool": tool, "arguments": arguments}).data or []
    ]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("CBC", [1]),
        ("haemoglobin", [1]),
        ("urine sodium", [3]),
        ("blood tests", [1, 2]),
        ("EKG", [4]),
        ("skin biopsy with immunofluorescence", [5]),
        ("liver biopsy", []),
        ("temperature", []),
    ],
)
def test_an_order_gets_only_what_it_names(order, expected):
    assert served("order_labs", tests=[order]) == expected


def test_the_other_tools_serve_their_own():
    assert served("get_vitals") == [0]
    assert served("get_microbiology") == [6]
    assert served("get_radiology", exam="CT of the thorax") == [7]
    assert served("get_radiology") == [7, 8]


def test_a_whole_cell_answers_any_order():
    assert served("order_labs", [("imaging", None), ("labs", None)], tests=["lipase"]) == [1]
