"""From a formula and a table to the design matrix X, for the fit and for new data alike."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, UnknownNameError, listing
from mlrlearn.formula.columns import Column, Factor, as_factor, as_numbers, as_predictor, is_missing
from mlrlearn.formula.expressions import Evaluation
from mlrlearn.formula.frame import Frame, as_table, column_names, complete_rows
from mlrlearn.formula.per_row import PerRow, read_times, read_weights
from mlrlearn.formula.terms import Formula, Term, read_formula
from mlrlearn.formula.variables import Variable, columns_of
from mlrlearn.numerics.arrays import EPSILON, Array
from mlrlearn.numerics.solver import check_size

# Before pandas 3, only a deep copy is safe from changes to its original.
_DEEP_COPY = int(pd.__version__.split(".")[0]) < 3


@dataclass(frozen=True, eq=False)
class Design:
    """X and y, their labels, and all that is needed to encode new rows the same way."""

    formula: Formula
    X: Array
    y: Array
    names: tuple[str, ...]  # of the columns of X
    spans: dict[Term, range]  # each term's columns
    frame: Frame  # a private copy of the data used
    numeric: frozenset[str]  # the data's columns that enter X as numbers
    levels: dict[Variable, tuple[str, ...]]
    memory: dict[ast.AST, dict[str, Any]]
    table: pd.DataFrame  # all the user's columns, as they were at the time of the fit
    weights: PerRow | None
    times: PerRow | None  # of AR(1) errors

    @property
    def sources(self) -> list[frozenset[str]]:
        """For each column of X, the numeric columns of the data that it is made from."""
        sources: list[frozenset[str]] = [frozenset()] * self.formula.intercept
        for term, span in self.spans.items():
            used = (name for variable in term for name in variable.columns.values())
            sources += [self.numeric.intersection(used)] * len(span)
        return sources

    @property
    def learns(self) -> bool:
        """Whether a transform, such as scale or ns, takes something from the other rows."""
        return any(self.memory.values())

    def relearnt(self, training: Array) -> tuple[Array, Array]:
        """Give X and y for all rows, with transforms learnt from those marked True alone."""
        fresh, response = replace(self, memory={}), self.formula.response
        fresh.encode(rows := self.frame.take(training))
        Evaluation(response, rows, fresh.memory).result()
        return fresh.encode(self.frame)[0], _response(response, self.frame, fresh.memory)

    def with_terms(self, terms: Sequence[Term]) -> "Design":
        """Make the design of some of the terms, on the same rows."""
        formula = self.formula.with_terms(terms)
        used = columns_of([formula.response, *formula.predictors])
        frame = replace(self.frame, columns={name: self.frame.columns[name] for name in used})
        return _design(formula, frame, self.table, self.weights, self.times)

    def encode(self, frame: Frame, each_alone: bool = False) -> tuple[Array, dict[Term, range]]:
        """Make rows of X, with the fit's own transforms and levels.

        With `each_alone`, every term is coded as it would be in a model with no other term.
        """
        values: dict[Variable, Column] = {}
        for variable in self.formula.predictors:
            value = Evaluation(variable, frame, self.memory).result()
            if variable in self.levels:
                values[variable] = _match_levels(variable, value, self.levels[variable], frame)
            else:
                values[variable] = as_numbers(variable.label, value, frame.row_name)
        X, _, spans = _assemble(self.formula, values, len(frame.index), each_alone)
        return X, spans


def build_design(formula_text: str, data: Any, weights: Any = None, ar1: Any = None) -> Design:
    """Read the formula, leave out incomplete rows, work out each variable, and assemble X."""
    if not isinstance(formula_text, str):
        raise MlrError('The formula comes first, as text: mlr.lm("taste ~ H2S", cheddar).')
    table = as_table(data, "data")
    formula = _read(formula_text, table)
    frame = complete_rows(table, columns_of([formula.response, *formula.predictors]))
    if weights is not None:
        weights = read_weights(weights, table, frame)
        if not (positive := weights.values > 0).all():
            if positive.sum() < 2:
                raise MlrError("Fewer than two rows have a weight above 0. Check the weights.")
            frame, weights = frame.take(positive), weights.take(positive)
    if len(frame.index) < 2:
        raise MlrError(frame.with_losses(f"There are too few rows to fit: {len(frame.index)}."))
    times = None if ar1 is None else read_times(ar1, table, frame)
    return _design(formula, frame, table.copy(deep=_DEEP_COPY), weights, times)


def _design(
    formula: Formula,
    frame: Frame,
    table: pd.DataFrame,
    weights: PerRow | None,
    times: PerRow | None,
) -> Design:
    memory: dict[ast.AST, dict[str, Any]] = {}
    y = _response(formula.response, frame, memory)

    values: dict[Variable, Column] = {}
    numeric: set[str] = set()
    for variable in formula.predictors:
        evaluation = Evaluation(variable, frame, memory)
        value = values[variable] = as_predictor(variable.label, evaluation.result(), frame.row_name)
        plain = None if isinstance(value, Factor) else evaluation.column_in(variable.tree)
        numeric.update(evaluation.numeric if plain is None else [plain])
    X, names, spans = _assemble(formula, values, len(y))
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise MlrError(f'Two coefficients would be called "{repeated[0]}". Rename that column.')

    # The fit must not change with the user's table. Where X holds a column, it is the copy.
    held = {t[0].column: X[:, spans[t][0]] for t in spans if len(t) == 1}
    for name, column in frame.columns.items():
        if not isinstance(column, Factor):
            frame.columns[name] = held[name] if name in held and column.dtype == float else +column
    levels = {v: value.levels for v, value in values.items() if isinstance(value, Factor)}
    encoding = tuple(names), spans, frame, frozenset(numeric), levels, memory
    return Design(formula, X, y, *encoding, table, weights, times)


def _read(text: str, table: pd.DataFrame) -> Formula:
    try:
        return read_formula(text, column_names(table))
    except UnknownNameError as error:
        if error.name != table.index.name:
            raise
        raise MlrError(
            f'"{table.index.name}" is the table\'s index, not a column, so "." leaves it out. '
            "To use it in a formula, pass data.reset_index()."
        ) from None


def _response(variable: Variable, frame: Frame, memory: dict[ast.AST, dict[str, Any]]) -> Array:
    value = Evaluation(variable, frame, memory).result()
    if value.kind == "chosen" if isinstance(value, Factor) else value.ndim > 1:
        raise MlrError(f"The response {variable.label} must be one column of numbers.")
    y = as_numbers(variable.label, value, frame.row_name).copy()
    if y.max() - y.min() <= 4 * EPSILON * abs(y[0]):
        raise MlrError(
            f'The response "{variable.label}" is constant: it is {y[0]:g} in all the rows used, so '
            "there is no variation to explain. Check the column, and any filter on the rows."
        )
    return y


def _match_levels(variable: Variable, value: Column, levels: Sequence[str], frame: Frame) -> Factor:
    factor = as_factor(value)
    matched = factor.recoded(levels)
    if is_missing(matched).any():
        row = int(np.argmax(is_missing(matched)))
        level = factor.levels[factor.codes[row]]
        raise MlrError(
            f'{variable.label} is "{level}" in new row {frame.row_name(row)}, '
            f"a level that the fit has not seen. Use one of: {listing(levels)}."
        )
    return matched


def _assemble(
    formula: Formula, values: dict[Variable, Column], n: int, each_alone: bool = False
) -> tuple[Array, list[str], dict[Term, range]]:
    """Lay the terms side by side: X, the names of its columns, and each term's columns."""
    factors = {variable for variable, value in values.items() if isinstance(value, Factor)}
    earlier: list[Term] = [()] if formula.intercept else []
    skips, spans, p = {}, {}, len(earlier)
    for term in formula.terms:
        skips[term] = [v in factors and _has_reference(v, term, earlier, factors) for v in term]
        width = prod(_width(values[v]) - skip for v, skip in zip(term, skips[term], strict=True))
        spans[term], p = range(p, p + width), p + width
        earlier += [] if each_alone else [term]
    check_size(n, p)

    X, names = np.empty((n, p), order="F"), ["Intercept"] * formula.intercept
    X[:, : len(names)] = 1
    for term in formula.terms:
        parts = [list(_parts(v, values[v]))[skips[term][i] :] for i, v in enumerate(term)]
        for combination in product(*reversed(parts)):  # as in R, the first varies fastest
            labels, columns = zip(*reversed(combination), strict=True)
            X[:, len(names)] = columns[0]
            for column in columns[1:]:
                with np.errstate(all="ignore"):  # an overflow is refused when X is factorised
                    X[:, len(names)] *= column
            names.append(":".join(labels))
    return X, names, spans


def _has_reference(
    factor: Variable, term: Term, earlier: list[Term], factors: set[Variable]
) -> bool:
    """Tell whether a factor drops its first level in this term.

    Its indicators add up to 1, so with all of them the term would contain the same term without
    the factor. One must go if an earlier term already spans that.
    """
    rest = set(term) - {factor}
    return any(rest <= set(other) and set(other) - rest <= factors for other in earlier)


def _width(value: Column) -> int:
    return len(value.levels) if isinstance(value, Factor) else prod(value.shape[1:])


def _parts(variable: Variable, value: Column) -> Iterator[tuple[str, Array]]:
    """Give a variable's columns with their names: one, or one for each level or power."""
    if isinstance(value, Factor):
        for code, level in enumerate(value.levels):
            yield f"{variable.label}[{level}]", value.codes == code
    elif value.ndim == 2:
        for power, column in enumerate(value.T, start=1):
            yield f"{variable.label}[{power}]", column
    else:
        yield variable.label, value
