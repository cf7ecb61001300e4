"""Choosing a power of the response by likelihood (lecture 14)."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from mlrlearn.numerics.arrays import Array, check_level, sum_of_squares
from mlrlearn.theory.least_squares import log_likelihood
from mlrlearn.theory.remedies.whitening import Whitening


def allowed_fall(level: float) -> float:
    """Give how far log L may fall from its maximum within the interval: half a χ²₁ quantile.

    >>> round(allowed_fall(0.95), 2)
    1.92
    """
    return float(special.chdtri(1, 1 - check_level(level)) / 2)


@dataclass(frozen=True, eq=False)
class Profile:
    """log L as a function of λ, if (Y^λ − 1)/λ follows the model. At 0 that is log Y.

    Y is divided by its geometric mean first, which makes the SSEs of different powers comparable.
    """

    log_y: Array
    Q: Array  # of the whitened X, which spans the constant
    whitening: Whitening

    def __call__(self, power: float) -> float:
        centre = self.log_y.mean()
        logs = self.log_y - centre
        z = self.whitening.apply(logs * special.exprel(power * logs))
        sse, n = sum_of_squares(z - self.Q @ (self.Q.T @ z)), len(z)
        return float(log_likelihood(sse, n) - n * centre + self.whitening.log_determinant)

    def search(self, level: float) -> tuple[float, float, float]:
        """Find the best power and the ends of its interval. One that is never reached is ±∞."""
        from scipy.optimize import brentq, minimize_scalar  # slow to import

        fall = allowed_fall(level)
        grid = np.linspace(-30, 30, 31) / np.abs(self.log_y - self.log_y.mean()).max()
        heights = np.array([self(power) for power in grid])
        if (at := int(heights.argmax())) in (0, len(grid) - 1):
            return np.copysign(np.inf, grid[at]), -np.inf, np.inf
        bounds, options = grid[[at - 1, at + 1]], {"xatol": 1e-9}
        best = minimize_scalar(lambda power: -self(power), bounds=bounds, options=options).x
        cut = self(best) - fall
        outside = grid[heights < cut]

        def end(beyond: Array, otherwise: float) -> float:
            if not len(beyond):
                return otherwise
            return float(brentq(lambda power: self(power) - cut, best, beyond[0]))

        below, above = outside[outside < best][::-1], outside[outside > best]
        return float(best), end(below, -np.inf), end(above, np.inf)
