"""The leakage report, read from the audit marts."""

from typing import get_args

from greenwhite.episode import EvidenceView, Record
from greenwhite.files.markdown import Cell, share, table
from greenwhite.files.workspace import Workspace
from greenwhite.files.writing import replacing
from greenwhite.warehouse.connection import Connection, open_warehouse, rows
from greenwhite.warehouse.omissions import Omissions, read_omissions
from greenwhite.warehouse.provenance import Provenance, read_provenance

HEADINGS = [
    "Cases",
    "Masks",
    "Text masked",
    "Principal before masking",
    "Principal after",
    "Any label after",
]
METHOD = (
    "The last three columns give the share of cases in which a detector recognises the diagnosis. "
    "It looks for the stems of a label's title in one sentence, in any order, and its initials. "
    "It shares no names with the masker, so it misses synonyms and also fires on innocent text."
)
_HEADERS_SHOWN = 25


class Exposure(Record):
    """Counts for one slice of the served text. `*_recognisable` count cases, save the last."""

    tool: str
    section: str
    admissions: int
    admissions_with_principal: int
    characters: int
    characters_masked: int
    masks: int
    principal_recognisable_before_masking: int
    principal_recognisable: int
    any_label_recognisable: int
    labels_recognisable: int

    @property
    def name(self) -> str:
        return self.tool if self.section == "all" else f"{self.tool}: {self.section}"

    def cells(self) -> list[Cell]:
        return [
            self.admissions,
            self.masks,
            share(self.characters_masked, self.characters),
            share(self.principal_recognisable_before_masking, self.admissions_with_principal),
            share(self.principal_recognisable, self.admissions_with_principal),
            share(self.any_label_recognisable, self.admissions),
        ]


class UnrecognisedHeader(Record):
    note_type: str
    header: str
    notes: int
    characters_withheld: int


class Leakage(Omissions, Provenance):
    format_version: int = 1
    admissions: int
    scored_labels: int
    # In each view the total comes first, then each tool's total followed by its sections.
    views: dict[EvidenceView, list[Exposure]]
    unrecognised_headers: list[UnrecognisedHeader]


def _read(connection: Connection) -> Leakage:
    slices = """select * exclude (evidence_view) from audit.audit_leakage where evidence_view = ?
                order by tool != 'all', tool desc, section != 'all', section"""
    headers = f"""select * from audit.audit_unrecognised_headers
                  order by notes desc, note_type, header limit {_HEADERS_SHOWN}"""
    size = """select count(distinct hadm_id) as admissions, count(*) as scored_labels
              from answer_key.labels where is_scored"""
    made = read_provenance(connection)
    views = ["admission"] if made.task == "workup" else get_args(EvidenceView)
    return Leakage.model_validate(
        {
            **made.model_dump(),
            **read_omissions(connection).model_dump(),
            **rows(connection, size)[0],
            "views": {view: rows(connection, slices, view) for view in views},
            "unrecognised_headers": rows(connection, headers),
        }
    )


def view_title(leakage: Leakage, view: EvidenceView) -> str:
    if leakage.task == "workup" and leakage.collection:
        return "The work-up"
    if leakage.task == "workup":
        return f"The work-up, to {leakage.cutoff_hours} hours after admission"
    return f"The {view} view"


def headline(leakage: Leakage, view: EvidenceView) -> str:
    if not leakage.views[view]:
        return "No text is served."
    total = leakage.views[view][0]
    labels = "labels to be found" if leakage.task == "workup" else "scored labels"
    found = (
        f"{total.labels_recognisable:,} of {leakage.scored_labels:,} {labels} "
        f"({share(total.labels_recognisable, leakage.scored_labels)})"
    )
    if not total.admissions_with_principal:
        return f"No case has a principal diagnosis, and {found} are recognisable."
    return (
        f"The principal diagnosis is recognisable in {total.principal_recognisable:,} of "
        f"{total.admissions_with_principal:,} cases that have a scored one, as are {found}."
    )


def write_leakage_report(workspace: Workspace) -> Leakage:
    with open_warehouse(workspace.database) as connection:
        leakage = _read(connection)
    with replacing(workspace.report("leakage")) as stream:
        stream.write(_markdown(leakage))
    return leakage


def _markdown(leakage: Leakage) -> str:
    blocks = [
        "# Leakage report",
        f"{leakage.admissions:,} cases; masking: {leakage.masking}. {leakage.sentence}",
        METHOD,
    ]
    for view, slices in leakage.views.items():
        lines = [[exposure.name, *exposure.cells()] for exposure in slices]
        blocks += [f"## {view_title(leakage, view)}", headline(leakage, view)]
        blocks.append(table(["Tool and section", *HEADINGS], lines))
    for listing in leakage.listings():
        blocks += [f"## {listing.title}", listing.summary]
        if listing.lines:
            blocks.append(table(listing.headings, listing.lines))
    blocks.append("## Commonest unrecognised headers")
    if leakage.unrecognised_headers:
        headers = [list(header.model_dump().values()) for header in leakage.unrecognised_headers]
        blocks.append(
            "Text under these was withheld. To serve it, add them to section_headers.csv."
        )
        blocks.append(table(["Note", "Header", "Notes", "Characters withheld"], headers))
    else:
        blocks.append("None.")
    return "\n\n".join(blocks) + "\n"
