"""Residuals, influence and collinearity (lectures 9 and 11), all in closed form: none refits."""

from collections.abc import Sequence

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats, divide, sum_of_squares
from mlrlearn.theory.least_squares import LeastSquares

# A difference from 1 that is smaller than this is rounding error.
_TINY = 1e-10


def residual_share(leverage: Array) -> Array:
    """Give Var eᵢ / σ² = 1 − pᵢᵢ, or NaN where the leverage is 1 and the fit must pass through Yᵢ.

    >>> residual_share(np.array([0.25, 1.0]))
    array([0.75,  nan])
    """
    return np.where(leverage < 1 - _TINY, 1 - leverage, np.nan)


def standardized(e: Array, leverage: Array, sigma2: Floats) -> Array:
    """Give the residuals variance 1: rᵢ = eᵢ / (σ̂√(1 − pᵢᵢ)). This is R's rstandard.

    >>> standardized(np.array([4.0]), np.array([0.36]), sigma2=25)
    array([1.])
    """
    return divide(e, np.multiply.outer(np.sqrt(residual_share(leverage)), np.sqrt(sigma2)))


def studentized(r: Array, df: int) -> Array:
    """Standardise by a σ̂ that leaves row i out: rᵢ√((df − 1)/(df − rᵢ²)). This is R's rstudent.

    It follows t on df − 1 degrees of freedom, and is infinite if the other rows fit perfectly.

    >>> studentized(np.array([2.0]), df=5)
    array([4.])
    """
    left = df - r**2
    return r * np.sqrt(divide(df - 1, np.where(left < _TINY * df, 0, left)))


def cooks_distance(r: Array, leverage: Array, p: int) -> Array:
    """Measure how far β̂ moves without row i: Dᵢ = rᵢ² pᵢᵢ / (p(1 − pᵢᵢ)).

    >>> cooks_distance(np.array([2.0]), np.array([0.5]), p=4)
    array([1.])
    """
    return r**2 * leverage / (p * residual_share(leverage))


def dffits(t: Array, leverage: Array) -> Array:
    """Measure how far Ŷᵢ moves without row i, in standard errors: tᵢ√(pᵢᵢ/(1 − pᵢᵢ)).

    >>> dffits(np.array([2.0]), np.array([0.2]))
    array([1.])
    """
    with np.errstate(invalid="ignore"):  # tᵢ may be infinite
        return t * np.sqrt(leverage / residual_share(leverage))


def dfbetas(fit: LeastSquares, t: Array) -> Array:
    """Measure how far each β̂ⱼ moves without row i, given the studentised residuals t.

    β̂ − β̂₍ᵢ₎ = (XᵀX)⁻¹xᵢeᵢ/(1 − pᵢᵢ), which is divided by σ̂₍ᵢ₎√cⱼⱼ (lecture 14).
    """
    directions = fit.qr.inverse.T / np.sqrt(sum_of_squares(fit.qr.inverse.T))
    with np.errstate(invalid="ignore"):
        return fit.Q @ directions * (t / np.sqrt(residual_share(fit.leverage)))[:, None]


def press(e: Array, leverage: Array) -> float:
    """Sum the squared errors of predicting each row from the others: Σ(eᵢ/(1 − pᵢᵢ))².

    >>> press(np.array([1.0, -1.0]), np.array([0.5, 0.5]))
    8.0
    """
    return float(sum_of_squares(e / residual_share(leverage)))


def centred_ss(values: Array) -> Floats:
    """Sum the squares about each column's mean: Σ(Xᵢⱼ − X̄ⱼ)².

    >>> print(centred_ss(np.array([1.0, 2.0, 3.0])))
    2.0
    """
    deviations = values - values[0]  # a large offset would blur the mean
    deviations -= deviations.mean(axis=0)
    return sum_of_squares(deviations)


def variance_inflation(fit: LeastSquares) -> Array:
    """Give VIFⱼ = 1/(1 − Rⱼ²) = cⱼⱼ Σ(Xᵢⱼ − X̄ⱼ)² for each column after the intercept."""
    return np.diag(fit.xtx_inverse)[1:] * sum_of_squares(fit.qr.R[1:, 1:])


def generalised_inflation(fit: LeastSquares, columns: Sequence[int]) -> float:
    """Give the VIF of several columns at once, which is the same however they are coded.

    It is det C × det S, where C is their block of (XᵀX)⁻¹, and S holds their sums of squares and
    products about the means. Each is the squared product of a triangular factor's diagonal.
    """
    C_root = np.linalg.qr(fit.qr.inverse[columns].T).R
    S_root = np.linalg.qr(fit.qr.R[1:, columns]).R
    return float(np.prod(np.diag(C_root) * np.diag(S_root)) ** 2)


def standardized_coef(fit: LeastSquares) -> Array:
    """Measure each slope in standard deviations: β̂ⱼ sⱼ / s_Y."""
    return fit.coef * np.sqrt(centred_ss(fit.X) / centred_ss(fit.y))


def added_variable(fit: LeastSquares, j: int) -> tuple[Array, Array]:
    """Give what the other columns leave of column j, and of Y. The slope between the two is β̂ⱼ."""
    direction = fit.qr.inverse[j]
    x = fit.qr.shifted(fit.X) @ (fit.qr.R_inverse @ direction) / (direction @ direction)
    return x, fit.residuals + fit.coef[j] * x
