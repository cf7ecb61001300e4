"""Columns that are combinations of others: the relation, and what it leaves unknown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.hypotheses import Hypothesis, signed_sum
from mlrlearn.formula.names import NO_COEFFICIENT, find
from mlrlearn.numerics.arrays import Array
from mlrlearn.numerics.factorisation import DATA_TOLERANCE
from mlrlearn.theory.least_squares import LeastSquares

_NOT_ESTIMABLE = (
    "The data always have {relation}, so they say nothing about what happens otherwise. "
    "Keep to that relation, or refit without the dependent term."
)


@dataclass(frozen=True, eq=False)
class Aliases:
    """Which columns of X have a coefficient, and how any others follow from those."""

    names: tuple[str, ...]
    kept: list[int]
    dropped: Sequence[int] = ()
    relations: LeastSquares | None = None  # the dropped columns, regressed on those kept

    @property
    def kept_names(self) -> tuple[str, ...]:
        return tuple(self.names[j] for j in self.kept)

    def place(self, name: object) -> int:
        """Find a column, by its name, among those that are kept."""
        return find(str(name), self.kept_names, NO_COEFFICIENT)

    def widen(self, values: Array) -> Array:
        """Put NaN in the places of dropped columns."""
        wide = np.full((len(self.names), *values.shape[1:]), np.nan)
        wide[self.kept] = values
        return wide

    def by_column(self, values: Array, name: str) -> pd.Series:
        """Label a value for each column that is kept."""
        return pd.Series(self.widen(values), self._labels.copy(), name=name, copy=False)

    @cached_property
    def _labels(self) -> pd.Index:
        return pd.Index(self.names)

    @cached_property
    def equations(self) -> list[str]:
        """Each dropped column, written in terms of those that are kept."""
        if not self.relations:
            return []
        coef, names = self.relations.coef.T, self.kept_names
        doubt = np.outer(_slack(self.relations), np.sqrt(np.diag(self.relations.xtx_inverse)))
        units = ["" if name == "Intercept" else f"·{name}" for name in names]
        equations = []
        for j, b, clear in zip(self.dropped, coef, np.abs(coef) > doubt, strict=True):
            parts = ((b[i], f"{abs(b[i]):.6g}{units[i]}") for i in np.flatnonzero(clear))
            equations.append(f"{self.names[j]} = {signed_sum(parts)}")
        return equations

    def caution(self, fit: LeastSquares) -> str:
        """Name a column that is all but dependent, if one was kept."""
        if fit.qr.condition <= 1 / DATA_TOLERANCE:
            return ""
        name = self.kept_names[np.argmax(fit.qr.magnification > 1 / DATA_TOLERANCE)]
        return (
            f'To about seven digits, "{name}" is a combination of the columns before it, so their '
            "coefficients hang on the data's last digits. If it was computed from them and "
            "rounded, remove it. If it is a power or a product, use poly() or center()."
        )

    def refusal(self) -> MlrError:
        return MlrError(
            f"The design matrix does not have full rank: {listing(self.equations, 5, '; ')}.\n"
            'Remove one of these terms, or pass aliased="drop" to lm.'
        )

    def estimable(self, null: Hypothesis) -> Hypothesis:
        """State a hypothesis in the columns that are kept, if the data can speak to it."""
        L = self.estimable_rows(null.L, lambda i: null.left[i], "The value {row} is not estimable.")
        return null._replace(L=L, names=self.kept_names)

    def estimable_rows(self, rows: Array, label: Callable[[int], str], refusal: str) -> Array:
        """Refuse a row λᵀ that breaks a relation, as λᵀβ̂ would depend on which column goes."""
        if not self.relations:
            return rows
        fit, kept = self.relations, rows[:, self.kept]
        gap = np.abs(fit.predict(kept) - rows[:, self.dropped])
        broken = gap > 10 * np.outer(np.sqrt(fit.leverage_at(kept)), _slack(fit))
        if broken.any():
            row, i = np.argwhere(broken)[0]
            sentences = f"{refusal} {_NOT_ESTIMABLE}"
            raise MlrError(sentences.format(row=label(row), relation=self.equations[i]))
        return kept


def find_aliases(X: Array, names: tuple[str, ...], dropped: list[int]) -> Aliases:
    """Work out how the dropped columns follow from the rest."""
    kept = sorted(set(range(len(names))) - set(dropped))
    if not kept:
        raise MlrError(f"Every value of {listing(names)} is 0. Use another predictor.")
    return Aliases(names, kept, dropped, LeastSquares.solve(X[:, kept], X[:, dropped]))


def _slack(relations: LeastSquares) -> Array:
    """Tell how loosely each relation holds. It plays the part of σ in a standard error."""
    return relations.rounding + np.sqrt(relations.sse)
