"""From a parsed expression to its readings.

On paper I and 0 have any size, and 1 is a number or a column. So an expression has a short list
of readings, from which the shapes around it choose.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any

import lark
import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import fit_together, shape_of
from mlrlearn.proofs.forms.scalars import HIGHEST_POWER
from mlrlearn.proofs.model import LinearModel, SumOfSquares
from mlrlearn.proofs.refusals import ProofError, ill_formed
from mlrlearn.proofs.typed import mistakes
from mlrlearn.proofs.typed.names import Scope, UnknownName, spelled

Readings = list[Expr]

_MOST_OF_A_SHAPE = 3
_MOST_DIGITS = 6
_HIGHEST_DEGREE = 150
_m = LinearModel
_FUNCTIONS: dict[str, Callable[[Expr], Expr]] = {
    "e": ex.Expectation,
    "var": ex.Variance,
    "tr": ex.Trace,
    "trace": ex.Trace,
    "rank": ex.Rank,
    "inv": lambda matrix: ex.Power(matrix, -1),
    "sqrt": lambda number: ex.Power(number, S.Half),
    "√": lambda number: ex.Power(number, S.Half),
    "q": SumOfSquares,
}
_OPERATIONS: dict[str, Callable[..., Expr]] = {
    "negative": ex.Negative,
    "add": ex.Sum,
    "subtract": ex.Difference,
    "covariance": lambda u, v=None: ex.Variance(u) if v is None else ex.Covariance(u, v),
    "squared_length": lambda vector: ex.Product(ex.Transposed(vector), vector),
}


@lru_cache(maxsize=10_000)
def _degree(node: Expr) -> int:
    """Count the letters of the longest product, which bounds the size of exact examples."""
    if isinstance(node, ex.Named | ex.Call):
        return _degree(node.definition)
    if isinstance(node, ex.Power):
        return _degree(node.args[0]) * max(1, abs(node.args[1].p))
    degrees = [_degree(part) for part in node.args] or [1]
    if isinstance(node, ex.Sum | ex.Difference):
        return max(degrees)
    return sum(degrees) * (2 if isinstance(node, ex.Variance) else 1)


def _combine(operation: Callable[..., Expr], *operands: Readings) -> Readings:
    """Apply an operation to each choice of readings that fits. If none does, say why."""
    found, errors, counts = [], [], Counter[tuple]()
    for choice in product(*operands):
        try:
            node = operation(*choice)
        except ProofError as error:
            errors.append((error, choice))
            continue
        counts[shape_of(node)] += 1
        found += [node] if counts[shape_of(node)] <= _MOST_OF_A_SHAPE else []
    if not found:
        raise mistakes.of_shapes(operation, *errors[0])
    if _degree(found[0]) > _HIGHEST_DEGREE:
        raise ill_formed("Its products and powers are too long to check.", "too_large")
    return found


def _number(typed: str) -> Expr:
    if len(typed) > _MOST_DIGITS:
        raise ill_formed(f"A number has at most {_MOST_DIGITS} digits.", "too_large")
    return sympy.Rational(typed)


def _exponent(typed: str) -> Expr:
    plain = unicodedata.normalize("NFKC", typed).replace("−", "-")
    exponent = _number(re.sub(r"[\^*(){}\s]", "", plain))
    if abs(exponent) > HIGHEST_POWER:
        raise ill_formed(f"The checker stops at powers of {HIGHEST_POWER}.", "too_large")
    return exponent


def _name(typed: str, scope: Scope) -> Readings:
    name = spelled(typed)
    letter, _, subscript = name.partition("_")
    if name == "I":
        return [ex.Identity(size) for size in scope.sizes]
    if letter == "I" and (sizes := [size for size in scope.sizes if str(size) == subscript]):
        return [ex.Identity(sizes[0])]
    if name == "sigma^2":
        return [ex.Power(_m.sigma, 2)]
    found = [scope.symbols[name]] if name in scope.symbols else []
    if re.search(r"[^_][01]$", typed) and (not found or name == "P_1"):  # P1 is P times 1
        column = [_m.ones] if typed[-1] == "1" else _zeros(scope)
        return _combine(ex.Product, _name(typed[:-1], scope), column)
    if not found:
        raise UnknownName(name)
    return found


def _zeros(scope: Scope) -> Readings:
    return [S.Zero, *(ex.Zero(*shape) for shape in product([*scope.sizes, 1], repeat=2))]


def _factor(tree: lark.Tree, scope: Scope) -> Readings:
    """Read a part of a product, where 1 is the column of ones and 0 has any shape."""
    if tree.data == "one":
        return [_m.ones]
    readings = read(tree, scope)
    return _zeros(scope) if readings == [0] else readings


def read(tree: lark.Tree, scope: Scope) -> Readings:
    """Give the readings of an expression, the likeliest first."""
    parts: list[Any] = tree.children
    first, last = parts[0], parts[-1]
    match tree.data:
        case "name":
            return _name(first, scope)
        case "one":
            return [S.One, _m.ones] if first == "1" else [_m.ones]
        case "number":
            return [_number(first)]
        case "beside":
            return _combine(ex.Product, _factor(first, scope), _factor(last, scope))
        case "times":
            sides = [
                (read if side.data == "one" else _factor)(side, scope) for side in (first, last)
            ]
            return _combine(
                ex.Product, *(side[::-1] if side[-1] == _m.ones else side for side in sides)
            )
        case "divide":
            tops = read(first, scope)
            return _combine(
                ex.Quotient, tops[:1] if first.data == "one" else tops, read(last, scope)
            )
        case "transpose":
            return _combine(ex.Transposed, _factor(first, scope))
        case "power":
            return _combine(ex.Power, read(first, scope), [_exponent(last)])
        case "call" | "call_on_name":
            function = _FUNCTIONS[unicodedata.normalize("NFKC", first).lower()]
            return _combine(
                function, read(last, scope) if tree.data == "call" else _name(last, scope)
            )
    return _combine(_OPERATIONS[tree.data], *(read(part, scope) for part in parts))


def pairings(lefts: Readings, rights: Readings) -> list[tuple[Expr, Expr]]:
    """Choose readings of the two sides of an equation that have one shape."""
    pairs = list(product(lefts, rights))
    fitting = [(a, b) for a, b in pairs if fit_together(a, b)]
    return fitting[:4] or pairs[:1]
