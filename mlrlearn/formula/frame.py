"""The part of a table that a model uses: its columns, and the rows complete in them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import Column, is_missing, read_column
from mlrlearn.formula.names import find
from mlrlearn.numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Frame:
    """Columns with no missing value, and which of the table's rows they come from."""

    columns: dict[str, Column]
    index: pd.Index
    complete: Array


def as_table(data: Any, what: str) -> pd.DataFrame:
    """Accept a DataFrame, a dict of columns or of single values, or a Series: a row or a column."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series) and data.index.inferred_type != "string":
        return data.to_frame()  # one column, not one row
    if isinstance(data, pd.Series):
        return data.to_frame(0 if data.name is None else data.name).T
    if not isinstance(data, Mapping):
        raise MlrError(
            f"{what} must be a DataFrame, or a dict such as {{'H2S': [3, 5]}}, not "
            f"{type(data).__name__}. To read a file, use mlr.read_table."
        )
    try:
        single = all(np.ndim(values) == 0 for values in data.values())
        return pd.DataFrame([dict(data)] if single else dict(data))
    except (ValueError, TypeError) as error:
        raise MlrError(f"{what} must have columns of one length: {error}.") from None


def column_names(table: pd.DataFrame) -> tuple[str, ...]:
    return tuple(str(name) for name in table.columns.tolist())


def complete_rows(table: pd.DataFrame, wanted: Iterable[str]) -> Frame:
    """Take the wanted columns by name, and leave out each row that lacks one of them."""
    names, labels = column_names(table), table.columns.tolist()
    columns = {name: read_column(name, table[labels[find(name, names)]]) for name in wanted}
    missing = np.zeros(len(table), bool)
    for column in columns.values():
        missing |= is_missing(column)
    if not missing.any():
        return Frame(columns, table.index.copy(deep=True), ~missing)
    kept = np.flatnonzero(~missing)
    return Frame({name: c[kept] for name, c in columns.items()}, table.index[kept], ~missing)
