"""Weights, times and clusters: a value for each row, given by a column's name or as values."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import Column, as_factor, as_numbers, is_missing, read_column
from mlrlearn.formula.frame import Frame, column_names
from mlrlearn.formula.names import find
from mlrlearn.numerics.arrays import Array

LONGEST_SERIES = 1e12


class PerRow(NamedTuple):
    """A value for each row used, and the column that they came from, if they came from one."""

    values: Array
    column: str | None

    def take(self, keep: Array) -> "PerRow":
        return self._replace(values=self.values[keep])


def read_weights(given: Any, table: pd.DataFrame, frame: Frame) -> PerRow:
    """Read weights, which are numbers that are not negative."""
    values, column = _read("weights", given, table, frame)
    weights = as_numbers(column or "weights", values, frame.row_name).copy()
    if (weights < 0).any():
        row = int(np.argmax(weights < 0))
        raise MlrError(
            f"The weight of row {frame.row_name(row)} is negative: {weights[row]:g}. A weight is "
            "1 over a variance, so it must be positive, or 0 to leave its row out."
        )
    return PerRow(weights, column)


def read_times(given: Any, table: pd.DataFrame, frame: Frame) -> PerRow:
    """Read times, which are different whole numbers."""
    values, column = _read("ar1", given, table, frame)
    times = as_numbers(column or "ar1", values, frame.row_name).copy()
    if (times % 1).any():
        row = int(np.argmax(times % 1 > 0))
        raise MlrError(
            f"The time of row {frame.row_name(row)} is {times[row]:.15g}, and ar1= needs whole "
            "numbers. Count time in steps, such as months since the start."
        )
    if np.ptp(times) > LONGEST_SERIES:
        raise MlrError(f"The times span over {LONGEST_SERIES:.0e} steps. Count in longer steps.")
    ordered = np.sort(times)
    if len(repeated := ordered[1:][np.diff(ordered) == 0]):
        first, second = map(frame.row_name, np.flatnonzero(times == repeated[0])[:2].tolist())
        raise MlrError(
            f"The time {repeated[0]:.15g} is repeated, in rows {first} and {second}. AR(1) errors "
            "need one series, with one row at each time. For several series, fit without ar1= "
            "and use .robust(cluster=)."
        )
    return PerRow(times, column)


def read_clusters(given: Any, table: pd.DataFrame, frame: Frame) -> PerRow:
    """Read each row's cluster, and number the clusters from 0."""
    values, column = _read("cluster", given, table, frame)
    factor = as_factor(values)
    if len(factor.levels) < 2:
        raise MlrError(
            f'Every row is in one cluster, "{factor.levels[0]}". Clustered errors come from the '
            "differences between clusters, so they need at least two, and work well with dozens."
        )
    return PerRow(factor.codes, column)


def _read(option: str, given: Any, table: pd.DataFrame, frame: Frame) -> tuple[Column, str | None]:
    column = None
    if isinstance(given, str):
        names = column_names(table)
        place = find(given, names)
        column, given = names[place], table.iloc[:, place]
    values = read_column(column or option, for_rows_used(option, given, frame))
    if (missing := is_missing(values)).any():
        raise MlrError(
            f"{option}= has a missing value in row {frame.row_name(int(np.argmax(missing)))}. "
            "Fill it in, or take that row out of the table."
        )
    return values, column


def for_rows_used(option: str, given: Any, frame: Frame) -> pd.Series:
    """Match values to the rows: a Series by its labels, and anything else by position."""
    if not pd.api.types.is_list_like(given, allow_sets=False) or getattr(given, "ndim", 1) != 1:
        raise MlrError(f"{option}= must be the name of one column, or a value for each row.")
    values = given if isinstance(given, pd.Series) else pd.Series(given)
    if isinstance(given, pd.Series | dict) and not values.index.equals(frame.all_rows):
        if values.index.equals(frame.index):
            return values
        if (
            values.index.is_unique
            and frame.index.is_unique
            and frame.index.isin(values.index).all()
        ):
            return values.loc[frame.index]
        raise MlrError(
            f"The row labels of {option}= do not match those of the table. Take the values from "
            "the table itself, or pass .to_numpy() to match them by position."
        )
    if len(values) == len(frame.index):
        return values
    if len(values) == len(frame.used):
        return values[frame.used]
    raise MlrError(f"{option}= has {len(values):,} values for {len(frame.used):,} rows.")
