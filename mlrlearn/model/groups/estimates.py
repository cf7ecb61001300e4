"""A table of estimates λᵀβ̂, with intervals that may hold for a whole family."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.hypotheses import read_combinations
from mlrlearn.model.display import Table, html_block, html_lines
from mlrlearn.model.workings import Workings, error_notes
from mlrlearn.numerics.arrays import Array, check_whole, divide
from mlrlearn.theory import contrasts

ADJUSTMENTS = {
    "none": "Each {level:g}% interval and p-value stands alone, on {df} degrees of freedom.",
    "bonferroni": "Bonferroni's {level:g}% intervals and p-values, for {size} estimates at once, "
    "on {df} degrees of freedom.",
    "scheffe": "Scheffé's {level:g}% intervals and p-values, for a space of dimension {size}, "
    "on {df} degrees of freedom.",
    "tukey": "Tukey's {level:g}% intervals and p-values, for all pairs of {size} means, "
    "on {df} degrees of freedom.",
}
_METHODS = {"scheffe": contrasts.scheffe, "tukey": contrasts.tukey}


class Estimates(Table):
    """A table that shows below it how it is to be read. The sentences are in `attrs["notes"]`."""

    @property
    def _constructor(self) -> type["Estimates"]:
        return Estimates

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.attrs.get("notes", ())])

    def _repr_html_(self) -> str:
        return super()._repr_html_() + html_block(html_lines(self.attrs.get("notes", ())))


class Family(NamedTuple):
    """Which estimates must be covered together, with probability `level`."""

    adjust: str
    level: float
    size: int  # Bonferroni's number of estimates, Scheffé's dimension or Tukey's number of means


def check_adjust(adjust: Any) -> None:
    """Refuse a method of adjustment that does not exist."""
    if not isinstance(adjust, str) or adjust not in ADJUSTMENTS:
        raise unknown('"{name}" is not a way to adjust intervals.', adjust, ADJUSTMENTS)


def estimate(
    fit: Workings, text: str | Sequence[str], level: float, adjust: str, rank: int | None
) -> Estimates:
    """Estimate each of the combinations that the text lists."""
    check_adjust(adjust)
    if adjust == "tukey":
        raise MlrError(
            "Tukey's method is for all pairs of a factor's levels: use fit.pairwise(\"factor\"). "
            'For other combinations, use adjust="bonferroni" or "scheffe".'
        )
    L, constant, labels = read_combinations(text, fit.design)
    L = fit.aliases.estimable_rows(L, labels.__getitem__, "The value {row} is not estimable.")
    sizes = {"none": 1, "bonferroni": len(L), "scheffe": dimension(L)}
    if rank is not None:
        least, most = sizes["scheffe"], fit.solution.p
        if adjust != "scheffe" or not least <= check_whole(rank, "rank") <= most:
            raise MlrError(f'rank= goes with adjust="scheffe", and is from {least} to {most} here.')
        sizes["scheffe"] = rank
    centre, se = fit.solution.predict(L) + constant, fit.covariance.se_at(L)
    return tabulate(fit, centre, se, pd.Index(labels), Family(adjust, level, sizes[adjust]))


def dimension(L: Array) -> int:
    """Count the independent rows of L, whatever the units of its columns."""
    for axis in 0, 1:
        L = L / np.maximum(np.abs(L).max(axis=axis, keepdims=True), 1e-300)
    return max(int(np.linalg.matrix_rank(L, tol=1e-9)), 1)


def tabulate(
    fit: Workings, centre: Array, se: Array, index: pd.Index, family: Family, *notes: str
) -> Estimates:
    """Give each estimate its interval and its test of 0, with the fit's own covariance."""
    (adjust, level, size), df = family, fit.covariance.df
    if adjust == "scheffe" and fit.sandwich and fit.sandwich.clusters is not None and size > df:
        raise MlrError(
            f"Scheffé's method needs the variation in {size} directions, and {df + 1} clusters "
            f'measure only {df}. Use adjust="bonferroni".'
        )
    c, p_value = _METHODS.get(adjust, contrasts.bonferroni)(divide(centre, se), size, df, level)
    columns = {"estimate": centre, "se": se, "lower": centre - c * se, "upper": centre + c * se}
    table = Estimates(columns | {"p_value": p_value}, index)
    method = ADJUSTMENTS[adjust].format(level=100 * level, size=size, df=df)
    table.attrs["notes"] = (method, *error_notes(fit), *notes)
    return table
