"""Refitting to resampled rows, without a new factorisation for each resample.

If a resample holds row i cᵢ times, its estimate is β̂ + R⁻¹d, where (QᵀCQ)d = QᵀCe. That system is
close to the identity, and one matrix product gives it for a whole batch of resamples.
"""

from contextlib import suppress
from functools import cached_property

import numpy as np

from mlrlearn.numerics.arrays import Array, sums_by_group
from mlrlearn.numerics.solver import Projection, RankError

MAX_PRODUCTS = 20_000_000  # entries: past this, each resample has a matrix product of its own
_DOUBTFUL = 1e-5  # a pivot this small sends its resample to the solver


def draw_counts(rng: np.random.Generator, draws: int, n: int) -> Array:
    """Draw n of n things with replacement, many times over, and count how often each was drawn.

    >>> draw_counts(np.random.default_rng(0), draws=2, n=5).sum(axis=1)
    array([5., 5.])
    """
    picks = rng.integers(n, size=(draws, n))
    picks += n * np.arange(draws)[:, None]
    return np.bincount(picks.ravel(), minlength=draws * n).reshape(draws, n).astype(float)


class Refits:
    """Gives β̂ for resamples of a fit's rows, or of whole clusters of them."""

    def __init__(self, fit: Projection, clusters: Array | None) -> None:
        self.fit, self.clusters = fit, clusters
        self.columns = np.vstack([fit.qr.coordinates(fit.X).T, fit.residuals])  # [Q e]ᵀ
        self.pairs = np.triu_indices(len(fit.coef), m=len(self.columns))

    def coef(self, counts: Array) -> Array:
        """Give a row of coefficients for each row of counts: NaN if that resample loses rank."""
        p = len(self.fit.coef)
        systems = np.empty((p, p + 1, len(counts)))
        if self.columns.shape[1] * len(self.pairs[0]) <= MAX_PRODUCTS:
            systems[self.pairs] = (counts @ self._products).T
        else:
            for draw, drawn in enumerate(map(self._by_row, counts)):
                weighted = self.columns[:, drawn > 0] * np.sqrt(drawn[drawn > 0])
                systems[..., draw] = (weighted @ weighted.T)[:p]
        d, sound = _solve_each(systems)
        coef = self.fit.coef + d.T @ self.fit.qr.inverse.T
        for draw in np.flatnonzero(~sound).tolist():
            rows = np.repeat(np.arange(len(self.fit.y)), self._by_row(counts[draw]).astype(int))
            coef[draw] = np.nan
            with suppress(RankError):
                coef[draw] = Projection.solve(self.fit.X[rows], self.fit.y[rows]).coef
        return coef

    @cached_property
    def _products(self) -> Array:
        """What each row, or cluster, adds to the upper triangle of [QᵀCQ QᵀCe]."""
        products = (self.columns[self.pairs[0]] * self.columns[self.pairs[1]]).T
        return products if self.clusters is None else sums_by_group(products, self.clusters)

    def _by_row(self, counts: Array) -> Array:
        return counts if self.clusters is None else counts[self.clusters]


def _solve_each(U: Array) -> tuple[Array, Array]:
    """Solve the systems [A b] along the last axis by Cholesky's method, and say which are sound."""
    p, sound = len(U), np.ones(U.shape[-1], bool)
    for j in range(p):
        U[j, j:] -= np.einsum("kd,kid->id", U[:j, j], U[:j, j:])
        sound &= U[j, j] > _DOUBTFUL
        U[j, j:] *= sound / np.sqrt(np.maximum(U[j, j], _DOUBTFUL))
    d = U[:, p]
    for j in reversed(range(p)):
        d[j] -= np.einsum("kd,kd->d", U[j, j + 1 : p], d[j + 1 :])
        d[j] /= np.where(sound, U[j, j], np.inf)
    return d, sound
