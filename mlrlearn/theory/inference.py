"""Tests and confidence sets for β (lectures 6 and 7). All rest on Theorem 5:

β̂ ~ N(β, σ²(XᵀX)⁻¹) and, independently of it, SSE/σ² ~ χ² on n − p degrees of freedom.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from mlrlearn.errors import unknown
from mlrlearn.numerics.arrays import Array, Floats, check_level, divide, sum_of_squares
from mlrlearn.theory.covariance import Covariance

ALTERNATIVES = {"two-sided": "≠", "less": "<", "greater": ">"}


def t_critical(level: float, df: int) -> float:
    """Find the t with P(−t < T < t) = level.

    >>> round(t_critical(0.95, df=26), 4)
    2.0555
    """
    return float(-special.stdtrit(df, (1 - check_level(level)) / 2))


def f_critical(level: float, q: int, df: int) -> float:
    """Find the f with P(F < f) = level, on (q, df) degrees of freedom.

    >>> round(f_critical(0.95, 3, 26), 4)
    2.9752
    """
    return float(special.fdtri(q, df, check_level(level)))


def t_p_value(t: Floats, df: int, alternative: str = "two-sided") -> Floats:
    """Give the probability under H₀ of a t at least as extreme as this one.

    >>> print(f"{t_p_value(3.133, df=26):.5f}")
    0.00425
    """
    if alternative == "two-sided":
        return 2 * special.stdtr(df, -np.abs(t))
    if alternative not in ("less", "greater"):
        raise unknown('"{name}" is not an alternative hypothesis.', alternative, ALTERNATIVES)
    return special.stdtr(df, t if alternative == "less" else -t)


class Coefficients(NamedTuple):
    """The table of estimates, each with its test of βⱼ = 0."""

    estimate: Array
    se: Array
    t: Array
    p_value: Array


def coefficients(estimate: Array, covariance: Covariance) -> Coefficients:
    """Test each coefficient by t = β̂ⱼ / se(β̂ⱼ)."""
    t = divide(estimate, covariance.se)
    return Coefficients(estimate, covariance.se, t, t_p_value(t, covariance.df))


def f_statistic(ss: Floats, q: Floats, sigma2: Floats) -> Floats:
    """Compare a sum of squares on q degrees of freedom with the noise: F = (SS/q) / σ̂².

    >>> print(f"{f_statistic(4994.48, 3, 102.63):.2f}")
    16.22
    """
    return divide(ss, q * sigma2)


def f_p_value(f: Floats, q: Floats, df: int) -> Floats:
    """Give the probability under H₀ of an F at least this large.

    >>> print(f"{f_p_value(16.22, 3, 26):.1e}")
    3.8e-06
    """
    return special.fdtrc(q, df, f)


def t_interval(estimate: Floats, se: Floats, df: int, level: float) -> tuple[Floats, Floats]:
    """Give the interval estimate ± t × se.

    >>> [round(end, 2) for end in t_interval(3.9118, 1.2484, df=26, level=0.95)]
    [1.35, 6.48]
    """
    half_width = t_critical(level, df) * se
    return estimate - half_width, estimate + half_width


def sided_interval(
    estimate: float, se: float, df: int, level: float, alternative: str
) -> tuple[float, float]:
    """Give the values that a t test against this alternative does not reject.

    >>> [round(end, 2) for end in sided_interval(3.9118, 1.2484, 26, 0.95, "greater")]
    [1.78, inf]
    """
    if alternative == "two-sided":
        return t_interval(estimate, se, df, level)
    margin = float(special.stdtrit(df, check_level(level))) * se
    return (-np.inf, estimate + margin) if alternative == "less" else (estimate - margin, np.inf)


def hypothesis_ss(root: Array, gap: Array) -> Floats:
    """Give dᵀV⁻¹d, where d = Lβ̂ − c is the `gap` (or many, as columns) and V = root rootᵀ.

    With V = L(XᵀX)⁻¹Lᵀ, this is the rise in SSE that H₀: Lβ = c would force.
    """
    return sum_of_squares(np.linalg.solve(root, gap))


def share_ss(covariance: Covariance, D: Array, values: Array) -> Floats:
    """Give `hypothesis_ss` for DQᵀY, where D has orthonormal rows: with root I, just ‖DQᵀY‖²."""
    if covariance.root is None:
        return values @ values
    return hypothesis_ss(covariance.root_of(D), values)
