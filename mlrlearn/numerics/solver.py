"""The one solver: factorise X, solve Rβ = QᵀY, and refine the answer where digits may be lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.numerics import refinement
from mlrlearn.numerics.arrays import (
    EPSILON,
    Array,
    Floats,
    check_labels,
    finite_array,
    sum_of_squares,
)
from mlrlearn.numerics.factorisation import QR, Sources, factorise

MAX_COLUMNS = 2_000
MAX_ENTRIES = 250_000_000


class RankError(MlrError):
    """Some columns of X are combinations of the earlier ones."""

    def __init__(self, message: str, dependent: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.dependent = list(dependent)


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """Y projected on the columns of X. With many responses, each result has a column for each."""

    X: Array
    y: Array
    qr: QR
    coef: Array
    sse: Floats
    effects: Array  # QᵀY: the coordinates of Ŷ, whose squares add up to ŶᵀŶ
    shifted_coef: Array  # β̂ for the shifted columns
    tail: Array | None  # the further digits of shifted_coef, if it was refined

    @classmethod
    def solve(cls, X: Array, y: Array, sources: Sources = ()) -> Self:
        """Minimise ‖y − Xβ‖², for arrays that are already checked and will not change."""
        Y = y.reshape(len(y), -1)
        qr, effects, sse = factorise(X, Y)
        if dependent := qr.dependent_columns(sources):
            raise RankError(
                f"X does not have full rank: column {dependent[0]} (counting from 0) is zero, or a "
                "combination of the columns before it. Remove it.",
                dependent,
            )
        shifted = qr.R_inverse @ effects
        coef, tail = qr.unshift(shifted), None

        if qr.condition > refinement.MAGNIFICATION:
            qr = refinement.refine_factor(X, qr)
        if (doubt := np.flatnonzero(refinement.in_doubt(qr, shifted, sse, len(X)))).size:
            better, sse[doubt] = refinement.refine_solution(X, Y[:, doubt], qr, shifted[:, doubt])
            tail = np.zeros_like(shifted)
            shifted[:, doubt], tail[:, doubt] = better
            coef[:, doubt], effects[:, doubt] = refinement.unshift(qr, better), qr.R @ better[0]

        if y.ndim == 1:
            return cls(X, y, qr, coef[:, 0], float(sse[0]), effects[:, 0], shifted[:, 0], tail)
        return cls(X, y, qr, coef, sse, effects, shifted, tail)

    def predict(self, rows: Array) -> Array:
        """Give x₀ᵀβ̂ for each row x₀ᵀ."""
        return self.qr.shifted(rows) @ self.shifted_coef

    @cached_property
    def residuals(self) -> Array:
        """e = Y − Xβ̂."""
        if self.tail is None:
            return self.y - self.predict(self.X)
        coef = self.shifted_coef.reshape(self.tail.shape), self.tail
        e = refinement.residuals(self.X, self.y.reshape(len(self.y), -1), self.qr, coef)
        return e.reshape(self.y.shape)

    @cached_property
    def fitted(self) -> Array:
        """Ŷ = Xβ̂."""
        return self.predict(self.X) if self.tail is None else self.y - self.residuals

    @cached_property
    def rounding(self) -> Floats:
        """The length of the residuals that rounding in X and Y could cause by itself."""
        from_x = (self.qr.noise * (1 - self.qr.ones)) @ np.abs(self.shifted_coef)
        return from_x + 4 * EPSILON * np.sqrt(sum_of_squares(self.effects))

    @property
    def is_perfect(self) -> Floats:
        """Whether Y lies in the span of X, as far as floats can tell."""
        return np.sqrt(self.sse) <= self.rounding


def checked(X: object, y: object) -> tuple[Array, Array]:
    """Copy a caller's X and y as arrays that can be solved, or refuse them."""
    design, response = finite_array(X, "X"), finite_array(y, "y")
    if design.ndim != 2 or response.ndim not in (1, 2) or len(design) != len(response):
        raise MlrError(
            f"X has shape {design.shape} and y has shape {response.shape}. X must be n×p, "
            "with a column for each coefficient, and y must have the same n rows."
        )
    check_labels(X=X, y=y)
    if response.size == 0:
        raise MlrError("y is empty. Give a response for each row of X.")
    check_shape(*design.shape)
    return design, response


def check_shape(n: int, p: int) -> None:
    """Refuse a design matrix with no columns, too few rows, or too many entries."""
    if p == 0:
        raise MlrError("The model has no coefficients. Keep the intercept, or add a predictor.")
    if n <= p:
        raise MlrError(
            f"{n:,} rows are too few for {p:,} coefficients: estimating σ² needs at least "
            f"{p + 1:,} rows. Use fewer terms, or more data."
        )
    check_size(n, p)


def check_size(n: int, p: int) -> None:
    """Refuse a design matrix that is past the limits, before it is built."""
    if p > MAX_COLUMNS or n * p > MAX_ENTRIES:
        raise MlrError(
            f"The design matrix would be {n:,} × {p:,}; the limits are {MAX_COLUMNS:,} columns and "
            f"{MAX_ENTRIES:,} entries. Use fewer terms, factor levels or rows."
        )
