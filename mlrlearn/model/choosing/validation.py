"""Cross-validation: predict each fold from a model that was made without it (lecture 17)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.columns import Factor, as_numbers, read_column
from mlrlearn.formula.design import Design, build_design
from mlrlearn.formula.expressions import Evaluation
from mlrlearn.formula.frame import as_table, column_names, complete_rows
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.choosing.folds import Folds, holding_out, read_folds
from mlrlearn.model.choosing.shrinkage import Shrunk
from mlrlearn.model.choosing.stepwise import Search
from mlrlearn.model.display import InWords, Table, number
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import fit_design, lm
from mlrlearn.numerics.arrays import Array, divide
from mlrlearn.theory.validation import held_out_errors, pooled_mse


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(InWords):
    """How well a way of making a model predicts rows that it has not seen."""

    response: str  # whose scale the errors are on
    training_rmse: float  # of the same models, on the rows that they were fitted to
    _y: Array
    _errors: Array  # NaN in incomplete rows
    _folds: Folds
    _index: pd.Index

    @property
    def n(self) -> int:
        """The number of rows predicted."""
        return int(np.isfinite(self._errors).sum())

    @property
    def rmse(self) -> float:
        """The root mean squared error of all the held-out predictions."""
        return float(np.sqrt(np.nanmean(self._errors**2)))

    @property
    def se(self) -> float:
        """A rough standard error of `rmse`, from the scatter between the folds."""
        return float(divide(pooled_mse(*self._sums()[1:])[1], 2 * self.rmse))

    @property
    def predictions(self) -> pd.Series:
        """Each row's prediction from the model made without its fold; NaN if it is incomplete."""
        return pd.Series(self._y - self._errors, self._index.copy(), name="predictions")

    @property
    def errors(self) -> pd.Series:
        """The response less `predictions`."""
        return pd.Series(self._errors, self._index.copy(), name="errors", copy=True)

    @property
    def folds(self) -> pd.Series:
        """Each row's fold."""
        return pd.Series(self._folds.labels[self._folds.codes], self._index.copy(), name="fold")

    @property
    def by_fold(self) -> Table:
        """Each fold's `n` and `rmse`."""
        labels, sse, n = self._sums()
        return Table({"n": n, "rmse": np.sqrt(sse / n)}, pd.Index(labels, name="fold"))

    def _sums(self) -> tuple[Array, Array, Array]:
        codes, labels = self._folds.among(scored := np.isfinite(self._errors))
        return labels, np.bincount(codes, self._errors[scored] ** 2), np.bincount(codes)

    def _lines(self) -> list[str]:
        heading = "Cross-validation of {}: {} folds of {} rows"
        if self.n < len(self._index):
            heading = "Cross-validation of {}: {} folds of {} rows ({} left out for missing values)"
        return [
            heading.format(self.response, len(self._sums()[0]), self.n, len(self._index) - self.n),
            f"RMSE = {number(self.rmse)} on held-out rows (standard error {number(self.se)}), "
            f"and {number(self.training_rmse)} on training rows",
        ]


def cross_validate(
    model: str | Callable[[pd.DataFrame], Any], data: Any, folds: Any = 10, seed: int = 0
) -> CrossValidation:
    """Hold out each fold in turn, make the model from the other rows alone, and predict the fold.

    `model` is a formula, or a function that takes the training rows and returns what `lm`,
    `stepwise`, `ridge` or `lasso` does. Put every choice that looks at the data inside it.
    `folds` is a number, dealt at random by `seed`; or a column's name, or a label for each row.

    >>> round(mlr.cross_validate("taste ~ H2S + Lactic", cheddar, folds=30).rmse, 2)
    10.22
    >>> search = lambda rows: mlr.stepwise("taste ~ .", rows)
    >>> round(mlr.cross_validate(search, cheddar, folds=30).rmse, 2)
    10.22
    """
    if not (isinstance(model, str) or callable(model)):
        raise MlrError(
            "cross_validate takes a formula, or a function of the training rows such as "
            'lambda rows: mlr.lasso("y ~ .", rows). A finished model has already seen every row.'
        )
    table = as_table(data, "data")
    dealt = read_folds(folds, seed, table)
    if callable(model):
        return _by_refitting(model, table, dealt)
    design = build_design(model, table)
    return _at_once(design, dealt) or _by_refitting(partial(lm, model), table, dealt)


