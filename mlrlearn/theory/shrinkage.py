"""Ridge regression and the lasso (lecture 18).

Z is X without its intercept, with each column centred and divided by its root mean square. Both
methods see the rows only through sums of products, so they work from a triangular factor of
[1 X y], which has the same sums in p + 1 rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mlrlearn.numerics.arrays import Array, sum_of_squares
from mlrlearn.numerics.lasso_path import lasso_paths

PENALTIES = 100
_ROUNDING = 1e-12


class Standardised(NamedTuple):
    """Several sets of rows, each standardised by its own means and scales. A row is a set."""

    Z: Array
    y: Array
    n: Array
    means: Array  # of the columns of X, and then of y
    scales: Array  # infinite for a constant column, whose coefficient is therefore 0

    def in_units(self, b: Array) -> Array:
        """Turn coefficients of Z, as sets × penalties × k, into the intercept and slopes of X."""
        slopes = b / self.scales[:, None]
        intercept = self.means[:, -1:, None] - slopes @ self.means[:, :-1, None]
        return np.concatenate([intercept, slopes], axis=2)


def standardise(triangles: Sequence[Array]) -> Standardised:
    """Read each set from its triangular factor of [1 X y]: the first row has the means."""
    R = np.zeros((len(triangles), max(2, *map(len, triangles)), triangles[0].shape[1]))
    for padded, one in zip(R, triangles, strict=True):
        padded[: len(one)] = one
    n, means, centred = np.round(R[:, 0, 0] ** 2), R[:, 0, 1:] / R[:, 0, :1], R[:, 1:, 1:-1]
    scales = np.sqrt(sum_of_squares(centred.swapaxes(0, 1)) / n[:, None])
    scales[scales <= _ROUNDING * np.abs(means[:, :-1])] = np.inf
    return Standardised(centred / scales[:, None], R[:, 1:, -1], n, means, scales)


def ridge(data: Standardised, penalties: Array) -> Array:
    """Minimise SSE + λ‖b‖². With Z = UDVᵀ, b = V diag(d/(d² + λ)) Uᵀy."""
    U, d, Vt = np.linalg.svd(data.Z, full_matrices=False)
    d = np.where(d > _ROUNDING * d[:, :1], d, np.inf)[:, None]
    return (data.y[:, None] @ U) / (d + penalties[:, None] / d) @ Vt


def ridge_df(data: Standardised, penalty: float) -> float:
    """Give the effective number of slopes, Σ d²/(d² + λ)."""
    d = np.linalg.svd(data.Z[0], compute_uv=False)
    d = d[d > _ROUNDING * d[0]]
    return float(np.sum(d**2 / (d**2 + penalty)))


def ridge_penalties(data: Standardised) -> Array:
    """Go from where every slope is under 1% of least squares' to 10⁻⁹ of that penalty."""
    return 100 * np.linalg.norm(data.Z[0], 2) ** 2 * np.logspace(0, -9, PENALTIES)


def lasso(data: Standardised, penalties: Array) -> Array:
    """Minimise SSE/(2n) + λ‖b‖₁."""
    Z = data.Z / data.n[:, None, None]
    return lasso_paths(Z.mT @ data.Z, (data.y[:, None] @ Z)[:, 0], penalties)


def lasso_penalties(data: Standardised) -> Array:
    """Go from max |Zᵀy|/n, where every slope is 0, to 10⁻⁴ of it, or 10⁻² if n ≤ k."""
    n, k = data.n[0], data.Z.shape[2]
    largest = np.abs(data.y[0] @ data.Z[0]).max() / n * (1 + _ROUNDING)
    return largest * np.logspace(0, -4 if n > k else -2, PENALTIES)
