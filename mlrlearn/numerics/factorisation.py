"""The one factorisation, X = QR, from which every statistic is derived.

Q has orthonormal columns and R is upper triangular, so XᵀX = RᵀR and P = QQᵀ. Q is as large as X
and is never stored: a row of it is a row of X times R⁻¹.

A column such as the calendar year is almost parallel to the constant, which costs digits. It is
shifted towards zero first. That changes only the intercept, and `unshift` changes it back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy.linalg import lapack, qr_delete

from mlrlearn.errors import MlrError
from mlrlearn.numerics.arrays import BLOCK, EPSILON, Array, blocks, sum_of_squares

# The share of a column's length that is put down to rounding when rank is judged.
RANK_TOLERANCE = 1e-12
# A column of data that other data reproduce to this share of its length, which is R's tolerance,
# was computed from them and rounded. They must also account for its spread, and not just its size.
DATA_TOLERANCE, SPREAD_TOLERANCE = 1e-7, 1e-4
LARGEST = 1e70
Sources: TypeAlias = Sequence[frozenset[str]]  # for each column of X, the data that it is made from


class ScaleError(MlrError):
    """A column of [X y] has numbers whose squares and products would overflow or vanish."""

    def __init__(self, name: str, size: float, column: int) -> None:
        super().__init__(
            f"The largest value in {name} is of size {size:.1e}, and it must lie between "
            f"{1 / LARGEST:.0e} and {LARGEST:.0e}. Measure it in other units."
        )
        self.name, self.size, self.column = name, size, column

    def __reduce__(self) -> tuple[type, tuple[str, float, int]]:
        return ScaleError, (self.name, self.size, self.column)


@dataclass(frozen=True, eq=False)
class QR:
    """The triangular factor of X, after each column is moved by `shift`."""

    R: Array
    R_inverse: Array
    shift: Array
    ones: Array  # X @ ones = 1, where the first columns provide that; otherwise all zero
    largest: Array  # each shifted column's largest absolute value

    @cached_property
    def lengths(self) -> Array:
        """The length of each shifted column, which Q preserves."""
        return np.sqrt(sum_of_squares(self.R))

    @cached_property
    def R_unshifted(self) -> Array:
        """The triangular factor of X as it was given."""
        return self.R + np.outer(self.R @ self.ones, self.shift)

    @cached_property
    def inverse(self) -> Array:
        """R⁻¹ for X as it was given."""
        return self.unshift(self.R_inverse)

    @cached_property
    def stored(self) -> Array:
        """The length of each column as it was given."""
        return np.sqrt(sum_of_squares(self.R_unshifted))

    @cached_property
    def noise(self) -> Array:
        """How far rounding may have moved each column, in the arithmetic or in the data."""
        return RANK_TOLERANCE * self.lengths + 2 * EPSILON * self.stored

    @cached_property
    def magnification(self) -> Array:
        """How much rounding error grows as each column is separated from those before it."""
        return np.sqrt(sum_of_squares(self.lengths[:, None] * self.R_inverse))

    @cached_property
    def condition(self) -> float:
        """Roughly, the condition number of the shifted columns, each scaled to length 1."""
        return float(self.magnification.max())

    def shifted(self, rows: Array) -> Array:
        """Shift rows of X, new points x₀ᵀ, or the rows λᵀ of a hypothesis."""
        return rows - np.outer(self.shift, rows @ self.ones).T if self.shift.any() else rows

    def unshift(self, coef: Array) -> Array:
        """Turn coefficients of the shifted columns into coefficients of X."""
        return coef - np.multiply.outer(self.ones, self.shift @ coef)

    def coordinates(self, rows: Array) -> Array:
        """Give xᵀR⁻¹ for each row xᵀ. Its squared length is xᵀ(XᵀX)⁻¹x."""
        return self.shifted(rows) @ self.R_inverse

    def dependent_columns(self, sources: Sources = ()) -> list[int]:
        """Find the columns that the earlier ones reproduce to within rounding.

        Column j of R⁻¹ holds the combination of the first j columns that has length 1. If their
        noise alone could give it that length, column j adds nothing of its own. With
        `sources`, so does a column that is a rounded combination of other data.
        """
        R, inverse, kept, dependent = self.R, self.R_inverse, list(range(len(self.R))), []
        while kept:
            with np.errstate(all="ignore"):
                reach = (self.noise[kept, None] * np.abs(inverse)).sum(axis=0)
            sound = (reach < 1) & (np.diag(R) != 0)
            first = len(kept) if sound.all() else int(np.argmin(sound))
            if sources and not reach.max() < RANK_TOLERANCE / SPREAD_TOLERANCE:  # some are close
                first = next(self._rounded(R, inverse, kept[:first], sources), first)
            if first == len(kept):
                break
            dependent.append(kept.pop(first))
            if kept:
                R = qr_delete(np.eye(len(R)), R, first, which="col")[1][:-1]
                inverse = _invert(R)
        return dependent

    def _rounded(self, R: Array, inverse: Array, kept: list[int], of: Sources) -> Iterator[int]:
        """Give the places of columns that complete a relation which only rounding breaks.

        The rounded column may be this one or an earlier one. Powers of x are as close to each
        other, but no rounding of x made them so. A column that its relatives explain is therefore
        kept, unless it is a product with data that were already found dependent.
        """
        left = np.abs(R.diagonal()[: len(kept)])  # what the earlier columns leave of each
        for j in np.flatnonzero(left < SPREAD_TOLERANCE * self.lengths[kept]).tolist():
            made_of = [of[i] for i in kept[: j + 1]]
            suspects = [i for i, s in enumerate(made_of) if i == j or (s and made_of.count(s) == 1)]
            reach = DATA_TOLERANCE * self.stored[kept][suspects] * np.abs(inverse[suspects, j])
            relatives = [i for i, s in enumerate(made_of) if s <= made_of[j]]
            explained = abs(np.linalg.qr(R[:, relatives]).R[-1, -1]) < 100 * left[j]
            tainted = any(of[i] and of[i] < made_of[j] for i in {*range(kept[j])} - {*kept})
            if reach.max() > 1 and (tainted or not explained):
                yield j


def factorise(X: Array, Y: Array) -> tuple[QR, Array, Array]:
    """Factorise X by Householder reflections, a block of rows at a time, and reflect Y with it.

    Returns the factor, QᵀY, and the squared length of what is left of each column of Y: its SSE.
    """
    (n, p), m = X.shape, Y.shape[1]
    low, high = X.min(axis=0), X.max(axis=0)
    check_scale([*np.maximum(high, -low).tolist(), max(Y.max(), -Y.min())])
    ones = _leading_ones(X, low, high)
    shift = _exact_shift(low, high) * (1 - ones) * ones.any()
    R, effects, sse = np.zeros((p, p), order="F"), np.zeros((p, m), order="F"), np.zeros(m)
    panel = min(p, max(4, p // 12))  # the columns that LAPACK reflects at once
    for rows in blocks(n):
        block = np.subtract(X[rows], shift, order="F")
        R, V, T, _ = lapack.dtpqrt(0, panel, R, block, overwrite_a=True, overwrite_b=True)
        effects, rest, _ = lapack.dtpmqrt(0, V, T, effects, Y[rows], trans="T", overwrite_a=True)
        sse += sum_of_squares(rest)
    largest = np.maximum(high - shift, shift - low)
    return QR(R, _invert(R), shift, ones, largest), effects, sse


def triangle(A: Array) -> Array:
    """Give an upper triangular R with RᵀR = AᵀA, whatever the rank of A. It has no more rows."""
    if len(A) > BLOCK:  # a block at a time is faster
        A = np.vstack([triangle(A[rows]) for rows in blocks(len(A))])
    return np.asarray(np.linalg.qr(A, mode="r"))


def check_scale(sizes: list[float]) -> None:
    """Refuse a column of [X y] whose largest value is out of range."""
    for j, size in enumerate(sizes):
        if size != 0 and not 1 / LARGEST <= size <= LARGEST:
            raise ScaleError(f"X[:, {j}]" if j < len(sizes) - 1 else "y", size, j)


def _leading_ones(X: Array, low: Array, high: Array) -> Array:
    """Mark the first columns if they add up to 1: the intercept, or an indicator for each level."""
    ones, total = np.zeros(X.shape[1]), np.zeros(len(X))
    for j, column in enumerate(X.T):
        if low[j] == high[j] == 1 and j == 0:
            ones[0] = 1
            break
        if (low[j], high[j]) != (0, 1) or (column != column.round()).any():
            break
        total += column
        if (total == 1).all():
            ones[: j + 1] = 1
            break
    return ones


def _exact_shift(low: Array, high: Array) -> Array:
    """Choose mid-range where all values lie within a factor of 2, as subtracting is then exact."""
    narrow = (high <= 2 * low) | (low >= 2 * high)
    return np.where(narrow, low + (high - low) / 2, 0)


def _invert(R: Array) -> Array:
    """Invert a triangular matrix. Columns from a zero pivot onwards mean nothing."""
    return lapack.dtrtri(R + np.diag(R.diagonal() == 0))[0]
