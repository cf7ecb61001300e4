"""The errors at rows that were held out of a fit (lecture 17)."""

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats
from mlrlearn.theory.least_squares import LeastSquares

_LITTLE = 1e-6  # a share of information so small that subtracting to find it loses its digits


def held_out_errors(fit: LeastSquares, folds: Array) -> Array | None:
    """Give each row's error when its fold F is left out of the fit: (I − P_FF)⁻¹e_F.

    For a fold of one row this is PRESS's eᵢ/(1 − pᵢᵢ). As P = QQᵀ, it is also
    e_F + Q_F(I − Q_FᵀQ_F)⁻¹Q_Fᵀe_F, which needs only p equations. The result is None if the rows
    outside some fold all but fail to determine β.

    >>> fit = mlr.least_squares(np.ones((4, 1)), [1, 3, 5, 7])
    >>> held_out_errors(fit, np.array([0, 0, 1, 1])).round(2)
    array([-5., -3.,  3.,  5.])
    """
    whole, errors, sizes = fit.Q, np.empty(fit.n), np.bincount(folds)
    order = np.argsort(folds.astype(np.min_scalar_type(len(sizes))), kind="stable")
    starts = sizes.cumsum() - sizes
    for size in np.unique(sizes):  # folds of one size are solved together
        rows = order[starts[sizes == size, None] + np.arange(size)]
        Q, e, small = whole[rows], fit.residuals[rows, None], size <= fit.p
        identity = np.eye(min(size, fit.p))
        left = identity - (Q @ Q.mT if small else Q.mT @ Q)
        try:
            np.linalg.cholesky(left - _LITTLE * identity)
        except np.linalg.LinAlgError:
            return None
        solved = np.linalg.solve(left, e) if small else e + Q @ np.linalg.solve(left, Q.mT @ e)
        errors[rows] = solved[..., 0]
    return errors


def pooled_mse(sse: Array, sizes: Array) -> tuple[Floats, Floats]:
    """Give the mean squared error over all folds, and its standard error from their scatter.

    `sse` has a row a fold. The folds share training rows, so the standard error is only a guide.

    >>> [float(value) for value in pooled_mse(np.array([2.0, 6.0]), sizes=np.array([2, 2]))]
    [2.0, 1.0]
    """
    mse = sse.sum(axis=0) / sizes.sum()
    scatter = (sse.T / sizes - mse[..., None]) ** 2 @ sizes / sizes.sum()
    return mse, np.sqrt(scatter / (len(sizes) - 1))
