"""Sets a note's sections under headers as varied and as damaged as those of real notes."""

import re
from dataclasses import dataclass
from functools import cache

from greenwhite.synthetic.dice import Dice
from greenwhite.synthetic.library import load, rate

_DISCHARGE_WIDTH = 65
_RADIOLOGY_WIDTH = 78


@dataclass(frozen=True)
class Header:
    usual: str
    variants: tuple[str, ...] = ()
    varied: float = 0.08
    absent: float = 0
    blanked: float = 0
    repeated: float = 0
    elsewhere: tuple[str, ...] = ()


@cache
def _headers(kind: str) -> dict[str, Header]:
    return load(f"headers/{kind}.yaml", dict[str, Header])


def discharge_note(dice: Dice, banner: str, sections: dict[str, str]) -> str:
    headers = _headers("discharge")
    present = {
        key: text for key, text in sections.items() if text and not dice.chance(headers[key].absent)
    }
    if dice.chance(rate("other_hospital_layout")):
        body = "\n\n".join(
            f"{dice.pick(header.elsewhere or (header.usual.upper(),))}:  {present[key]}"
            for key, header in _headers("discharge").items()
            if key in present
        )
    else:
        body = "\n \n".join(_section(dice, headers[key], text) for key, text in present.items())
    return f"{banner}\n \n{wrapped(body, _DISCHARGE_WIDTH)}\n"


def radiology_report(dice: Dice, sections: dict[str, str]) -> str:
    headers, random = _headers("radiology"), dice.random
    if "findings" in sections and random() < rate("findings_with_impression"):
        sections = {
            "findings_and_impression" if key == "findings" else key: text
            for key, text in sections.items()
        }
        sections["findings_and_impression"] += "\n\n" + sections.pop("impression")
    parts = []
    for key, text in sections.items():
        header = headers[key]
        if text and random() >= header.absent:
            title = _title(dice, header)
            gap = " \n\n" if key in ("findings", "impression") and random() < 0.7 else "  "
            parts.append(f"{title}:{gap}{text}" if title else text)
    return wrapped("\n\n".join(parts), _RADIOLOGY_WIDTH) + "\n"


def _title(dice: Dice, header: Header) -> str:
    varies = header.variants and dice.random() < header.varied
    return dice.pick(header.variants) if varies else header.usual


def _section(dice: Dice, header: Header, text: str) -> str:
    words = _title(dice, header).split()
    if dice.chance(header.blanked):
        words = ["___"]
    elif len(words) > 1 and dice.chance(rate("header_word_blanked")):
        words[dice.whole(0, len(words) - 1)] = "___"
    title = " ".join(words)
    if len(words) > 2 and dice.chance(rate("header_wrapped")):
        title = f"{' '.join(words[:-1])} \n{words[-1]}"
    gap = " " if dice.chance(rate("text_on_header_line")) else "\n"
    section = f"{title}:{gap}{text}\n"
    return f"{header.usual}:\n{section}" if dice.chance(header.repeated) else section


def wrapped(text: str, width: int) -> str:
    # textwrap would take longer than everything else in the generator together.
    cut = _line_pattern(width).findall
    return "\n".join(
        [line if len(line) <= width else "\n".join(cut(line)) for line in text.split("\n")]
    )


@cache
def _line_pattern(width: int) -> re.Pattern[str]:
    return re.compile(rf".{{1,{width}}}(?: +|$)|\S+ *")
