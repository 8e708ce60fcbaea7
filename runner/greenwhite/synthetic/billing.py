"""Codes an invented admission after discharge, with the slips that real coded data has."""

from collections.abc import Iterator
from datetime import timedelta

from greenwhite.synthetic.case import Case, drug_name
from greenwhite.synthetic.codes import Code, combined, drug_codes, hcpcs, in_version, on_side
from greenwhite.synthetic.library import hospital, rate
from greenwhite.synthetic.microbiology import organisms
from greenwhite.synthetic.tables import Row

_MOST_DIAGNOSES = 39


def diagnoses(case: Case, version: int) -> list[Code]:
    dice = case.dice
    first, *own = case.presentation.codes
    others = [*own, *(code for condition in case.secondary for code in condition.codes)]
    others += [code for key in case.organisms.values() if (code := organisms()[key].code)]
    taken = (drug_name(drug) for condition in case.chronic for drug in case.home_drugs(condition))
    others += [drug_codes()[drug] for drug in taken if drug in drug_codes()]
    # Billing priority is only loosely clinical, so acute problems merely tend to come first.
    rank = {code: at + dice.between(0, 8) for at, code in enumerate(others)}
    icd10 = [on_side(code, case.side) for code in (first, *sorted(rank, key=rank.__getitem__))]
    icd10 = combined(list(dict.fromkeys(icd10)))[:_MOST_DIAGNOSES]
    codes = list(dict.fromkeys(in_version("diagnoses", code, version) for code in icd10))
    if len(codes) > 1 and dice.chance(rate("mixed_versions")):
        codes[-1] = in_version("diagnoses", icd10[-1], 9 if version == 10 else 10)
    if len(codes) < _MOST_DIAGNOSES and dice.chance(rate("repeated_code")):
        codes.append(dice.pick(codes))
    return codes


def procedures(case: Case) -> dict[str, str]:
    """What was done, as ICD-10-PCS codes and in the words of the note, the main one first."""
    return {
        on_side(code, case.side): case.say(wording)
        for problem in reversed(case.problems)
        for code, wording in problem.procedures.items()
    }


def procedure_rows(case: Case, codes: list[str], version: int) -> Iterator[Row]:
    stay = case.stay
    day = stay.admitted.date() + timedelta(days=0 if case.presentation.elective else 1)
    if codes and case.dice.chance(rate("procedure_outside_stay")):
        day = stay.admitted.date() - timedelta(days=case.dice.whole(1, 3))
    for seq_num, icd10 in enumerate(codes, 1):
        code = in_version("procedures", icd10, version).code
        yield case.person.subject_id, stay.hadm_id, seq_num, day, code, version


def observation_rows(case: Case, procedure_codes: list[str]) -> Iterator[Row]:
    """An observation stay is billed in HCPCS codes, its procedures included."""
    billed = [code for code, entry in hcpcs().items() if entry.procedure in procedure_codes]
    billed.append(case.dice.weighted(hospital().observation_billing))
    day = case.stay.admitted.date()
    for seq_num, code in enumerate(billed, 1):
        description = hcpcs()[code].short_description
        yield case.person.subject_id, case.stay.hadm_id, day, code, seq_num, description
