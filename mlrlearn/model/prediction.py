"""Predictions of a fit at new points (lecture 8)."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.formula.columns import as_numbers
from mlrlearn.formula.frame import Frame, as_table
from mlrlearn.model.display import Table
from mlrlearn.model.estimates import Estimates
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.inference import t_interval
from mlrlearn.theory.prediction import beyond_the_data, mean_se, prediction_se


class Prediction(Estimates):
    """What the fit says about new rows, given as a DataFrame or a dict and matched by name.

    Results are on the scale of the response as the formula writes it: for log(y), the log scale.
    A row with a missing predictor gets NaN.
    """

    def predict(self, new: Any) -> pd.Series:
        """Give Ŷ₀ = x₀ᵀβ̂ for each new row.

        >>> fit.predict({"H2S": [3, 6], "Lactic": [2, 1.5]}).round(2).tolist()
        [24.02, 25.92]
        """
        index, frame, rows = self._new_rows(new)
        return pd.Series(_spread(self.solution.predict(rows), frame), index, name="fit")

    def mean_interval(self, new: Any, level: float = 0.95) -> Table:
        """Give the confidence interval for the mean response: Ŷ₀ ± t σ̂√h₀.

        `leverage` is h₀ = x₀ᵀ(XᵀX)⁻¹x₀. `extrapolation` is True where that exceeds every leverage
        in the data, or a numeric predictor is outside its range.

        >>> fit.mean_interval({"H2S": 3, "Lactic": 2})
             fit  lower  upper  leverage  extrapolation
        0  24.02  9.039  39.00    0.5394           True
        """
        return self._interval(new, level, mean_se)

    def prediction_interval(self, new: Any, level: float = 0.95) -> Table:
        """Give the interval for one new response: Ŷ₀ ± t σ̂√(1 + h₀). See also `mean_interval`.

        >>> fit.prediction_interval({"H2S": 3, "Lactic": 2})
             fit   lower  upper  leverage  extrapolation
        0  24.02  -1.289  49.33    0.5394           True
        """
        return self._interval(new, level, prediction_se)

    def _interval(self, new: Any, level: float, se: Callable[[float, Array], Array]) -> Table:
        index, frame, rows = self._new_rows(new)
        centre, h0 = self.solution.predict(rows), self.solution.leverage_at(rows)
        lower, upper = t_interval(centre, se(self.sigma2, h0), self.df_resid, level)
        outside = beyond_the_data(h0, self.solution.leverage) | self._out_of_range(frame)
        numbers = {"fit": centre, "lower": lower, "upper": upper, "leverage": h0}
        columns = {name: _spread(values, frame) for name, values in numbers.items()}
        return Table(columns | {"extrapolation": _spread(outside, frame) == 1}, index=index)

    def _new_rows(self, new: Any) -> tuple[pd.Index, Frame, Array]:
        table = as_table(new, "The new data")
        frame = self.design.new_frame(table)
        if frame.index.empty:
            return table.index.copy(), frame, np.empty((0, self.p))
        rows, _ = self.design.encode(frame)
        if self.aliases:
            self.aliases.require_estimable(rows, frame.index, "The mean at new row")
            rows = rows[:, self.kept]
        return table.index.copy(), frame, rows

    def _out_of_range(self, frame: Frame) -> Array:
        own, outside = self.design.frame, np.zeros(len(frame.index), bool)
        for name in self.design.numeric:
            seen = as_numbers(name, own.columns[name], own.index)
            values = as_numbers(name, frame.columns[name], frame.index)
            outside |= (values < seen.min()) | (values > seen.max())
        return outside


def _spread(values: Array, frame: Frame) -> Array:
    """Put each result back in its own row, with NaN in the incomplete rows."""
    spread = np.full(len(frame.complete), np.nan)
    spread[frame.complete] = values
    return spread
