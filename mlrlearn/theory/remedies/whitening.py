"""Generalised least squares (lectures 12 and 13).

If Var ε = σ²V and TVTᵀ = I, then TY = TXβ + Tε has the usual errors, so ordinary least squares on
these whitened rows is best (Aitken's theorem). T is applied row by row, and is never formed.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mlrlearn.numerics.arrays import Array
from mlrlearn.numerics.factorisation import triangle
from mlrlearn.theory.least_squares import LeastSquares, log_likelihood


@dataclass(frozen=True, eq=False)
class Series:
    """The order of the rows in time."""

    previous: Array  # for each row, the one before it
    gaps: Array  # the distinct steps in time, of which the last is ∞: that before the first row
    gap: Array  # for each row, the place of its step in `gaps`

    @classmethod
    def along(cls, times: Array) -> "Series":
        """Order rows by their times, which are different whole numbers."""
        order, previous = np.argsort(times), np.empty(len(times), np.intp)
        previous[order] = np.roll(order, 1)
        steps = times - times[previous]
        steps[order[0]] = np.inf
        return cls(previous, *np.unique(steps, return_inverse=True))


@dataclass(frozen=True, eq=False)
class Whitening:
    """Errors with Var εᵢ = σ²/wᵢ, and with correlation ρᵈ between two that are d apart in time.

    >>> Whitening(weights=np.array([1, 4])).apply(np.array([3.0, 3.0]))
    array([3., 6.])
    """

    weights: Array | None = None
    series: Series | None = None
    rho: float = 0.0

    def apply(self, values: Array) -> Array:
        """Give T × values: multiply row i by √wᵢ, then take (vᵢ − φvᵢ₋₁)/√(1 − φ²), with φ = ρᵈ."""
        rows = values.T
        if self.weights is not None:
            rows = rows * np.sqrt(self.weights)
        if self.series:
            phi, spread = self._steps
            rows = (rows - phi * rows.take(self.series.previous, axis=-1)) / spread
        return rows.T

    def solve(self, X: Array, y: Array) -> LeastSquares:
        """Give β̂ = (XᵀV⁻¹X)⁻¹XᵀV⁻¹Y, as least squares on the whitened rows."""
        return LeastSquares.solve(self.apply(X), self.apply(y))

    @property
    def log_determinant(self) -> float:
        """log det T, which turns the log-likelihood of TY into that of Y."""
        of_weights = 0 if self.weights is None else np.log(self.weights).sum() / 2
        return float(of_weights - (np.log(self._steps[1]).sum() if self.series else 0))

    @cached_property
    def _steps(self) -> tuple[Array, Array]:
        assert self.series
        phi = self.rho**self.series.gaps
        return phi[self.series.gap], np.sqrt((1 - phi) * (1 + phi))[self.series.gap]


def estimate_rho(fit: LeastSquares, errors: Whitening, restricted: bool) -> tuple[float, float]:
    """Find the ρ of greatest likelihood, given the ordinary fit. Returns ρ̂ and the maximum.

    The `restricted` likelihood (REML) is that of the n − p dimensions left to the residuals, so it
    allows for the estimation of β, as σ̂² does. It is given up to a constant.
    """
    from scipy.optimize import minimize_scalar  # slow to import

    assert errors.series
    columns = np.vstack([fit.Q.T, fit.residuals]).T  # they span X and Y, and are well conditioned

    def loss(z: float) -> float:
        trial = replace(errors, rho=np.tanh(z))
        diagonal = np.abs(triangle(trial.apply(columns)).diagonal())
        sse, n = diagonal[-1] ** 2, fit.df_resid if restricted else fit.n
        charge = np.log(diagonal[:-1]).sum() if restricted else 0  # ½ log det XᵀV⁻¹X
        return charge - log_likelihood(sse, n) - trial.log_determinant

    # With gaps there may be several peaks, so a coarse search comes first. It ends where the
    # first and last errors have correlation 0.999. Even gaps alone cannot tell ρ from −ρ.
    steps = errors.series.gaps[:-1]
    reach = np.log(2000 * steps @ np.bincount(errors.series.gap)[:-1]) / 2
    grid = np.linspace(-reach if (steps % 2).any() else 0, reach, int(2.5 * reach))
    best = int(np.argmin([loss(z) for z in grid]))
    bounds = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    found = minimize_scalar(loss, bounds=bounds, method="bounded", options={"xatol": 1e-6})
    return float(np.tanh(found.x)), -float(found.fun)
