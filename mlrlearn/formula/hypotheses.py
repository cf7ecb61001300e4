"""Reading a hypothesis such as "H2S = 4" or "H2S = 0, Lactic = 0" as Lβ = c."""

import ast
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.formula.design import Design
from mlrlearn.formula.names import find
from mlrlearn.formula.terms import term_label
from mlrlearn.formula.variables import NUMBER
from mlrlearn.numerics.arrays import Array

_HELP = 'Write linear equations in the coefficients, such as "H2S = 4" or "H2S = 2*Lactic, x = 0".'


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """H₀: Lβ = c, with a row for each equation."""

    L: Array
    c: Array
    names: tuple[str, ...]

    def sides(self) -> list[tuple[str, str]]:
        """Write out both sides of each equation, as it was understood."""
        sides = []
        for row, value in zip(self.L, self.c, strict=True):
            left = ""
            for j in np.flatnonzero(row):
                weight = "" if abs(row[j]) == 1 else f"{abs(row[j]):.6g}·"
                left += f" {'−' if row[j] < 0 else '+'} {weight}β[{self.names[j]}]"
            sides.append((left.removeprefix(" +").strip(), f"{value + 0:.10g}"))
        return sides


def columns_named(name: str, design: Design) -> list[int]:
    """Find the column of X with this name, or all the columns of the term with this name."""
    choices = _choices(design)
    references = {f"{v.label}[{levels[0]}]" for v, levels in design.levels.items()}
    if name in references and name not in choices:
        raise MlrError(
            f"{name} is the reference level, which has no coefficient: write 0 in its place."
        )
    return list(choices.values())[find(name, list(choices), "coefficient")]


def read_hypothesis(text: str, design: Design) -> Hypothesis:
    """Read equations separated by commas. A name alone, even that of a factor, is set to 0."""
    if not isinstance(text, str):
        raise MlrError(f"A hypothesis is text. {_HELP}")
    code, groups = _safe_names(text, design)
    if re.search("[<>≤≥]", code):
        raise MlrError(
            f'"{text}" is not a linear equation. State H₀ with =; for a one-sided test, add '
            'alternative="greater" or "less" to t_test.'
        )
    p = len(design.names)
    rows: list[Array] = []
    for equation in re.split("[,;]", code):
        sides = re.split("==?", equation)
        try:
            trees = [ast.parse(side.strip(), mode="eval").body for side in sides]
            with np.errstate(all="ignore"):
                forms = [_linear(tree, groups, p) for tree in trees]
        except (SyntaxError, RecursionError):
            raise MlrError(f'"{text}" cannot be read as a linear hypothesis. {_HELP}') from None
        for left, right in pairwise(forms if len(forms) > 1 else [*forms, np.zeros(p + 1)]):
            if np.ndim(left) + np.ndim(right) > 2 and min(left, right, key=np.ndim).any():
                raise MlrError(
                    f'"{text}" names a term with several coefficients, which can only be set to 0. '
                    f"Name single ones instead: {', '.join(design.names)}."
                )
            rows.extend(np.atleast_2d(left - right))
    matrix = np.array(rows)
    L, c = matrix[:, :p], -matrix[:, p]
    if not np.isfinite(matrix).all() or not L.any(axis=1).all():
        raise MlrError(
            f'Each equation of "{text}" needs a coefficient, and finite numbers. {_HELP}'
        )
    if len(L) > 1 and np.linalg.matrix_rank(L / np.abs(L).max(axis=1, keepdims=True)) < len(L):
        raise MlrError(f'An equation of "{text}" repeats or contradicts the others. Remove it.')
    return Hypothesis(L, c, design.names)


def _choices(design: Design) -> dict[str, list[int]]:
    terms = {term_label(term): list(span) for term, span in design.spans.items()}
    return terms | {name: [j] for j, name in enumerate(design.names)}


def _safe_names(text: str, design: Design) -> tuple[str, list[list[int]]]:
    """Replace each name, such as I(x^2) or g[b], by _0, _1, …; and say which columns each means."""
    choices = _choices(design)
    known = "|".join(map(_any_spacing, sorted(choices, key=len, reverse=True)))
    word = r"`[^`]*`|\w[\w.:]*(?:\([^()]*\))?(?:\[[^]]*\])?"
    pattern = rf"(?P<number>{NUMBER})|(?P<known>{known})(?![\w.\[:(])|{word}"
    groups: list[list[int]] = []

    def replace(match: re.Match[str]) -> str:
        if match["number"]:
            return repr(float(match[0]))
        name = match[0] if match["known"] else match[0].strip("`")
        if match["known"] and name not in choices:
            name = next((c for c in choices if re.fullmatch(_any_spacing(c), name)), name)
        groups.append(columns_named(name, design))
        return f"_{len(groups) - 1}"

    return re.sub(pattern, replace, text, flags=re.IGNORECASE).replace("−", "-"), groups


def _any_spacing(name: str) -> str:
    """Make a pattern for a name that allows spaces around its signs, and ** for ^."""
    parts = re.findall(r"\*\*|[\w.]+|\S", name)
    return r"\s*".join(r"(?:\^|\*\*)" if s in ("^", "**") else re.escape(s) for s in parts)


def _linear(node: ast.expr, groups: list[list[int]], p: int, whole: bool = True) -> Array:
    """Give an expression as p weights and then a constant; a factor gives a row for each column."""

    def part(child: ast.expr) -> Array:
        return _linear(child, groups, p, whole=False)

    match node:
        case ast.Constant(float(value)):
            return np.append(np.zeros(p), value)
        case ast.Name(name) if name.startswith("_"):
            rows = np.equal.outer(groups[int(name[1:])], np.arange(p + 1)).astype(float)
            if whole or len(rows) == 1:
                return rows[0] if len(rows) == 1 else rows
        case ast.UnaryOp(ast.USub() | ast.UAdd() as op, operand):
            return -part(operand) if isinstance(op, ast.USub) else part(operand)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return part(left) + (part(right) if isinstance(op, ast.Add) else -part(right))
        case ast.BinOp(left, ast.Mult() | ast.Div() as op, right):
            a, b = part(left), part(right)
            if not b[:p].any():
                return a * b[p] if isinstance(op, ast.Mult) else a / b[p]
            if not a[:p].any() and isinstance(op, ast.Mult):
                return a[p] * b
    raise SyntaxError("not linear")
