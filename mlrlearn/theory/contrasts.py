"""Intervals and tests that hold for a whole family of estimates at once (lecture 16).

Each method gives the multiplier c of the intervals estimate ± c × se, and the adjusted p-values:
the smallest 1 − level at which each interval leaves out 0.
"""

import numpy as np

from mlrlearn.numerics import studentized_range
from mlrlearn.numerics.arrays import Array, check_level
from mlrlearn.theory.inference import f_critical, f_p_value, t_critical, t_p_value


def bonferroni(t: Array, m: int, df: int, level: float) -> tuple[float, Array]:
    """Share the error rate among m estimates: c is the t quantile for 1 − (1 − level)/m.

    >>> round(bonferroni(np.array([2.0]), m=3, df=50, level=0.95)[0], 4)
    2.4772
    """
    c = t_critical(1 - (1 - check_level(level)) / m, df)
    return c, np.minimum(m * t_p_value(t, df), 1)


def scheffe(t: Array, q: int, df: int, level: float) -> tuple[float, Array]:
    """Cover every combination in a space of q dimensions: c = √(q F), on (q, df).

    >>> round(scheffe(np.array([2.0]), q=2, df=50, level=0.95)[0], 4)
    2.5229
    """
    return (q * f_critical(level, q, df)) ** 0.5, f_p_value(t**2 / q, q, df)


def tukey(t: Array, k: int, df: int, level: float) -> tuple[float, Array]:
    """Cover all the differences of k means: c = Q/√2, where Q is the studentised range's quantile.

    >>> round(tukey(np.array([2.0]), k=3, df=50, level=0.95)[0], 4)
    2.4154
    """
    if k == 2:  # there is one difference, and Q/√2 is its |t|
        return bonferroni(t, 1, df, level)
    c = studentized_range.quantile(check_level(level), k, df) / 2**0.5
    return c, studentized_range.tail(2**0.5 * np.abs(t), k, df)
