"""The covariance of β̂, from which every standard error, test and interval comes (lecture 5).

With X = QR, β̂ = R⁻¹QᵀY. So Var β̂ follows from Var QᵀY, which is σ²I if Var Y = σ²I.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlrlearn.numerics.arrays import Array, Floats, by_blocks, sum_of_squares
from mlrlearn.numerics.factorisation import QR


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
        return D if self.root is None else D @ self.root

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
        return np.linalg.qr(self.times_root(D).T).R.T
