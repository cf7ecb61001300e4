"""Marginal means, and all their differences."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.display import number
from mlrlearn.model.groups.estimates import Estimates, Family, check_adjust, dimension, tabulate
from mlrlearn.model.groups.grid import Grid, grid_of
from mlrlearn.model.workings import Workings
from mlrlearn.numerics.arrays import Array

Names: TypeAlias = str | Sequence[str]
MAX_PAIRS = 20_000
_NO_MEAN = "The mean at {row} is not estimable."
_NO_DIFFERENCE = "The difference {row} is not estimable."


def means(fit: Workings, factor: Names, by: Names | None, level: float, at: Any) -> Estimates:
    """Estimate the mean response in each cell of `by` and `factor`."""
    grid = grid_of(fit.design, at)
    own, outer = _factors(grid, factor, by)
    names = [*outer, *own]
    L, cells = grid.mean_rows(names), grid.cells(names)
    L = _estimable(fit, grid, L, lambda i: grid.describe(names, cells[i]), _NO_MEAN)
    family, notes = Family("none", level, 1), _notes(grid, own, outer)
    centre, se = fit.solution.predict(L), fit.covariance.se_at(L)
    table = tabulate(fit, centre, se, _index(cells, names), family, *notes)
    table.attrs["interacts_with"] = _hidden_partners(grid, own, outer)
    return table


def pairwise(
    fit: Workings, factor: Names, by: Names | None, adjust: str, level: float, at: Any
) -> Estimates:
    """Estimate each later mean less each earlier one. Each cell of `by` is a family of its own."""
    check_adjust(adjust)
    grid = grid_of(fit.design, at)
    own, outer = _factors(grid, factor, by)
    M = grid.mean_rows([*outer, *own])
    levels, families = [":".join(cell) for cell in grid.cells(own)], grid.cells(outer)
    k, p = len(levels), M.shape[1]
    if (count := len(M) * (k - 1) // 2) > MAX_PAIRS:
        raise MlrError(
            f"There would be {count:,} pairs, and the limit is {MAX_PAIRS:,}. "
            "Name the differences that matter in fit.estimate."
        )
    earlier, later = np.triu_indices(k, 1)
    M = M.reshape(-1, k, p)
    pairs = [f"{levels[j]} - {levels[i]}" for i, j in zip(earlier, later, strict=True)]
    rows = [(*family, pair) for family in families for pair in pairs]
    L = (M[:, later] - M[:, earlier]).reshape(-1, p)
    L = _estimable(fit, grid, L, lambda i: ", ".join(rows[i]), _NO_DIFFERENCE)

    rank = max(dimension(each[1:] - each[0]) for each in M)
    size = {"none": 1, "bonferroni": len(pairs), "scheffe": rank, "tukey": k}[adjust]
    notes = list(_notes(grid, own, outer))
    if outer and adjust != "none":
        notes.insert(0, f"The adjustment is within each level of {listing(outer)}.")
    centre, se = fit.solution.predict(L), fit.covariance.se_at(L)
    index = _index(rows, [*outer, ":".join(own)])
    table = tabulate(fit, centre, se, index, Family(adjust, level, size), *notes)
    table.attrs["interacts_with"] = _hidden_partners(grid, own, outer)
    return table


def _factors(grid: Grid, factor: Names, by: Names | None) -> tuple[list[str], list[str]]:
    if not grid.design.formula.terms:
        raise MlrError("This model has no predictor, so it has no groups. Add a factor to it.")
    own, outer = grid.named(factor), grid.named(by)
    if not own or len({*own, *outer}) < len(own) + len(outer):
        raise MlrError('Name a factor, and each only once, as in fit.means("tension", by="wool").')
    return own, outer


def _index(rows: Sequence[tuple[str, ...]], names: list[str]) -> pd.Index:
    if len(names) == 1:
        return pd.Index([row[0] for row in rows], name=names[0])
    return pd.MultiIndex.from_tuples(rows, names=names)


def _estimable(
    fit: Workings, grid: Grid, L: Array, label: Callable[[int], str], refusal: str
) -> Array:
    """Refuse what the data cannot give, and name the empty cells if there are any."""
    try:
        return fit.aliases.estimable_rows(L, label, refusal)
    except MlrError as error:
        crossed = dict.fromkeys(grid.factors_of(term) for term in fit.design.spans)
        if empty := [cell for names in crossed for cell in grid.empty_cells(names)]:
            raise MlrError(
                f"The mean of an empty cell is not estimable, and no row has "
                f"{listing(empty, 4, '; ')}. Fit the model without that interaction, or to the "
                "levels whose cells all have rows."
            ) from error
        raise


def _hidden_partners(grid: Grid, own: list[str], outer: list[str]) -> list[str]:
    """List the columns that share a term with the factor, and that the table does not show."""
    terms = [columns_of(term) for term in grid.design.formula.terms]
    partners = dict.fromkeys(name for term in terms if {*own} & {*term} for name in term)
    return [name for name in partners if name not in (*own, *outer)]


def _notes(grid: Grid, own: list[str], outer: list[str]) -> Iterator[str]:
    """Say what was averaged over and held fixed, and where that hides something."""
    formula, shown = grid.design.formula, [*outer, *own]
    if formula.response.column is None:
        yield f"The values are on the scale of {formula.response.label}."
    if averaged := [name for name in grid.factors if name not in shown]:
        yield f"Averaged equally over the levels of {listing(averaged)}."
    if grid.held:
        yield f"Held at {listing(f'{name} = {number(x)}' for name, x in grid.held.items())}."
    for name in _hidden_partners(grid, own, outer):
        if name in averaged:
            yield (
                f"This averages over the interaction of {listing(own)} with {name}, so it may "
                f'hold at no level of {name}. To see each, pass by="{name}".'
            )
        else:
            yield (
                f"There is an interaction of {listing(own)} with {name}, so the differences "
                f"change with {name}. For another value, pass at=."
            )
    if empty := grid.empty_cells(shown):
        yield f"No row has {listing(empty, 4, '; ')}: that mean rests on the model's form alone."
