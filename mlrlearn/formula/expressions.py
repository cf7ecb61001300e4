"""Working out a variable such as `log(Ozone)` or `I(x - mean(x))` from the columns.

A name is a column or one of `functions.py`, and never a variable of the caller's.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from typing import Any

import numpy as np

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.columns import Column, Factor, as_factor, as_numbers, logical
from mlrlearn.formula.frame import Frame
from mlrlearn.formula.functions import (
    FUNCTIONS,
    LISTS,
    NO_LEVEL,
    ON_ANY_COLUMN,
    ON_NUMBERS,
    ROW_BY_ROW,
    SUMMARIES,
)
from mlrlearn.formula.variables import Variable

_signature = cache(signature)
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
        try:
            with np.errstate(all="ignore"):
                return self._column(self.variable.tree)
        except RecursionError:
            raise self._refusal("It is nested too deeply. Compute it as a column.") from None

    def column_in(self, node: ast.expr) -> str | None:
        """Give the name of the column that this part of the variable passes on unchanged."""
        match node:
            case ast.Name(name):
                return self.variable.columns.get(name)
            case ast.Call(ast.Name("I" | "character"), [argument]):
                return self.column_in(argument)
        return None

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
            case ast.Call(ast.Name("c")):
                raise self._refusal("c() only lists the levels or labels of factor(), or knots.")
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

    def _argument(self, node: ast.expr) -> Any:
        match node:
            case ast.Call(ast.Name("c"), items, []):
                return tuple(map(self._value, items))
        return self._value(node)

    def _numbers(self, node: ast.expr) -> Any:
        value = self._value(node)
        if isinstance(value, Factor) and value.kind == "chosen":
            raise self._refusal("A factor cannot be used as a number.")
        return self._as_numbers(value, self.column_in(node))

    def _as_numbers(self, value: Any, name: str | None) -> Any:
        if isinstance(value, str):
            raise self._refusal(f'"{value}" is text. Write a column name without quotation marks.')
        if isinstance(value, np.ndarray) and value.ndim == 2:
            raise self._refusal(
                "poly(), ns() and bs() give several columns, so each must be a term by itself."
            )
        if name is None and not isinstance(value, Factor | np.ndarray):
            return value
        self.numeric.update([name] if name is not None else [])
        return as_numbers(name or self.variable.label, value, self.frame.row_name)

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
            raise self._refusal(unknown(NO_LEVEL, level, factor.levels))
        self.memory[node] = {}
        return logical((factor.recoded([level]).codes == 0) == wanted)

    def _call(self, name: str, node: Any) -> Any:
        if name not in FUNCTIONS:
            raise self._refusal(unknown('There is no function "{name}".', name, FUNCTIONS))
        function, memory = FUNCTIONS[name], self.memory.setdefault(node, {})
        read = self._argument if name in ON_ANY_COLUMN else self._numbers
        args = [read(argument) for argument in node.args]
        options = {
            keyword.arg: (self._argument if keyword.arg in LISTS else read)(keyword.value)
            for keyword in node.keywords
        }
        remembers = name in ON_NUMBERS or name in ON_ANY_COLUMN
        try:
            call = _signature(function).bind(*[memory] * remembers, *args, **options)
        except TypeError:
            known = ", ".join(list(_signature(function).parameters)[remembers:])
            raise self._refusal(f"The function is written {name}({known}).") from None
        x = call.arguments["x"]
        is_column = isinstance(x, Factor) or (isinstance(x, np.ndarray) and x.ndim == 1)
        if isinstance(x, tuple) or not (is_column or name in (*ROW_BY_ROW, "I")):
            raise self._refusal(f"{name}() needs one column to work on.")
        if name in SUMMARIES:
            return memory.setdefault("value", function(x))
        try:
            value = function(*call.args, **call.kwargs)
        except MlrError as error:
            raise self._refusal(error) from None
        if name == "numeric" and value is None:
            return self._as_numbers(x, self.column_in(node.args[0]) if node.args else None)
        return value if name in ON_ANY_COLUMN else self._finite(value)

    def _finite(self, value: Any) -> Any:
        if np.isfinite(value).all():
            return value
        row = int(np.argwhere(~np.isfinite(np.atleast_1d(value)))[0, 0])
        cells = []
        for name in self.variable.columns.values():
            cell = as_factor(self.frame.columns[name][np.array([row])])
            cells.append(f"{name} = {cell.levels[0]}")
        raise MlrError(
            f"{self.variable.label} has no finite value in row {self.frame.row_name(row)}, "
            f"where {', '.join(cells)}. A log needs a positive number, a root a non-negative one, "
            "and a divisor must not be 0. Correct or leave out such rows, or use another transform."
        )

    def _refusal(self, reason: str | MlrError) -> MlrError:
        return MlrError(f"{self.variable.label} cannot be worked out. {reason}")
