"""Invented files of MIMIC-IV's size for build_speed.py, beyond what `synth` writes in good time."""

import gzip
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from greenwhite.synthetic import write_dataset

FULL_ADMISSIONS = 332_750
FULL_LAB_ROWS = 158_374_764
MIMIC_ICD10_SHARE = 0.37
# Without notes, no more than a tenth is invented, and the rest are copies under other ids.
_MOST_INVENTED = FULL_ADMISSIONS // 10
_IDS = ("subject_id", "hadm_id", "stay_id", "micro_specimen_id")
_ADMISSIONS_PER_PART = 2000
_ITEMS_PER_DRAW = 28

# As in the open demo, a visit has some 120 rows of 55 items by the cut-off, a tenth of results are
# words, a third are flagged, and the rest of a patient's rows are from the ward and from clinics.
_LAB_ROWS = """
with draws as (
    select
        subject_id, hadm_id, number * 100 + draw as specimen_id, draw, number,
        hash(number, draw) % 20 as panel,
        case
            when draw < 4 then arrived + to_minutes(30 + draw * 400)
            when draw < 12
                then admitted + to_hours(date_diff('hour', admitted, discharged) * (draw - 3) // 9)
            else arrived - to_days(((draw - 11) * 20)::integer)
        end as charttime
    from stays, range({draws}) as draws (draw)
    where number >= {start} and number < {stop}
),
results as (
    select
        *,
        (number * {draws} + draw) * {items} + slot + 1 as labevent_id,
        if(slot < 18, slot, 18 + panel::bigint * 10 + slot - 18) as item,
        (hash(labevent_id) % 1000)::integer as dice,
        item % 10 = 9 as is_words,
        if(is_words, null, (item + dice % 97) / 10) as valuenum
    from draws, range({items}) as slots (slot)
)
select
    labevent_id, subject_id, if(draw between 1 and 11, hadm_id, null) as hadm_id, specimen_id,
    50000 + item as itemid, null as order_provider_id, charttime,
    if(dice < 10, null, charttime + to_minutes(20 + panel::bigint * 9)) as storetime,
    if(dice between 10 and 70, '___', valuenum::varchar) as value, valuenum,
    ['mg/dL', 'mEq/L', '%', 'K/uL'][item % 4 + 1] as valueuom,
    (item + 16) / 10 as ref_range_lower, (item + 80) / 10 as ref_range_upper,
    if(valuenum between ref_range_lower and ref_range_upper, null, 'abnormal') as flag,
    if(draw = 0, 'STAT', 'ROUTINE') as priority,
    case
        when is_words and dice < 30 then 'A FEW CELLS OF KIND ' || dice || ' SEEN.'
        when is_words then ['NEG.', 'NORMAL.', '1+*.', '<0.01.  Values may vary.'][dice % 4 + 1]
        when dice < 70 then 'If fasting, 70-100 normal, >125 provisional diabetes.'
    end as comments
from results
where labevent_id <= {rows}
"""


def write_files(to: Path, admissions: int, *, dense_labs: bool, notes: bool) -> None:
    """`to` appears only when it is whole, so that a later run can trust it."""
    draft = to.with_name(f"{to.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    invented = admissions if notes else min(admissions, _MOST_INVENTED)
    write_dataset(draft, invented, seed=1, icd10_share=MIMIC_ICD10_SHARE)
    if not notes:
        shutil.rmtree(draft / "note")
        for path in list(draft.glob("*/*.csv.gz")):
            if not path.name.startswith(("d_", "labevents")):
                _repeat_patients(path, admissions // invented)
    if dense_labs:
        _write_labs(draft / "hosp", admissions)
    draft.rename(to)


def _repeat_patients(path: Path, times: int) -> None:
    table = duckdb.read_csv(str(path), all_varchar=True)
    moved = [f"{name}::bigint + range * 100000000 as {name}" for name in _IDS if name in table]
    query = f"select invented.* replace ({', '.join(moved)}) from invented, range({times})"
    plain = path.with_suffix("")
    table.query("invented", query).write_csv(str(plain))
    path.write_bytes(_packed(plain))


def _write_labs(hosp: Path, admissions: int) -> None:
    rows = FULL_LAB_ROWS * admissions // FULL_ADMISSIONS
    draws = -(-rows // (admissions * _ITEMS_PER_DRAW))
    connection = duckdb.connect()
    connection.execute(
        """create table stays as
           select subject_id, hadm_id, least(edregtime, admittime) as arrived,
               admittime as admitted, dischtime as discharged,
               row_number() over (order by subject_id, admittime) - 1 as number
           from read_csv(?)""",
        [str(hosp / "admissions.csv.gz")],
    )
    connection.sql(
        """select 50000 + range as itemid, 'Analyte ' || range as label, 'Blood' as fluid,
               'Chemistry' as category from range(1650)"""
    ).write_csv(str(hosp / "d_labitems.csv.gz"))

    def part(start: int) -> bytes:
        span = {"start": start, "stop": start + _ADMISSIONS_PER_PART}
        query = _LAB_ROWS.format(draws=draws, items=_ITEMS_PER_DRAW, rows=rows, **span)
        plain = hosp / f"part_{start}"
        connection.cursor().sql(f"{query} order by 1").write_csv(str(plain), header=not start)
        return _packed(plain)

    with ThreadPoolExecutor(2) as pool, (hosp / "labevents.csv.gz").open("wb") as stream:
        stream.writelines(pool.map(part, range(0, admissions, _ADMISSIONS_PER_PART)))


def _packed(plain: Path) -> bytes:
    """DuckDB's own gzip is several times slower."""
    packed = gzip.compress(plain.read_bytes(), compresslevel=1)
    plain.unlink()
    return packed
