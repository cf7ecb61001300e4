"""The multivariate normal distribution (lecture 2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, solve_triangular

from mlrlearn.errors import MlrError
from mlrlearn.numerics.arrays import (
    Array,
    Floats,
    check_labels,
    check_level,
    check_whole,
    finite_array,
    sum_of_squares,
)
from mlrlearn.theory.simulation import generator


def ellipse(centre: Array, root: Array, points: int = 200) -> Array:
    """Trace centre + root @ u as u goes round the unit circle, with a row a point."""
    angle = np.linspace(0, 2 * np.pi, points)
    return centre + np.column_stack([np.cos(angle), np.sin(angle)]) @ root.T


@dataclass(frozen=True, eq=False, init=False, repr=False)
class MultivariateNormal:
    """Z ~ N(μ, Σ), for a symmetric positive definite Σ. Components are numbered from 0.

    >>> Z = MultivariateNormal([0, 0], [[4, 1.2], [1.2, 1]])
    >>> Z.conditional({1: 1})
    MultivariateNormal(mean=[1.2], cov=[[2.56]])
    """

    mean: Array
    cov: Array
    root: Array  # the lower triangular L with LLᵀ = Σ

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        mu, sigma = np.atleast_1d(finite_array(mean, "mean")), finite_array(cov, "cov")
        sigma = np.atleast_2d(sigma)
        if mu.ndim != 1 or mu.size == 0 or sigma.shape != (len(mu), len(mu)):
            raise MlrError(
                f"mean has shape {mu.shape} and cov has shape {sigma.shape}. "
                "Give m means and an m×m covariance matrix."
            )
        check_labels(mean=mean, cov=cov)
        for name, value in [("mean", mu), ("cov", sigma), ("root", _cholesky(sigma))]:
            value.flags.writeable = False
            object.__setattr__(self, name, value)

    def mahalanobis(self, z: ArrayLike) -> Floats:
        """Give the distance d = √((z − μ)ᵀΣ⁻¹(z − μ)) of a point, or of each row. d² ~ χ²ₘ.

        >>> MultivariateNormal([0, 0], [[4, 0], [0, 1]]).mahalanobis([6, 4])
        5.0
        """
        points, m = np.atleast_1d(finite_array(z, "z")), len(self.mean)
        if m == 1 and points.shape[-1] != 1:
            points = points[..., None]
        if points.shape[-1] != m:
            raise MlrError(f"z has shape {points.shape}, but each point needs {m} coordinates.")
        white = solve_triangular(self.root, (points - self.mean).reshape(-1, m).T, lower=True)
        distance = np.sqrt(sum_of_squares(white)).reshape(points.shape[:-1])
        return distance if distance.ndim else float(distance)

    def density(self, z: ArrayLike) -> Floats:
        """Give f(z) = (2π)^(−m/2) |Σ|^(−1/2) exp(−d²/2) at a point, or at each row.

        >>> round(MultivariateNormal([0, 0], [[1, 0], [0, 1]]).density([0, 0]), 4)
        0.1592
        """
        log_scale = np.log(np.sqrt(2 * np.pi) * np.diag(self.root)).sum()
        density = np.exp(-(self.mahalanobis(z) ** 2) / 2 - log_scale)
        return density if density.ndim else float(density)

    def sample(self, size: int, seed: int = 0) -> Array:
        """Draw μ + LU, where U has independent N(0, 1) entries, with a row a draw.

        >>> MultivariateNormal([0, 0], [[1, 0], [0, 1]]).sample(5).shape
        (5, 2)
        """
        shape = check_whole(size, "size"), len(self.mean)
        return self.mean + generator(seed).standard_normal(shape) @ self.root.T

    def marginal(self, indices: int | Sequence[int]) -> "MultivariateNormal":
        """Give the law of some components: keep their entries of μ and Σ.

        >>> MultivariateNormal([1, 2], [[4, 1], [1, 9]]).marginal([1])
        MultivariateNormal(mean=[2], cov=[[9]])
        """
        kept = self._components(np.atleast_1d(indices).tolist())
        return MultivariateNormal(self.mean[kept], self.cov[np.ix_(kept, kept)])

    def conditional(self, given: Mapping[int, float]) -> "MultivariateNormal":
        """Give the law of the rest, Z₁, when Z₂ = z₂ is given as {component: value}.

        Its mean is μ₁ + Σ₁₂Σ₂₂⁻¹(z₂ − μ₂), and its variance is Σ₁₁ − Σ₁₂Σ₂₂⁻¹Σ₂₁.

        >>> MultivariateNormal([0, 0], [[1, 0.5], [0.5, 1]]).conditional({0: 2})
        MultivariateNormal(mean=[1], cov=[[0.75]])
        """
        if not isinstance(given, Mapping) or len(given) >= len(self.mean):
            raise MlrError("Give some, but not all, components with their values: {0: 1.5}.")
        known = self._components(list(given))
        rest = [i for i in range(len(self.mean)) if i not in known]
        cross = self.cov[np.ix_(known, rest)]
        slopes = cho_solve((self.marginal(known).root, True), cross).T
        gap = finite_array(list(given.values()), "given") - self.mean[known]
        cov = self.cov[np.ix_(rest, rest)] - slopes @ cross
        return MultivariateNormal(self.mean[rest] + slopes @ gap, (cov + cov.T) / 2)

    def linear_map(self, A: ArrayLike, b: ArrayLike = 0) -> "MultivariateNormal":
        """Give the law of AZ + b, which is N(Aμ + b, AΣAᵀ). The rows of A must be independent.

        >>> MultivariateNormal([1, 2], [[4, 1], [1, 9]]).linear_map([[1, 1]])
        MultivariateNormal(mean=[3], cov=[[15]])
        """
        A, b = np.atleast_2d(finite_array(A, "A")), finite_array(b, "b")
        if A.shape[1:] != self.mean.shape or b.shape not in [(), (len(A),)]:
            raise MlrError(
                f"A has shape {A.shape} and b has shape {b.shape}. A needs {len(self.mean)} "
                "columns, and b one entry for each row of A."
            )
        root = A @ self.root
        return MultivariateNormal(A @ self.mean + b, root @ root.T)

    def contour(self, level: float = 0.95) -> Array:
        """Trace the ellipse d² = χ²₂ quantile, which holds this share of a bivariate normal.

        >>> MultivariateNormal([0, 0], [[1, 0], [0, 1]]).contour(0.95)[0].round(3)
        array([2.448, 0.   ])
        """
        if len(self.mean) != 2:
            raise MlrError("A contour needs two components. Take .marginal([i, j]) first.")
        return ellipse(self.mean, np.sqrt(-2 * np.log1p(-check_level(level))) * self.root)

    def _components(self, indices: list[int]) -> list[int]:
        m = len(self.mean)
        valid = all(isinstance(i, Integral) and 0 <= i < m for i in indices)
        if not valid or not 0 < len(indices) == len(set(indices)):
            raise MlrError(f"{indices} must be different components, numbered from 0 to {m - 1}.")
        return [int(i) for i in indices]

    def __repr__(self) -> str:
        def show(values: Array) -> str:
            text = np.array2string(values, separator=", ", formatter={"all": "{:.4g}".format})
            return " ".join(text.split())

        return f"MultivariateNormal(mean={show(self.mean)}, cov={show(self.cov)})"


def _cholesky(cov: Array) -> Array:
    """Factorise Σ = LLᵀ, which is possible exactly when Σ is symmetric and positive definite."""
    sd = np.sqrt(np.abs(np.diag(cov)))
    if (np.abs(cov - cov.T) > 1e-10 * np.outer(sd, sd)).any():
        raise MlrError("cov is not symmetric. Entries (i, j) and (j, i) are the same covariance.")
    try:
        root = np.linalg.cholesky(cov)
    except np.linalg.LinAlgError:
        root = np.zeros_like(cov)
    if (np.diag(root) <= 1e-7 * sd).any():
        raise MlrError(
            "The covariance matrix is not positive definite: some combination of the components "
            "would have zero or negative variance, so there is no density. Variances must be "
            "positive, correlations between −1 and 1, and no component fixed by the others."
        )
    return root
