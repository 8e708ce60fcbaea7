"""The schema and cohort reports."""

import json
from typing import Any, NamedTuple

from greenwhite.files.markdown import share, table
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.sources.tables import SourceFile
from greenwhite.warehouse.cohort_build import built_cohort
from greenwhite.warehouse.connection import Connection, open_warehouse, rows
from greenwhite.warehouse.provenance import read_provenance

_EVIDENCE = {
    "Radiology": "has_radiology",
    "Microbiology": "has_microbiology",
    "Procedures": "has_procedures",
    "OMR": "has_omr",
}
_WORKUP_EVIDENCE = {
    "Labs": "has_labs",
    "Vital signs": "has_vitals",
    **{name: column for name, column in _EVIDENCE.items() if name != "Procedures"},
}
_LABELS = {
    "Codes": "count(*)",
    "Scored labels": "count(*) filter (is_scored)",
    "Distinct scored codes": "count(distinct icd_code) filter (is_scored)",
    "First code is unscored": "count(*) filter (is_principal and not is_scored)",
}
_WORKUP_LABELS = {
    "Codes": "count(*)",
    "To be found": "count(*) filter (is_scored)",
    "Given": "count(*) filter (is_given)",
    "Distinct principal codes": "count(distinct icd_code) filter (is_principal)",
}
_LOOSE_ROWS = {
    "Repeated": "repeated_rows",
    "Unknown patient": "unknown_patient_rows",
    "Unknown admission": "unknown_admission_rows",
    "Unknown code or report": "unknown_reference_rows",
    "No date": "undated_rows",
}
_EXCEL_ROW_LIMIT = 1_048_576


class FunnelStep(NamedTuple):
    step: str
    admissions: int
    patients: int


class WordedLabels(NamedTuple):
    labels_in_words: int
    labels_without_code: int

    @property
    def sentence(self) -> str:
        return (
            f"Diagnoses in words: {self.labels_in_words:,}. Those with no sure code, which are "
            f"masked and matched by their words alone: {self.labels_without_code:,}."
        )


def worded_labels(connection: Connection) -> WordedLabels:
    query = """select count(*), count(*) filter (starts_with(icd_code, '_'))
               from answer_key.labels where contains(icd_code, '_')"""
    return WordedLabels(*connection.sql(query).fetchall()[0])


def funnel(connection: Connection) -> list[FunnelStep]:
    query = "select step, admissions, patients from audit.audit_cohort_funnel order by step_number"
    steps = [FunnelStep(**row) for row in rows(connection, query)]
    if built := built_cohort(connection):
        stages = built.cases.flow.stages[1:]
        steps[-1:-1] = [FunnelStep(one.criterion, one.cases, one.patients) for one in stages]
    return steps


def write_reports(workspace: Workspace) -> None:
    with open_warehouse(workspace.database) as connection:
        if read_provenance(connection).collection:
            reports = _own_case_reports(connection)
        else:
            reports = {"schema": _schema_report(connection), "cohort": _cohort_report(connection)}
    for name, text in reports.items():
        with replacing(workspace.report(name)) as stream:
            stream.write(text)


def source_warnings(connection: Connection) -> list[str]:
    """Signs, seen while loading, that a file has lost something on its way here."""
    warnings = []
    for source, row in _source_tables(connection):
        warnings += source.remarks
        if row["row_count"] + 1 + source.lines_above_header == _EXCEL_ROW_LIMIT:
            warnings.append(
                f"{source.path} has {_EXCEL_ROW_LIMIT:,} lines, which is all that an Excel sheet "
                "holds. Later rows have probably been lost."
            )
    return warnings


def _own_case_reports(connection: Connection) -> dict[str, str]:
    made = read_provenance(connection)
    described = rows(connection, "select staged_cases from intermediate.int_masking_settings")[0]
    staged = json.loads(described["staged_cases"])
    schema = ["# Schema report", made.sentence, f"Read from {staged['source']}."]
    if columns := staged["columns"]:
        placed = [(heading, place or "not recognised") for heading, place in columns.items()]
        schema.append(table(["Column", "Read as"], placed))
    counts = _WORKUP_LABELS if made.task == "workup" else _LABELS
    labels = rows(connection, f"select {', '.join(counts.values())} from answer_key.labels")[0]
    served = """select tool, section, count(distinct hadm_id) from audit.audit_served_text
                group by all order by all"""
    cohort = [
        *("# Cohort report", made.sentence),
        *("## Funnel", table(["Step", made.unit, "Patients"], funnel(connection))),
        *("## Labels", table(["In the cases", "Count"], zip(counts, labels.values(), strict=True))),
        worded_labels(connection).sentence,
        "## Evidence that can be served",
        table(["Tool", "Section", made.unit], connection.sql(served).fetchall()),
    ]
    reports = {"schema": schema + staged["warnings"], "cohort": cohort}
    return {name: "\n\n".join(blocks) + "\n" for name, blocks in reports.items()}


