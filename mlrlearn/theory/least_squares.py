"""Least squares: β̂, the residuals, and the two estimators of σ² (lectures 3 and 4).

With X = QR the normal equations XᵀXβ = XᵀY become Rβ = QᵀY, a triangular system. Forming XᵀX
would lose twice as many digits. Y may hold many responses, one a column.
"""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlrlearn.numerics.arrays import Array, Floats, by_blocks, sum_of_squares
from mlrlearn.numerics.solver import Projection, checked
from mlrlearn.theory.covariance import Covariance


def sigma2_mle(sse: Floats, n: int) -> Floats:
    """Estimate the error variance by maximum likelihood: σ̃² = SSE / n (lecture 4, Theorem 2).

    >>> round(sigma2_mle(2668.41, n=30), 2)
    88.95
    """
    return sse / n


def sigma2_unbiased(sse: Floats, n: int, p: int) -> Floats:
    """Estimate the error variance without bias: σ̂² = SSE / (n − p).

    Fitting p coefficients leaves the residuals n − p dimensions (lecture 4, Theorem 3).

    >>> round(sigma2_unbiased(2668.41, n=30, p=4), 2)
    102.63
    """
    return sse / (n - p)


def log_likelihood(sse: Floats, n: int, sigma2: Floats = None) -> Floats:
    """Evaluate log L = −(n/2) log(2πσ²) − SSE/(2σ²), by default at its maximum σ² = SSE/n.

    >>> print(f"{log_likelihood(2668.41, n=30):.2f}")
    -109.89
    """
    if sigma2 is not None:
        return -n / 2 * np.log(2 * np.pi * sigma2) - sse / (2 * sigma2)
    with np.errstate(divide="ignore"):  # a perfect fit has an unbounded likelihood
        return -n / 2 * (np.log(2 * np.pi * sigma2_mle(sse, n)) + 1)


class LeastSquares(Projection):
    """A least-squares fit. With many responses, each result has a column for each.

    The solver gives `coef`, β̂ = R⁻¹QᵀY; `fitted`, Ŷ = Xβ̂; `residuals`, e = Y − Ŷ; and `sse`, eᵀe.
    """

    @property
    def n(self) -> int:
        return self.X.shape[0]

    @property
    def p(self) -> int:
        return self.X.shape[1]

    @property
    def df_resid(self) -> int:
        return self.n - self.p

    @property
    def sigma2(self) -> Floats:
        return sigma2_unbiased(self.sse, self.n, self.p)

    @property
    def sigma2_mle(self) -> Floats:
        return sigma2_mle(self.sse, self.n)

    @property
    def xtx_inverse(self) -> Array:
        """(XᵀX)⁻¹ = R⁻¹R⁻ᵀ."""
        return self.qr.inverse @ self.qr.inverse.T

    @cached_property
    def covariance(self) -> Covariance:
        """Var β̂ = σ²(XᵀX)⁻¹, estimated with σ̂² on n − p degrees of freedom."""
        return Covariance(self.qr, root=None, scale=self.sigma2, df=self.df_resid)

    @property
    def se(self) -> Array:
        """se(β̂ⱼ) = σ̂√cⱼⱼ, where cⱼⱼ is on the diagonal of (XᵀX)⁻¹."""
        return self.covariance.se

    @property
    def Q(self) -> Array:
        """Q = XR⁻¹, whose orthonormal columns span those of X. The hat matrix is P = QQᵀ."""
        return self.qr.coordinates(self.X)

    @cached_property
    def leverage(self) -> Array:
        """The diagonal of the hat matrix P, found without forming P."""
        return self.leverage_at(self.X)

    def leverage_at(self, rows: Array) -> Array:
        """h₀ = x₀ᵀ(XᵀX)⁻¹x₀ = ‖x₀ᵀR⁻¹‖² for each row x₀ᵀ."""
        return by_blocks(rows, lambda x0: sum_of_squares(self.qr.coordinates(x0).T))

    def __repr__(self) -> str:
        return f"LeastSquares(n={self.n}, p={self.p}): see .coef, .se, .fitted, .residuals, .sigma2"


def least_squares(X: ArrayLike, y: ArrayLike) -> LeastSquares:
    """Minimise ‖y − Xβ‖², giving β̂ = (XᵀX)⁻¹Xᵀy (lecture 3, Theorem 1).

    X is the design matrix as given: for an intercept, include a column of ones. y is one response,
    or many as columns. The result has `coef`, `se`, `fitted`, `residuals`, `sse`, `sigma2`,
    `sigma2_mle`, `leverage`, `xtx_inverse`, `n`, `p` and `df_resid`.

    >>> fit = least_squares([[1, 0], [1, 1], [1, 2], [1, 3]], [1, 3, 4, 8])
    >>> fit.coef.round(2), fit.se.round(2)
    (array([0.7, 2.2]), array([0.79, 0.42]))
    """
    return LeastSquares.solve(*checked(X, y))
