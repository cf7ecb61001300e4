"""A table as text: its first lines show the separator, and pandas parses the body."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean, mode
from typing import Any

import numpy as np
import pandas as pd
from pandas.errors import DtypeWarning, ParserError, ParserWarning

from mlrlearn.tables.cells import SPACES, Row, readings
from mlrlearn.tables.columns import EXACT_INTEGERS, Column, plain_numbers
from mlrlearn.tables.errors import LayoutError
from mlrlearn.tables.files import as_utf8
from mlrlearn.tables.layout import Layout
from mlrlearn.tables.options import Options

# Before 3.1, pandas' default converter can be wrong in the last digits.
_VERSION = tuple(int(part) for part in pd.__version__.split(".")[:2])
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _VERSION < (3, 1) else {}

_UNUSED = "\x1f"  # a character that no file has
_WIDE = "  "  # a run of two or more spaces, so that a cell can be "New York"
# Where a separator stands so, it is no part of a number, and spaces are only part of the text.
_SURE = {"\t": r"[^\W\d] \S|\t\n", ";": ";", "|": r"\|", ",": r"\D,|,\D"}
_OPEN_QUOTE = (
    'Line {} opens a quotation mark (") and does not close it, so the lines below would vanish '
    "into one cell. Close it or remove it in the file."
)


class Text:
    def __init__(self, stored: bytes, path: Path, options: Options) -> None:
        self.data, sep = as_utf8(stored, options.encoding), options.sep
        if re.search(rb"\r[^\n]", self.data[:1_000_000]):  # pandas miscounts lines that end so
            self.data = b"\n".join(self.data.splitlines())
        if declared := re.match(rb'(?i)"?sep=([ -~\t])"?[,;\t ]*(?=[\r\n])', self.data):
            sep, self.data = sep or declared[1].decode(), self.data[declared.end() :]
        self.sep = sep or _separator([line[:10_000] for line in islice(self._lines(), 100)])
        if self.sep == _WIDE:
            self.sep, self.data = _UNUSED, "".join(map(_narrowed, self._lines())).encode()
        elif self.sep == SPACES and b"\\" in self.data:  # R writes a quote within quotes as \"
            self.data = re.sub(rb'\\"(?=.*")', b'""', self.data)
        self.path = path if self.data is stored else None  # pandas reads a path on several cores

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8")

    def rows(self) -> Iterator[Row]:
        """Give the rows, refusing a stray quotation mark that has swallowed those below it."""
        closed = re.compile(rf'(?:[^"]|"[^"]*"(?="|\s*(?:{re.escape(self.sep)}|$)))*+')
        for row in _split(self._lines(), self.sep):
            if "\n" in row.typed[:-1]:
                widths = {line.count(self.sep) + 1 for line in row.typed.splitlines()}
                if widths == {len(row.cells)} != {1} or not closed.fullmatch(row.typed):
                    raise LayoutError(_OPEN_QUOTE.format(row.line))
            yield row

    def body(self, layout: Layout, sampled: dict[int, Column]) -> pd.DataFrame:
        """Give the data by line: plain numbers converted, and the other columns as their cells."""
        self.layout, (self.mark, plain) = layout, plain_numbers(sampled)
        kinds = {at: "O" for at in range(layout.width) if at not in plain}
        kinds |= {at: "category" for at in kinds if at in sampled and sampled[at].repeats()}
        held = {row.line for row in layout.body if layout.holds(row)}
        try:
            frame = self._parse({*layout.options.skip, *range(1, max(held))} - held, kinds)
            frame = frame.drop(index=blank) if (blank := self._blank_lines(frame)) else frame
        except (ParserError, ParserWarning):  # see to every row, and parse only those that are data
            widths = {row.line: layout.holds(row) and len(row.cells) for row in self.rows()}
            wanted = range(layout.width) if max(widths.values()) > layout.width else None
            try:
                frame = self._parse({line for line in widths if not widths[line]}, kinds, wanted)
            except ParserError:
                raise LayoutError(_OPEN_QUOTE.format(len(widths))) from None
            if len(frame) != sum(map(bool, widths.values())):
                raise LayoutError("The file's rows cannot be told apart. Save it again.") from None
        if self.sep == SPACES and kinds and any("  " in row.typed for row in layout.body):
            self._check_alignment(frame.index)
        return frame

    def _parse(self, skip: set[int], kinds: dict[int, str], wanted: Any = None) -> pd.DataFrame:
        columns, missing = range(self.layout.width), list(self.layout.options.missing)
        plain = {at: missing for at in columns if at not in kinds}
        with warnings.catch_warnings(action="ignore", category=DtypeWarning):
            warnings.simplefilter("error", ParserWarning)
            frame = pd.read_csv(
                self.path or io.BytesIO(self.data), compression=None,
                sep=r"\s+" if self.sep == SPACES else self.sep, skipinitialspace=True,
                names=columns, usecols=wanted, index_col=False, skip_blank_lines=False,
                skiprows=len(skip) if len(skip) == max(skip, default=0) else [n - 1 for n in skip],
                dtype=kinds, decimal=self.mark, na_values=plain, keep_default_na=False, **_EXACT,
            )  # fmt: skip
        if inexact := {at: "O" for at in plain if not _is_exact(frame[at].to_numpy())}:
            return self._parse(skip, kinds | inexact, wanted)
        lines = np.arange(len(frame) + len(skip) + 1)
        frame.index = np.delete(lines, [0, *(n for n in skip if n < len(lines))])[: len(frame)]
        return frame

    def _blank_lines(self, frame: pd.DataFrame) -> list[int]:
        """pandas pads a short or blank row without a word, so look again at those with gaps."""
        layout, lines = self.layout, frame.index.to_numpy()
        cells = {at: getattr(c.dtype, "categories", c) for at, c in frame.items()}
        texts = {at: "\0".join(cells[at].tolist()) for at in frame if frame[at].dtype.kind == "O"}
        written, first = "".join(texts.values()), texts.get(min(layout.names), "")
        if "\n" in written or re.search("\0(#|---|===)", f"\0{first}"):
            raise ParserError  # a cell spans lines, or a line is a comment or a rule
        gaps = np.array([frame[at] == "" if at in texts else frame[at].isna() for at in frame])
        odd = gaps.all(axis=0) | ~np.delete(gaps, list(layout.names), axis=0).all(axis=0)
        short = gaps[max(layout.names)]
        if short.any() and self.sep != SPACES and '"' not in written:
            short &= self._widths().take(lines - 1, mode="clip") != layout.width
        if not (doubtful := lines[short | odd].tolist()):
            return []
        ends = np.flatnonzero(np.frombuffer(self.data, np.uint8)[:-1] == ord("\n")) + 1
        if len(ends) + 1 != lines[-1] + sum(line > lines[-1] for line in layout.options.skip):
            raise ParserError  # rows and lines do not pair off
        starts = np.r_[0, ends, len(self.data)]
        typed = (self.data[starts[line - 1] : starts[line]].decode() for line in doubtful)
        rows = map(Row, doubtful, (row.cells for row in _split(typed, self.sep)))
        return [row.line for row in rows if not layout.holds(row)]

    def _widths(self) -> np.ndarray:
        """Count the cells of each row, from the separators and line ends outside quotes."""
        others = bytes(set(range(256)) - set(f'{self.sep}"\n'.encode()))
        marks = np.frombuffer(self.data.translate(None, others), np.uint8)
        if (quotes := marks == ord('"')).any():
            marks = marks[~(quotes | np.logical_xor.accumulate(quotes))]
        return np.diff(np.flatnonzero(np.r_[True, marks == ord("\n"), True]))

    def _check_alignment(self, lines: pd.Index) -> None:
        """Refuse a row in which a name of two words makes up for a blank cell."""
        body, keep = self.layout.body, self.layout.options.keep
        header = (self.layout.header.typed or body[0].typed).expandtabs()
        spans = [(max(name.start() - 1, 0), name.end() + 1) for name in re.finditer(r"\S+", header)]
        blank = re.compile("|".join(rf".{{{a}}} {{{b - a}}}|.{{0,{a}}}\s*$" for a, b in spans))
        if "  " not in header and all(blank.match(row.typed) for row in body):
            return  # the names do not stand over their columns
        for line, typed in enumerate(self._lines(), start=1):
            two_words = "  " in typed and re.search(r"[^\W\d]\S* \S", typed)
            if two_words and blank.match(typed.expandtabs()) and line in lines and line not in keep:
                raise LayoutError(
                    f"Line {Row(line, typed.split())} is blank under a name, so its values may be "
                    "in the wrong columns. Write NA in the gap, and quote values that have spaces.",
                    f"If they are in the right ones, pass keep={sorted({line, *keep})}.",
                )


def _is_exact(values: np.ndarray) -> bool:
    """Tell whether pandas made numbers of a column, and rounded no long integer on the way."""
    if values.dtype != np.float64:
        return values.dtype == np.int64
    return not max(np.fmax.reduce(values), -np.fmin.reduce(values)) >= EXACT_INTEGERS


def _split(lines: Iterable[str], sep: str) -> Iterator[Row]:
    """Split lines into rows. A quoted cell may hold separators and line breaks."""
    taken, line = [], 0

    def take(typed: str) -> str:
        taken.append(typed)
        return typed.strip(" \t\r\n").replace("\t", " ") if sep == SPACES else typed

    records = csv.reader(map(take, lines), delimiter=sep, skipinitialspace=True)
    try:
        for line, cells in enumerate(records, start=1):
            yield Row(line, cells, "".join(taken))
            taken.clear()
    except csv.Error:  # a cell longer than the csv module allows
        raise LayoutError(_OPEN_QUOTE.format(line + 1)) from None


def _narrowed(line: str) -> str:
    return re.sub(r"[ \t]{2,}|\t", _UNUSED, line.strip(" \t\n")) + "\n"


def _separator(lines: list[str]) -> str:
    """Choose the separator that gives even rows and keeps numbers whole."""
    lines = [line for line in lines if not re.match(r"#[^\d,;\t]|[-=\s]*$", line)] or lines
    text, half = "".join(lines), len(lines) // 2
    splits = {sep: list(_split(lines, sep)) for sep in _SURE}
    splits[_WIDE] = list(_split(map(_narrowed, lines * ('"' not in text)), _UNUSED))
    splits[SPACES] = list(_split(lines, SPACES))
    scores = {sep: _score(rows, sep) for sep, rows in splits.items()}
    narrow, wide = ([row.cells for row in splits[sep][half:]] for sep in (SPACES, _WIDE))
    if narrow == wide and scores[SPACES] >= scores[_WIDE]:
        del scores[_WIDE]
    sep = max(scores, key=scores.__getitem__)  # of equal scores, the first wins
    if not scores[sep]:
        return _UNUSED
    numbers = [n for n, line in enumerate(lines) if readings(line)]
    if 2 * len(numbers) >= len(lines) and numbers[0]:  # "1,5" is one cell below "x"
        header = lines[numbers[0] - 1]
        if len(next(_split([header], sep[0])).cells) == 1:
            return _UNUSED
        doubtful = ", " in header and '"' not in header
    elif doubtful := sep == SPACES and not re.search(r'\d|"|  |\t', text):
        header = lines[0]
        if len({len(row.cells) for row in splits[sep]}) > 1:
            return _UNUSED
    if doubtful:
        problem = f'The header "{header.strip()}" may name one column or several.'
        raise LayoutError(problem, f'Pass sep="{sep}" if there are several, or sep=";" if one.')
    return sep


def _score(rows: list[Row], sep: str) -> float:
    """Add the share of rows that have the usual width to the share of digits that form numbers."""
    widths, lower = [len(row.cells) for row in rows] or [1], rows[len(rows) // 2 :][-20:]
    usual = mode(widths[len(widths) // 2 :])
    if usual < 2 and (sep == SPACES or widths[0] < 2 or widths[0] not in widths[1:]):
        return 0
    cells = [str(cell) for row in lower for cell in row.cells]
    digits = [bool(readings(cell)) for cell in cells for _ in filter(str.isdigit, cell)]
    even = [re.sub(r'"[^"]*"', '""', row.typed) for row in lower if len(row.cells) == usual]
    sure = sep in _SURE and 4 * len(even) > 3 * len(lower) and re.search(_SURE[sep], "".join(even))
    return widths.count(max(usual, 2)) / len(widths) + fmean(digits or [0]) + 2 * bool(sure)
