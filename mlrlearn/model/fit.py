"""The fitted model. Each member labels what `theory/` computes, or calls a function beside it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.terms import term_label
from mlrlearn.formula.variables import columns_of
from mlrlearn.model import diagnostics, inference, prediction
from mlrlearn.model.display import InWords, Table, number
from mlrlearn.model.groups import estimates, means
from mlrlearn.model.groups.estimates import Estimates
from mlrlearn.model.groups.means import Names
from mlrlearn.model.remedies import checks
from mlrlearn.model.remedies.bootstrap import Bootstrap, bootstrap
from mlrlearn.model.remedies.box_cox import BoxCox, box_cox
from mlrlearn.model.remedies.robust import robust
from mlrlearn.model.results import ConfidenceRegion, HypothesisTest, TTest
from mlrlearn.model.summary import Summary, summarise
from mlrlearn.model.workings import Workings, error_notes
from mlrlearn.theory.diagnostics import added_variable, standardized_coef
from mlrlearn.theory.inference import t_interval
from mlrlearn.theory.selection import penalised


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Workings, InWords):
    """A fitted linear model, made by `mlr.lm`. It never changes: each table it gives is a copy.

    The formulas here are those of ordinary least squares. With weights or AR(1) errors they hold
    for the whitened rows, though `X`, `y`, `fitted` and `residuals` stay as they were observed.

    The examples throughout use `cheddar = mlr.load("cheddar")`, and this fit:

    >>> (fit := mlr.lm("taste ~ H2S + Lactic", cheddar))
    Fit of taste ~ H2S + Lactic to 30 rows
    Coefficients: Intercept = -27.59, H2S = 3.946, Lactic = 19.89
    """

    # What was fitted

    @property
    def formula(self) -> str:
        """The formula, as typed."""
        return self.design.formula.text

    @property
    def response(self) -> str:
        """The left-hand side of the formula."""
        return self.design.formula.response.label

    @property
    def terms(self) -> tuple[str, ...]:
        """The terms, without the intercept. A factor is one term with several columns."""
        return tuple(term_label(term) for term in self.design.formula.terms)

    @property
    def predictors(self) -> tuple[str, ...]:
        """The data's columns that the terms are made from."""
        return tuple(columns_of(self.design.formula.predictors))

    @property
    def factors(self) -> tuple[str, ...]:
        """The `predictors` that enter only as categories."""
        return tuple(name for name in self.predictors if name not in self.design.numeric)

    @property
    def data(self) -> pd.DataFrame:
        """The columns and rows that the fit used, before any transform."""
        design = self.design
        return design.frame.to_table({*design.numeric, design.formula.response.column})

    @property
    def X(self) -> Table:
        """The design matrix."""
        return Table(self.design.X, self._rows, self.design.names, copy=True)

    @property
    def y(self) -> pd.Series:
        """The response Y, after any transform."""
        return self._by_row(self.design.y, self.response)

    @property
    def weights(self) -> pd.Series | None:
        """The weights wᵢ, with Var εᵢ = σ²/wᵢ, or None."""
        return self._by_row(self.design.weights.values, "weights") if self.design.weights else None

    @property
    def n(self) -> int:
        """The number of rows used."""
        return self.solution.n

    @property
    def n_missing(self) -> int:
        """The number of rows left out because of a missing value."""
        return self.design.frame.n_missing

    @property
    def p(self) -> int:
        """The number of coefficients estimated, p = k + 1: the rank of X."""
        return self.solution.p

    @property
    def df_resid(self) -> int:
        """The residual degrees of freedom, n − p."""
        return self.solution.df_resid

    # Estimates (lectures 3 to 5)

    def summary(self) -> Summary:
        """Show all that R's summary does: residuals, coefficients with t tests, σ̂, R² and F."""
        return summarise(self)

    @property
    def coef(self) -> pd.Series:
        """β̂ = (XᵀX)⁻¹XᵀY."""
        return self.aliases.by_column(self.solution.coef, "coef")

    @property
    def se(self) -> pd.Series:
        """The standard errors σ̂√cⱼⱼ, where cⱼⱼ is on the diagonal of (XᵀX)⁻¹."""
        return self.aliases.by_column(self.covariance.se, "se")

    @property
    def cov(self) -> Table:
        """The estimated covariance matrix of β̂: σ̂²(XᵀX)⁻¹."""
        widen, names = self.aliases.widen, self.design.names
        return Table(widen(widen(self.covariance.matrix).T), names, names)

    @property
    def fitted(self) -> pd.Series:
        """Ŷ = Xβ̂."""
        return self._by_row(self._observed.fitted, "fitted")

    @property
    def residuals(self) -> pd.Series:
        """e = Y − Ŷ."""
        return self._by_row(self._observed.residuals, "residuals")

    @property
    def whitened_residuals(self) -> pd.Series:
        """√wᵢeᵢ, or under AR(1) errors (eᵢ − ρeᵢ₋₁)/√(1 − ρ²). Their squares add up to SSE."""
        return self._by_row(self.solution.residuals, "whitened_residuals")

    @property
    def rho(self) -> float | None:
        """The correlation of AR(1) errors one step apart, by restricted likelihood, or None."""
        return self.whitening.rho if self.whitening.series else None

    def hat_matrix(self) -> Table:
        """Form P = X(XᵀX)⁻¹Xᵀ = QQᵀ, which is n×n. For its diagonal alone, see `influence`."""
        return Table(diagnostics.hat_matrix(self), self._rows, self._rows, copy=False)

    @property
    def sigma2(self) -> float:
        """The unbiased estimate of the error variance, σ̂² = SSE/(n − p)."""
        return self.solution.sigma2

    @property
    def sigma(self) -> float:
        """The residual standard error, σ̂ = √σ̂²."""
        return self.sigma2**0.5

    @property
    def sigma2_mle(self) -> float:
        """The maximum likelihood estimate of the error variance, σ̃² = SSE/n."""
        return self.solution.sigma2_mle

    # Tests and intervals (lectures 6 and 7)

    @property
    def t_values(self) -> pd.Series:
        """β̂ⱼ / se(β̂ⱼ), which tests βⱼ = 0 given all the other columns."""
        return self.aliases.by_column(self._coefficients.t, "t")

    @property
    def p_values(self) -> pd.Series:
        """The two-sided p-values of `t_values`, on n − p degrees of freedom."""
        return self.aliases.by_column(self._coefficients.p_value, "p_value")

    def confint(self, level: float = 0.95) -> Table:
        """Give each coefficient's confidence interval, β̂ⱼ ± t × se(β̂ⱼ).

        >>> fit.confint()
                     lower   upper
        Intercept  -46.021  -9.163
        H2S          1.616   6.277
        Lactic       3.557  36.218
        """
        ends = t_interval(self.solution.coef, self.covariance.se, self.covariance.df, level)
        return Table(self.aliases.widen(np.transpose(ends)), self.design.names, ["lower", "upper"])

    def t_test(self, hypothesis: str, alternative: str = "two-sided", level: float = 0.95) -> TTest:
        """Test one linear equation λᵀβ = c by t = (λᵀβ̂ − c) / (σ̂√(λᵀ(XᵀX)⁻¹λ)).

        `alternative` is "two-sided", or "less" or "greater" for the left side against the right.
        The result also has λᵀβ̂, its standard error, and the interval that matches the test.

        >>> round(fit.t_test("H2S = Lactic").statistic, 3)
        -1.825
        """
        return inference.t_test(self, hypothesis, alternative, level)

    def f_test(self, hypothesis: str | None = None) -> HypothesisTest:
        """Test q linear equations Lβ = c at once by F = (rise in SSE / q) / σ̂².

        With no hypothesis, this is the overall test that no predictor matters. The name of a
        factor stands for all its coefficients.

        >>> fit.f_test("H2S = 4, Lactic = 20").df
        (2, 27)
        """
        if hypothesis is None:
            return inference.overall_f_test(self)
        return inference.f_test(self, hypothesis)

    def confidence_region(
        self, terms: str | Sequence[str] | None = None, level: float = 0.95
    ) -> ConfidenceRegion:
        """Give the joint region {b : (b − β̂)ᵀXᵀX(b − β̂) ≤ p σ̂² F}, or that of some terms alone.

        It holds exactly the values that `f_test` would not reject.

        >>> fit.confidence_region().contains([-27, 4, 20])
        True
        """
        return inference.confidence_region(self, terms, level)

    # Combinations and groups (lecture 16)

    def estimate(
        self, text: Names, level: float = 0.95, adjust: str = "none", *, rank: int | None = None
    ) -> Estimates:
        """Estimate combinations λᵀβ, separated by commas, each with λᵀβ̂ ± c × se(λᵀβ̂).

        With adjust="bonferroni" the intervals hold all at once. With "scheffe" they hold for
        every combination of those listed, or of a larger space whose dimension is `rank`.

        >>> fit.estimate("Lactic - H2S")
                      estimate     se   lower  upper  p_value
        Lactic - H2S     15.94  8.735  -1.981  33.86  0.07908
        Each 95% interval and p-value stands alone, on 27 degrees of freedom.
        """
        return estimates.estimate(self, text, level, adjust, rank)

    def means(
        self, factor: Names, by: Names | None = None, *, level: float = 0.95, at: Any = None
    ) -> Estimates:
        """Estimate the mean response at each level of a factor, within each level of `by`.

        Other factors are averaged over with equal weights. Numeric predictors are held at their
        means before any transform, or at the values in `at`, such as {"x": 5}.

        >>> looms = mlr.lm("breaks ~ wool + tension", mlr.load("warpbreaks"))
        >>> looms.means("tension")["estimate"].round(1).to_dict()
        {'H': 21.7, 'L': 36.4, 'M': 26.4}
        """
        return means.means(self, factor, by, level, at)

    def pairwise(
        self,
        factor: Names,
        by: Names | None = None,
        adjust: str = "tukey",
        *,
        level: float = 0.95,
        at: Any = None,
    ) -> Estimates:
        """Estimate each later level's mean less each earlier one's, as `means` gives them.

        `adjust` is "tukey", "bonferroni" or "scheffe", for intervals that hold all at once within
        each level of `by`; or "none".

        >>> looms = mlr.lm("breaks ~ wool + tension", mlr.load("warpbreaks"))
        >>> looms.pairwise("tension")["p_value"].round(4).to_dict()
        {'L - H': 0.0011, 'M - H': 0.4474, 'M - L': 0.0336}
        """
        return means.pairwise(self, factor, by, adjust, level, at)

    # Variation, and choosing a model (lectures 7 and 10)

    @property
    def centred(self) -> bool:
        """Whether X spans the constant. If not, SSR, SST, R² and F are about zero instead of Ȳ."""
        return self._variation.centred

    @property
    def sse(self) -> float:
        """The residual sum of squares, SSE = Σ(Yᵢ − Ŷᵢ)²."""
        return self.solution.sse

    @property
    def ssr(self) -> float:
        """The regression sum of squares, SSR = Σ(Ŷᵢ − Ȳ)²."""
        return float(self._variation.regression.ss)

    @property
    def sst(self) -> float:
        """The total sum of squares, SST = Σ(Yᵢ − Ȳ)² = SSR + SSE."""
        return float(self._variation.sst)

    @property
    def r2(self) -> float:
        """The share of the sample's variation that the fit accounts for, R² = SSR/SST."""
        return float(self._variation.r2)

    @property
    def r2_adj(self) -> float:
        """Adjusted R², 1 − [SSE/(n − p)] / [SST/(n − 1)]."""
        return float(self._variation.r2_adj(self.df_resid))

    @property
    def loglik(self) -> float:
        """The maximised log-likelihood, −(n/2)(log(2πσ̃²) + 1)."""
        return self._loglik

    @property
    def aic(self) -> float:
        """AIC = −2 log L + 2(p + 1). As in R, σ counts as a parameter."""
        return penalised(self.loglik, self._parameters, price=2)

    @property
    def bic(self) -> float:
        """BIC = −2 log L + (p + 1) log n. As in R, σ counts as a parameter."""
        return penalised(self.loglik, self._parameters, price=math.log(self.n))

    @property
    def press(self) -> float:
        """The leave-one-out sum of squares, PRESS = Σ(eᵢ/(1 − pᵢᵢ))²."""
        return diagnostics.press(self)

    def anova(self, kind: str = "sequential") -> Table:
        """Test each term by the fall in SSE that it brings: F = (SS/df) / σ̂².

        "sequential" adds each term to those before it, as R's anova does, so order matters.
        "partial" adds it to all the others except the interactions that contain it (type II).

        >>> fit.anova()
                   df       ss       ms       f   p_value
        H2S         1  4376.75  4376.75  44.276 3.851e-07
        Lactic      1   617.18   617.18   6.244   0.01885
        Residuals  27  2668.97    98.85     NaN       NaN
        """
        return inference.anova(self, kind)

    # Prediction (lecture 8)

    def predict(self, new: Any) -> pd.Series:
        """Give Ŷ₀ = x₀ᵀβ̂ for each row of a DataFrame or dict, or NaN if it lacks a predictor.

        Results are on the scale of the response as the formula writes it: for log(y), of logs.

        >>> fit.predict({"H2S": [3, 6], "Lactic": [2, 1.5]}).round(2).tolist()
        [24.02, 25.92]
        """
        return prediction.predict(self, new)

    def mean_interval(self, new: Any, level: float = 0.95) -> Table:
        """Give the confidence interval for the mean response: Ŷ₀ ± t σ̂√h₀.

        `leverage` is h₀ = x₀ᵀ(XᵀX)⁻¹x₀. `extrapolation` is True where that exceeds every leverage
        in the data, or a numeric predictor is outside its range.

        >>> fit.mean_interval({"H2S": 3, "Lactic": 2})
             fit  lower  upper  leverage  extrapolation
        0  24.02  9.039  39.00    0.5394           True
        """
        return prediction.mean_interval(self, new, level)

    def prediction_interval(self, new: Any, level: float = 0.95, *, weights: Any = None) -> Table:
        """Give the interval for one new response: Ŷ₀ ± t σ̂√(1 + h₀). See also `mean_interval`.

        A weighted fit needs the new rows' weights, from its column of weights or from `weights`.
        """
        return prediction.prediction_interval(self, new, level, weights)

    # Checking (lectures 9 and 11)

    def influence(self) -> Table:
        """Give each row's leverage, standardised and studentised residual, Cook's D and DFFITS.

        These are pᵢᵢ; rᵢ = eᵢ/(σ̂√(1 − pᵢᵢ)); tᵢ, the same with σ̂ from the other rows;
        rᵢ² pᵢᵢ/(p(1 − pᵢᵢ)); and tᵢ√(pᵢᵢ/(1 − pᵢᵢ)). The last four are 0/0, so NaN, at a leverage
        of 1 or a perfect fit.
        """
        return diagnostics.influence(self)

    def dfbetas(self) -> Table:
        """Give how far each row moves each coefficient: (β̂ⱼ − β̂ⱼ₍ᵢ₎)/(σ̂₍ᵢ₎√cⱼⱼ), without row i."""
        return diagnostics.dfbetas(self)

    def normality(self, seed: int = 0) -> Table:
        """Test the standardised residuals for normality, with a row a test.

        The Kolmogorov–Smirnov D = max |F̂(r) − Φ(r)| is compared with its simulated law on this
        design, as the usual table assumes that nothing was estimated. Past 5,000 rows, where the
        Shapiro–Wilk p-value is unreliable, Jarque–Bera takes its place.
        """
        return diagnostics.normality_tests(self, seed)

    def qq(self, level: float = 0.95, seed: int = 0) -> Table:
        """Give the points of a normal Q-Q plot of the standardised residuals, with an envelope.

        Under normal errors each point lies between `lower` and `upper` with probability `level`.
        Past 2,000 rows, the points between the two tails are thinned.
        """
        return diagnostics.qq(self, level, seed)

    def vif(self) -> pd.Series:
        """Give each term's VIF = 1/(1 − Rⱼ²), with Rⱼ² from regressing it on the rest.

        A term of d columns, such as a factor, has one generalised VIF, as in R's car::vif.
        To judge it like the others, raise it to the power 1/d.

        >>> fit.vif().round(2).to_dict()
        {'H2S': 1.71, 'Lactic': 1.71}
        """
        return diagnostics.vif(self)

    def standardized_coef(self) -> pd.Series:
        """Give each slope in standard deviations of Y per standard deviation of Xⱼ: β̂ⱼ sⱼ/s_Y."""
        values = self.aliases.by_column(standardized_coef(self._observed), "standardized_coef")
        return values.iloc[int(self.design.formula.intercept) :]

    def added_variable(self, column: str) -> Table:
        """Give the residuals of a column (`x`) and of Y (`y`), each regressed on the other columns.

        The line through them has slope β̂ⱼ, and the residuals of the whole fit.
        """
        x, y = added_variable(self.solution, self.aliases.place(column))
        return Table({"x": x, "y": y}, self._rows)

    # Remedies (lectures 12 to 15)

    def breusch_pagan(self) -> HypothesisTest:
        """Test for unequal variances by nR² from regressing e² on X, which is about χ² on k.

        >>> round(fit.breusch_pagan().p_value, 3)
        0.441
        """
        return checks.breusch_pagan(self)

    def durbin_watson(self) -> HypothesisTest:
        """Test for positive correlation along the rows' order by d = Σ(eᵢ − eᵢ₋₁)²/Σeᵢ²."""
        return checks.durbin_watson(self)

    def lack_of_fit(self) -> HypothesisTest:
        """Test the form of the mean against the pure error among rows with the same predictors."""
        return checks.lack_of_fit(self)

    def box_cox(self, level: float = 0.95) -> BoxCox:
        """Find the power λ for which (Y^λ − 1)/λ best follows the model, with its interval."""
        return box_cox(self, level)

    def robust(self, kind: str | None = None, *, cluster: Any = None) -> "Fit":
        """Give this fit with Var β̂ = (XᵀX)⁻¹Xᵀ diag(ω) X(XᵀX)⁻¹ in every test and interval.

        ωᵢ is eᵢ²/(1 − pᵢᵢ)² for "HC3", the default; the other kinds are "HC0", "HC1" and "HC2".
        With `cluster`, a column's name or a value for each row, errors may also be correlated
        within each of G clusters, and tests have G − 1 degrees of freedom.

        >>> fit.robust().se.round(2).tolist()
        [8.34, 0.73, 6.71]
        """
        return robust(self, kind, cluster)

    def bootstrap(self, draws: int = 10_000, seed: int = 0, resample: str = "rows") -> Bootstrap:
        """Refit to resamples of the "rows", or of the "residuals" with X held fixed.

        Only the first allows for unequal variances. A clustered fit resamples whole clusters.
        """
        return bootstrap(self, draws, seed, resample)

    def _lines(self) -> list[str]:
        heading = "Fit of {} to {} rows"
        if self.n_missing:
            heading = "Fit of {} to {} rows ({} left out for missing values)"
        values = (f"{name} = {number(value)}" for name, value in self.coef.items())
        heading = heading.format(self.formula, self.n, self.n_missing)
        return [heading, f"Coefficients: {listing(values)}", *error_notes(self)]


def require_fit(fit: object) -> None:
    """Refuse anything but a fitted model."""
    if not isinstance(fit, Fit):
        raise MlrError(
            f"A fitted model is needed here, not {type(fit).__name__}. "
            'Make one with mlr.lm("y ~ x", data).'
        )
