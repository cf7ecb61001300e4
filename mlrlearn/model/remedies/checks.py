"""Tests of a fit's assumptions, with their labels and refusals (lectures 12 to 14)."""

import numpy as np
import pandas as pd
from scipy import special

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import Factor
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.results import HypothesisTest
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_perfect, refuse_robust
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.inference import f_p_value, f_statistic
from mlrlearn.theory.remedies import checks


def breusch_pagan(fit: Workings) -> HypothesisTest:
    """Test whether the squares of the whitened residuals depend on the observed columns of X."""
    e, Z, text = _residuals(fit), fit.ordinary.X, fit.design.formula.text
    if not fit._variation.centred:
        Z = np.column_stack([np.ones(len(Z)), Z])
    if not (df := Z.shape[1] - 1):
        raise MlrError(f'"{text}" has no predictor for the variance to depend on. Add one.')
    alike = np.ptp(np.abs(e)) <= fit.solution.rounding
    statistic = 0.0 if alike else checks.breusch_pagan(e, Z)
    words = "the errors have equal variances", "their variance changes with the predictors"
    if fit.design.weights:
        words = "the variances are σ²/weight", "weight × variance changes with the predictors"
    p_value = float(special.chdtrc(df, statistic))
    return HypothesisTest(f"Breusch–Pagan test of {text}", *words, statistic, df, p_value, "χ²")


def durbin_watson(fit: Workings) -> HypothesisTest:
    """Test whether neighbouring rows have positively correlated errors."""
    refuse_ar1(
        fit,
        "ρ was chosen to remove the correlation that Durbin–Watson tests, so its p-value would be "
        "wrong. Test the fit without ar1=, or see what is left with plots.autocorrelation.",
    )
    d = checks.durbin_watson(_residuals(fit))
    return HypothesisTest(
        f"Durbin–Watson test of {fit.design.formula.text}",
        "the errors are independent",
        "the errors of neighbouring rows are positively correlated",
        d,
        None,
        checks.durbin_watson_p_value(d, fit.solution.Q),
        "d",
    )


def lack_of_fit(fit: Workings) -> HypothesisTest:
    """Test the model against one that has a mean for each combination of the predictors."""
    refuse_ar1(fit, "Pure error needs independent repeats. Add a curve, and use mlr.compare.")
    refuse_robust(fit, "Pure error assumes equal variances. Add a curve, and use mlr.compare.")
    refuse_perfect(fit)
    cells, n, text = _cells(fit), fit.solution.n, fit.design.formula.text
    count = int(cells.max()) + 1
    q, df = count - fit.solution.p, n - count
    if not df:
        raise MlrError(
            "No two rows have the same predictors, so there are no repeats to measure pure error "
            "with. Add a curve such as poly(x, 2), and test it with mlr.compare."
        )
    if q < 1:
        raise MlrError(
            f'"{text}" already has a coefficient for each combination of its predictors, so it '
            "fits every mean and cannot lack fit."
        )
    weights = fit.design.weights.values if fit.design.weights else np.ones(n)
    lack, pure = checks.split_by_cells(fit._observed.residuals, cells, weights)
    if np.sqrt(pure) <= fit.solution.rounding:
        raise MlrError(
            "Rows with the same predictors also have the same response, so the pure error is 0. "
            "Are they copies of one measurement, and not repeats?"
        )
    f = float(f_statistic(lack, q, pure / df))
    words = "the mean has the form of the model", "it has some other form"
    return HypothesisTest(
        f"Lack-of-fit test of {text}", *words, f, (q, df), float(f_p_value(f, q, df)), "F"
    )


def _residuals(fit: Workings) -> Array:
    refuse_perfect(fit)
    if fit.solution.df_resid < 2:
        raise MlrError(
            "With one residual degree of freedom, X alone decides the pattern of the residuals. "
            "Use more rows, or fewer terms."
        )
    return fit.solution.residuals


def _cells(fit: Workings) -> Array:
    """Number the distinct combinations of the predictors' values, and give each row's number."""
    cells = np.zeros(fit.solution.n, np.int64)
    for name in columns_of(fit.design.formula.predictors):
        column = fit.design.frame.columns[name]
        codes, values = pd.factorize(column.codes if isinstance(column, Factor) else column)
        cells = pd.factorize(cells * len(values) + codes)[0]
    return cells
