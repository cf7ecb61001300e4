"""The covariance of β̂, from which every standard error, test and interval comes (lecture 5).

With X = QR, β̂ = R⁻¹QᵀY. So Var β̂ follows from Var QᵀY, which is σ²I if Var Y = σ²I.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.numerics.arrays import Array, Floats, by_blocks, sum_of_squares
from mlrlearn.numerics.factorisation import QR

_VANISHING = 1e-8  # a standard error that is this share of the usual one is rounding error


class SingularError(MlrError):
    """A robust covariance gives something the variance 0, which would make any test reject."""


@dataclass(frozen=True, eq=False, repr=False)
class Covariance:
    """An estimate of Var QᵀY, as scale × root rootᵀ, on `df` degrees of freedom.

    The usual one has scale σ̂² and root I, written None. It gives Var β̂ = σ̂²R⁻¹R⁻ᵀ = σ̂²(XᵀX)⁻¹.
    """

    qr: QR
    root: Array | None
    scale: Floats
    df: int

    def times_root(self, D: Array) -> Array:
        """Give a C with Var DQᵀY = scale × CCᵀ. For Lβ̂, take D = LR⁻¹."""
        if self.root is None:
            return D
        C = D @ self.root
        if (sum_of_squares(C.T) < _VANISHING**2 * sum_of_squares(D.T)).any():
            raise SingularError(
                "A robust standard error would be 0, because the residuals that it rests on vanish "
                "or cancel. That happens to a group whose responses are all equal, or which is a "
                "single cluster. Merge such groups, or cluster by smaller units."
            )
        return C

    @property
    def matrix(self) -> Array:
        """Var β̂."""
        C = self.times_root(self.qr.inverse)
        return self.scale * (C @ C.T)

    @cached_property
    def se(self) -> Array:
        """se(β̂ⱼ), the square roots of the diagonal of Var β̂."""
        C = self.times_root(self.qr.inverse)
        return np.multiply.outer(np.sqrt(sum_of_squares(C.T)), np.sqrt(self.scale))

    def se_at(self, L: Array) -> Array:
        """Give se(λᵀβ̂) = √(λᵀ Var β̂ λ) for each row λᵀ of L."""
        squares = by_blocks(L, lambda x: sum_of_squares(self.times_root(self.qr.coordinates(x)).T))
        return np.sqrt(self.scale * squares)

    def root_of(self, D: Array) -> Array:
        """Give the C of `times_root` that is square and lower triangular."""
        if self.root is not None:
            spreads = np.linalg.svd(np.linalg.qr(D.T).Q.T @ self.root, compute_uv=False)
            if (rank := int(np.sum(spreads > _VANISHING))) < len(D):
                raise SingularError(
                    f"These robust errors measure the variation in only {rank} of the {len(D)} "
                    "directions that are asked about. There are too few clusters, or a group's "
                    "residuals all vanish. Ask about fewer coefficients at once."
                )
        return np.linalg.qr(self.times_root(D).T).R.T
