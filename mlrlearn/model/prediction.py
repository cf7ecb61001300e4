"""Predictions of a fit at new points (lecture 8)."""

from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.formula.columns import as_numbers, spelt_like
from mlrlearn.formula.design import Design
from mlrlearn.formula.frame import Frame, as_table, complete_rows
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import Table
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.covariance import Covariance
from mlrlearn.theory.inference import t_interval
from mlrlearn.theory.least_squares import LeastSquares
from mlrlearn.theory.prediction import beyond_the_data, prediction_se

_NOT_GIVEN = 'The new data have no column "{name}", which the model needs.'


def predict(new: Any, design: Design, aliases: Aliases, fit: LeastSquares) -> pd.Series:
    """Give Ŷ₀ = x₀ᵀβ̂."""
    index, frame, X = _new_rows(new, design, aliases)
    return pd.Series(_spread(fit.predict(X), frame), index, name="fit")


def interval(
    new: Any,
    design: Design,
    aliases: Aliases,
    fit: LeastSquares,
    covariance: Covariance,
    level: float,
    sigma2: float,
) -> Table:
    """Give the interval for a response whose own error has variance `sigma2`: 0 for the mean."""
    index, frame, X = _new_rows(new, design, aliases)
    centre, h0 = fit.predict(X), fit.leverage_at(X)
    mean_se = np.sqrt(covariance.scale * h0) if covariance.root is None else covariance.se_at(X)
    lower, upper = t_interval(centre, prediction_se(sigma2, mean_se), covariance.df, level)
    outside = beyond_the_data(h0, fit.leverage) | _out_of_range(frame, design)
    numbers = {"fit": centre, "lower": lower, "upper": upper, "leverage": h0}
    columns = {name: _spread(values, frame) for name, values in numbers.items()}
    columns["extrapolation"] = _spread(outside, frame) == 1
    return Table(columns, index, copy=False)


def _new_rows(new: Any, design: Design, aliases: Aliases) -> tuple[pd.Index, Frame, Array]:
    """Give the labels of all new rows, those that are complete, and x₀ᵀ for each of these."""
    table = as_table(new, "new")
    frame = complete_rows(table, columns_of(design.formula.predictors), _NOT_GIVEN)
    for name, column in frame.columns.items():
        frame.columns[name] = spelt_like(column, design.frame.columns[name])
    X = np.empty((0, len(design.names))) if frame.index.empty else design.encode(frame)[0]
    X = aliases.estimable_rows(X, frame.row_name, "The mean at new row {row} is not estimable.")
    return table.index.copy(), frame, X


def _out_of_range(frame: Frame, design: Design) -> Array:
    own, outside = design.frame, np.zeros(len(frame.index), bool)
    for name in design.numeric:
        seen = as_numbers(name, own.columns[name], own.row_name)
        values = as_numbers(name, frame.columns[name], frame.row_name)
        outside |= (values < seen.min()) | (values > seen.max())
    return outside


def _spread(values: Array, frame: Frame) -> Array:
    """Put each result back in its own row, with NaN in the incomplete rows."""
    if not frame.n_missing:
        return values
    spread = np.full(len(frame.used), np.nan)
    spread[frame.used] = values
    return spread
