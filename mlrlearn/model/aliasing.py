"""Columns that are combinations of others: the relation, and what it leaves unknown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlrlearn.errors import MlrError, listing
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.least_squares import LeastSquares, solve


@dataclass(frozen=True, eq=False)
class Aliases:
    """The dependent columns of X, each regressed (perfectly) on the columns that are kept."""

    names: tuple[str, ...]
    kept: list[int]
    dropped: list[int]
    relations: LeastSquares

    @property
    def _slack(self) -> Array:
        """How loosely each relation holds. It plays the part of σ in a standard error."""
        return self.relations.rounding + np.sqrt(self.relations.sse)

    def equation(self, i: int) -> str:
        """Write the i-th dependent column in terms of the kept ones."""
        coef = self.relations.coef[:, i]
        doubt = self._slack[i] * np.sqrt(np.diag(self.relations.xtx_inverse))
        text = ""
        for j in np.flatnonzero(np.abs(coef) > doubt):
            name, sign = self.names[self.kept[j]], "−" if coef[j] < 0 else "+"
            text += f" {sign} {abs(coef[j]):.6g}" + ("" if name == "Intercept" else f"·{name}")
        right = text.removeprefix(" + ").replace(" − ", "−", text.startswith(" − "))
        return f"{self.names[self.dropped[i]]} = {right or 0}"

    def refusal(self) -> MlrError:
        equations = [self.equation(i) for i in range(min(len(self.dropped), 5))]
        others = listing(self.names[j] for j in self.dropped[5:])
        return MlrError(
            f"The design matrix does not have full rank: {'; '.join(equations)}"
            + (f"; and likewise {others}" if others else "")
            + '.\nRemove one of these terms, or pass aliased="drop" to lm.'
        )

    def require_estimable(self, rows: Array, what: Sequence[object], noun: str) -> None:
        """Refuse a row λᵀ that breaks a relation, as λᵀβ̂ would depend on which column goes."""
        fit, kept, given = self.relations, rows[:, self.kept], rows[:, self.dropped]
        gap = np.abs(fit.predict(kept) - given)
        broken = gap > 10 * np.outer(np.sqrt(fit.leverage_at(kept)), self._slack)
        if broken.any():
            row, i = np.argwhere(broken)[0]
            raise MlrError(
                f"{noun} {what[row]} is not estimable. The data always have {self.equation(i)}, so "
                "they say nothing about what happens otherwise. Keep to that relation, or refit "
                "without the dependent term."
            )


def find_aliases(X: Array, names: tuple[str, ...], dropped: list[int]) -> Aliases:
    """Work out how the dropped columns follow from the rest."""
    kept = sorted(set(range(len(names))) - set(dropped))
    if not kept:
        raise MlrError(f"Every value of {listing(names)} is 0. Use another predictor.")
    return Aliases(names, kept, dropped, solve(X[:, kept], X[:, dropped]))
