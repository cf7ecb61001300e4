"""The functions that a formula may call, each as R defines it.

Whatever a function learns from the data (a mean, a polynomial basis, the levels) goes in its
`memory`, which is empty at the fit and is handed back for new data.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.formula.columns import Column, Factor, as_factor, as_text, level_label, parse_levels
from mlrlearn.formula.splines import bs, ns
from mlrlearn.numerics.arrays import Array

MAX_DEGREE = 30
LISTS = ("knots", "Boundary_knots")  # the options of a function on numbers that take c(…)
NO_LEVEL = 'There is no level "{name}".'


def _log(x: Array, base: float = np.e) -> Array:
    return np.log(x) / np.log(base)


ROW_BY_ROW: dict[str, Callable[..., Any]] = {
    "log": _log,
    "log2": lambda x: np.log2(x),
    "log10": lambda x: np.log10(x),
    "log1p": lambda x: np.log1p(x),
    "exp": lambda x: np.exp(x),
    "sqrt": lambda x: np.sqrt(x),
    "abs": lambda x: np.abs(x),
    "sin": lambda x: np.sin(x),
    "cos": lambda x: np.cos(x),
}
SUMMARIES: dict[str, Callable[..., Any]] = {
    "mean": lambda x: np.mean(x),
    "median": lambda x: np.median(x),
    "sd": lambda x: np.std(x, ddof=1),
    "min": lambda x: np.min(x),
    "max": lambda x: np.max(x),
}


def _scale(memory: dict[str, Any], x: Array, center: bool = True, scale: bool = True) -> Array:
    """(x − x̄)/s, as R's scale."""
    if not (isinstance(center, bool) and isinstance(scale, bool)):
        raise MlrError("center= and scale= take TRUE or FALSE. For numbers, write I((x - 5)/2).")
    if not memory:
        memory["centre"] = x.mean() * center
        memory["unit"] = np.linalg.norm(x - memory["centre"]) / np.sqrt(len(x) - 1) if scale else 1
        if scale and center and x.min() == x.max():
            raise MlrError("Its values are constant, so they cannot be scaled. Remove the term.")
    return (x - memory["centre"]) / memory["unit"]


def _poly(memory: dict[str, Any], x: Array, degree: Any = 1.0, raw: bool = False) -> Array:
    """The powers of x, made orthonormal unless raw, as R's poly."""
    if np.ndim(degree) or degree not in range(1, MAX_DEGREE + 1):
        raise MlrError(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
    if raw:
        return x[:, None] ** np.arange(1, degree + 1)
    if not memory and (distinct := len(np.unique(x))) <= degree:
        raise MlrError(f"The degree must be less than the {distinct} distinct values. Lower it.")
    return _orthonormal_powers(memory, x - memory.setdefault("centre", x[0]), int(degree))


def _orthonormal_powers(memory: dict[str, Any], x: Array, degree: int) -> Array:
    """Make pₖ₊₁ = (x − aₖ)pₖ − (sₖ/sₖ₋₁)pₖ₋₁ from p₀ = 1, where sₖ = Σpₖ² and aₖ = Σxpₖ²/sₖ."""
    a, s = memory.setdefault("a", []), memory.setdefault("s", [len(x)])
    p = [np.ones(len(x))]
    for k in range(degree):
        learning = len(a) == k
        if learning:
            a.append(np.sum(x * p[k] ** 2) / s[k])
        p.append((x - a[k]) * p[k] - (s[k] / s[k - 1] * p[k - 1] if k else 0))
        if learning:
            s.append(np.sum(p[k + 1] ** 2))
    return np.column_stack(p[1:]) / np.sqrt(s[1:])


def _factor(memory: dict[str, Any], x: Column, levels: Any = None, labels: Any = None) -> Factor:
    """Make categories, with the `levels` in this order, and renamed to `labels`."""
    factor = as_factor(x)
    if levels is None and labels is None:
        return factor
    order = memory.setdefault("levels", factor.levels if levels is None else _labels(levels))
    names = order if labels is None else _labels(labels)
    if len(set(order)) < len(order):
        raise MlrError(f"The levels {listing(order)} are not all different. Name each once.")
    if len(names) != len(order):
        raise MlrError(f"There must be one label for each of the levels {listing(order)}.")
    return replace(_within(factor, order), levels=names).recoded(list(dict.fromkeys(names)))


def _labels(values: Any) -> tuple[str, ...]:
    values = values if isinstance(values, tuple) else (values,)
    if not all(isinstance(value, str | float | bool) for value in values):
        raise MlrError('Levels and labels are written out, as in c("low", "high") or c(4, 6, 8).')
    return tuple(map(level_label, values))


def _within(factor: Factor, levels: tuple[str, ...]) -> Factor:
    """Recode to these levels. R makes any other value missing, which would hide a typing error."""
    if others := [level for level in factor.levels if level not in levels]:
        raise MlrError(
            f'The value "{others[0]}" is not among the levels {listing(levels)}. '
            "Add it to them, or leave its rows out of the table."
        )
    return factor.recoded(levels)


def _relevel(memory: dict[str, Any], x: Column, ref: Any) -> Factor:
    """Make `ref` the reference level."""
    factor = as_factor(x)
    if not memory:
        memory["first"] = _reference(x if isinstance(x, Factor) else factor, ref)
        if memory["first"] not in factor.levels:
            raise unknown(NO_LEVEL, memory["first"], factor.levels)
    return factor.recoded(sorted(factor.levels, key=lambda level: level != memory["first"]))


def _reference(factor: Factor, ref: Any) -> str:
    """Read `ref` as a level's name or, as R reads a number, as its position."""
    if not isinstance(ref, str | float | bool):
        raise MlrError('ref= takes one level, as in ref="b".')
    name = level_label(ref)
    if not isinstance(ref, float) or ref not in range(1, len(factor.levels) + 1):
        return name
    counted = factor.levels[int(ref) - 1]
    if name != counted and name in factor.levels:
        raise MlrError(
            f'ref={name} may mean the level "{name}" or, as in R, level number {name}, which is '
            f'"{counted}". Write ref="{name}" or ref="{counted}".'
        )
    return counted


def _codes(memory: dict[str, Any], x: Column) -> Array | None:
    """Give a factor's codes 1, 2, …, as R's as.numeric does, or None if x holds its own numbers."""
    if not memory:
        memory["levels"] = None
        if isinstance(x, Factor) and x.kind in ("category", "chosen"):
            values, codes = parse_levels(x.levels), np.arange(1, len(x.levels) + 1)
            if np.isnan(values).all():
                memory["levels"] = x.levels
            elif (values != codes)[x.codes].any():
                raise MlrError(
                    f"It may mean the levels' own values, {listing(x.levels, 5)}, or, as in R, "
                    f"their positions, {listing(codes, 5)}. For the values, write "
                    "as.numeric(as.character(…)). For the positions, make a column of them."
                )
    return memory["levels"] and _within(as_factor(x), memory["levels"]).codes + 1.0


# These take their memory first.
ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "scale": _scale,
    "center": lambda memory, x: _scale(memory, x, scale=False),
    "poly": _poly,
    "ns": ns,
    "bs": bs,
}
ON_ANY_COLUMN: dict[str, Callable[..., Any]] = {
    "I": lambda memory, x: x,
    "factor": _factor,
    "C": lambda memory, x: as_factor(x),
    "relevel": _relevel,
    "numeric": _codes,
    "character": lambda memory, x: as_text(x),
}
FUNCTIONS = {**ON_ANY_COLUMN, **ROW_BY_ROW, **ON_NUMBERS, **SUMMARIES}
