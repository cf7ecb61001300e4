"""Repeating a study many times, with a known truth, to watch the theorems hold (lecture 5)."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.model import display
from mlrlearn.model.display import InWords, Table
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.model.results import in_order
from mlrlearn.model.workings import error_notes, refuse_ar1, refuse_robust
from mlrlearn.numerics.arrays import Array, divide
from mlrlearn.theory.inference import f_statistic, t_interval, t_p_value
from mlrlearn.theory.least_squares import sigma2_mle, sigma2_unbiased
from mlrlearn.theory.simulation import ErrorLaw, refits
from mlrlearn.theory.variation import constant_in, split_variation


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(InWords):
    """The results of every refit, with a row a draw. `beta` and `sigma` are the truth.

    >>> mlr.simulate(fit, draws=100)
    100 refits of taste ~ H2S + Lactic, with true σ = 9.942
    See .coef, .se, .t_values, .p_values, .sigma2, .sigma2_mle, .r2, .f, .coverage()
    """

    fit: Fit
    beta: pd.Series
    sigma: float
    _coef: Array
    _se: Array
    _sse: Array
    _ssr: Array

    @property
    def coef(self) -> Table:
        """β̂, with a column a coefficient."""
        return Table(self._coef, columns=self.beta.index, copy=True)

    @property
    def se(self) -> Table:
        """The standard errors: σ̂√cⱼⱼ, or robust ones if the fit's are."""
        return Table(self._se, columns=self.beta.index, copy=True)

    @property
    def t_values(self) -> Table:
        """β̂ⱼ / se(β̂ⱼ), which follows t on n − p degrees of freedom if the true βⱼ is 0."""
        return Table(divide(self._coef, self._se), columns=self.beta.index)

    @property
    def p_values(self) -> Table:
        """The two-sided p-values of `t_values`."""
        return t_p_value(self.t_values, self.fit.covariance.df)

    @property
    def sse(self) -> pd.Series:
        """The residual sum of squares."""
        return pd.Series(self._sse, name="sse", copy=True)

    @property
    def sigma2(self) -> pd.Series:
        """σ̂² = SSE/(n − p)."""
        return pd.Series(sigma2_unbiased(self._sse, self.fit.n, self.fit.p), name="sigma2")

    @property
    def sigma2_mle(self) -> pd.Series:
        """σ̃² = SSE/n."""
        return pd.Series(sigma2_mle(self._sse, self.fit.n), name="sigma2_mle")

    @property
    def r2(self) -> pd.Series:
        """R² = SSR/SST."""
        return pd.Series(self._ssr / (self._ssr + self._sse), name="r2")

    @property
    def f(self) -> pd.Series:
        """The overall F statistic."""
        refuse_robust(self.fit, "Its simulation keeps no F statistic. Use .t_values or .p_values.")
        q, _ = self.fit.f_test().df  # type: ignore[misc]
        return pd.Series(f_statistic(self._ssr, q, self.sigma2.to_numpy()), name="f")

    def confint(self, term: str, level: float = 0.95) -> Table:
        """Give each draw's interval for one coefficient, and whether it `covers` the truth.

        >>> list(mlr.simulate(fit, draws=100).confint("H2S"))
        ['lower', 'upper', 'covers']
        """
        j = self.fit.aliases.place(term)
        lower, upper = t_interval(self._coef[:, j], self._se[:, j], self.fit.covariance.df, level)
        covers = (lower <= self.beta.iloc[j]) & (self.beta.iloc[j] <= upper)
        return Table({"lower": lower, "upper": upper, "covers": covers})

    def coverage(self, level: float = 0.95) -> pd.Series:
        """Give the share of each coefficient's intervals that cover its true value.

        >>> mlr.simulate(fit, draws=100_000).coverage().round(2).tolist()
        [0.95, 0.95, 0.95]
        """
        shares = {term: self.confint(term, level)["covers"].mean() for term in self.beta.index}
        return pd.Series(shares, name="coverage")

    def _lines(self) -> list[str]:
        return [
            f"{len(self._sse):,} refits of {self.fit.formula}, "
            f"with true σ = {display.number(self.sigma)}",
            *error_notes(self.fit),
            "See .coef, .se, .t_values, .p_values, .sigma2, .sigma2_mle, .r2, .f, .coverage()",
        ]


def simulate(
    fit: Fit,
    draws: int = 10_000,
    seed: int = 0,
    *,
    beta: Any = None,
    sigma: float | None = None,
    errors: str | ErrorLaw = "normal",
) -> Simulation:
    """Draw Y = Xβ + σε on the fit's own X again and again, and refit each time.

    The true β and σ are the fit's estimates, unless given: `beta` is a list of all the
    coefficients, or a dict of those to change. `errors` is "normal", "t" (on 5 degrees of freedom),
    "uniform" or "exponential", each with mean 0 and variance 1; or a function (rng, shape) that
    gives a draws × n array, for errors that are correlated or have unequal variances.

    Each refit is of the fit's own kind. A robust fit gets robust errors each time. A weighted fit
    keeps its weights, and its errors are divided by √wᵢ, so that the weights are right.

    >>> runs = mlr.simulate(fit, sigma=10, beta={"Lactic": 0})
    >>> round(runs.sigma2.mean()), round(runs.sigma2_mle.mean())
    (100, 90)
    """
    require_fit(fit)
    refuse_ar1(fit, "Each draw would need its own ρ̂. Draw the responses and call mlr.lm in a loop.")
    truth = _true_beta(fit, beta)
    if sigma is None and fit.solution.is_perfect:
        raise MlrError("The fit is perfect, so it has no σ to simulate with. Give one: sigma=1.")
    sigma = fit.sigma if sigma is None else sigma
    if not isinstance(sigma, Real) or not 0 < float(sigma) < np.inf:
        raise MlrError(f"sigma={sigma!r} must be a positive number: it is a standard deviation.")
    X = fit.solution.X
    mean = fit.solution.fitted if beta is None else X @ truth.to_numpy()
    ones, results = constant_in(fit.ordinary), []
    for batch in refits(X, mean, float(sigma), errors, draws, seed):
        se = fit.sandwich.se(batch) if fit.sandwich else batch.se
        results.append((batch.coef.T, se.T, batch.sse, split_variation(batch, ones).regression.ss))
    return Simulation(fit, truth, float(sigma), *map(np.concatenate, zip(*results, strict=True)))


def _true_beta(fit: Fit, beta: Any) -> pd.Series:
    names = fit.aliases.kept_names
    if beta is None or hasattr(beta, "keys"):
        changes = {} if beta is None else dict(beta)
        beta = fit.solution.coef.tolist()
        for name, value in changes.items():
            beta[fit.aliases.place(name)] = value
    values = in_order(beta, names)
    if values.ndim != 1:
        raise MlrError(f"beta must be one list of {len(names)} values, not a table.")
    return pd.Series(values, index=names, name="beta")
