"""What every formula shares: array types, blocks of rows, and checks of arguments."""

from collections.abc import Callable, Iterator
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from mlrlearn.errors import MlrError

Array: TypeAlias = np.ndarray[Any, Any]
Floats: TypeAlias = Any  # a number for one response, an array of numbers for many

EPSILON = float(np.finfo(float).eps)
BLOCK = 4096  # rows: few enough that a block of X stays in the processor's cache


def blocks(n: int, size: int = BLOCK) -> Iterator[slice]:
    """Cut n rows into consecutive blocks."""
    return (slice(start, min(start + size, n)) for start in range(0, n, size))


def by_blocks(rows: Array, measure: Callable[[Array], Array]) -> Array:
    """Work out one number for each row, a block at a time."""
    values = np.empty(len(rows))
    for block in blocks(len(rows)):
        values[block] = measure(rows[block])
    return values


def sum_of_squares(values: Array) -> Floats:
    """Sum the squares down each column."""
    return np.einsum("i...,i...->...", values, values)


def sums_by_group(rows: Array, groups: Array) -> Array:
    """Add up the rows of each group. The groups are numbered from 0."""
    return np.column_stack([np.bincount(groups, column) for column in rows.T])


def divide(top: Floats, bottom: Floats) -> Floats:
    """Divide by what may be zero, as SSE is in a perfect fit: the result is then ±∞ or NaN."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)


def finite_array(values: object, name: str) -> Array:
    """Copy a caller's numbers into an array of floats, or refuse them."""
    try:
        if np.iscomplexobj(values) or np.ma.is_masked(values):  # type: ignore[arg-type]
            raise TypeError
        array = np.array(values, dtype=float, order="F")
    except (TypeError, ValueError):
        raise MlrError(f"{name} must be unmasked real numbers, in rows of one length.") from None
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise MlrError(f"{name} has a missing or infinite value at {where}. Remove or mend it.")
    return array


def check_labels(**pair: Any) -> None:
    """Refuse two pandas objects whose row labels differ, since rows are paired by position."""
    (one, first), (other, second) = pair.items()
    if hasattr(first, "iloc") and hasattr(second, "iloc") and not first.index.equals(second.index):
        raise MlrError(f"{one} and {other} must have the same row labels, in the same order.")


def check_level(level: float) -> float:
    """Refuse a confidence level that is not a probability."""
    if not isinstance(level, Real) or not 0 < level < 1:
        raise MlrError(f"level={level!r} is not between 0 and 1. For 95%, write level=0.95.")
    return float(level)


def check_whole(value: int, name: str, least: int = 1) -> int:
    """Refuse a count or a seed that is not a whole number."""
    if not isinstance(value, Integral) or value < least:
        raise MlrError(f"{name}={value!r} must be a whole number, {least} or more.")
    return int(value)
