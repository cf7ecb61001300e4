"""Predictions of a fit at new points (lecture 8)."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import as_numbers, spelt_like
from mlrlearn.formula.design import Design
from mlrlearn.formula.frame import Frame, as_table, column_names, complete_rows
from mlrlearn.formula.names import fold
from mlrlearn.formula.per_row import read_weights
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.display import Table
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_robust
from mlrlearn.numerics.arrays import Array, Floats
from mlrlearn.theory.inference import t_interval
from mlrlearn.theory.prediction import beyond_the_data, prediction_se

_NOT_GIVEN = 'The new data have no column "{name}", which the model needs.'


def predict(fit: Workings, new: Any) -> pd.Series:
    """Give Ŷ₀ = x₀ᵀβ̂."""
    frame, X = _new_rows(as_table(new, "new"), fit)
    return pd.Series(spread(fit.solution.predict(X), frame), frame.all_rows, name="fit")


def mean_interval(fit: Workings, new: Any, level: float) -> Table:
    """Give the interval for the mean response."""
    return _interval(fit, *_new_rows(as_table(new, "new"), fit), level, sigma2=0)


def prediction_interval(fit: Workings, new: Any, level: float, weights: Any) -> Table:
    """Give the interval for a new response, whose own error has variance σ²/w₀."""
    refuse_robust(
        fit,
        "They do not say what variance a new response has, so there is no prediction interval. "
        "Use mean_interval, or model the variance with weights=.",
    )
    refuse_ar1(
        fit,
        "A new error is correlated with the observed ones, so its interval is a forecast, which "
        "this library does not make. For the trend, use mean_interval.",
    )
    frame, X = _new_rows(table := as_table(new, "new"), fit)
    sigma2 = fit.solution.sigma2 / _new_weights(fit, weights, table, frame)
    return _interval(fit, frame, X, level, sigma2)


def _new_weights(fit: Workings, given: Any, table: pd.DataFrame, frame: Frame) -> Floats:
    if given is None:
        if not fit.design.weights:
            return 1
        given = fit.design.weights.column
        if given is None or fold(given) not in map(fold, column_names(table)):
            raise MlrError(
                "This fit is weighted, so a new response has variance σ²/weight. Give the new "
                "rows' weights, on the scale of the fit's, with weights=."
            )
    weights = read_weights([given] * len(table) if isinstance(given, Real) else given, table, frame)
    if not weights.values.all():
        row = frame.row_name(int(np.argmin(weights.values)))
        raise MlrError(f"New row {row} has weight 0, so its variance is infinite. Leave it out.")
    return weights.values


def _interval(fit: Workings, frame: Frame, X: Array, level: float, sigma2: Floats) -> Table:
    centre, h0, covariance = fit.solution.predict(X), fit.ordinary.leverage_at(X), fit.covariance
    usual = covariance is fit.ordinary.covariance
    mean_se = np.sqrt(covariance.scale * h0) if usual else covariance.se_at(X)
    lower, upper = t_interval(centre, prediction_se(sigma2, mean_se), covariance.df, level)
    outside = beyond_the_data(h0, fit.ordinary.leverage) | _out_of_range(frame, fit.design)
    numbers = {"fit": centre, "lower": lower, "upper": upper, "leverage": h0}
    columns = {name: spread(values, frame) for name, values in numbers.items()}
    columns["extrapolation"] = spread(outside, frame) == 1
    return Table(columns, frame.all_rows, copy=False)


def _new_rows(table: pd.DataFrame, fit: Workings) -> tuple[Frame, Array]:
    frame, X = encode_new(table, fit.design)
    refusal = "The mean at new row {row} is not estimable."
    return frame, fit.aliases.estimable_rows(X, frame.row_name, refusal)


def encode_new(table: pd.DataFrame, design: Design) -> tuple[Frame, Array]:
    """Give the new rows that are complete, and x₀ᵀ for each of them."""
    frame = complete_rows(table, columns_of(design.formula.predictors), _NOT_GIVEN)
    for name, column in frame.columns.items():
        frame.columns[name] = spelt_like(column, design.frame.columns[name])
    X = np.empty((0, len(design.names))) if frame.index.empty else design.encode(frame)[0]
    return frame, X


def _out_of_range(frame: Frame, design: Design) -> Array:
    own, outside = design.frame, np.zeros(len(frame.index), bool)
    for name in design.numeric:
        seen = as_numbers(name, own.columns[name], own.row_name)
        values = as_numbers(name, frame.columns[name], frame.row_name)
        outside |= (values < seen.min()) | (values > seen.max())
    return outside


def spread(values: Array, frame: Frame) -> Array:
    """Put each result back in its own row, with NaN in the incomplete rows."""
    if not frame.n_missing:
        return values
    whole = np.full(len(frame.used), np.nan)
    whole[frame.used] = values
    return whole
