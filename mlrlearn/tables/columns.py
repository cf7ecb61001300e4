"""From a column's cells to its values: numbers, truth values, dates or text."""

import re
from collections import ChainMap
from collections.abc import Collection
from dataclasses import dataclass
from itertools import compress
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.tables.cells import Cell, Date, readings, text_of, tidy
from mlrlearn.tables.errors import TableError
from mlrlearn.tables.layout import Layout

EXACT_INTEGERS = 2**53  # a float holds every whole number below this

_TIME = re.compile(r"[0-3]?\d\.[0-5]\d")  # 10.30, or the day 15.03, says nothing of decimals


@dataclass(frozen=True)
class Words:
    """A column of text, in which row i has `texts[codes[i]]`. A missing one is NaN."""

    codes: np.ndarray
    texts: np.ndarray

    def __getitem__(self, rows: Any) -> Any:
        return self.texts[self.codes[rows]]

    def rows_with(self, wanted: Collection[Any]) -> np.ndarray:
        found = np.fromiter(map(wanted.__contains__, self.texts), bool, len(self.texts))
        return np.flatnonzero(found[self.codes])

    def to_pandas(self) -> Any:
        return pd.Series(self.texts).array.take(self.codes)


class Column:
    """A column of cells. With `grouped`, equal cells are found first and looked at once."""

    def __init__(self, name: str, cells: Any, layout: Layout, grouped: bool = True) -> None:
        self.name, self.sep = name, layout.sep
        self.decimal, self.as_typed = layout.options.decimal, layout.options.is_text(name)
        codes, distinct = pd.factorize(cells) if grouped else (np.arange(len(cells)), cells)
        self.codes: np.ndarray = codes
        self.cells: list[Any] = distinct.tolist()
        if self.as_typed:
            self.texts = [text_of(cell).strip() or None for cell in self.cells]
        else:
            missing, is_ascii = layout.options.missing, self.sep and "".join(self.cells).isascii()
            texts = map(str.strip if is_ascii else tidy, self.cells)
            self.texts = [None if text in missing else text for text in texts]
        self.present = list(compress(self.cells, self.texts))
        # What each cell reads as, if all are numbers in one notation and one currency.
        self.numbers: dict[Cell, dict[str, float]] = {}
        if not self.as_typed and all(map(readings, self.present)):
            self.numbers = {cell: readings(cell) for cell in self.present}
        # The cells that only one decimal mark can read, and that mark.
        self.witnesses = {str(c): min(read) for c, read in self.numbers.items() if len(read) == 1}
        written = "".join(map(str, self.numbers))
        marks = {*self.witnesses.values(), self.decimal} - {None}
        if len(marks) > 1 or sum(sign in written for sign in "€$£") > 1:
            self.numbers = {}
        self.unclear = [str(c) for c, found in self.numbers.items() if len({*found.values()}) > 1]

    def repeats(self) -> bool:
        return 5 * len(self.cells) < len(self.codes)

    def mark(self, others: list["Column"]) -> str | None:
        """Give the decimal mark, or None if cells such as "1,234" leave it open."""
        if self.decimal or not self.unclear:
            return self.decimal or next(iter(self.witnesses.values()), ".")
        signs = {"," if "," in cell else "." for cell in self.unclear}
        telling = (c.witnesses for c in others if not all(map(_TIME.fullmatch, c.witnesses)))
        witnesses = self.witnesses or dict(ChainMap(*telling))
        # Failing a witness, a point is decimal, except where Excel may write a thousand as 1.000.
        if not witnesses and self.sep not in (";", "\t"):
            witnesses = {"0.5": "."}
        # A witness must show the same sign at work: "1.1" says nothing of the comma in "1,250".
        shown = all(sign in "".join(witnesses) for sign in signs)
        marks = set(witnesses.values())
        if len(marks) != 1 or not (shown or len(self.witnesses) >= len(self.unclear)):
            return None
        # Three digits after the sign in some cells and no sign in others is how thousands look.
        bare = any(re.fullmatch(r"\d\d+", tidy(cell)) for cell in self.numbers)
        thousands = bare and not self.witnesses and len(self.unclear) > 1
        return None if thousands and marks == signs else marks.pop()

    def values(self, others: list["Column"], lines: np.ndarray) -> Any:
        if self.numbers:
            return self._as_numbers(self.mark(others), lines)[self.codes]
        if not self.as_typed:
            if not self.present:
                return np.full(len(self.codes), np.nan)
            if all(isinstance(cell, Date) for cell in self.present):
                return np.array(self.texts, "datetime64[us]")[self.codes]
            if all(tidy(cell).lower() in ("true", "false") for cell in self.present):
                truths = [text and text.lower() == "true" for text in self.texts]
                return (pd.array(truths) if None in truths else np.array(truths))[self.codes]
        return Words(self.codes, np.array([text or np.nan for text in self.texts], dtype=object))

    def _as_numbers(self, mark: str | None, lines: np.ndarray) -> np.ndarray:
        if mark is None:
            cell = self.unclear[0]
            line = lines[np.argmax(self.codes == self.cells.index(cell))]
            point, comma = readings(cell)["."], readings(cell)[","]
            raise TableError(
                f'"{cell.strip()}" on line {line}, in column "{self.name}", may be {point} or '
                f"{comma}, and the rest of the file does not settle which.",
                f'Pass decimal="." for {point}, or decimal="," for {comma}.',
            )
        numbers = [self.numbers[c][mark] if c in self.numbers else np.nan for c in self.cells]
        whole = all(isinstance(number, int) and abs(number) < 2**63 for number in numbers)
        return np.array(numbers, dtype=np.int64 if whole else float)


def sampled_columns(layout: Layout) -> dict[int, Column]:
    cells = {at: np.array([row[at] for row in layout.body], object) for at in layout.names}
    return {at: Column(name, cells[at], layout) for at, name in layout.names.items()}


def plain_numbers(sampled: dict[int, Column]) -> tuple[str, set[int]]:
    """Give a decimal mark, and the columns that pandas can convert with it."""
    numeric = {at: column for at, column in sampled.items() if column.numbers}
    marked = [at for at, c in numeric.items() if c.witnesses or c.unclear or c.decimal]
    marks = {at: numeric[at].mark([*sampled.values()]) for at in marked}
    # With a mark that no file has, pandas converts whole numbers and leaves the rest.
    mark = mode([*filter(None, marks.values())] or ["\x01"])
    return mark, {at for at in numeric if marks.get(at, mark) == mark}


def are_numbers(values: Any) -> bool:
    return not isinstance(values, Words) and values.dtype.kind in "if"


def finished(values: Any, missing: frozenset[str]) -> Any:
    """Make a code such as -999 missing however it is spelled, and whole numbers integers."""
    if not are_numbers(values):
        return values
    for code in (found["."] for found in map(readings, missing) if "." in found):
        values = np.where(values == code, np.nan, values) if code in values else values
    for part in (values[:100], values):  # the first few rule most columns out
        if not ((part == np.trunc(part)) & (np.abs(part) < EXACT_INTEGERS)).all():
            return values
    return values.astype(np.int64, copy=False)
