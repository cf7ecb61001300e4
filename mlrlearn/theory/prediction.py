"""Predicting at a new point x₀, whose leverage is h₀ = x₀ᵀ(XᵀX)⁻¹x₀ (lecture 8)."""

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats


def mean_se(sigma2: Floats, h0: Floats) -> Floats:
    """Give the standard error of Ŷ₀ as an estimate of the mean x₀ᵀβ: σ̂√h₀.

    >>> print(mean_se(100, 0.25))
    5.0
    """
    return np.sqrt(sigma2 * h0)


def prediction_se(sigma2: Floats, h0: Floats) -> Floats:
    """Give the standard error of Y₀ − Ŷ₀: σ̂√(1 + h₀). The 1 is the new response's own error.

    >>> print(prediction_se(100, 0.44))
    12.0
    """
    return np.sqrt(sigma2 * (1 + h0))


def beyond_the_data(h0: Array, leverage: Array) -> Array:
    """Flag points with more leverage than any row of X: they lie outside the data's convex hull.

    The margin keeps rounding from flagging the most extreme row itself.

    >>> beyond_the_data(np.array([0.1, 0.5]), leverage=np.array([0.05, 0.2]))
    array([False,  True])
    """
    return h0 > leverage.max() * (1 + 1e-8)
