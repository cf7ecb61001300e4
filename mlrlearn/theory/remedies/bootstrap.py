"""The bootstrap: letting the sample stand in for the population (lecture 15)."""

from collections.abc import Iterator

import numpy as np

from mlrlearn.numerics.arrays import Array, blocks
from mlrlearn.numerics.resampling import Refits, draw_counts
from mlrlearn.theory.least_squares import LeastSquares


def resample_rows(
    fit: LeastSquares, draws: int, rng: np.random.Generator, clusters: Array | None = None
) -> Iterator[Array]:
    """Draw rows (xᵢ, Yᵢ), or whole clusters, with replacement. Gives β̂* in batches."""
    refits, units = Refits(fit, clusters), fit.n if clusters is None else int(clusters.max()) + 1
    for size in _batches(draws, max(units, fit.p**2)):
        yield refits.coef(draw_counts(rng, size, units))


def resample_residuals(fit: LeastSquares, draws: int, rng: np.random.Generator) -> Iterator[Array]:
    """Keep X, and refit Y* = Ŷ + e*, so that β̂* = β̂ + (XᵀX)⁻¹Xᵀe*. Gives β̂* in batches.

    e* is drawn from the residuals, centred and multiplied by √(n/(n − p)) to have variance σ̂².
    """
    e = (fit.residuals - fit.residuals.mean()) * np.sqrt(fit.n / fit.df_resid)
    A = fit.Q @ fit.qr.inverse.T
    for size in _batches(draws, fit.n):
        yield fit.coef + e[rng.integers(fit.n, size=(size, fit.n))] @ A


def percentile_interval(estimates: Array, level: float) -> Array:
    """Give the ends of the middle `level` of each column.

    >>> percentile_interval(np.arange(101.0), level=0.5)
    array([25., 75.])
    """
    return np.quantile(estimates, [(1 - level) / 2, (1 + level) / 2], axis=0)


def _batches(draws: int, entries: int) -> Iterator[int]:
    """Split the draws into batches that stay in the processor's cache, as far as they can."""
    size = max(100_000 // entries, min(16, 4_000_000 // entries), 1)
    return (batch.stop - batch.start for batch in blocks(draws, size))
