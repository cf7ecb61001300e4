"""The exact path of the lasso, for several problems at once.

Minimise ½bᵀGb − cᵀb + λ‖b‖₁. While the set A of non-zero coefficients and their signs s stay the
same, b_A = G_AA⁻¹(c_A − λs) = u − λv is a straight line in λ. So lower λ from knot to knot, where
a coefficient reaches 0 and leaves, or another column's slope c − Gb reaches ±λ and it enters.
"""

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.numerics.arrays import Array

_FIRM = 1e-13  # added to G's unit diagonal, so that columns which all but coincide can be solved
_NOISE = 1e-11  # a slope that is this share of the largest is rounding error


def lasso_paths(G: Array, c: Array, penalties: Array) -> Array:
    """Give b for each problem and each penalty. G is problems × k × k, and c is problems × k."""
    (count, k), lowest = c.shape, penalties.min()
    each, lines = np.arange(count), _Lines(G, c)
    noise = _NOISE * np.abs(c).max(axis=1, keepdims=True)
    b, above = np.zeros((count, len(penalties), k)), np.full(count, np.inf)
    for _ in range(50 * (k + 1)):
        (u, Gu), (v, Gv) = lines.uv.reshape(count, 2, 2, k).transpose(1, 2, 0, 3)
        active = lines.signs != 0
        slope = c - Gu  # at λ = 0; at any other it is this plus λGv
        side = np.sign(slope)
        changes = np.where(active, u * lines.signs < 0, np.abs(slope) > noise)
        with np.errstate(all="ignore"):
            at = np.where(active, u / v, np.abs(slope) / (1 - side * Gv))
        at = np.where(changes, np.where(at > 0, at, np.inf), 0)
        j = at.argmax(axis=1)
        knot = np.clip(at[each, j], lowest, above)
        f, place = np.nonzero((knot[:, None] <= penalties) & (penalties < above[:, None]))
        b[f, place], above = u[f] - penalties[place, None] * v[f], knot
        if not (moving := knot > lowest).any():
            return b
        leaving = moving & active[each, j]
        lines.enter(moving & ~leaving, j, side[each, j])
        for one in np.flatnonzero(leaving).tolist():
            lines.leave(one, j[one])
    raise MlrError("The lasso's path cannot be followed. Remove nearly repeated columns.")


class _Lines:
    """u and v for each problem, kept up to date as A changes, in time proportional to k|A|.

    If the vectors w are orthonormal under G and span the columns in A, then G_AA⁻¹ = Σwwᵀ. So
    u = Σ(wᵀc)w and v = Σ(wᵀs)w, and a column that enters or leaves adds or removes one term.
    Each vector is stored with G times it on its right.
    """

    def __init__(self, G: Array, c: Array) -> None:
        count, k = c.shape
        self.G, self.k, self.sizes = G, k, np.zeros(count, int)
        self.cs = np.stack([c, np.zeros_like(c)], axis=1)
        self.signs = self.cs[:, 1]  # 0 outside A
        self.basis = np.zeros((count, k, 2 * k))
        self.uv = np.zeros((count, 2, 2 * k))

    def enter(self, entering: Array, j: Array, signs: Array) -> None:
        """Add column j to the problems marked True, by a step of Gram–Schmidt."""
        k, f, basis = self.k, np.flatnonzero(entering), self.basis[:, : self.sizes.max()]
        each = np.arange(len(j))
        w = -(basis[each, None, :, k + j] @ basis)[:, 0]
        w[:, k:] += self.G[each, j]
        w[each, j] += 1
        length = np.sqrt(np.maximum(w[each, k + j], 0) + _FIRM)
        w, j = (w / length[:, None])[f], j[f]
        self.signs[f, j], self.basis[f, self.sizes[f]] = signs[f], w
        self.sizes[f] += 1
        self.uv[f] += self.cs[f] @ w[:, :k, None] * w[:, None]

    def leave(self, f: int, j: int) -> None:
        """Reflect one problem's basis so that only its last vector uses column j, and drop that."""
        basis = self.basis[f, : self.sizes[f]]
        mirror = basis[:, j].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        basis -= np.outer(2 * mirror / (mirror @ mirror), mirror @ basis)
        basis[-1] = basis[:, j] = self.signs[f, j] = 0
        self.sizes[f] -= 1
        self.uv[f] = self.cs[f] @ basis[:, : self.k].T @ basis
