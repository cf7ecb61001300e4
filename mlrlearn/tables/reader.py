"""Reading a user's file: decode it, find its layout, parse it, and refuse what is doubtful."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import unknown
from mlrlearn.lines import note_lines
from mlrlearn.tables.cells import MISSING, tidy
from mlrlearn.tables.columns import Column, Words, finished, sampled_columns
from mlrlearn.tables.errors import TableError
from mlrlearn.tables.files import read_bytes
from mlrlearn.tables.layout import ROW_NAMES, Layout
from mlrlearn.tables.options import Options, as_lines, as_list
from mlrlearn.tables.packages import package_format, read_package
from mlrlearn.tables.plaintext import Text
from mlrlearn.tables.summaries import check_rows
from mlrlearn.text import unaccented

SAMPLE = 300  # the layout is found from this many rows


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    row_names: bool | None = None,
    skip: Iterable[int] = (),
    keep: Iterable[int] = (),
    fill: bool = False,
    missing: str | float | Iterable[str | float] = (),
    text: bool | str | Iterable[str] = False,
) -> pd.DataFrame:
    """Read a text table, a workbook, or data from SPSS, Stata or SAS, as people save them.

    The separator, the decimal mark and the header are found from the file. Rows are numbered
    from 1, unless the file has row names. Where a file can be read in two ways, the error names
    the argument that settles it. Lines count from 1, as an editor or a spreadsheet shows them.

    encoding:  for text that is not UTF-8 and has no byte-order mark, such as "cp1253"
    sheet:     the name of the sheet, if a workbook has several
    sep:       what separates the columns; " " is any run of spaces
    decimal:   "." or ","
    header:    the line that holds the names, or False if none does
    names:     names for all the columns, in place of the file's
    row_names: whether the first column labels the rows
    skip:      lines to leave out, such as a row of units or totals
    keep:      lines that are observations, though they look like units or totals
    fill:      whether a short row lacks only its last values
    missing:   more ways of writing a missing value, such as ["-", -999]
    text:      columns to keep as typed, as categories, such as ids; True for all, as plain text

    >>> from mlrlearn.paths import COURSE
    >>> read_table(COURSE / "data" / "cement.csv").head(2)
       x1  x2  x3  x4     y
    1   7  26   6  60  78.5
    2   1  29  15  52  74.3
    """
    options = Options(
        encoding, sheet, sep, decimal, header,
        names=None if names is None else [tidy(str(name)) for name in as_list(names)],
        row_names=row_names,
        skip=as_lines("skip", skip),
        keep=as_lines("keep", keep),
        fill=fill,
        missing=MISSING | {tidy(str(word)) for word in as_list(missing)},
        text=text if isinstance(text, bool) else as_list(text),
    )  # fmt: skip
    file, data = read_bytes(path)
    if kind := package_format(data):
        columns, lines = read_package(data, kind, file, options), None
    else:
        columns, lines = _read(data, file, options)
        check_rows(columns, lines, options)
        columns = _for_pandas(columns)
    labels = columns.pop(ROW_NAMES, None)
    for name in [] if isinstance(options.text, bool) else options.text:
        if name not in columns:
            raise TableError(str(unknown('There is no column "{name}".', name, columns)))
        if not isinstance(columns[name], pd.Categorical):
            levels = sorted(pd.Series(columns[name]).dropna().unique(), key=unaccented)
            columns[name] = pd.Categorical(columns[name], levels)
    table = pd.DataFrame(columns, copy=False)
    if labels is not None and not any(np.array_equal(labels, table.index + n) for n in (0, 1)):
        return table.set_axis(labels)
    table.index += 1
    if lines is not None:
        note_lines(table, lines)
    return table


def read_cells(path: Path | str, encoding: str = "utf-8") -> pd.DataFrame:
    """Read a list, such as a roster: every row, by its line, and every cell as text, or ""."""
    options = Options(encoding, row_names=False, fill=True, text=True)
    file, data = read_bytes(path)
    columns, lines = _read(data, file, options)
    return pd.DataFrame(_for_pandas(columns), index=lines).astype(object).fillna("")


def _read(data: bytes, path: Path, options: Options) -> tuple[dict[str, Any], np.ndarray]:
    """Give the values of each column, and the line of each row."""
    source: Any
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from mlrlearn.tables.workbook import Sheet

        source = Sheet(data, options)
    elif options.sheet is not None:
        raise TableError("This is a text file, which has no sheets.", "Leave out sheet=.")
    else:
        source = Text(data, path, options)
    rows = (row for row in source.rows() if row.line not in options.skip and not row.is_blank())
    sample = list(islice(rows, 50 + (options.header or 0)))
    if sample and len(sample[-1].cells) < 100:  # a very wide table shows enough in fewer rows
        sample += islice(rows, SAMPLE - 50)
    layout = Layout(sample, source.sep, options)
    columns = sampled_columns(layout) if source.sep else {}
    body = source.body(layout, columns)
    written = [at for at in layout.names if body[at].dtype.kind == "O"]
    ids = {at for at, sampled in columns.items() if not (sampled.numbers or sampled.repeats())}
    columns |= {at: Column(layout.names[at], body[at], layout, at not in ids) for at in written}
    lines = body.index.to_numpy()
    values = {at: columns[at].values([*columns.values()], lines) for at in written}
    return {
        name: finished(values[at] if at in values else body[at].to_numpy(), options.missing)
        for at, name in layout.names.items()
    }, lines


def _for_pandas(columns: dict[str, Any]) -> dict[str, Any]:
    return {name: v.to_pandas() if isinstance(v, Words) else v for name, v in columns.items()}
