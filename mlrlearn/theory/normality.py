"""Do the residuals look like those of normal errors? (lecture 9)

Standardised residuals are not independent N(0, 1) draws, so tables made for those do not apply.
But their law depends on X alone, not on β or σ, and so it can be simulated exactly.
"""

from collections.abc import Iterator

import numpy as np
from scipy import special

from mlrlearn.numerics.arrays import Array, Floats, check_level, sum_of_squares
from mlrlearn.theory.diagnostics import residual_share, standardized
from mlrlearn.theory.least_squares import LeastSquares, sigma2_unbiased
from mlrlearn.theory.simulation import batches, generator

SHAPIRO_ROWS = 5_000  # the approximation to the Shapiro–Wilk p-value holds up to here


def normal_scores(n: int) -> Array:
    """Give the normal quantiles that n sorted values are plotted against, as R's qqnorm does.

    >>> normal_scores(3).round(3)
    array([-0.869,  0.   ,  0.869])
    """
    a = 3 / 8 if n <= 10 else 1 / 2
    return special.ndtri((np.arange(1, n + 1) - a) / (n + 1 - 2 * a))


def ks_distance(ordered: Array) -> Floats:
    """Find D, the largest gap between Φ and the empirical distribution of sorted values.

    >>> print(ks_distance(np.array([0.0])))
    0.5
    """
    n = ordered.shape[-1]
    gaps = special.ndtr(ordered)
    gaps -= (np.arange(n) + 0.5) / n  # the middle of each step
    return np.maximum(gaps.max(axis=-1), -gaps.min(axis=-1)) + 0.5 / n


def null_residuals(fit: LeastSquares, seed: int) -> Iterator[Array]:
    """Simulate sorted standardised residuals under normal errors, in batches with a row a draw.

    There are 9,999 draws up to n = 400, and fewer as n grows, but never under 199.
    """
    rng, Q = generator(seed), fit.Q
    free = ~np.isnan(residual_share(fit.leverage))
    for size in batches(int(np.clip(4e6 // fit.n, 199, 9_999)), fit.n):
        e = rng.standard_normal((size, fit.n))
        e -= (e @ Q) @ Q.T
        sigma2 = sigma2_unbiased(sum_of_squares(e.T), fit.n, fit.p)
        r = np.compress(free, standardized(e.T, fit.leverage, sigma2).T, axis=1)
        r.sort(axis=1)
        yield r


def kolmogorov_smirnov(fit: LeastSquares, ordered: Array, seed: int) -> tuple[float, float]:
    """Give D and its Monte Carlo p-value, (1 + draws with D at least as large) / (1 + draws)."""
    observed = ks_distance(ordered)
    null = np.concatenate([ks_distance(batch) for batch in null_residuals(fit, seed)])
    return observed, (1 + np.sum(null >= observed - 1e-12)) / (1 + len(null))


def shapiro_wilk(r: Array) -> tuple[float, float]:
    """Give W, roughly the squared correlation in the Q-Q plot, and its p-value."""
    from scipy.stats import shapiro  # slow to import, and needed only here

    return tuple(shapiro(r))


def envelope(fit: LeastSquares, ranks: Array, level: float, seed: int) -> Array:
    """Give the bounds that each of these order statistics stays within, with that probability."""
    tail = (1 - check_level(level)) / 2
    null = np.concatenate([batch[:, ranks] for batch in null_residuals(fit, seed)])
    return np.quantile(null, [tail, 1 - tail], axis=0, method="weibull")


def plotted_ranks(n: int, most: int = 2_000) -> Array:
    """Choose the order statistics to plot: all of them, or both tails and an even spread between.

    >>> plotted_ranks(100, most=8)
    array([ 0,  1,  2, 33, 65, 97, 98, 99])
    """
    if n <= most:
        return np.arange(n)
    tail = most // 4
    middle = np.linspace(tail, n - 1 - tail, most - 2 * tail).astype(int)
    return np.concatenate([np.arange(tail), middle, np.arange(n - tail, n)])
