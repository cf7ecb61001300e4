"""Where the table lies in its file: which cells have which name, and which rows fit."""

import re
from dataclasses import dataclass
from statistics import mode

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.tables.cells import is_number, tidy
from mlrlearn.tables.header import Head
from mlrlearn.tables.options import Options
from mlrlearn.tables.rows import SPACES, WIDE_SPACES, Row

ROW_NAMES = ""  # the name of the column that labels the rows


@dataclass(frozen=True)
class Layout:
    """The header's line (0 if none), the name at each position, and the usual length of a row."""

    header: int
    names: dict[int, str]
    width: int
    sep: str
    options: Options

    def holds(self, row: Row) -> bool:
        """Tell whether a row is data. Refuse it if its cells do not line up with the names."""
        if row.line <= self.header or row.line in self.options.skip or row.is_blank():
            return False
        needed = max(self.names) + 1
        if len(row) < max(needed, self.width) and not (tidy(row[needed - 1]) or self.options.fill):
            raise MlrError(
                f"{row} has {len(row)} of {max(needed, self.width)} cells. If only its last values "
                "are missing, pass fill=True; if others are, write NA in their place; if it is not "
                f"data, pass {self._skipping(row)}."
            )
        if len(row) > len(self.names):
            for column in row.filled():
                if column not in self.names:
                    raise self._unnamed(row, column)
        return True

    def _skipping(self, row: Row) -> str:
        return f"skip={sorted(self.options.skip | {row.line})}"

    def _unnamed(self, row: Row, column: int) -> MlrError:
        return MlrError(
            f'{row} has "{tidy(row[column])}" in a column that has no name on line '
            f"{self.header}. If a value holds the separator, as a decimal comma can, put it in "
            'quotes. Otherwise name every column, in the file or with names=["y", "x", …], or pass '
            f"row_names=True if the first column labels the rows, or {self._skipping(row)}."
        )


def find_layout(rows: list[Row], sep: str, quoted: bool, options: Options) -> Layout:
    """Work the layout out from a file's first rows. `quoted` says that they start with a quote."""
    if not rows:
        raise MlrError("The file is empty. Save the table again, with its names on the first line.")
    head = Head(rows, sep in (SPACES, WIDE_SPACES), options)
    header = Row(0, []) if options.header is False else head.header()
    body = [row for row in rows if row.line > header.line]
    if not body:
        raise MlrError(f"{header} is taken for the names of the columns, but no rows follow it.")
    names = _names(header, body, head, sep, quoted)
    if header.line:
        head.check_for_units(
            header, [at for at, name in names.items() if name and not options.is_text(name)]
        )
    for name in [] if isinstance(options.text, bool) else options.text:
        if name not in names.values():
            raise unknown('There is no column "{name}".', name, filter(None, names.values()))
    return Layout(header.line, names, mode(map(len, body)), sep, options)


def _names(header: Row, body: list[Row], head: Head, sep: str, quoted: bool) -> dict[int, str]:
    options = head.options
    names = {at: " ".join(tidy(header[at]).split()) for at in header.filled()}
    if not header.line or options.names is not None:
        columns = sorted({at for row in body for at in row.filled()}.union(names))
        names = _given_names(columns, options)
    elif _omits_row_names(names, body, head, sep, quoted):
        names = {0: ROW_NAMES} | {at + 1: name for at, name in names.items()}
    elif _has_unnamed_labels(names, body, head):
        names = {head.used[0]: ROW_NAMES} | names
    if options.row_names:
        names[min(names)] = ROW_NAMES
    _check_distinct(list(names.values()), header)
    return names


def _given_names(columns: list[int], options: Options) -> dict[int, str]:
    names = options.names
    if names is None:
        names = [f"V{number}" for number in range(1, len(columns) + 1)]
    elif options.row_names and len(names) == len(columns) - 1:
        names = [ROW_NAMES, *names]
    if len(names) != len(columns):
        raise MlrError(
            f"names= has {len(names)} names, but the table has {len(columns)} columns. "
            "Give one for each column."
        )
    return dict(zip(columns, names, strict=True))


def _omits_row_names(
    names: dict[int, str], body: list[Row], head: Head, sep: str, quoted: bool
) -> bool:
    """Tell whether the header is one cell short because R's write.table wrote it."""
    if min(names) > 0 or not any(tidy(row[max(names) + 1]) for row in body):
        return False
    if head.options.row_names is not None:
        return head.options.row_names
    labels = [tidy(row[0]) for row in body]
    if any(len(row) < max(names) + 2 for row in body) or not _are_labels(labels):
        return False
    if quoted or (sep == "\t" and not any(map(is_number, labels))):
        return True
    # Unquoted, only a count will do, and not before a comma: "1,5" may be one number.
    start = 0 if labels[0] == "0" else 1
    return sep not in (",", "") and labels == [str(start + n) for n in range(len(labels))]


def _has_unnamed_labels(names: dict[int, str], body: list[Row], head: Head) -> bool:
    """Tell whether the first column is the index that write.csv or to_csv leaves unnamed."""
    if not head.used or head.used[0] >= min(names):
        return False
    if head.options.row_names is not None:
        return head.options.row_names
    return _are_labels([tidy(row[head.used[0]]) for row in body])


def _are_labels(labels: list[str]) -> bool:
    """Tell whether each cell names its row: all differ, and none is a measurement."""
    return len(set(labels)) == len(labels) and not any(
        label == "" or re.fullmatch(r"-\d+|-?\d*[.,]\d+", label) for label in labels
    )


def _check_distinct(names: list[str], header: Row) -> None:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        places = [place for place, name in enumerate(names, start=1) if name == twice]
        raise MlrError(
            f'Columns {listing(places)} have the same name, "{twice}" (line {header.line}). '
            f"Rename one in the file, or pass names= with {len(names)} different names."
        )
