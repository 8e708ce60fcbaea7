"""Writes a few invented admissions in MIMIC's layout, for tests that need particular rows."""

import csv
from collections import defaultdict
from pathlib import Path

from greenwhite.files.workspace import Workspace
from greenwhite.sources.tables import table_specs
from greenwhite.terminology import load_terminology
from greenwhite.warehouse.build import build_warehouse
from greenwhite.warehouse.build_settings import BuildSettings
from greenwhite.warehouse.pool import PoolRequest, open_pool

ARRIVAL = "2150-03-01 06:00:00"
ADMITTED = "2150-03-01 12:00:00"
DISCHARGED = "2150-03-05 12:00:00"


class TinyMimic:
    """Each admission is of a patient of its own, whose subject_id is the hadm_id."""

    def __init__(self):
        self.tables = defaultdict(list)
        self._titles = {}

    def admit(self, hadm_id, note, codes=("K3580",), titles=None, **times):
        """A code is ICD-10 unless given as (code, 9). `note` may be None."""
        self.add("patients", hadm_id, gender="F", anchor_age=60, anchor_year=2148)
        times = {"edregtime": ARRIVAL, "admittime": ADMITTED, "dischtime": DISCHARGED} | times
        profile = {"admission_type": "URGENT", "admission_location": "EMERGENCY ROOM"}
        self.add("admissions", hadm_id, **times, **profile, race="WHITE")
        for position, code in enumerate(codes, 1):
            code, version = (code, 10) if isinstance(code, str) else code
            self.add("diagnoses_icd", hadm_id, seq_num=position, icd_code=code, icd_version=version)
            title = load_terminology().title(code) if version == 10 else "An old title"
            self._titles[code, version] = (titles or {}).get(code, title)
        if note is not None:
            self.add("discharge", hadm_id, note_id=f"{hadm_id}-DS-1", note_type="DS", text=note)

    def report(self, hadm_id, text, charttime=ADMITTED, exam_name=None, linked=True, **columns):
        note_id = f"{hadm_id}-RR-{len(self.tables['radiology']) + 1}"
        self.add("radiology", hadm_id, linked, note_id=note_id, charttime=charttime, text=text)
        self.tables["radiology"][-1].update(columns)
        if exam_name:
            detail = {"field_name": "exam_name", "field_value": exam_name, "field_ordinal": 1}
            self.add("radiology_detail", hadm_id, note_id=note_id, **detail)
        return note_id

    def add(self, table, hadm_id, linked=True, **columns):
        ids = {"subject_id": hadm_id, "hadm_id": hadm_id if linked else None}
        self.tables[table].append({**ids, **columns})

    def write(self, root: Path, without=()):
        self.tables["d_icd_diagnoses"] = [
            {"icd_code": code, "icd_version": version, "long_title": title}
            for (code, version), title in self._titles.items()
            if title
        ]
        for name, spec in table_specs().items():
            if name not in without:
                (root / spec.module).mkdir(parents=True, exist_ok=True)
                path = root / spec.module / f"{name}.csv"
                with path.open("w", newline="", encoding="utf-8") as stream:
                    writer = csv.DictWriter(stream, spec.columns, extrasaction="ignore")
                    writer.writeheader()
                    writer.writerows(self.tables[name])
        return root

    def build(self, root: Path, masking="labels") -> Workspace:
        data, workspace = self.write(root / "data"), Workspace(root / "workspace")
        build_warehouse(workspace, BuildSettings(data, data, masking=masking))
        return workspace


def episodes_of(workspace, evidence="full"):
    with open_pool(workspace, PoolRequest(limit=10**6, evidence=evidence)) as pool:
        return {episode.hadm_id: episode for episode in pool.read()}
