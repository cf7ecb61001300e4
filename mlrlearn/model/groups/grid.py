"""The grid behind marginal means: every level of each factor, and one value of each number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.columns import Column, as_factor, as_numbers
from mlrlearn.formula.design import Design
from mlrlearn.formula.expressions import Evaluation
from mlrlearn.formula.names import find
from mlrlearn.formula.variables import Variable, columns_of
from mlrlearn.numerics.arrays import Array, finite_array
from mlrlearn.numerics.solver import check_size

_NO_PREDICTOR = 'The model has no predictor "{name}".'


class Levels(NamedTuple):
    """A column of the data that the model uses as categories."""

    labels: tuple[str, ...]
    codes: Array  # each row's level
    values: Column  # for each level, a value of the column that has it


@dataclass(frozen=True, eq=False)
class Grid:
    """All combinations of the factors' levels, with each numeric column `held` at one value."""

    design: Design
    factors: dict[str, Levels]
    held: dict[str, float]

    def named(self, names: str | Sequence[str] | None) -> list[str]:
        """Find factors by their columns' names, or as the formula writes them."""
        known = {name: name for name in [*self.factors, *self.held]}
        for variable in self.design.levels:
            if len(columns := columns_of([variable])) == 1:
                known.setdefault(variable.label, columns[0])
        found = []
        for name in [] if names is None else np.ravel(names):
            column = list(known.values())[find(str(name), list(known), _NO_PREDICTOR)]
            if column in self.held:
                raise MlrError(
                    f'"{column}" enters the model as a number, so it has no levels. For groups, '
                    f"fit factor({column}) or a column of categories. To hold it at a value, pass "
                    f'at={{"{column}": {self.held[column]:.4g}}}.'
                )
            found.append(column)
        return found

    def cells(self, names: Sequence[str]) -> list[tuple[str, ...]]:
        """List the combinations of these factors' levels. The last varies fastest."""
        return list(product(*(self.factors[name].labels for name in names)))

    def describe(self, names: Sequence[str], cell: Sequence[str]) -> str:
        return ", ".join(f"{name} = {level}" for name, level in zip(names, cell, strict=True))

    def empty_cells(self, names: Sequence[str]) -> list[str]:
        """Describe the combinations of these factors' levels that no row of the data has."""
        seen = np.zeros(self._shape(names), bool)
        seen[tuple(self.factors[name].codes for name in names)] = True
        cells = zip(self.cells(names), seen.flat, strict=True)
        return [self.describe(names, cell) for cell, has_rows in cells if not has_rows]

    def factors_of(self, term: Sequence[Variable]) -> tuple[str, ...]:
        used = columns_of(term)
        return tuple(name for name in self.factors if name in used)

    def mean_rows(self, names: Sequence[str]) -> Array:
        """Give, for each of the `cells`, the average row of X over all the other factors' levels.

        A term's columns depend on its own factors alone, so the whole grid is never formed.
        """
        shape, p = self._shape(names), len(self.design.names)
        check_size(int(np.prod(shape, dtype=float)), p)
        L, place = np.ones((*shape, p)), dict(zip(names, np.indices(shape), strict=True))
        averages: dict[tuple[str, ...], Array] = {}
        for term, span in self.design.spans.items():
            own = self.factors_of(term)
            if own not in averages:
                others = tuple(i for i, name in enumerate(own) if name not in names)
                averages[own] = self._rows(own).mean(axis=others)
            L[..., span] = averages[own][..., span][tuple(place[f] for f in own if f in names)]
        return L.reshape(-1, p)

    def _shape(self, names: Sequence[str]) -> list[int]:
        return [len(self.factors[name].labels) for name in names]

    def _rows(self, names: Sequence[str]) -> Array:
        """Give a row of X for each of the `cells`, with other factors at their first level."""
        shape = self._shape(names)
        n, place = int(np.prod(shape)), dict(zip(names, np.indices(shape), strict=True))
        columns: dict[str, Column] = {name: np.full(n, at) for name, at in self.held.items()}
        for name, levels in self.factors.items():
            columns[name] = levels.values[place.get(name, np.zeros(n, int)).ravel()]
        index = pd.Index(["of the means"] * n)
        frame = replace(self.design.frame, columns=columns, index=index, all_rows=index, attrs={})
        return self.design.encode(frame)[0].reshape(*shape, -1)


def grid_of(design: Design, at: Mapping[str, Any] | None) -> Grid:
    """Sort a model's columns into factors and numbers, which are held at their means or `at`."""
    frame, predictors = design.frame, design.formula.predictors
    categorical: dict[str, Column] = {}
    for variable in design.levels:
        evaluation = Evaluation(variable, frame, design.memory)
        value = as_factor(evaluation.result())
        for name in set(columns_of([variable])) - evaluation.numeric:
            users = [other for other in predictors if name in columns_of([other])]
            relabels = users == [variable] and design.levels[variable] != ("False", "True")
            categorical[name] = value if relabels else frame.columns[name]
    factors, held = {}, {}
    for name in columns_of(predictors):
        column = frame.columns[name]
        if name in design.numeric and name not in categorical:
            held[name] = float(as_numbers(name, column, frame.row_name).mean())
        else:
            factor = as_factor(categorical.get(name, column))
            first = np.unique(factor.codes, return_index=True)[1]
            factors[name] = Levels(factor.levels, factor.codes, column[first])
    return Grid(design, factors, held | _chosen_values(at, list(held)))


def _chosen_values(at: Any, numeric: list[str]) -> dict[str, float]:
    if at is None:
        return {}
    if not numeric or not isinstance(at, Mapping) or any(map(np.ndim, at.values())):
        raise MlrError(
            'at= gives one value to a numeric predictor, as in {"x": 5}. '
            f"This model has {len(numeric)}: [{listing(numeric)}]."
        )
    refusal = 'The model has no numeric predictor "{name}".'
    values = finite_array(list(at.values()), "at=").tolist()
    return {numeric[find(str(key), numeric, refusal)]: x for key, x in zip(at, values, strict=True)}
