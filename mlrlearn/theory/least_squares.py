"""Least squares: β̂, the residuals, and the two estimators of σ² (lectures 3 and 4).

With X = QR the normal equations XᵀXβ = XᵀY become Rβ = QᵀY, a triangular system. Forming XᵀX
would lose twice as many digits. Y may hold many responses, one a column.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlrlearn.errors import MlrError
from mlrlearn.numerics import refinement
from mlrlearn.numerics.arrays import (
    EPSILON,
    Array,
    Floats,
    blocks,
    check_labels,
    finite_array,
    sum_of_squares,
)
from mlrlearn.numerics.factorisation import QR, factorise

MAX_COLUMNS = 2_000
MAX_ENTRIES = 250_000_000


def sigma2_mle(sse: Floats, n: int) -> Floats:
    """Estimate the error variance by maximum likelihood: σ̃² = SSE / n (lecture 4, Theorem 2).

    >>> round(sigma2_mle(2668.41, n=30), 2)
    88.95
    """
    return sse / n


def sigma2_unbiased(sse: Floats, n: int, p: int) -> Floats:
    """Estimate the error variance without bias: σ̂² = SSE / (n − p).

    Fitting p coefficients leaves the residuals n − p dimensions (lecture 4, Theorem 3).

    >>> round(sigma2_unbiased(2668.41, n=30, p=4), 2)
    102.63
    """
    return sse / (n - p)


def log_likelihood(sse: Floats, n: int, sigma2: Floats = None) -> Floats:
    """Evaluate log L = −(n/2) log(2πσ²) − SSE/(2σ²), by default at its maximum σ² = SSE/n.

    >>> print(f"{log_likelihood(2668.41, n=30):.2f}")
    -109.89
    """
    if sigma2 is not None:
        return -n / 2 * np.log(2 * np.pi * sigma2) - sse / (2 * sigma2)
    with np.errstate(divide="ignore"):  # a perfect fit has an unbounded likelihood
        return -n / 2 * (np.log(2 * np.pi * sigma2_mle(sse, n)) + 1)


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares:
    """A least-squares fit. With many responses, each result has a column for each."""

    X: Array
    y: Array
    qr: QR
    coef: Array  # β̂ = (XᵀX)⁻¹XᵀY
    sse: Floats  # eᵀe
    effects: Array  # QᵀY: the coordinates of Ŷ, whose squares add up to ŶᵀŶ
    shifted_coef: Array  # β̂ for the shifted columns
    tail: Array | None  # the further digits of shifted_coef, if it was refined

    @property
    def n(self) -> int:
        return self.X.shape[0]

    @property
    def p(self) -> int:
        return self.X.shape[1]

    @property
    def df_resid(self) -> int:
        return self.n - self.p

    @property
    def sigma2(self) -> Floats:
        return sigma2_unbiased(self.sse, self.n, self.p)

    @property
    def sigma2_mle(self) -> Floats:
        return sigma2_mle(self.sse, self.n)

    @property
    def xtx_inverse(self) -> Array:
        """(XᵀX)⁻¹ = R⁻¹R⁻ᵀ."""
        root = self.qr.unshift(self.qr.R_inverse)
        return root @ root.T

    @cached_property
    def se(self) -> Array:
        """se(β̂ⱼ) = σ̂√cⱼⱼ, where cⱼⱼ is on the diagonal of (XᵀX)⁻¹."""
        return np.multiply.outer(np.sqrt(np.diag(self.xtx_inverse)), np.sqrt(self.sigma2))

    def predict(self, rows: Array) -> Array:
        """x₀ᵀβ̂ for each row x₀ᵀ."""
        return self.qr.shifted(rows) @ self.shifted_coef

    def leverage_at(self, rows: Array) -> Array:
        """h₀ = x₀ᵀ(XᵀX)⁻¹x₀ for each row x₀ᵀ."""
        h = np.empty(len(rows))
        for block in blocks(len(rows)):
            h[block] = sum_of_squares(self.qr.coordinates(rows[block]).T)
        return h

    @cached_property
    def fitted(self) -> Array:
        """Ŷ = Xβ̂ = PY."""
        return self.predict(self.X) if self.tail is None else self.y - self.residuals

    @cached_property
    def residuals(self) -> Array:
        """e = Y − Ŷ = (I − P)Y."""
        if self.tail is None:
            return self.y - self.fitted
        coef = self.shifted_coef.reshape(self.tail.shape), self.tail
        e = refinement.residuals(self.X, self.y.reshape(self.n, -1), self.qr, coef)
        return e.reshape(self.y.shape)

    @cached_property
    def leverage(self) -> Array:
        """The diagonal of the hat matrix P, found without forming P."""
        return self.leverage_at(self.X)

    @cached_property
    def rounding(self) -> Floats:
        """The length of the residuals that rounding in X and Y could cause by itself."""
        from_x = (self.qr.noise * (1 - self.qr.ones)) @ np.abs(self.shifted_coef)
        return from_x + 4 * EPSILON * np.sqrt(sum_of_squares(self.effects))

    @property
    def is_perfect(self) -> Floats:
        """Whether Y lies in the span of X, as far as floats can tell."""
        return np.sqrt(self.sse) <= self.rounding

    def __repr__(self) -> str:
        return f"LeastSquares(n={self.n}, p={self.p}): see .coef, .se, .fitted, .residuals, .sigma2"


class RankError(MlrError):
    """Some columns of X are combinations of the earlier ones."""

    def __init__(self, message: str, dependent: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.dependent = list(dependent)


def least_squares(X: ArrayLike, y: ArrayLike) -> LeastSquares:
    """Minimise ‖y − Xβ‖², giving β̂ = (XᵀX)⁻¹Xᵀy (lecture 3, Theorem 1).

    X is the design matrix as given: for an intercept, include a column of ones. y is one response,
    or many as columns. The result has `coef`, `se`, `fitted`, `residuals`, `sse`, `sigma2`,
    `sigma2_mle`, `leverage`, `xtx_inverse`, `n`, `p` and `df_resid`.

    >>> fit = least_squares([[1, 0], [1, 1], [1, 2], [1, 3]], [1, 3, 4, 8])
    >>> fit.coef.round(2), fit.se.round(2)
    (array([0.7, 2.2]), array([0.79, 0.42]))
    """
    design, response = finite_array(X, "X"), finite_array(y, "y")
    if design.ndim != 2 or response.ndim not in (1, 2) or len(design) != len(response):
        raise MlrError(
            f"X has shape {design.shape} and y has shape {response.shape}. X must be n×p, "
            "with a column for each coefficient, and y must have the same n rows."
        )
    check_labels(X, y, "X and y")
    if response.size == 0:
        raise MlrError("y is empty. Give a response for each row of X.")
    check_shape(*design.shape)
    return solve(design, response)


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


def solve(X: Array, y: Array) -> LeastSquares:
    """Do the work of `least_squares`, on arrays that are already checked and will not change."""
    Y = y.reshape(len(y), -1)
    qr, effects, sse = factorise(X, Y)
    if dependent := qr.dependent_columns():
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
        return LeastSquares(X, y, qr, coef[:, 0], float(sse[0]), effects[:, 0], shifted[:, 0], tail)
    return LeastSquares(X, y, qr, coef, sse, effects, shifted, tail)
