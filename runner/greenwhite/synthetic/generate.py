"""Drives the generator, one patient at a time, from the first draw to the finished files."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from greenwhite.errors import GreenwhiteError
from greenwhite.synthetic import billing, codes, emergency, labs, microbiology, radiology
from greenwhite.synthetic.case import Case
from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.discharge import discharge_row
from greenwhite.synthetic.existing import case_for, read_patients
from greenwhite.synthetic.library import rate
from greenwhite.synthetic.population import (
    Patient,
    Population,
    admission_row,
    demographics,
    omr_rows,
    patient_row,
)
from greenwhite.synthetic.tables import ALL_INVENTED, Row, Table, writing

Progress = Callable[[int, int], None] | None

_INVENTED = (
    "Synthetic data, written by greenwhite in the layout of MIMIC-IV.\n"
    f"{ALL_INVENTED} The clinical content is model-written.\n"
    "Admissions: {admissions}. Seed: {seed}. ICD-10 share: {share}."
)
_DERIVED = (
    "Synthetic notes, written by greenwhite for existing admissions. Seed: {seed}.\n"
    "The wording and findings are invented, but ids, times, diagnoses and procedures\n"
    "come from those admissions, so the terms of use of their data set apply here too."
)
_LONGEST_OBSERVATION_DAYS = 2


def invent_dataset(
    to: Path, admissions: int, seed: int, icd10_share: float, progress: Progress
) -> dict[str, int]:
    if admissions < 1:
        raise GreenwhiteError(f"The number of admissions must be at least 1, not {admissions}.")
    if not 0 <= icd10_share <= 1:
        raise GreenwhiteError(f"The ICD-10 share must be between 0 and 1, not {icd10_share}.")
    dice = Dice(str(seed))
    population, laboratory = Population(dice), microbiology.Laboratory()
    notice = _INVENTED.format(admissions=admissions, seed=seed, share=icd10_share)
    with writing(to, {"hosp": notice, "ed": notice, "note": notice}) as tables:
        # Dice of their own, so that these tables have no bearing on what a seed gives the others.
        lab_events = labs.LabEvents(Dice(f"{seed} labs"), tables["labevents"])
        department = emergency.Department(Dice(f"{seed} ed"))
        _add(tables["d_labitems"], labs.dictionary_rows())
        _add(tables["d_icd_diagnoses"], codes.dictionary_rows("diagnoses"))
        _add(tables["d_icd_procedures"], codes.dictionary_rows("procedures"))
        _add(tables["d_hcpcs"], codes.hcpcs_rows())
        while (done := tables["admissions"].rows) < admissions:
            patient = population.patient(most_admissions=admissions - done)
            for case, admission in _write_patient(tables, dice, laboratory, patient, icd10_share):
                lab_events.write(case)
                *_, race, _, left_ed, _ = admission
                for table, row in department.rows(case, race, left_ed):
                    tables[table].add(row)
            if progress:
                progress(tables["admissions"].rows, admissions)
    return {name: table.rows for name, table in tables.items()}


def invent_notes(mimic: Path, to: Path, seed: int, progress: Progress) -> dict[str, int]:
    if (to / "note").resolve().is_relative_to(mimic.resolve()):
        raise GreenwhiteError(
            f"{to / 'note'} is inside {mimic}, which is only read. Choose a folder outside it."
        )
    patients = read_patients(mimic)
    total = sum(len(stays) for _, stays in patients)
    with writing(to, {"note": _DERIVED.format(seed=seed)}) as tables:
        for person, stays in patients:
            dice = Dice(f"{seed} {person.subject_id}")
            last_discharge: datetime | None = None
            for stay in stays:
                case = case_for(dice, person, stay)
                reports = radiology.stay_reports(case, at_least=1)
                _write_reports(tables, case, reports, last_discharge)
                tables["discharge"].add(discharge_row(case, reports, cultures=[]))
                last_discharge = max(stay.discharged, last_discharge or stay.discharged)
            person.remembered.clear()
            if progress:
                progress(tables["discharge"].rows, total)
    return {name: table.rows for name, table in tables.items()}


def _write_patient(
    tables: dict[str, Table],
    dice: Dice,
    laboratory: microbiology.Laboratory,
    patient: Patient,
    icd10_share: float,
) -> list[tuple[Case, Row]]:
    """Returns the cases that got a row in `admissions`, each with that row."""
    admitted = []
    tables["patients"].add(patient_row(dice, patient))
    _add(tables["omr"], omr_rows(dice, patient))
    details = demographics(dice)
    # Sorted, because a hospital changes from ICD-9 to ICD-10 once.
    versions = sorted(10 if dice.chance(icd10_share) else 9 for _ in patient.cases)
    last_discharge = None
    for case, version in zip(patient.cases, versions, strict=True):
        procedures = billing.procedures(case)
        case.stay.procedures = list(procedures.values())
        case.stay.diagnoses = billing.diagnoses(case, version)
        cultures = microbiology.cultures(case)
        if not dice.chance(rate("note_without_admission")):
            admission = _write_admission(tables, case, version, list(procedures), details)
            admitted.append((case, admission))
            _add(tables["microbiologyevents"], laboratory.rows(case, cultures))
        reports = radiology.stay_reports(case)
        _write_reports(tables, case, reports, last_discharge)
        if not dice.chance(rate("admission_without_note")):
            tables["discharge"].add(discharge_row(case, reports, cultures))
        last_discharge = case.stay.discharged
    return admitted


def _write_admission(
    tables: dict[str, Table], case: Case, version: int, procedures: list[str], demographics: Row
) -> Row:
    stay = case.stay
    observed = (
        stay.days <= _LONGEST_OBSERVATION_DAYS
        and stay.ed_arrival is not None
        and stay.discharge_location == "HOME"
        and case.dice.chance(rate("short_stay_is_observation"))
    )
    admission = admission_row(case, observed, demographics)
    tables["admissions"].add(admission)
    if not case.dice.chance(rate("admission_without_diagnoses")):
        for seq_num, (code, code_version, _) in enumerate(stay.diagnoses, 1):
            row = (case.person.subject_id, stay.hadm_id, seq_num, code, code_version)
            tables["diagnoses_icd"].add(row)
    if observed:
        _add(tables["hcpcsevents"], billing.observation_rows(case, procedures))
    else:
        _add(tables["procedures_icd"], billing.procedure_rows(case, procedures, version))
    return admission


def _write_reports(
    tables: dict[str, Table],
    case: Case,
    in_stay: list[radiology.Report],
    last_discharge: datetime | None,
) -> None:
    for report in (*radiology.outpatient_reports(case, last_discharge), *in_stay):
        for table, row in radiology.report_rows(case, report):
            tables[table].add(row)


def _add(table: Table, rows: Iterable[Row]) -> None:
    for row in rows:
        table.add(row)
