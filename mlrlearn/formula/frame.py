"""The part of a table that a model uses: its columns, and the rows complete in them."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn import lines
from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.columns import Column, Factor, as_numbers, is_missing, read_column
from mlrlearn.formula.names import NO_COLUMN, find
from mlrlearn.numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Frame:
    """Columns with no missing value, and which of the table's rows they come from."""

    columns: dict[str, Column]
    index: pd.Index
    used: Array  # True or False for each row of the table
    all_rows: pd.Index
    attrs: dict[Any, Any]  # the table's, which say where its rows are in a file
    n_missing: int
    losses: dict[str, int]  # how many values each column lacks

    def take(self, keep: Array) -> "Frame":
        """Keep the rows that are marked True."""
        used, rows = self.used.copy(), np.flatnonzero(keep)
        used[self.used] = keep
        columns = {name: column[rows] for name, column in self.columns.items()}
        return replace(self, columns=columns, index=self.index[rows], used=used)

    @property
    def n_weightless(self) -> int:
        """The number of complete rows that are not used, as those of weight 0 are not."""
        return len(self.used) - len(self.index) - self.n_missing

    def row_name(self, position: int) -> str:
        """Name a row so that the user can find it, in the table and in its file."""
        table = pd.DataFrame(index=self.all_rows)
        table.attrs = self.attrs
        return lines.row_name(table, self.index[position])

    def with_losses(self, message: str) -> str:
        """Add to a message which columns cost the model its rows, if any did."""
        if self.n_weightless:
            message += f" Rows left out for a weight of 0: {self.n_weightless:,}."
        if not self.n_missing:
            return message
        worst = sorted(self.losses.items(), key=lambda loss: -loss[1])
        counts = listing((f"{name} has {count:,}" for name, count in worst if count), 5)
        return f"{message} Of {len(self.used):,} rows, incomplete ones were left out: {counts}."

    def to_table(self, numeric: Container[str | None]) -> pd.DataFrame:
        """Put the columns back in a DataFrame, with those named in `numeric` as numbers."""
        columns = {}
        for name, column in self.columns.items():
            if not isinstance(column, Factor):
                columns[name] = column
            elif column.kind == "logical":
                columns[name] = column.codes == 1
            elif name in numeric:
                columns[name] = as_numbers(name, column, self.row_name)
            else:
                used = column.without_unused()
                columns[name] = pd.Categorical.from_codes(used.codes, used.levels)
        return pd.DataFrame(columns, index=self.index.copy())


def as_table(data: Any, argument: str) -> pd.DataFrame:
    """Accept a DataFrame, a dict of columns or of single values, or a Series: a row or a column."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series) and data.index.inferred_type != "string":
        return data.to_frame()  # one column, not one row
    if isinstance(data, pd.Series):
        return data.to_frame(0 if data.name is None else data.name).T
    if not isinstance(data, Mapping):
        raise MlrError(
            f"{argument}= must be a DataFrame, or a dict such as {{'H2S': [3, 5]}}, not "
            f"{type(data).__name__}. To read a file, use mlr.read_table."
        )
    try:
        single = all(np.ndim(values) == 0 for values in data.values())
        return pd.DataFrame([dict(data)] if single else dict(data))
    except (ValueError, TypeError):
        raise MlrError(f"{argument}= must have columns of one length, a value a row.") from None


def column_names(table: pd.DataFrame) -> tuple[str, ...]:
    return tuple(str(name) for name in table.columns.tolist())


def complete_rows(table: pd.DataFrame, wanted: Iterable[str], lack: str = NO_COLUMN) -> Frame:
    """Take the wanted columns by name, and leave out each row that lacks one of them."""
    names, labels = column_names(table), table.columns.tolist()
    columns = {name: read_column(name, table[labels[find(name, names, lack)]]) for name in wanted}
    missing = np.zeros(len(table), bool)
    for column in columns.values():
        missing |= is_missing(column)
    rows = table.index.copy(deep=True)
    whole = Frame(columns, rows, np.ones(len(table), bool), rows, dict(table.attrs), 0, {})
    if not missing.any():
        return whole
    losses = {name: int(is_missing(column).sum()) for name, column in columns.items()}
    return replace(whole.take(~missing), n_missing=int(missing.sum()), losses=losses)
