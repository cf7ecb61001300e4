"""The estimates of a fit, labelled (lectures 3 to 5). The examples use the `fit` of fit.py."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import Factor, as_numbers
from mlrlearn.formula.design import Design
from mlrlearn.formula.terms import term_label
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import Table
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.least_squares import LeastSquares

MAX_HAT_ROWS = 5_000


@dataclass(frozen=True, eq=False, repr=False)
class Estimates:
    """What was fitted, and what came out. Every Series and table returned is a fresh copy."""

    design: Design
    solution: LeastSquares  # of the columns that are kept
    aliases: Aliases | None

    @property
    def formula(self) -> str:
        """The formula, as typed.

        >>> fit.formula
        'taste ~ H2S + Lactic'
        """
        return self.design.formula.text

    @property
    def response(self) -> str:
        """The left-hand side of the formula.

        >>> fit.response
        'taste'
        """
        return self.design.formula.response.label

    @property
    def terms(self) -> tuple[str, ...]:
        """The terms, without the intercept. A factor is one term with several columns.

        >>> fit.terms
        ('H2S', 'Lactic')
        """
        return tuple(term_label(term) for term in self.design.formula.terms)

    @property
    def predictors(self) -> tuple[str, ...]:
        """The data's columns that the terms are made from.

        >>> mlr.lm("taste ~ log(H2S) * Lactic", cheddar).predictors
        ('H2S', 'Lactic')
        """
        return tuple(columns_of(self.design.formula.predictors))

    @property
    def factors(self) -> tuple[str, ...]:
        """The `predictors` that enter only as categories.

        >>> mlr.lm("Temp ~ Wind + factor(Month)", mlr.load("airquality")).factors
        ('Month',)
        """
        return tuple(name for name in self.predictors if name not in self.design.numeric)

    @property
    def data(self) -> pd.DataFrame:
        """The columns and rows that the fit used, before any transform.

        >>> list(fit.data)
        ['taste', 'H2S', 'Lactic']
        """
        frame, columns = self.design.frame, {}
        for name, column in frame.columns.items():
            if not isinstance(column, Factor):
                columns[name] = column
            elif column.kind == "logical":
                columns[name] = column.codes == 1
            elif name in self.design.numeric or name == self.design.formula.response.column:
                columns[name] = as_numbers(name, column, frame.index)
            else:
                used = column.without_unused()
                columns[name] = pd.Categorical.from_codes(used.codes, used.levels)
        return pd.DataFrame(columns, index=frame.index.copy())

    @property
    def n(self) -> int:
        """The number of rows used.

        >>> fit.n
        30
        """
        return self.solution.n

    @property
    def n_missing(self) -> int:
        """The number of rows left out because of a missing value.

        >>> mlr.lm("Ozone ~ Wind", mlr.load("airquality")).n_missing
        37
        """
        return len(self.design.frame.complete) - self.n

    @property
    def p(self) -> int:
        """The number of coefficients estimated, p = k + 1: the rank of X.

        >>> fit.p
        3
        """
        return self.solution.p

    @property
    def df_resid(self) -> int:
        """The residual degrees of freedom, n − p.

        >>> fit.df_resid
        27
        """
        return self.solution.df_resid

    @property
    def X(self) -> Table:
        """The design matrix.

        >>> list(fit.X)
        ['Intercept', 'H2S', 'Lactic']
        """
        index = self.design.frame.index.copy()
        return Table(self.design.X, index=index, columns=self.design.names, copy=True)

    @property
    def y(self) -> pd.Series:
        """The response Y, after any transform.

        >>> print(fit.y[1])
        12.3
        """
        return self._by_row(self.design.y, self.response)

    @property
    def coef(self) -> pd.Series:
        """β̂ = (XᵀX)⁻¹XᵀY.

        >>> print(f"{fit.coef['H2S']:.3f}")
        3.946
        """
        return self._by_column(self.solution.coef, "coef")

    @property
    def se(self) -> pd.Series:
        """The standard errors σ̂√cⱼⱼ, where cⱼⱼ is on the diagonal of (XᵀX)⁻¹.

        >>> print(f"{fit.se['H2S']:.3f}")
        1.136
        """
        return self._by_column(self.solution.se, "se")

    @property
    def cov(self) -> Table:
        """The estimated covariance matrix of β̂: σ̂²(XᵀX)⁻¹.

        >>> print(f"{fit.cov.loc['H2S', 'Lactic']:.3f}")
        -5.828
        """
        cov = self._widen(self._widen(self.sigma2 * self.solution.xtx_inverse).T)
        return Table(cov, index=self.design.names, columns=self.design.names)

    @property
    def fitted(self) -> pd.Series:
        """Ŷ = Xβ̂.

        >>> print(f"{fit.fitted[1]:.2f}")
        1.88
        """
        return self._by_row(self.solution.fitted, "fitted")

    @property
    def residuals(self) -> pd.Series:
        """e = Y − Ŷ.

        >>> print(f"{fit.residuals[1]:.2f}")
        10.42
        """
        return self._by_row(self.solution.residuals, "residuals")

    @property
    def sse(self) -> float:
        """The residual sum of squares, SSE = Σ(Yᵢ − Ŷᵢ)².

        >>> round(fit.sse, 2)
        2668.97
        """
        return self.solution.sse

    @property
    def sigma2(self) -> float:
        """The unbiased estimate of the error variance, σ̂² = SSE/(n − p).

        >>> round(fit.sigma2, 2)
        98.85
        """
        return self.solution.sigma2

    @property
    def sigma(self) -> float:
        """The residual standard error, σ̂ = √σ̂².

        >>> round(fit.sigma, 3)
        9.942
        """
        return self.sigma2**0.5

    @property
    def sigma2_mle(self) -> float:
        """The maximum likelihood estimate of the error variance, σ̃² = SSE/n.

        >>> round(fit.sigma2_mle, 2)
        88.97
        """
        return self.solution.sigma2_mle

    def hat_matrix(self) -> Table:
        """Form P = X(XᵀX)⁻¹Xᵀ = QQᵀ, which is n×n. For its diagonal alone, see `influence`.

        >>> print(f"{fit.hat_matrix().to_numpy().trace():.6f}")
        3.000000
        """
        if self.n > MAX_HAT_ROWS:
            raise MlrError(
                f"The hat matrix would be {self.n:,} × {self.n:,}; the limit is {MAX_HAT_ROWS:,} "
                'rows. Its diagonal is fit.influence()["leverage"].'
            )
        Q, index = self.solution.qr.coordinates(self.solution.X), self.design.frame.index
        return Table(Q @ Q.T, index=index.copy(), columns=index.copy(), copy=False)

    @cached_property
    def kept(self) -> list[int]:
        """The positions in X of the columns that have a coefficient."""
        return self.aliases.kept if self.aliases else list(range(self.p))

    def _widen(self, values: Array) -> Array:
        """Put NaN in the places of aliased columns."""
        wide = np.full((len(self.design.names), *values.shape[1:]), np.nan)
        wide[self.kept] = values
        return wide

    @cached_property
    def _labels(self) -> pd.Index:
        return pd.Index(self.design.names)

    def _by_column(self, values: Array, name: str) -> pd.Series:
        return pd.Series(self._widen(values), self._labels.copy(), name=name, copy=False)

    def _by_row(self, values: Array, name: str) -> pd.Series:
        return pd.Series(values, self.design.frame.index.copy(), name=name, copy=True)
