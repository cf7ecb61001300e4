"""Finding a table's row in the file that it was read from.

Rows are numbered from 1, but a spreadsheet also counts titles, the header and empty rows. So
`read_table` notes in the table's `attrs` how far each run of rows lies from its lines.
"""

import numpy as np
import pandas as pd

_KEY = "lines"


def note_lines(table: pd.DataFrame, lines: np.ndarray) -> None:
    """Record the line of each row of a table whose rows are numbered from 1."""
    starts = np.append(0, np.flatnonzero(np.diff(lines) != 1) + 1)
    # pandas copies attrs at every step, which costs nothing for a string.
    table.attrs[_KEY] = " ".join(f"{start + 1} {lines[start]}" for start in starts)


def lines_in_file(table: pd.DataFrame) -> np.ndarray | None:
    """Give each row's line, or None if there was no file or the rows have been renumbered."""
    rows = table.index
    if _KEY not in table.attrs or rows.name or rows.dtype.kind != "i" or (rows < 1).any():
        return None
    starts, lines = np.array(table.attrs[_KEY].split(), dtype=int).reshape(-1, 2).T
    return rows.to_numpy() + (lines - starts)[np.searchsorted(starts, rows, side="right") - 1]


def row_name(table: pd.DataFrame, label: object) -> str:
    """Name a row for a message, to follow the word "row".

    >>> table = pd.DataFrame({"y": [5, 7]}, index=[1, 2])
    >>> note_lines(table, np.array([2, 4]))
    >>> row_name(table, 2), row_name(table.reset_index(), 1)
    ('2 (line 4 of the file)', '1')
    """
    lines = lines_in_file(table)
    if lines is None or label not in table.index:
        return str(label)
    return f"{label} (line {lines[np.argmax(table.index == label)]} of the file)"


def by_line(table: pd.DataFrame) -> pd.DataFrame:
    """Number the rows as a spreadsheet shows them. Rows that have names of their own keep them."""
    lines = lines_in_file(table)
    return table if lines is None else table.set_axis(pd.Index(lines, name="line"))