def _at_once(design: Design, folds: Folds) -> CrossValidation | None:
    """Get every fold from one fit, if no column of X or Y depends on other rows' values."""
    fit, used = fit_design(design, drop=False).solution, design.frame.used
    codes = folds.among(used).codes
    if design.learns or fit.n - np.bincount(codes).max() <= fit.p:
        return None
    if (held_out := held_out_errors(fit, codes)) is None:
        return None
    # Each row trains all the other folds' fits, and a fold takes e_Fᵀ(its errors) off SSE.
    others = codes.max()
    training = max((others + 1) * fit.sse - fit.residuals @ held_out, 0) / (others * fit.n)
    y, errors = np.full((2, len(used)), np.nan)
    y[used], errors[used] = design.y, held_out
    response, rows = design.formula.response.label, design.frame.all_rows
    return CrossValidation(response, float(np.sqrt(training)), y, errors, folds, rows)


def _by_refitting(make: Callable[..., Any], table: pd.DataFrame, folds: Folds) -> CrossValidation:
    y, errors = np.full((2, len(table)), np.nan)
    responses, sse, n = {}, 0.0, 0
    for code, label in enumerate(folds.labels):
        held = folds.codes == code
        with holding_out(label):
            model = _model(make(table[~held]))
            _require_unchanged(model.design, table, ~held)
            y[held] = _response(model.design, test := table[held])
            errors[held] = y[held] - model.predict(test).to_numpy()
        responses[model.design.formula.response.code] = model.design.formula.response.label
        sse, n = sse + float(np.sum(model.residuals.to_numpy() ** 2)), n + len(model.design.y)
    first, *others = responses.values()
    if others:
        raise MlrError(
            f"The function's models have different responses, {first} and {others[0]}, so their "
            "errors cannot be pooled. Keep to one."
        )
    folds.among(np.isfinite(errors))
    return CrossValidation(first, (sse / n) ** 0.5, y, errors, folds, table.index.copy())


def _model(made: object) -> Fit | Shrunk:
    if isinstance(made, Search):
        return made.fit
    if not isinstance(made, Fit | Shrunk):
        raise MlrError(
            "The function must return what mlr.lm, stepwise, ridge or lasso gives, "
            f"not {type(made).__name__}."
        )
    return made


def _require_unchanged(design: Design, table: pd.DataFrame, training: Array) -> None:
    """Refuse a model that saw held-out rows, or a column that they would have in other units."""
    own, names = design.frame, column_names(table)
    if len(own.all_rows) >= len(table) and own.all_rows.equals(table.index):
        raise MlrError(
            "The function fitted the whole table, held-out rows included. Fit the rows that it is "
            'given, as in lambda rows: mlr.lm("y ~ x", rows).'
        )
    same_rows = own.all_rows.equals(table.index[training])
    for name, column in own.columns.items():
        given = read_column(name, table.iloc[:, names.index(name)]) if name in names else None
        if given is None:
            kept = 0.0
        elif isinstance(column, Factor) or isinstance(given, Factor):
            continue
        else:
            given = given[training]
            kept = (column == given[own.used] if same_rows else np.isin(column, given)).mean()
        if kept <= 0.5:  # filling gaps or trimming extremes changes fewer
            raise MlrError(
                f'The function made or changed the column "{name}", which would not happen to the '
                "held-out rows. Write the transform in the formula, as in log(x) or scale(x)."
            )


def _response(design: Design, rows: pd.DataFrame) -> Array:
    """Work out the response at held-out rows, with whatever its transform learnt in training."""
    variable, y = design.formula.response, np.full(len(rows), np.nan)
    frame = complete_rows(rows, columns_of([variable]))
    if not frame.index.empty:
        value = Evaluation(variable, frame, design.memory).result()
        y[frame.used] = as_numbers(variable.label, value, frame.row_name)
    return y
