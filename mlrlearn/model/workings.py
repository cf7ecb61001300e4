"""What a `Fit` is made of. The functions behind its members take this."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.design import Design
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import number
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.covariance import Covariance
from mlrlearn.theory.inference import Coefficients, coefficients
from mlrlearn.theory.least_squares import LeastSquares, log_likelihood
from mlrlearn.theory.remedies.sandwich import Sandwich
from mlrlearn.theory.remedies.whitening import Whitening, estimate_rho
from mlrlearn.theory.variation import Variation, constant_in, split_variation


@dataclass(frozen=True, eq=False, repr=False)
class Workings:
    """With no weights and no AR(1) errors, `solution` and `ordinary` are one object."""

    design: Design  # X and y as they were observed
    aliases: Aliases  # which columns of X have a coefficient
    ordinary: LeastSquares  # the fit with equal weights and independent errors
    whitening: Whitening  # what turns the observed rows into rows with such errors
    solution: LeastSquares  # the fit of the whitened rows
    covariance: Covariance  # the source of every standard error, test and interval
    sandwich: Sandwich | None  # what made the covariance, if it is robust

    @cached_property
    def _observed(self) -> LeastSquares:
        """The solution, applied to the rows as they were observed."""
        if self.solution is self.ordinary:
            return self.solution
        return replace(self.solution, X=self.ordinary.X, y=self.ordinary.y)

    @cached_property
    def _variation(self) -> Variation:
        return split_variation(self.solution, constant_in(self.ordinary))

    @cached_property
    def _coefficients(self) -> Coefficients:
        return coefficients(self.solution.coef, self.covariance)

    @cached_property
    def _loglik(self) -> float:
        if self.whitening.series:
            return estimate_rho(self.ordinary, self.whitening, restricted=False)[1]
        whitened = log_likelihood(self.solution.sse, self.solution.n)
        return float(whitened + self.whitening.log_determinant)

    @property
    def _parameters(self) -> int:
        """The coefficients, σ, and ρ if there is one."""
        return self.solution.p + 1 + bool(self.whitening.series)

    @property
    def _rows(self) -> pd.Index:
        return self.design.frame.index.copy()

    def _by_row(self, values: Array, name: str) -> pd.Series:
        return pd.Series(values, self._rows, name=name, copy=True)


def arguments(fit: Workings) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give the arguments of `lm` and of `robust` that describe the errors. Values are None."""
    given = {"weights": fit.design.weights, "ar1": fit.design.times}
    robust: dict[str, Any] = {}
    if one := fit.sandwich:
        robust = {"kind": one.kind} if one.clusters is None else {"cluster": one.column}
    return {name: value.column for name, value in given.items() if value}, robust


def error_notes(fit: Workings) -> tuple[str, ...]:
    """Say which errors a fit assumes and shows, unless they are the usual ones."""
    notes = []
    if fit.design.weights:
        notes.append("Weighted least squares: the variance of each error is σ²/weight.")
    if fit.whitening.series:
        rho = fit.whitening.rho
        shown = number(rho) if abs(rho) < 0.999 else f"{rho:.10g}"
        notes.append(f"Generalised least squares: AR(1) errors, with ρ = {shown} by REML.")
    if fit.sandwich and fit.sandwich.clusters is None:
        notes.append(f"Standard errors and tests are robust ({fit.sandwich.kind}).")
    elif fit.sandwich:
        notes.append(
            f"Standard errors and tests are robust within {fit.sandwich.df + 1:,} clusters, "
            f"with degrees of freedom = {fit.sandwich.df:,}."
        )
    return tuple(notes)


def refuse_ar1(fit: Workings, why: str) -> None:
    """Refuse a fit with AR(1) errors."""
    if fit.whitening.series:
        raise MlrError(f"This fit has AR(1) errors. {why}")


def refuse_robust(fit: Workings, why: str) -> None:
    """Refuse a fit with robust standard errors."""
    if fit.sandwich:
        raise MlrError(f"This fit has robust standard errors. {why}")


def refuse_perfect(fit: Workings) -> None:
    """Refuse a fit that leaves nothing to learn about its errors from."""
    if fit.solution.is_perfect:
        raise MlrError("The fit is perfect: its residuals are rounding error, with no law.")


def time_order(fit: Workings) -> Array:
    """Give the positions of the rows in order of time, which without ar1= is the table's order."""
    return np.argsort(fit.design.times.values) if fit.design.times else np.arange(fit.solution.n)
