"""Winning back the digits that a badly conditioned problem costs. Skip this on a first reading.

The true solution has Xᵀ(Y − Xβ̂) = 0. Work out what that comes to for the computed one, in extra
precision, and the same factorisation gives the correction (Björck's iterative refinement).

The extra precision needs only ordinary floats, so it is the same on every platform. A matrix is
cut into slices of 20 bits; products of slices have no rounding error (Ozaki's scheme); and a result
is carried as a pair of floats, a head and a tail.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from mlrlearn.numerics.arrays import Array, Floats, blocks, divide, sum_of_squares
from mlrlearn.numerics.factorisation import QR

Pair: TypeAlias = tuple[Array, Array]
Slices: TypeAlias = list[Array]

# Refine once rounding errors of 1e-16 may be magnified this much, and so reach the 13th digit.
MAGNIFICATION = 500
_SEVERE = 1e5  # a condition number past which it takes more slices, and more than one step


def in_doubt(qr: QR, coef: Array, sse: Array, n: int) -> Array:
    """Tell for which responses the plain solution may have lost too many digits.

    Rounding moves a coefficient by about `growth` × 1e-16 of its standard error. Growth is large
    when the columns are nearly dependent, or the residuals are tiny beside the fitted terms.
    """
    growth = qr.condition + np.sqrt(divide(qr.lengths**2 @ coef**2, sse))
    se_units = np.sqrt(sum_of_squares(qr.inverse.T))
    smallest = (np.abs(qr.unshift(coef)) / se_units[:, None]).min(axis=0)
    t = np.minimum(divide(smallest, np.sqrt(sse / n)), np.sqrt(n))
    return ~(growth < MAGNIFICATION * t) | (qr.condition > MAGNIFICATION)


def refine_factor(X: Array, qr: QR) -> QR:
    """Correct R, and with it the standard errors, until XR⁻¹ is orthonormal."""
    gram = np.zeros_like(qr.R)
    for _, _, slices in _sliced_blocks(X, qr):
        Q = np.add(*_product(slices, _scale(qr) * qr.R_inverse))
        gram += Q.T @ Q
    correction = cholesky(gram)
    inverse = solve_triangular(correction, qr.R_inverse.T, trans="T").T
    return replace(qr, R=correction @ qr.R, R_inverse=inverse)


def refine_solution(X: Array, Y: Array, qr: QR, coef: Array) -> tuple[Pair, Array]:
    """Correct the coefficients of the shifted columns. Returns them as a pair, and SSE."""
    scale, pair = _scale(qr), (coef, np.zeros_like(coef))
    for _ in range(4 if qr.condition > _SEVERE else 1):
        gradient, spill, sse = np.zeros_like(coef), np.zeros_like(coef), np.zeros(Y.shape[1])
        for rows, scaled, slices in _sliced_blocks(X, qr):
            e, e_tail = _subtract(Y[rows], slices, scaled, pair, scale)
            head, tail = _product([part.T for part in slices], e)
            gradient, lost = _two_sum(gradient, head)
            spill += lost + tail + scaled.T @ e_tail
            sse += sum_of_squares(e)
        step = qr.R_inverse.T @ (scale * (gradient + spill))
        pair = _two_sum(pair[0], pair[1] + qr.R_inverse @ step)
    return pair, np.maximum(sse - sum_of_squares(step), 0)


def residuals(X: Array, Y: Array, qr: QR, coef: Pair) -> Array:
    """Compute Y − Xβ̂ in full, even where the two nearly cancel."""
    e = np.empty_like(Y)
    for rows, scaled, slices in _sliced_blocks(X, qr):
        e[rows], _ = _subtract(Y[rows], slices, scaled, coef, _scale(qr))
    return e


def unshift(qr: QR, coef: Pair) -> Array:
    """Do `QR.unshift` in full, for an intercept that is a small difference of large numbers."""
    if not qr.shift.any():
        return coef[0]
    scale = _power_of_two(np.abs(qr.shift))
    head, tail = _product(_cut(qr.shift / scale, 4), scale[:, None] * coef[0])
    tail = tail + qr.shift @ coef[1]
    return (coef[0] - np.outer(qr.ones, head)) + (coef[1] - np.outer(qr.ones, tail))


def _scale(qr: QR) -> Array:
    return _power_of_two(qr.largest)[:, None]


def _sliced_blocks(X: Array, qr: QR) -> Iterator[tuple[slice, Array, Slices]]:
    """Give each block of the shifted X, scaled to lie in [−1, 1], and its slices."""
    for rows in blocks(len(X)):
        scaled = qr.shifted(X[rows]) / _scale(qr).T
        yield rows, scaled, _cut(scaled, 4 if qr.condition > _SEVERE else 3)


def _subtract(Y: Array, slices: Slices, scaled: Array, coef: Pair, scale: Array) -> Pair:
    """Y − Xβ̂ on one block, where X is `scaled` × `scale` and `slices` are those of `scaled`."""
    head, tail = _product(slices, scale * coef[0])
    e, lost = _two_sum(Y, -head)
    return _two_sum(e, lost - tail - scaled @ (scale * coef[1]))


def _product(A: Slices, B: Array) -> Pair:
    """AB to 28 digits from three slices, and 32 from four.

    A sum of up to 4,096 products of 20-bit numbers is exact. Only the last, tiny part is rounded.
    """
    scale = _power_of_two(np.abs(B).max(axis=0))
    parts, count = _cut(B / scale, len(A)), len(A)
    head, tail = A[0] @ parts[0], sum(A[i] @ sum(parts[count - 1 - i :]) for i in range(count))
    for level in range(1, count - 1):
        head, lost = _two_sum(head, sum(A[i] @ parts[level - i] for i in range(level + 1)))
        tail += lost
    return head * scale, tail * scale


def _cut(A: Array, count: int) -> Slices:
    """Cut numbers in [−1, 1] into their first 20 binary places, the next 20, …, and the rest."""
    slices = []
    for i in range(1, count):
        slices.append(_round_to(A, 2.0 ** (-20 * i)))
        A = A - slices[-1]
    return [*slices, A]


def _round_to(A: Array, unit: float) -> Array:
    """Round to multiples of a power of two, by adding a number whose last bit is that unit."""
    rounded = A + 1.5 * 2.0**52 * unit
    rounded -= 1.5 * 2.0**52 * unit
    return rounded


def _two_sum(a: Array, b: Floats) -> Pair:
    """The rounded sum, and exactly what the rounding lost (Knuth)."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def _power_of_two(size: Floats) -> Array:
    """The next power of two above each size. Dividing by it loses nothing."""
    return np.ldexp(1.0, np.frexp(size)[1])
