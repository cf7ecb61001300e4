"""Tests of the model's assumptions: equal variances, independence, and the form of the mean."""

import numpy as np
from scipy import special

from mlrlearn.numerics.arrays import Array, sum_of_squares
from mlrlearn.theory.least_squares import LeastSquares
from mlrlearn.theory.variation import split_variation

EXACT_ROWS = 200  # the exact law of the Durbin–Watson statistic takes an n×n matrix


def breusch_pagan(e: Array, Z: Array) -> float:
    """Give nR² from regressing e² on Z, which spans the constant (lecture 12).

    This is Koenker's form, which does not need normal errors.
    """
    return len(e) * float(split_variation(LeastSquares.solve(Z, e**2 / np.mean(e**2))).r2)


def durbin_watson(e: Array) -> float:
    """Give d = Σ(eᵢ − eᵢ₋₁)² / Σeᵢ², which is about 2(1 − ρ) (lecture 13).

    >>> durbin_watson(np.array([1.0, 1.0, -1.0, -1.0]))
    1.0
    """
    return float(sum_of_squares(np.diff(e)) / sum_of_squares(e))


def durbin_watson_p_value(d: float, Q: Array) -> float:
    """Give P(D ≤ d) under independent normal errors, on the design whose columns Q spans.

    D = Σλⱼzⱼ² / Σzⱼ², where λ holds the eigenvalues of the differences' sum of squares on the
    residuals' space. With many rows, a beta law with D's exact mean and variance stands in.
    """
    n, p = Q.shape
    if n <= EXACT_ROWS:
        steps = np.diff(np.linalg.qr(Q, "complete").Q[:, p:], axis=0)
        return chance_negative(np.linalg.eigvalsh(steps.T @ steps) - d)
    steps, m = np.diff(Q, axis=0), n - p
    second_steps = np.diff(steps, axis=0, prepend=0, append=0)
    total = 2 * (n - 1) - np.sum(steps**2)  # Σλⱼ
    squares = 6 * n - 8 - 2 * np.sum(second_steps**2) + np.sum((steps.T @ steps) ** 2)  # Σλⱼ²
    mean, variance = total / m, 2 * (squares - total**2 / m) / (m * (m + 2))
    size = mean * (4 - mean) / variance - 1
    return float(special.betainc(size * mean / 4, size * (1 - mean / 4), d / 4))


def chance_negative(a: Array) -> float:
    """Give P(Σaⱼzⱼ² < 0) for independent standard normals, from its generating function M.

    It is the integral of M(s)/(−2πis) up any vertical line with Re s < 0 on which M exists. The
    line on which the integrand starts smallest keeps the digits of a tiny probability.

    >>> round(chance_negative(np.array([-1.0, 3.0])), 6)
    0.333333
    """
    if a.min() >= 0 or a.max() <= 0:
        return float(a.min() < 0)

    def log_integrand(s: Array) -> Array:
        return -np.log(1 - 2 * np.outer(s, a)).sum(axis=1) / 2 - np.log(-s)

    lines = special.expit(np.linspace(-15, 8, 70)) / (2 * a.min())
    c, step = lines[np.argmin(log_integrand(lines))], 0.1
    t = -c * np.exp(np.arange(-25, 25, step))
    return min(float(np.exp(log_integrand(c + 1j * t)).real @ t * step / np.pi), 1.0)


def split_by_cells(e: Array, cells: Array, weights: Array) -> tuple[float, float]:
    """Split SSE into lack of fit, Σwᵢē², and pure error, Σwᵢ(eᵢ − ē)² (lecture 14).

    A cell holds the rows that have the same predictors, and ē is its weighted mean residual.

    >>> split_by_cells(np.array([0.0, 2.0, -2.0]), np.array([0, 0, 1]), np.ones(3))
    (6.0, 2.0)
    """
    means = (np.bincount(cells, weights * e) / np.bincount(cells, weights))[cells]
    return float(weights @ means**2), float(weights @ (e - means) ** 2)


def autocorrelation(e: Array, lags: int) -> Array:
    """Give Σeᵢeᵢ₋ₖ / Σeᵢ² for k from 1 to `lags`, with e measured from its mean, as R's acf does.

    >>> autocorrelation(np.array([1.0, 1.0, -1.0, -1.0]), lags=2)
    array([ 0.25, -0.5 ])
    """
    e = e - e.mean()
    return np.array([e[k:] @ e[:-k] for k in range(1, lags + 1)]) / (e @ e)
