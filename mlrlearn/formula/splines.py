"""Splines, as R's bs and ns: polynomials that join smoothly at knots (lecture 14)."""

from typing import Any

import numpy as np

from mlrlearn.errors import MlrError, listing
from mlrlearn.numerics.arrays import Array

MAX_DF, MAX_DEGREE = 200, 10


def bs(
    memory: dict[str, Any],
    x: Array,
    df: Any = None,
    knots: Any = None,
    degree: Any = 3.0,
    Boundary_knots: Any = None,
) -> Array:
    """Give the B-splines without the first. Past the ends, the outer polynomials carry on."""
    if np.ndim(degree) or degree not in range(1, MAX_DEGREE + 1):
        raise MlrError(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
    if not memory:
        memory["basis"] = _basis(*_knots(x, df, int(degree), knots, Boundary_knots), int(degree))
    return memory["basis"](x)[:, 1:]


def ns(
    memory: dict[str, Any], x: Array, df: Any = None, knots: Any = None, Boundary_knots: Any = None
) -> Array:
    """Give the natural cubic splines, which have no curvature at the ends and go on straight."""
    if not memory:
        inner, ends = _knots(x, df, 1, knots, Boundary_knots)
        basis = _basis(inner, ends, degree=3)
        curvature = basis(ends, nu=2)[:, 1:]
        straight = np.linalg.qr(curvature.T, mode="complete").Q[:, 2:]
        memory.update(basis=basis, ends=ends, straight=straight)
    basis, nearest = memory["basis"], np.clip(x, *memory["ends"])
    values, beyond = basis(nearest), x != nearest
    values[beyond] += (x - nearest)[beyond, None] * basis(nearest[beyond], nu=1)
    return values[:, 1:] @ memory["straight"]


def _basis(inner: Array, ends: Array, degree: int) -> Any:
    from scipy.interpolate import BSpline  # slow to import, and few formulas need it

    knots = np.sort([*inner, *np.repeat(ends, degree + 1)])
    return BSpline(knots, np.eye(len(knots) - degree - 1), degree)


def _knots(x: Array, df: Any, least: int, knots: Any, boundary: Any) -> tuple[Array, Array]:
    """Give the inner knots and the two ends. With no inner knot, there are `least` columns."""
    ends = np.array([x.min(), x.max()]) if boundary is None else _positions(boundary)
    within = x[(x >= ends.min()) & (x <= ends.max())]
    if len(ends) != 2 or ends[0] == ends[1] or not len(within):
        raise MlrError("A spline needs two different boundary knots, with data between them.")
    if knots is None:
        df = least if df is None else df
        if np.ndim(df) or df not in range(least, MAX_DF + 1):
            raise MlrError(f"df must be a whole number from {least} to {MAX_DF}.")
        inner = np.quantile(within, np.linspace(0, 1, int(df) - least + 2)[1:-1])
    elif df is None:
        inner = _positions(knots)
    else:
        raise MlrError("Give df or knots, and not both.")
    if ((inner <= ends[0]) | (inner >= ends[1])).any():
        raise MlrError(
            f"Its knots, {listing(f'{knot:g}' for knot in inner)}, must lie strictly between "
            f"{ends[0]:g} and {ends[1]:g}. Lower df, or place them yourself with knots=c(…)."
        )
    return inner, ends


def _positions(values: Any) -> Array:
    values = values if isinstance(values, tuple) else (values,)
    if not 0 < len(values) <= MAX_DF or not all(isinstance(value, float) for value in values):
        raise MlrError("Knots are numbers, written out as in c(10, 20).")
    return np.sort(values)
