"""One build of files that overlap in part, and whose faults lie far below their first rows."""

import pytest

from greenwhite.files.workspace import Workspace
from greenwhite.warehouse.build import build_warehouse
from greenwhite.warehouse.build_settings import BuildSettings
from greenwhite.warehouse.connection import open_warehouse
from greenwhite.warehouse.reports import source_warnings
from tiny_mimic import TinyMimic, episodes_of


@pytest.mark.slow
def test_every_row_is_used_or_counted(tmp_path):
    mimic = TinyMimic()
    mimic.admit(1, "HPI: Unwell.")
    mimic.add("diagnoses_icd", 1, seq_num=1, icd_code="K3580", icd_version=10)
    mimic.add("diagnoses_icd", 2, seq_num=1, icd_code="I10", icd_version=10)
    mimic.add("discharge", 2, note_id="2-DS-1", text="HPI: Elsewhere.")
    mimic.report(1, "FINDINGS: Undated.", charttime=None)
    for _ in range(150):
        mimic.report(3, "FINDINGS: Elsewhere.")
    data, workspace = mimic.write(tmp_path / "data"), Workspace(tmp_path / "workspace")
    with (data / "note" / "radiology.csv").open("r+b") as stream:
        unix = stream.read().replace(b"\r\n", b"\n")
        stream.seek(0)
        stream.write(unix + b"1-RR-0,1,1,RR,3/2/2150 1:00 PM,3/13/2150,FINDINGS: Bent 20\xb0.\r\n")
        stream.truncate()
    with (data / "hosp" / "omr.csv").open("ab") as stream:
        stream.write(b"2,2150-03-01,1,Weight,150\r\n" * 1_048_575)

    build_warehouse(workspace, BuildSettings(data, data))

    assert "Bent 20°." in episodes_of(workspace)[1].model_dump_json()
    report = workspace.report("schema").read_text()
    assert "| hosp/diagnoses_icd | 1 | 1 | 1 | 1 | - |" in report
    assert "| note/discharge | 0 | 1 | 1 | - | - |" in report
    assert "| note/radiology | 0 | 150 | 150 | - | 1 |" in report
    with open_warehouse(workspace.database) as connection:
        rows, encoding = source_warnings(connection)
    assert "omr.csv has 1,048,576 lines" in rows
    assert "radiology.csv is not UTF-8" in encoding
    assert rows in report
