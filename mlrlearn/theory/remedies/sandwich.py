"""Standard errors that do not assume equal variances, or independence within clusters.

Var β̂ = (XᵀX)⁻¹ Xᵀ(Var ε)X (XᵀX)⁻¹ whatever Var ε is. The sandwich puts the residuals in the place
of the errors in the middle factor (lectures 12 and 13).
"""

from dataclasses import dataclass, replace

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats, sum_of_squares, sums_by_group
from mlrlearn.numerics.factorisation import triangle
from mlrlearn.theory.covariance import Covariance
from mlrlearn.theory.least_squares import LeastSquares

# What each kind multiplies eᵢ² by, since residuals are smaller than errors.
INFLATIONS = {
    "HC0": lambda fit: 1,
    "HC1": lambda fit: fit.n / fit.df_resid,
    "HC2": lambda fit: 1 / (1 - fit.leverage),
    "HC3": lambda fit: 1 / (1 - fit.leverage) ** 2,
}


@dataclass(frozen=True, eq=False)
class Sandwich:
    """A kind of sandwich for one design."""

    kind: str
    inflation: Floats
    df: int
    clusters: Array | None = None  # each row's cluster, numbered from 0
    column: str | None = None  # the name of the clusters in the data, if they have one

    @classmethod
    def by_row(cls, fit: LeastSquares, kind: str) -> "Sandwich":
        """Estimate Var εᵢ by eᵢ², inflated."""
        return cls(kind, INFLATIONS[kind](fit), fit.df_resid)

    @classmethod
    def by_cluster(cls, fit: LeastSquares, clusters: Array, column: str | None) -> "Sandwich":
        """Treat G clusters as G observations, and inflate by G/(G − 1) × (n − 1)/(n − p)."""
        G = int(clusters.max()) + 1
        return cls("HC1", G / (G - 1) * (fit.n - 1) / fit.df_resid, G - 1, clusters, column)

    def is_like(self, other: "Sandwich") -> bool:
        """Tell whether two sandwiches are of one kind, with the same clusters."""
        clusters = np.asarray(self.clusters), np.asarray(other.clusters)
        return self.kind == other.kind and np.array_equal(*clusters)

    def covariance(self, fit: LeastSquares) -> Covariance:
        """Estimate Var QᵀY by SᵀS, where S has a row qᵢᵀeᵢ for each row, summed within clusters."""
        root = triangle(self._scores(fit.Q, fit.residuals)).T / np.sqrt(fit.sigma2)
        return replace(fit.covariance, root=root, df=self.df)

    def se(self, fits: LeastSquares) -> Array:
        """Give the standard errors for many responses at once, from β̂ = AY with A = R⁻¹Qᵀ."""
        A = fits.qr.inverse @ fits.Q.T
        if self.clusters is None:  # Var β̂ⱼ = Σaⱼᵢ²ωᵢ
            return np.sqrt((A**2 * self.inflation) @ fits.residuals**2)
        return np.sqrt([sum_of_squares(self._scores(fits.residuals, row)) for row in A])

    def _scores(self, columns: Array, factor: Array) -> Array:
        scores = columns * (factor * np.sqrt(self.inflation))[:, None]
        return scores if self.clusters is None else sums_by_group(scores, self.clusters)
