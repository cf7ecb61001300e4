"""Predicting at a new point x₀, whose leverage is h₀ = x₀ᵀ(XᵀX)⁻¹x₀ (lecture 8)."""

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats


def prediction_se(sigma2: Floats, mean_se: Floats) -> Floats:
    """Give the standard error of Y₀ − Ŷ₀: √(σ̂² + se(Ŷ₀)²). With se(Ŷ₀) = σ̂√h₀, it is σ̂√(1 + h₀).

    >>> print(prediction_se(sigma2=16, mean_se=3))
    5.0
    """
    return np.sqrt(sigma2 + mean_se**2)


def beyond_the_data(h0: Array, leverage: Array) -> Array:
    """Flag points with more leverage than any row of X: they lie outside the data's convex hull.

    The margin keeps rounding from flagging the most extreme row itself.

    >>> beyond_the_data(np.array([0.1, 0.5]), leverage=np.array([0.05, 0.2]))
    array([False,  True])
    """
    return h0 > leverage.max() * (1 + 1e-8)
