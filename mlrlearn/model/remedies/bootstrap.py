"""The bootstrap of a fit's coefficients (lecture 15)."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, MlrWarning, listing, unknown
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import InWords, Table, number
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_perfect, refuse_robust
from mlrlearn.numerics.arrays import Array, check_level, check_whole
from mlrlearn.theory.remedies.bootstrap import (
    percentile_interval,
    resample_residuals,
    resample_rows,
)
from mlrlearn.theory.simulation import check_draws, generator

MAX_DRAWN = 2_000_000_000  # draws × n

_HEADINGS = {
    "rows": "Bootstrap of {}: {:,} resamples of the rows",
    "clusters": "Bootstrap of {}: {:,} resamples of whole clusters",
    "residuals": "Bootstrap of {}: {:,} resamples of the residuals",
}
_LOST = (
    "{:,} of {:,} resamples lost a level of a factor, or other rows that a coefficient needs. "
    "They are NaN in .coef, and .se and .confint() describe only the others."
)


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(InWords):
    """The coefficients of every resample. `resample` is "rows", "clusters" or "residuals".

    >>> fit.bootstrap(1000).coef.shape
    (1000, 3)
    """

    formula: str
    resample: str
    _aliases: Aliases
    _coef: Array

    @property
    def coef(self) -> Table:
        """β̂*, with a row a resample. One that could not be fitted is all NaN."""
        return Table(self._aliases.widen(self._coef.T).T, columns=self._aliases.names)

    @property
    def lost(self) -> int:
        """The number of resamples that could not be fitted, as when one lacks a factor's level."""
        return int(np.isnan(self._coef[:, 0]).sum())

    @property
    def se(self) -> pd.Series:
        """The standard deviation of each coefficient over the resamples."""
        return self._aliases.by_column(self._fitted.std(axis=0, ddof=1), "se")

    def confint(self, level: float = 0.95) -> Table:
        """Give each coefficient's percentile interval: the middle `level` of its resamples."""
        ends = percentile_interval(self._fitted, check_level(level))
        return Table(self._aliases.widen(ends.T), self._aliases.names, ["lower", "upper"])

    @property
    def _fitted(self) -> Array:
        return self._coef[~np.isnan(self._coef[:, 0])] if self.lost else self._coef

    def _lines(self) -> list[str]:
        errors = (f"{name} = {number(value)}" for name, value in self.se.items())
        return [
            _HEADINGS[self.resample].format(self.formula, len(self._coef)),
            f"Standard errors: {listing(errors)}",
            *([_LOST.format(self.lost, len(self._coef))] if self.lost else []),
            "See .coef, .se, .confint()",
        ]


def bootstrap(fit: Workings, draws: int, seed: int, resample: str) -> Bootstrap:
    """Resample the whitened rows or their residuals, so that each row keeps its weight."""
    if resample not in ("rows", "residuals"):
        raise unknown('"{name}" cannot be resampled.', resample, ["rows", "residuals"])
    refuse_ar1(fit, "Resampling would break up their order in time. Use confint().")
    refuse_perfect(fit)
    solution, rng = fit.solution, generator(seed)
    check_draws(check_whole(draws, "draws", least=2), solution.n, solution.p, MAX_DRAWN)
    if resample == "residuals":
        refuse_robust(fit, "Resampling residuals assumes that they are all alike. Resample rows.")
        batches = resample_residuals(solution, draws, rng)
    else:
        clusters = fit.sandwich.clusters if fit.sandwich else None
        batches = resample_rows(solution, draws, rng, clusters)
        resample = "rows" if clusters is None else "clusters"
    result = Bootstrap(fit.design.formula.text, resample, fit.aliases, np.vstack(list(batches)))
    if draws - result.lost < 2:
        raise MlrError(
            f"{result.lost:,} of {draws:,} resamples lost a level of a factor, or other rows that "
            'a coefficient needs. Merge the rare levels, or use resample="residuals".'
        )
    if result.lost:
        warnings.warn(_LOST.format(result.lost, draws), MlrWarning, stacklevel=3)
    return result
