"""The tables and columns that are read, and the record of how one was found."""

import glob
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel, computed_field

from greenwhite.files.bundle import PROJECT_DIR


@dataclass(frozen=True)
class TableSpec:
    module: str
    name: str
    required: bool
    columns: list[str]
    optional_columns: set[str] = field(default_factory=set)
    former_names: dict[str, str] = field(default_factory=dict)
    integers: set[str] = field(default_factory=set)
    times: set[str] = field(default_factory=set)
    never_null: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    # The one task that reads it, if the other does not.
    task: str | None = None


class SourceFile(BaseModel):
    """How to read one table. `positions` gives each wanted column's place in the file."""

    module: str
    table: str
    positions: dict[str, int | None]
    path: Path | None = None
    parquet_parts: list[Path] = []
    gzipped: bool = False
    encoding: str = "utf-8-sig"
    delimiter: str = ","
    lines_above_header: int = 0
    columns: list[str] = []
    integers: list[str] = []
    times: list[str] = []
    numbers: list[str] = []
    # Text other than a note. Rows inside it were swallowed by stray quotes.
    one_line_positions: list[int] = []
    null_words: dict[str, list[str]] = {}
    # False if the first rows already show that it cannot be scanned in place.
    is_plain: bool = True
    clean_copy: Path | None = None
    remarks: list[str] = []
    warning: str | None = None
    problem: str | None = None

    @property
    def files(self) -> list[Path]:
        return self.parquet_parts or ([self.path] if self.path else [])

    @computed_field  # type: ignore[prop-decorator]
    @property
    def patterns(self) -> list[str]:
        """What DuckDB scans. It takes every path for a glob."""
        files = [self.clean_copy] if self.clean_copy else self.files
        return [glob.escape(str(path)) for path in files]

    @property
    def present_columns(self) -> dict[str, int]:
        return {column: place for column, place in self.positions.items() if place is not None}

    @property
    def missing_columns(self) -> list[str]:
        return [column for column, position in self.positions.items() if position is None]

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)


@cache
def table_specs() -> dict[str, TableSpec]:
    # Not `read_yaml`, whose checks are for users' files and take ten times as long.
    text = (PROJECT_DIR / "warehouse" / "models" / "staging" / "_sources.yml").read_bytes()
    declared = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    specs = {}
    for source in declared["sources"]:
        for table in source["tables"]:
            meta = {c["name"]: c.get("config", {}).get("meta", {}) for c in table["columns"]}
            types = {c["name"]: c.get("data_type") for c in table["columns"]}
            about = table.get("config", {}).get("meta", {})
            specs[table["name"]] = TableSpec(
                module=source["name"],
                name=table["name"],
                required=about.get("required", False),
                columns=list(meta),
                optional_columns={name for name in meta if meta[name].get("optional")},
                former_names={meta[c]["formerly"]: c for c in meta if "formerly" in meta[c]},
                integers={name for name in types if types[name] == "bigint"},
                times={name for name in types if types[name] in ("date", "timestamp")},
                never_null={name for name in meta if meta[name].get("never_null")},
                numbers={name for name in types if types[name] == "double"},
                task=about.get("task"),
            )
    return specs
