"""The law of Q = (the range of k standard normals) / s, where df × s² ~ χ² on df.

Two integrals by the trapezium rule, which converges very fast on smooth bell shapes. The inner one
is tabulated once, so that all the pairs of a comparison share it. Small tails keep their digits.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from mlrlearn.numerics.arrays import Array, by_blocks

WIDEST = 52.0  # the range exceeds this with a probability below 1e-280


def tail(q: Array, k: int, df: int) -> Array:
    """Give P(Q > q) = E P(range > qs) for each q.

    >>> tail(np.array([3.5]), k=3, df=50).round(5)
    array([0.04351])
    """
    spread = 9 / np.sqrt(2 * df)
    steps = np.linspace(-spread - 25 / df, spread, 400 if df < 10 else 100)

    def density(log_s: Array) -> Array:
        return np.exp(df * (log_s - np.expm1(2 * log_s) / 2))

    def integral(q: Array) -> Array:
        log_s = steps - np.log1p(q**2 / (2 * df))[:, None] / 2  # centred on the integrand's peak
        w = np.minimum(q[:, None] * np.exp(log_s), WIDEST)
        return (density(log_s) * np.exp(_log_range_tail(k)(w))).sum(axis=1)

    return np.minimum(by_blocks(np.minimum(q, 1e100), integral) / density(steps).sum(), 1)


def quantile(level: float, k: int, df: int) -> float:
    """Find the q with P(Q < q) = level.

    >>> round(quantile(0.95, k=3, df=50), 4)
    3.4159
    """
    from scipy.optimize import brentq  # slow to import

    above = -2 * special.stdtrit(df, (1 - level) / k**2)  # past Bonferroni's bound
    return float(brentq(lambda q: tail(np.array([q]), k, df)[0] - (1 - level), 0, above))


@lru_cache(maxsize=16)
def _log_range_tail(k: int) -> Any:
    """Tabulate log P(range > w): the largest is at z, and not all the others are above z − w."""
    from scipy.interpolate import make_interp_spline  # slow to import

    w, step = np.linspace(0, WIDEST, 800)[:, None], 0.15
    z = w / 2 + np.arange(-8, 9, step)
    below = special.ndtr(z)
    with np.errstate(divide="ignore"):
        some_far = -np.expm1((k - 1) * np.log1p(-special.ndtr(z - w) / below))
    largest = k * below ** (k - 1) * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    return make_interp_spline(w[:, 0], np.log(step * (largest * some_far).sum(axis=1)), k=5)
