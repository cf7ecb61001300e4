"""Checks of a fit: influence, normality and collinearity (lectures 9 and 11)."""

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.terms import term_label
from mlrlearn.model.display import Table
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_perfect
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory import diagnostics, normality
from mlrlearn.theory.least_squares import LeastSquares

MAX_HAT_ROWS = 5_000
_NO_DELETION = (
    "Leaving a row out would change its neighbours' whitened values too, so the leave-one-out "
    "formulas do not hold. Use the fit without ar1=, or refit without the row."
)


def hat_matrix(fit: Workings) -> Array:
    """Form the P with Ŷ = PY. That is QQᵀ, or XR⁻¹QᵀT if the rows were whitened by T."""
    if (n := fit.solution.n) > MAX_HAT_ROWS:
        raise MlrError(
            f"The hat matrix would be {n:,} × {n:,}; the limit is {MAX_HAT_ROWS:,} "
            'rows. Its diagonal is fit.influence()["leverage"].'
        )
    Q = fit.solution.Q
    if fit.solution is fit.ordinary:
        return Q @ Q.T
    return fit._observed.Q @ (Q.T @ fit.whitening.apply(np.eye(n)))


def scaled_residuals(fit: LeastSquares) -> dict[str, Array]:
    """Give the standardised and the studentised residuals."""
    r = _standardized(fit)
    return {"standardized": r, "studentized": diagnostics.studentized(r, fit.df_resid)}


def influence(fit: Workings) -> Table:
    """Give each row's leverage, scaled residuals and influence."""
    refuse_ar1(fit, _NO_DELETION)
    leverage, scaled = fit.solution.leverage, scaled_residuals(fit.solution)
    cook = diagnostics.cooks_distance(scaled["standardized"], leverage, fit.solution.p)
    moves = {"cooks_distance": cook, "dffits": diagnostics.dffits(scaled["studentized"], leverage)}
    return Table({"leverage": leverage, **scaled, **moves}, fit._rows)


def dfbetas(fit: Workings) -> Table:
    """Give each row's influence on each coefficient."""
    refuse_ar1(fit, _NO_DELETION)
    moves = diagnostics.dfbetas(fit.solution, scaled_residuals(fit.solution)["studentized"])
    return Table(fit.aliases.widen(moves.T).T, fit._rows, fit.design.names, copy=False)


def press(fit: Workings) -> float:
    """Give the leave-one-out sum of squares."""
    refuse_ar1(fit, _NO_DELETION)
    return diagnostics.press(fit.solution.residuals, fit.solution.leverage)


def normality_tests(fit: Workings, seed: int) -> Table:
    """Give the statistic and p-value of two tests of normality."""
    r = _ordered_residuals(fit)
    if len(r) <= normality.SHAPIRO_ROWS:
        tests = {"Shapiro-Wilk": normality.shapiro_wilk(r)}
    else:
        from scipy.stats import jarque_bera  # slow to import

        tests = {"Jarque-Bera": tuple(jarque_bera(r))}
    tests["Kolmogorov-Smirnov"] = normality.kolmogorov_smirnov(fit.solution, r, seed)
    return Table(list(tests.values()), index=list(tests), columns=["statistic", "p_value"])


def qq(fit: Workings, level: float, seed: int) -> Table:
    """Give the points and the envelope of a normal Q-Q plot."""
    r = _ordered_residuals(fit)
    ranks = normality.plotted_ranks(len(r))
    lower, upper = normality.envelope(fit.solution, ranks, level, seed)
    scores = normality.normal_scores(len(r))[ranks]
    return Table({"theoretical": scores, "observed": r[ranks], "lower": lower, "upper": upper})


def vif(whole: Workings) -> pd.Series:
    """Give each term's variance inflation factor, or NaN if it has lost a column."""
    design, aliases, fit = whole.design, whole.aliases, whole.solution
    if not design.formula.intercept:
        raise MlrError(
            f'A VIF compares variances about the mean, and "{design.formula.text}" has no '
            'intercept. Fit it without "- 1" or "0 +".'
        )
    single = aliases.widen(np.append(np.nan, diagnostics.variance_inflation(fit)))
    values = single[[span[0] for span in design.spans.values()]]
    for t, span in enumerate(design.spans.values()):
        if len(span) > 1:
            kept, own = not np.isnan(single[span]).any(), np.searchsorted(aliases.kept, span)
            values[t] = diagnostics.generalised_inflation(fit, own.tolist()) if kept else np.nan
    return pd.Series(values, list(map(term_label, design.spans)), name="vif", copy=False)


def _standardized(fit: LeastSquares) -> Array:
    sigma2 = np.nan if fit.is_perfect else fit.sigma2
    return diagnostics.standardized(fit.residuals, fit.leverage, sigma2)


def _ordered_residuals(whole: Workings) -> Array:
    refuse_perfect(whole)
    fit = whole.solution
    r = _standardized(fit)
    r = np.sort(r[~np.isnan(r)])
    if fit.df_resid < 2 or len(r) < 3:
        raise MlrError(
            f"{fit.n} rows and {fit.p} coefficients leave too few residuals to judge their "
            "shape. Use more rows, or fewer terms."
        )
    return r
