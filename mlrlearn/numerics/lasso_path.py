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
    each, signs = np.arange(count), np.zeros((count, k))
    now = np.full(count, max(np.abs(c).max(), penalties.max()))
    noise = _NOISE * np.abs(c).max(axis=1, keepdims=True)
    knots, values = [now], [np.zeros((count, k))]
    while (now > lowest).any():
        if len(knots) > 50 * (k + 1):
            raise MlrError("The lasso's path cannot be followed. Remove nearly repeated columns.")
        (u, v), (Gu, Gv) = _line(G, c, signs)
        active = signs != 0
        slope = c - Gu  # at λ = 0; at any other it is this plus λGv
        side = np.sign(slope)
        changes = np.where(active, u * signs < 0, np.abs(slope) > noise)
        with np.errstate(all="ignore"):
            at = np.where(active, u / v, np.abs(slope) / (1 - side * Gv))
        at = np.where(changes, np.where(at > 0, at, np.inf), 0)
        j = at.argmax(axis=1)
        now = np.clip(at[each, j], lowest, now)
        b = u - now[:, None] * v
        moving = each[now > lowest], j[now > lowest]
        b[moving], signs[moving] = 0, np.where(active, 0, side)[moving]
        knots.append(now)
        values.append(b)
    return _between(np.array([*knots, now]).T, np.stack([*values, values[-1]], 1), penalties)


def _line(G: Array, c: Array, signs: Array) -> tuple[Array, Array]:
    """Give u and v, and Gu and Gv. Smaller sets A are padded with equations whose answer is 0."""
    (count, k), each = c.shape, np.arange(len(c))[:, None]
    A = np.argsort(signs == 0, axis=1, kind="stable")[:, : np.count_nonzero(signs, axis=1).max()]
    s, rows = signs[each, A], G[each, A]
    padding = s == 0
    rows[padding] = 0
    system = rows[each, :, A]  # transposed, so the padding has zero columns
    system[padding] = 0
    np.einsum("fii->fi", system)[:] += _FIRM + padding
    solved = np.linalg.solve(system, np.stack([c[each, A] * ~padding, s], axis=2))
    line = np.zeros((2, count, k))
    line[:, each, A] = solved.transpose(2, 0, 1)
    return line, (solved.mT @ rows).swapaxes(0, 1)


def _between(knots: Array, values: Array, penalties: Array) -> Array:
    """Read b off the straight line between the knots on each side of each penalty."""
    each = np.arange(len(knots))[:, None]
    below = np.maximum((knots[:, None] > penalties[:, None]).sum(axis=2), 1)
    high, low = knots[each, below - 1], knots[each, below]
    share = ((high - penalties) / np.maximum(high - low, 1e-300))[..., None]
    return (1 - share) * values[each, below - 1] + share * values[each, below]
