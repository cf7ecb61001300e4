"""Checks of a fit: influence, normality and collinearity (lectures 9 and 11)."""

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.names import find
from mlrlearn.model.display import Table
from mlrlearn.model.estimates import Estimates
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory import diagnostics, normality


class Diagnostics(Estimates):
    """Whether the model's assumptions look right, and which rows and columns drive the fit."""

    def influence(self) -> Table:
        """Give each row's leverage, standardised and studentised residual, and Cook's distance.

        These are pᵢᵢ; rᵢ = eᵢ/(σ̂√(1 − pᵢᵢ)); the same with σ̂ from the other rows; and
        rᵢ² pᵢᵢ/(p(1 − pᵢᵢ)). The last three are 0/0, so NaN, at a leverage of 1 or a perfect fit.

        >>> fit.influence().head(1)
              leverage  standardized  studentized  cooks_distance
        Case
        1       0.1606         1.144        1.150         0.08338
        """
        h, r = self.solution.leverage, self._standardized()
        columns = {
            "leverage": h,
            "standardized": r,
            "studentized": diagnostics.studentized(r, self.df_resid),
            "cooks_distance": diagnostics.cooks_distance(r, h, self.p),
        }
        return Table(columns, index=self.design.frame.index.copy())

    def normality(self, seed: int = 0) -> Table:
        """Test the standardised residuals for normality, with a row a test.

        The Kolmogorov–Smirnov D = max |F̂(r) − Φ(r)| is compared with its simulated law on this
        design, as the usual table assumes that nothing was estimated. Past 5,000 rows, where the
        Shapiro–Wilk p-value is unreliable, Jarque–Bera takes its place.

        >>> fit.normality().round(1)["p_value"].to_dict()
        {'Shapiro-Wilk': 0.8, 'Kolmogorov-Smirnov': 0.7}
        """
        r = self._ordered_residuals()
        if len(r) <= normality.SHAPIRO_ROWS:
            tests = {"Shapiro-Wilk": normality.shapiro_wilk(r)}
        else:
            tests = {"Jarque-Bera": normality.jarque_bera(r)}
        tests["Kolmogorov-Smirnov"] = normality.kolmogorov_smirnov(self.solution, r, seed)
        return Table(list(tests.values()), index=list(tests), columns=["statistic", "p_value"])

    def qq(self, level: float = 0.95, seed: int = 0) -> Table:
        """Give the points of a normal Q-Q plot of the standardised residuals, with an envelope.

        Under normal errors each point lies between `lower` and `upper` with probability `level`.
        Past 2,000 rows, the points between the two tails are thinned.

        >>> list(fit.qq())
        ['theoretical', 'observed', 'lower', 'upper']
        """
        r = self._ordered_residuals()
        ranks = normality.plotted_ranks(len(r))
        lower, upper = normality.envelope(self.solution, ranks, level, seed)
        scores = normality.normal_scores(len(r))[ranks]
        return Table({"theoretical": scores, "observed": r[ranks], "lower": lower, "upper": upper})

    def vif(self) -> pd.Series:
        """Give each column's VIF = 1/(1 − Rⱼ²), with Rⱼ² from regressing it on the rest.

        >>> fit.vif().round(2).to_dict()
        {'H2S': 1.71, 'Lactic': 1.71}
        """
        if not self.design.formula.intercept:
            raise MlrError(
                f'A VIF compares variances about the mean, and "{self.formula}" has no intercept. '
                'Fit it without "- 1" or "0 +".'
            )
        values = np.append(np.nan, diagnostics.variance_inflation(self.solution))
        return self._by_column(values, "vif").iloc[1:]

    def standardized_coef(self) -> pd.Series:
        """Give each slope in standard deviations of Y per standard deviation of Xⱼ: β̂ⱼ sⱼ/s_Y.

        >>> fit.standardized_coef().round(3).to_dict()
        {'H2S': 0.516, 'Lactic': 0.371}
        """
        values = self._by_column(diagnostics.standardized_coef(self.solution), "standardized_coef")
        return values.iloc[int(self.design.formula.intercept) :]

    def added_variable(self, column: str) -> Table:
        """Give the residuals of a column (`x`) and of Y (`y`), each regressed on the other columns.

        The line through them has slope β̂ⱼ, and the residuals of the whole fit.

        >>> points = fit.added_variable("H2S")
        >>> print(f"{points.x @ points.y / (points.x @ points.x):.3f}")
        3.946
        """
        j = find(str(column), [self.design.names[j] for j in self.kept], "coefficient")
        x, y = diagnostics.added_variable(self.solution, j)
        return Table({"x": x, "y": y}, index=self.design.frame.index.copy())

    def _standardized(self) -> Array:
        sigma2 = np.nan if self.solution.is_perfect else self.sigma2
        return diagnostics.standardized(self.solution.residuals, self.solution.leverage, sigma2)

    def _ordered_residuals(self) -> Array:
        r = self._standardized()
        r = np.sort(r[~np.isnan(r)])
        if self.solution.is_perfect:
            raise MlrError("The fit is perfect: its residuals are rounding error, with no law.")
        if self.df_resid < 2 or len(r) < 3:
            raise MlrError(
                f"{self.n} rows and {self.p} coefficients leave too few residuals to judge their "
                "shape. Use more rows, or fewer terms."
            )
        return r
