"""Splitting the variation of Y: SST = SSR + SSE, R², and the sums of squares of terms (lecture 7).

Q is orthonormal, so every sum of squares here is a sum of squared entries of QᵀY.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats, sum_of_squares
from mlrlearn.numerics.factorisation import Sources, factorise
from mlrlearn.theory.least_squares import LeastSquares


def r_squared(sse: Floats, sst: Floats) -> Floats:
    """Give the share of the variation that the fit accounts for: R² = 1 − SSE/SST.

    >>> round(r_squared(2668.41, 7662.89), 4)
    0.6518
    """
    return 1 - sse / sst


def adjusted_r_squared(sse: Floats, sst: Floats, df_resid: Floats, df_total: Floats) -> Floats:
    """Charge R² for each coefficient: 1 − [SSE/(n − p)] / [SST/(n − 1)].

    >>> round(adjusted_r_squared(2668.41, 7662.89, df_resid=26, df_total=29), 4)
    0.6116
    """
    return r_squared(sse / df_resid, sst / df_total)


class Share(NamedTuple):
    """The part of Ŷ that some terms account for: `values` = DQᵀY, where D has orthonormal rows."""

    D: Array
    values: Array

    @property
    def ss(self) -> Floats:
        return sum_of_squares(self.values)

    @property
    def df(self) -> int:
        return len(self.D)


@dataclass(frozen=True, eq=False)
class Variation:
    """SST = SSR + SSE: about Ȳ if the columns of X span the constant (`centred`), else about 0."""

    regression: Share
    sse: Floats
    centred: bool

    @property
    def sst(self) -> Floats:
        return self.regression.ss + self.sse

    @property
    def r2(self) -> Floats:
        """SSR/SST, which keeps its digits even when it is tiny."""
        return self.regression.ss / self.sst

    def r2_adj(self, df_resid: int) -> Floats:
        return adjusted_r_squared(self.sse, self.sst, df_resid, df_resid + self.regression.df)


def constant_in(fit: LeastSquares) -> Array:
    """Find the b with Xb = 1. It is all 0 if the columns of X do not span the constant."""
    if fit.qr.ones.any():
        return fit.qr.ones
    constant = LeastSquares.solve(fit.X, np.ones(fit.n))
    return constant.coef if constant.is_perfect else fit.qr.ones


def split_variation(fit: LeastSquares, ones: Array | None = None) -> Variation:
    """Split SST = SSR + SSE. The identity holds about Ȳ only if 1 lies in the span of X.

    For whitened rows, pass the `constant_in` the observed ones. Ȳ is then the weighted mean.
    """
    ones = constant_in(fit) if ones is None else ones
    if ones[0] and not ones[1:].any():  # the first column is the intercept
        return Variation(Share(np.eye(fit.p)[1:], fit.effects[1:]), fit.sse, centred=True)
    D = _orthogonal_to(fit.qr.R_unshifted @ ones[:, None]) if ones.any() else np.eye(fit.p)
    return Variation(Share(D, D @ fit.effects), fit.sse, centred=bool(ones.any()))


def _orthogonal_to(A: Array) -> Array:
    """Give orthonormal rows that span every direction at right angles to the columns of A."""
    return np.linalg.qr(A, "complete").Q.T[A.shape[1] :]


def sequential_share(fit: LeastSquares, columns: Sequence[int]) -> Share:
    """Give what these consecutive columns add to all the columns before them."""
    return Share(np.eye(len(columns), fit.p, min(columns, default=0)), fit.effects[columns])


def sequential_ss(fit: LeastSquares, starts: Sequence[int]) -> Array:
    """Give the sum of squares of each `sequential_share`, from the first column of each."""
    return np.add.reduceat(fit.effects**2, np.array(starts, int))


def extra_share(fit: LeastSquares, columns: Sequence[int], without: Sequence[int]) -> Share:
    """Give what these columns add to all the others, except those `without`.

    That is what is lost by forcing both sets to 0, beyond what forcing `without` alone loses.
    """
    forced, own = [*without, *columns], slice(len(without), None)
    directions, triangle = np.linalg.qr(fit.qr.inverse[forced].T)
    return Share(directions.T[own], np.linalg.solve(triangle.T, fit.coef[forced])[own])


def extra_share_by_refit(fit: LeastSquares, X: Array, sources: Sources, first: int) -> Share:
    """Give what the columns of X from `first` on add to those before, when some are dependent."""
    dependent = factorise(X, fit.y[:, None])[0].dependent_columns(sources)
    kept = np.delete(np.arange(X.shape[1]), dependent)
    if not (added := kept >= first).any():
        return sequential_share(fit, [])
    refit = LeastSquares.solve(X[:, kept], fit.y)
    return Share(refit.Q[:, added].T @ fit.Q, refit.effects[added])


def nested_share(small: LeastSquares, big: LeastSquares) -> Share:
    """Give what the bigger of two nested models adds. Its sum of squares is SSE_small − SSE_big."""
    Q = big.Q
    D = _orthogonal_to(Q.T @ small.Q)
    return Share(D, D @ (Q.T @ (small.residuals - big.residuals)))
