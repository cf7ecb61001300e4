"""The SSE of every subset of a model's terms, from one factorisation."""

from collections.abc import Sequence

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.numerics.arrays import Array
from mlrlearn.numerics.factorisation import factorise

MAX_WORK = 2_000_000_000  # entries of triangular factors that the search may pass through


def subset_sse(X: Array, y: Array, terms: Sequence[range], always: range) -> tuple[Array, Array]:
    """Give the SSE and the rank of every subset. Subset i has term t if bit t of i is set.

    `terms` holds the columns of each term, and `always` those of the intercept.

    Start from the triangular factor of [X y]. To regress on its first column, strike out the first
    row and column: what is left is the factor of the residuals. To leave the column out, delete it
    and rotate the rest back to a triangle. Doing both for each term doubles a stack of ever smaller
    triangles, until each is the single number √SSE.
    """
    order = sorted(range(len(terms)), key=lambda t: -len(terms[t]))  # wide terms cost least early
    _check_work([len(terms[t]) for t in order])
    columns = [*always, *(j for t in order for j in terms[t])]
    qr, effects, sse = factorise(X, y[:, None])
    whole = np.block([[qr.R_unshifted[:, columns], effects], [np.zeros(len(columns)), sse**0.5]])
    stack = np.atleast_3d(np.linalg.qr(whole).R)

    stack, rank = _take(stack, np.zeros(1, np.int16), qr.noise[always])
    subsets = np.zeros(1, int)
    for t in order:
        taken, higher = _take(stack, rank, qr.noise[terms[t]])
        for _ in terms[t]:
            stack = _leave(stack)
        stack, rank = np.concatenate([stack, taken], axis=2), np.concatenate([rank, higher])
        subsets = np.concatenate([subsets, subsets + (1 << t)])
    place = np.empty_like(subsets)
    place[subsets] = np.arange(len(subsets))
    return stack[0, 0, place] ** 2, rank[place]


def _take(stack: Array, rank: Array, noise: Array) -> tuple[Array, Array]:
    """Regress on the first columns, passing over any that a subset already spans."""
    for limit in noise:
        new = np.abs(stack[0, 0]) > limit
        stack = stack[1:, 1:] if new.all() else np.where(new, stack[1:, 1:], _leave(stack))
        rank = rank + new
    return stack, rank


def _leave(stack: Array) -> Array:
    """Delete the first column, and restore each triangle by Givens rotations."""
    left = stack[:, 1:].copy()
    for i in range(len(left) - 1):
        top, bottom = left[i, i:], left[i + 1, i:]
        length = np.sqrt(top[0] ** 2 + bottom[0] ** 2)
        empty = length == 0
        cos, sin = (top[0] + empty) / (length + empty), bottom[0] / (length + empty)
        top[:], bottom[:] = cos * top + sin * bottom, cos * bottom - sin * top
    return left[:-1]


def _check_work(widths: list[int]) -> None:
    work = sum(2**t * width * (1 + sum(widths[t:])) ** 2 for t, width in enumerate(widths))
    if work > MAX_WORK:
        raise MlrError(
            f"{len(widths)} terms with {sum(widths)} columns between them are past the limit of "
            "all_subsets. Use fewer terms, or factors with fewer levels."
        )
