"""Turning what a student passes to a plot into numbers, or saying why that cannot be done."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, unknown
from mlrlearn.numerics.arrays import Array

MOST_GROUPS = 12


def numbers(values: Any, name: object) -> Array:
    """Make one column of floats, with NaN where a value is missing."""
    try:
        array = pd.Series(values).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        raise MlrError(f"To be plotted, {name} must be one column of numbers.") from None
    if not np.isfinite(array).any():
        raise MlrError(f"There is nothing to plot: {name} has no finite values.")
    return array


def column(table: pd.DataFrame, name: object) -> pd.Series:
    """Take a column by name."""
    if name not in table.columns:
        raise unknown('There is no column "{name}".', name, table.columns)
    return table[name]


def series(values: Any, name: str) -> pd.Series:
    """Make a Series, under its own name if it has one."""
    if np.ndim(values) != 1:
        raise MlrError(f"{name} must be one column of values, or a column's name with data=.")
    result = pd.Series(values)
    return result.rename(name) if result.name is None else result


def named(values: Any, name: str = "") -> dict[str, Any]:
    """Treat a dict or a table as several named things, and anything else as one."""
    if not isinstance(values, Mapping | pd.DataFrame):
        return {name: values}
    if not len(values):
        raise MlrError("There is nothing to plot: give at least one named set of values.")
    return {str(key): value for key, value in values.items()}


def positions(marks: Any) -> dict[str, float]:
    """Read marked positions, given as {label: value}, one number, or None."""
    return {} if marks is None else {text: float(at) for text, at in named(marks).items()}


def is_numeric(values: pd.Series) -> bool:
    """Tell a measurement from a factor."""
    return pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)


def require_same_length(**columns: Any) -> None:
    """Refuse columns that cannot be paired row by row."""
    if len({len(values) for values in columns.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values):,}" for name, values in columns.items())
        raise MlrError(f"Each point needs one value of each, but {lengths}.")


def groups(by: pd.Series | None) -> dict[str, Any]:
    """Split rows by a factor, as {label: which rows}. With no factor there is one group."""
    if by is None:
        return {"": slice(None)}
    factor = pd.Categorical(by).remove_unused_categories()
    if len(factor.categories) > MOST_GROUPS:
        raise MlrError(
            f"{by.name} has {len(factor.categories):,} values, and a plot can tell "
            f"{MOST_GROUPS} groups apart. Make fewer, for instance with pd.qcut."
        )
    rows = {
        str(level) if by.name == "by" else f"{by.name} = {level}": factor.codes == code
        for code, level in enumerate(factor.categories)
    }
    return rows | ({f"{by.name} missing": factor.codes < 0} if by.hasnans else {})


def limits(given: Any) -> tuple[float, float]:
    """Read the ends of an axis."""
    if np.shape(given) != (2,) or not -np.inf < given[0] < given[1] < np.inf:
        raise MlrError(f"limits must be (low, high), with low below high, not {given!r}.")
    return given[0], given[1]