def _source_tables(connection: Connection) -> list[tuple[SourceFile, dict[str, Any]]]:
    found = rows(connection, "select * from audit.audit_source_tables order by table_number")
    return [(SourceFile.model_validate_json(row["description"]), row) for row in found]


def _schema_report(connection: Connection) -> str:
    counts, columns, unused = [], [], []
    for source, row in _source_tables(connection):
        name = f"{source.module}/{source.table}"
        if source.path is None:
            counts.append([name, None, None, None, None, "table not found; evidence unavailable"])
            continue
        missing = ", ".join(source.missing_columns) or "none"
        figures = [row["row_count"], len(source.columns), row["patients"], row["admissions"]]
        counts.append([name, *figures, missing])
        unused.append([name, *(row[column] for column in _LOOSE_ROWS.values())])
        columns.append([name, str(source.path), ", ".join(source.columns)])
    headings = ["Table", "Rows", "Columns", "Patients", "Admissions", "Missing columns"]
    blocks = [
        "# Schema report",
        read_provenance(connection).sentence,
        table(headings, counts),
        *source_warnings(connection),
        "## Rows that repeat or have nothing to join",
        "A row may count under several headings. Repeats are judged by the columns that are read.",
        table(["Table", *_LOOSE_ROWS], unused),
        "## Files",
        table(["Table", "File", "Columns"], columns),
    ]
    return "\n\n".join(blocks) + "\n"


def _cohort_report(connection: Connection) -> str:
    steps = funnel(connection)
    cohort = steps[-1].admissions
    made = read_provenance(connection)
    is_workup = made.task == "workup"
    counts, evidence = (_WORKUP_LABELS, _WORKUP_EVIDENCE) if is_workup else (_LABELS, _EVIDENCE)
    end = "the cut-off" if is_workup else "discharge"
    labels = rows(connection, f"select {', '.join(counts.values())} from answer_key.labels")[0]
    sums = ", ".join(f"count(*) filter ({column}) as {column}" for column in evidence.values())
    having = rows(connection, f"select {sums} from answer_key.cases")[0]
    scores = dict(
        connection.sql(
            "select evidence_score, count(*) from answer_key.cases group by 1"
        ).fetchall()
    )
    blocks = [
        "# Cohort report",
        made.sentence,
        "## Funnel",
        table(["Step", "Admissions", "Patients"], steps),
        "The leakage report lists the admissions set aside, and the evidence that is cut by time.",
        "## Labels",
        table(["In the cases", "Count"], zip(counts, labels.values(), strict=True)),
        "## Evidence that can be served",
        table(
            ["Evidence", "Admissions", "Share"],
            [(name, having[c], share(having[c], cohort)) for name, c in evidence.items()],
        ),
        "Cultures and reports without an hadm_id are attached by patient and time, and nothing "
        f"from after {end} counts, so a join on hadm_id alone gives other figures.",
        table(["Evidence", "Linked by", "Items", "Admissions"], _links(connection)),
        "## Distribution of evidence_score",
        table(
            ["evidence_score", "Admissions", "Share"],
            [
                (n, scores.get(n, 0), share(scores.get(n, 0), cohort))
                for n in range(len(evidence), -1, -1)
            ],
        ),
    ]
    return "\n\n".join(blocks) + "\n"


def _links(connection: Connection) -> list[tuple[str, str, int, int]]:
    return connection.sql(
        """select 'Radiology reports', linked_by, count(*), count(distinct hadm_id)
           from chart.chart_radiology_reports group by linked_by
           union all
           select 'Specimens', linked_by, count(distinct micro_specimen_id), count(distinct hadm_id)
           from chart.chart_microbiology group by linked_by
           order by 1, 2"""
    ).fetchall()
