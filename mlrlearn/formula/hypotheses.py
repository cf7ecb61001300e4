"""Reading a hypothesis such as "H2S = 4" or "H2S = 0, Lactic = 0" as Lβ = c."""

import ast
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.design import Design
from mlrlearn.formula.names import NO_COEFFICIENT, find
from mlrlearn.formula.terms import term_label
from mlrlearn.formula.variables import NUMBER
from mlrlearn.numerics.arrays import Array

_HELP = 'Write linear equations in the coefficients, such as "H2S = 4" or "H2S = 2*Lactic, x = 0".'


class Hypothesis(NamedTuple):
    """H₀: Lβ = c, with a row for each equation."""

    L: Array
    c: Array
    names: tuple[str, ...]  # of the columns of L
    left: list[str]  # the left side of each equation, as it was understood

    def written(self, sign: str) -> list[str]:
        """Write out each equation, with this sign between its sides."""
        return [f"{left} {sign} {c + 0:.10g}" for left, c in zip(self.left, self.c, strict=True)]


def signed_sum(parts: Iterable[tuple[float, str]]) -> str:
    """Add and subtract texts, by the sign of the number with each.

    >>> signed_sum([(-1, "a"), (1, "b"), (-2, "2·c")]), signed_sum([])
    ('−a + b − 2·c', '0')
    """
    text = ""
    for sign, part in parts:
        minus, plus = (" − ", " + ") if text else ("−", "")
        text += (minus if sign < 0 else plus) + part
    return text or "0"


def _hypothesis(L: Array, c: Array, names: tuple[str, ...]) -> Hypothesis:
    def part(weight: float, name: str) -> tuple[float, str]:
        return weight, f"β[{name}]" if abs(weight) == 1 else f"{abs(weight):.6g}·β[{name}]"

    left = [signed_sum(part(row[j], names[j]) for j in np.flatnonzero(row)) for row in L]
    return Hypothesis(L, c, names, left)


def terms_at_zero(terms: str | Sequence[str] | None, design: Design) -> Hypothesis:
    """Set each coefficient of these terms to 0, or every coefficient if none are named."""
    if isinstance(terms, float):
        raise MlrError(f"The terms come first. For a level, write level={terms}.")
    names = design.names if terms is None else np.atleast_1d(terms)
    columns = [j for name in names for j in columns_named(str(name), design)]
    if not 0 < len(columns) == len(set(columns)):
        raise MlrError(f"Name one or more terms, each once, from: {listing(design.names)}.")
    return _hypothesis(np.eye(len(design.names))[columns], np.zeros(len(columns)), design.names)


def columns_named(name: str, design: Design) -> list[int]:
    """Find the column of X with this name, or all the columns of the term with this name."""
    choices = _choices(design)
    references = {f"{v.label}[{levels[0]}]" for v, levels in design.levels.items()}
    if name in references and name not in choices:
        raise MlrError(f"{name} is the reference level, with no coefficient: write 0 for it.")
    return list(choices.values())[find(name, list(choices), NO_COEFFICIENT)]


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
        except (SyntaxError, RecursionError, MemoryError):  # the last two from deep nesting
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
        raise MlrError(f'Each equation of "{text}" needs a coefficient and finite numbers. {_HELP}')
    if len(L) > 1 and np.linalg.matrix_rank(L / np.abs(L).max(axis=1, keepdims=True)) < len(L):
        raise MlrError(f'An equation of "{text}" repeats or contradicts the others. Remove it.')
    return _hypothesis(L, c, design.names)


def read_combinations(texts: str | Sequence[str], design: Design) -> tuple[Array, Array, list[str]]:
    """Read expressions such as "a - b, 2*a + 1" as the rows of Lβ + c, each with a label."""
    text = ", ".join(map(str, np.ravel(texts)))
    code, groups = _safe_names(text, design)
    p = len(design.names)
    try:
        trees = [ast.parse(part.strip(), mode="eval").body for part in re.split("[,;]", code)]
        with np.errstate(all="ignore"):
            rows = np.vstack([_linear(tree, groups, p) for tree in trees])
        if not np.isfinite(rows).all() or not rows[:, :p].any(axis=1).all():
            raise SyntaxError("no coefficient")
    except (SyntaxError, RecursionError, MemoryError):
        raise MlrError(
            f'"{text}" is not a linear combination of the coefficients. Write one such as '
            f'"a - b" or "(a + b)/2", with no = sign, from: {listing(design.names)}.'
        ) from None

    def part(weight: float, name: str) -> tuple[float, str]:
        size = f"{abs(weight):.6g}"
        return weight, size if not name else name if size == "1" else f"{size}·{name}"

    names, labels = [*design.names, ""], []
    for row in rows:
        plus_first = [*np.flatnonzero(row > 0), *np.flatnonzero(row < 0)]
        labels.append(signed_sum(part(row[j], names[j]) for j in plus_first).replace("−", "-"))
    return rows[:, :p], rows[:, p], labels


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
