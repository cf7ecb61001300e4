"""What a cell holds (nothing, a number or a word), and a row of cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

Cell = str | float  # only a workbook has floats

SPACES = " "  # the separator that stands for any run of spaces and tabs
# "#Δ/Υ" is how Greek Excel writes #N/A. "None" is not here: it is a category, as in "no treatment".
MISSING = frozenset(re.split(" ", " NA N/A n/a N/a NaN nan NAN <NA> NULL null #N/A #Δ/Υ"))

_GROUPS = {".": ", '’", ",": ". '’"}  # what may set thousands apart, for each decimal mark
_WHOLE = r"\d{1,300}|[1-9]\d{0,2}(?P<group>[G])\d{3}((?P=group)\d{3})*"
_NUMBER = rf"(?i)[+-]?((({_WHOLE})([M]\d*)?|[M]\d+)(e[+-]?\d+)?|inf|infinity)"
_NOTATIONS = {m: re.compile(_NUMBER.replace("M", m).replace("G", g)) for m, g in _GROUPS.items()}
_PLAIN = {mark: str.maketrans(mark, ".", groups) for mark, groups in _GROUPS.items()}
_PRICE = re.compile(r"^([+-]?)[€$£] ?| ?[€$£]$")
_SIGNS = str.maketrans("−–－．，", "---.,")
_UNSEEN = str.maketrans("\u00a0\u2009\u202f", "   ", "\u200b\u200e\u200f\ufeff")
_RULE = re.compile(r"[-=:]{3,}|```\w*|")


class Date(str):
    """A cell that a workbook stores as a date, written as 2024-01-31."""


def text_of(cell: Cell) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def tidy(cell: Cell) -> str:
    """Give a cell's text without the differences that nobody can see."""
    text = text_of(cell).strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_UNSEEN)).strip()


@lru_cache(maxsize=4096)
def readings(cell: Cell) -> dict[str, float]:
    """Give the number that a cell stands for under each decimal mark that can read it.

    >>> readings("1,5"), readings("1,234"), readings("lost")
    ({',': 1.5}, {'.': 1234, ',': 1.234}, {})
    """
    if not isinstance(cell, str):
        return {".": cell, ",": cell}
    text = _PRICE.sub(r"\1", tidy(cell).translate(_SIGNS), count=1)
    plain = {m: text.translate(_PLAIN[m]) for m in _NOTATIONS if _NOTATIONS[m].fullmatch(text)}
    return {mark: int(s) if s.lstrip("+-").isdigit() else float(s) for mark, s in plain.items()}


@dataclass(slots=True)
class Row:
    line: int  # the number that a spreadsheet shows beside the row
    cells: Sequence[Cell]
    typed: str = ""  # the row as it stands in a text file

    def __getitem__(self, column: int) -> str:
        return tidy(self.cells[column]) if column < len(self.cells) else ""

    def __str__(self) -> str:
        shown = " | ".join(self[column] for column in self.filled())
        return f"{self.line} ({shown if len(shown) <= 60 else shown[:60] + '…'})"

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell != "" and tidy(cell)]

    def is_blank(self) -> bool:
        """Tell whether the row is empty, or only a ruled line."""
        return all(map(_RULE.fullmatch, map(tidy, self.cells)))
