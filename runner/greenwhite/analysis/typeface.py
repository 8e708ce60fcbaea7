"""matplotlib's own DejaVu Sans, without its tables for ligatures and complex scripts.

Cutting those down for each PDF takes longer than drawing the figure.
"""

from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from matplotlib import get_data_path
from matplotlib.font_manager import fontManager

from greenwhite.files.writing import drafting

FAMILY = "Greenwhite Sans"
_FILES = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")


@cache
def install_typeface(folder: Path) -> None:
    for name in _FILES:
        if not (folder / name).exists():
            _strip(Path(get_data_path(), "fonts", "ttf", name), folder / name)
        fontManager.addfont(folder / name)


def _strip(source: Path, target: Path) -> None:
    with TTFont(source) as font, drafting(target) as stream:
        for table in {"GSUB", "GPOS", "GDEF", "MATH"} & set(font.keys()):
            del font[table]
        for record in font["name"].names:
            record.string = str(record).replace("DejaVu", FAMILY.split()[0])
        font.save(stream)
