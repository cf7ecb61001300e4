"""Splitting the variation of Y: SST = SSR + SSE, R², and the sums of squares of terms (lecture 7).

Q is orthonormal, so every sum of squares here is a sum of squared entries of QᵀY.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats, sum_of_squares
from mlrlearn.numerics.factorisation import factorise
from mlrlearn.theory.inference import covariance_root
from mlrlearn.theory.least_squares import LeastSquares, solve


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


@dataclass(frozen=True, eq=False)
class Variation:
    """SSR and SST: about Ȳ if the columns of X span the constant (`centred`), else about zero."""

    ssr: Floats
    sst: Floats
    df_model: int
    centred: bool

    @property
    def r2(self) -> Floats:
        """SSR/SST, which keeps its digits even when it is tiny."""
        return self.ssr / self.sst


def split_variation(fit: LeastSquares) -> Variation:
    """Split SST = SSR + SSE. The identity holds about Ȳ only if 1 lies in the span of X."""
    constant = _constant(fit)
    explained = fit.effects
    if constant is not None:
        direction = constant / np.linalg.norm(constant)
        explained = explained - np.multiply.outer(direction, direction @ explained)
    centred = constant is not None
    ssr = sum_of_squares(explained) * (fit.p > centred)
    return Variation(ssr, ssr + fit.sse, fit.p - centred, centred)


def _constant(fit: LeastSquares) -> Array | None:
    """Qᵀ1, or None if the columns of X do not span the constant."""
    if fit.qr.ones.any():
        return fit.qr.R @ fit.qr.ones
    constant = solve(fit.X, np.ones(fit.n))
    return constant.effects if constant.is_perfect else None


def sequential_ss(fit: LeastSquares, columns: Sequence[int]) -> Floats:
    """Give the fall in SSE when these columns join all the columns before them."""
    return sum_of_squares(fit.effects[columns])


def extra_ss(fit: LeastSquares, columns: Sequence[int], without: Sequence[int]) -> float:
    """Give the fall in SSE when these columns join all the others, except those `without`.

    That is the rise when both sets are forced to 0, less the rise when `without` alone is.
    """
    forced = [*without, *columns]
    root = covariance_root(fit, np.equal.outer(forced, np.arange(fit.p)).astype(float))
    return sum_of_squares(np.linalg.solve(root, fit.coef[forced])[len(without) :])


def extra_ss_and_rank(
    X: Array, y: Array, columns: range, without: Sequence[int]
) -> tuple[float, int]:
    """Do as `extra_ss` when X has dependent columns, and count the dimensions that are added."""
    given = sorted(set(range(X.shape[1])) - {*columns, *without})
    X = X[:, [*given, *columns]]
    kept = np.delete(np.arange(X.shape[1]), factorise(X, y[:, None])[0].dependent_columns())
    added = np.flatnonzero(kept >= len(given)).tolist()
    return (sequential_ss(solve(X[:, kept], y), added) if added else 0.0), len(added)
