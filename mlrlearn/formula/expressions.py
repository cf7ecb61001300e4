"""Working out a variable such as `log(Ozone)` or `I(x - mean(x))` from the columns.

A name is a column or one of the functions here, and never a variable of the caller's. Whatever a
function learns from the data (a mean, a polynomial basis) is remembered, and reused on new data.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import signature
from typing import Any

import numpy as np
from formulaic.transforms import poly

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.columns import Column, Factor, as_factor, as_numbers, level_label, logical
from mlrlearn.formula.frame import Frame
from mlrlearn.formula.variables import Variable
from mlrlearn.numerics.arrays import Array

MAX_DEGREE = 30
_NO_LEVEL = 'There is no level "{name}".'


def _log(x: Array, base: float = np.e) -> Array:
    return np.log(x) / np.log(base)


_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.Mod: np.mod,
    ast.FloorDiv: np.floor_divide,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_LOGIC: dict[type, Callable[..., Any]] = {
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Not: np.logical_not,
    ast.And: lambda *values: np.all(np.broadcast_arrays(*values), axis=0),
    ast.Or: lambda *values: np.any(np.broadcast_arrays(*values), axis=0),
}
_ROW_BY_ROW: dict[str, Callable[..., Any]] = {
    "log": _log,
    "log2": lambda x: np.log2(x),
    "log10": lambda x: np.log10(x),
    "log1p": lambda x: np.log1p(x),
    "exp": lambda x: np.exp(x),
    "sqrt": lambda x: np.sqrt(x),
    "numeric": lambda x: x,
    "abs": lambda x: np.abs(x),
    "sin": lambda x: np.sin(x),
    "cos": lambda x: np.cos(x),
}
_SUMMARIES: dict[str, Callable[..., Any]] = {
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
    centre = memory.setdefault("centre", x[0])
    return np.array(poly(x - centre, int(degree), _state=memory.setdefault("basis", {})))


def _relevel(memory: dict[str, Any], x: Column, ref: str | float) -> Factor:
    """Make `ref` the reference level."""
    factor, first = as_factor(x), level_label(ref)
    if not memory and first not in factor.levels:
        raise unknown(_NO_LEVEL, first, factor.levels)
    memory["checked"] = True
    return factor.recoded(sorted(factor.levels, key=lambda level: level != first))


# These take their memory first.
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "scale": _scale,
    "center": lambda memory, x: _scale(memory, x, scale=False),
    "poly": _poly,
}
_ON_ANY_COLUMN: dict[str, Callable[..., Any]] = {
    "I": lambda memory, x: x,
    "factor": lambda memory, x: as_factor(x),
    "C": lambda memory, x: as_factor(x),
    "relevel": _relevel,
}
FUNCTIONS = {**_ON_ANY_COLUMN, **_ROW_BY_ROW, **_ON_NUMBERS, **_SUMMARIES}


@dataclass
class Evaluation:
    """One variable, worked out on one frame. `memory` is filled at the fit, and read after it."""

    variable: Variable
    frame: Frame
    memory: dict[ast.AST, dict[str, Any]]
    numeric: set[str] = field(default_factory=set)  # the columns that it used as numbers

    def result(self) -> Column:
        if self.variable.column is not None:
            return self.frame.columns[self.variable.column]
        with np.errstate(all="ignore"):
            return self._column(self.variable.tree)

    def _column(self, node: ast.expr) -> Column:
        value = self._value(node)
        if not np.ndim(value.codes if isinstance(value, Factor) else value):
            raise self._refusal("A value is needed for each row, and this is a single one.")
        return value

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.variable.columns:
                return self.frame.columns[self.variable.columns[name]]
            case ast.Call(ast.Name(name)):
                return self._call(name, node)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Constant(str(level))]):
                return self._has_level(node, left, level, isinstance(op, ast.Eq))
            case ast.BinOp(
                ast.BinOp(op=ast.Mult() | ast.Div()) as left, ast.Mod() | ast.FloorDiv()
            ) if left.col_offset == node.col_offset:
                raise self._refusal("Add brackets, to say whether * and / come before %% and %/%.")
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return self._operate(type(op), [left, right])
            case ast.UnaryOp(op, operand):
                return self._operate(type(op), [operand])
            case ast.BoolOp(op, values):
                return self._operate(type(op), values)
        raise self._refusal("This is not arithmetic that a formula knows. Compute it as a column.")

    def _numbers(self, node: ast.expr) -> Any:
        value, name = self._value(node), self.variable.columns.get(getattr(node, "id", ""))
        if isinstance(value, str):
            raise self._refusal(f'"{value}" is text. Write a column name without quotation marks.')
        if isinstance(value, np.ndarray) and value.ndim == 2:
            raise self._refusal("poly() gives several columns, so it must be a term by itself.")
        if isinstance(value, Factor) and value.kind == "chosen":
            raise self._refusal("A factor cannot be used as a number.")
        if name is None and not isinstance(value, Factor | np.ndarray):
            return value
        self.numeric.update([name] if name is not None else [])
        return as_numbers(name or self.variable.label, value, self.frame.index)

    def _operate(self, op: type, operands: list[ast.expr]) -> Any:
        numbers = [self._numbers(operand) for operand in operands]
        if op in _LOGIC:
            return logical(np.asarray(_LOGIC[op](*numbers)))
        if op not in _ARITHMETIC:
            raise self._refusal("The operators are + - * / ^ %% %/% < <= > >= == != & | and !.")
        return self._finite(_ARITHMETIC[op](*numbers, dtype=float))

    def _has_level(self, node: ast.expr, left: ast.expr, level: str, wanted: bool) -> Factor:
        factor = as_factor(self._column(left))
        if node not in self.memory and level not in factor.levels:
            raise self._refusal(unknown(_NO_LEVEL, level, factor.levels))
        self.memory[node] = {}
        return logical((factor.recoded([level]).codes == 0) == wanted)

    def _call(self, name: str, node: Any) -> Any:
        if name not in FUNCTIONS:
            raise self._refusal(unknown('There is no function "{name}".', name, FUNCTIONS))
        function, memory = FUNCTIONS[name], self.memory.setdefault(node, {})
        read = self._value if name in _ON_ANY_COLUMN else self._numbers
        args = [read(argument) for argument in node.args]
        options = {keyword.arg: read(keyword.value) for keyword in node.keywords}
        remembers = name in _ON_NUMBERS or name in _ON_ANY_COLUMN
        try:
            call = signature(function).bind(*[memory] * remembers, *args, **options)
        except TypeError:
            known = ", ".join(list(signature(function).parameters)[remembers:])
            raise self._refusal(f"The function is written {name}({known}).") from None
        x = call.arguments["x"]
        if name not in (*_ROW_BY_ROW, "I") and not (isinstance(x, Factor) or np.ndim(x) == 1):
            raise self._refusal(f"{name}() needs one column to work on.")
        if name in _SUMMARIES:
            return memory.setdefault("value", function(x))
        try:
            value = function(*call.args, **call.kwargs)
        except MlrError as error:
            raise self._refusal(error) from None
        return value if name in _ON_ANY_COLUMN else self._finite(value)

    def _finite(self, value: Any) -> Any:
        if np.isfinite(value).all():
            return value
        row = int(np.argwhere(~np.isfinite(np.atleast_1d(value)))[0, 0])
        cells = []
        for name in self.variable.columns.values():
            cell = as_factor(self.frame.columns[name][np.array([row])])
            cells.append(f"{name} = {cell.levels[0]}")
        raise MlrError(
            f"{self.variable.label} has no finite value in row {self.frame.index[row]}, where "
            f"{', '.join(cells)}. A log needs a positive number, a root a non-negative one, and "
            "a divisor must not be 0. Correct or leave out such rows, or use another transform."
        )

    def _refusal(self, reason: str | MlrError) -> MlrError:
        return MlrError(f"{self.variable.label} cannot be worked out. {reason}")
