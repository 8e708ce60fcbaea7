"""Writes tables as Markdown, LaTeX and CSV, in each of which a name stays plain text."""

import csv
from collections.abc import Sequence
from pathlib import Path

from greenwhite.analysis.content import Table
from greenwhite.files import markdown
from greenwhite.files.text import as_cell
from greenwhite.files.writing import replacing

Fields = dict[str, str | float | bool | None]

_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After the line break that ends a row, these would be read as its arguments.
        "[": "{[}",
        "*": "{*}",
        "\N{EN DASH}": "--",
        "\N{MINUS SIGN}": "$-$",
        "\N{MULTIPLICATION SIGN}": r"$\times$",
        "\N{RIGHTWARDS ARROW}": r"$\rightarrow$",
    }
)
# A longer table would run off its page, so it is written to break across pages.
_ROWS_ON_A_PAGE = 25
_CHARACTERS_UNWRAPPED = 16


def write_table(table: Table, folder: Path) -> list[Path]:
    texts = {"md": _markdown(table), "tex": _latex(table)}
    paths = []
    for suffix, text in texts.items():
        paths.append(folder / f"{table.name}.{suffix}")
        with replacing(paths[-1]) as stream:
            stream.write(text)
    return paths


def write_csv(rows: Sequence[Fields], path: Path) -> None:
    with replacing(path) as stream:
        writer = csv.DictWriter(stream, list(dict.fromkeys(k for row in rows for k in row)))
        writer.writeheader()
        for row in rows:
            writer.writerow({k: as_cell(v) if isinstance(v, str) else v for k, v in row.items()})


def _markdown(table: Table) -> str:
    body = markdown.table(table.headings, table.rows)
    return f"**{table.title}**\n\n{body}\n\n{markdown.table(['Note'], [[table.caption]])}\n"


def _latex(table: Table) -> str:
    columns = "".join(_column(table, index) for index in range(len(table.headings)))
    caption = rf"\caption{{{_escape(f'{table.title}. {table.caption}')}}}"
    head = [r"\toprule", _latex_row(table.headings), r"\midrule"]
    body = [*map(_latex_row, table.rows), r"\bottomrule"]
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}"
    if len(table.rows) > _ROWS_ON_A_PAGE:
        size += r"\setlength{\LTcapwidth}{\textwidth}"
        opening = ["{" + size, rf"\begin{{longtable}}{{{columns}}}", caption + r" \\"]
        lines = [*opening, *head, r"\endfirsthead", *head, r"\endhead", *body, r"\end{longtable}}"]
    else:
        opening = [r"\begin{table*}", r"\centering" + size, caption]
        closing = [r"\end{tabular}", r"\end{table*}"]
        lines = [*opening, rf"\begin{{tabular}}{{{columns}}}", *head, *body, *closing]
    return "\n".join([r"% Needs \usepackage{array,booktabs,longtable}", *lines, ""])


def _column(table: Table, index: int) -> str:
    if index not in table.words:
        return "r"
    if all(len(row[index]) <= _CHARACTERS_UNWRAPPED for row in table.rows):
        return "l"
    numbers = [i for i in range(len(table.headings)) if i not in table.words]
    widths = (max(len(row[i]) for row in (table.headings, *table.rows)) + 2 for i in numbers)
    # About 115 characters of this size fill the width of a page with 1-inch margins.
    share = max(0.1, (1 - sum(widths) / 115) / len(table.words) - 0.015)
    return rf">{{\raggedright\arraybackslash}}p{{{min(share, 0.6):.2f}\textwidth}}"


def _latex_row(cells: Sequence[str]) -> str:
    escaped = (_escape(cell).replace(r"\_", r"\_\allowbreak{}") for cell in cells)
    return " & ".join(escaped) + r" \\"


def _escape(text: str) -> str:
    return " ".join(text.split()).replace("--", "-\0-").translate(_LATEX).replace("\0", "{}")
