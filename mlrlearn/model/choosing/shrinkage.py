"""Ridge and the lasso from a formula, with the penalty chosen by cross-validation (lecture 18)."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.formula.design import Design, build_design
from mlrlearn.formula.frame import as_table
from mlrlearn.model import prediction
from mlrlearn.model.choosing.folds import Folds, holding_out, read_folds
from mlrlearn.model.display import InWords, Table, number
from mlrlearn.model.lm import fit_design
from mlrlearn.numerics.arrays import Array, divide, sum_of_squares
from mlrlearn.numerics.factorisation import ScaleError, check_scale, triangle
from mlrlearn.theory import shrinkage
from mlrlearn.theory.shrinkage import Standardised, standardise
from mlrlearn.theory.validation import pooled_mse

RULES = ("min", "1se")
_ENTRIES = 4_000_000  # of the folds' matrices that are worked on at once


class Method(NamedTuple):
    name: str
    solve: Callable[[Standardised, Array], Array]
    penalties: Callable[[Standardised], Array]


RIDGE = Method("Ridge", shrinkage.ridge, shrinkage.ridge_penalties)
LASSO = Method("Lasso", shrinkage.lasso, shrinkage.lasso_penalties)


@dataclass(frozen=True, eq=False, repr=False)
class Shrunk(InWords):
    """A ridge or lasso fit. It is biased on purpose, so it has no tests or intervals."""

    method: str
    penalty: float
    design: Design
    _data: Standardised  # of [X y] less its first row
    _penalties: Array
    _b: Array  # the coefficients of Z at each of these
    _place: int  # of `penalty` among them
    _scores: tuple[Array, Array] | None  # the cross-validated MSE at each, and its standard error

    @property
    def coef(self) -> pd.Series:
        """The intercept and slopes, in the data's own units."""
        return pd.Series(self._in_units()[self._place], self.design.names, name="coef")

    @property
    def path(self) -> Table:
        """The coefficients at each of a range of penalties, from the largest down."""
        return Table(self._in_units(), self._index, self.design.names)

    @property
    def standardized_path(self) -> Table:
        """The slopes b that the penalty acts on: of predictors with root mean square 1."""
        return Table(self._b, self._index, self.design.names[1:], copy=True)

    @property
    def validation(self) -> Table:
        """The cross-validated `rmse` at each penalty, and its standard error `se`.

        The lowest flatters the fit, as it was chosen for being lowest. For an honest figure, give
        `cross_validate` a function that makes the whole choice.
        """
        if self._scores is None:
            raise MlrError("This penalty was given. To cross-validate it, leave out penalty=.")
        rmse = np.sqrt(self._scores[0])
        return Table({"rmse": rmse, "se": divide(self._scores[1], 2 * rmse)}, self._index)

    @property
    def df(self) -> float:
        """The effective number of slopes: Σ d²/(d² + λ) for ridge; for the lasso, those not 0."""
        if self.method == RIDGE.name:
            return shrinkage.ridge_df(self._data, self.penalty)
        return int(np.count_nonzero(self._b[self._place]))

    @property
    def fitted(self) -> pd.Series:
        """The predictions at the rows that were fitted."""
        return pd.Series(self._at(self.design.X), self.design.frame.index.copy(), name="fitted")

    @property
    def residuals(self) -> pd.Series:
        """The response less `fitted`."""
        return (self.design.y - self.fitted).rename("residuals")

    def predict(self, new: Any) -> pd.Series:
        """Predict each row of a DataFrame or dict, or give NaN if it lacks a predictor."""
        frame, X = prediction.encode_new(as_table(new, "new"), self.design)
        return pd.Series(prediction.spread(self._at(X), frame), frame.all_rows, name="fit")

    def _at(self, X: Array) -> Array:
        coef = self._data.in_units(self._b[None, None, self._place])[0, 0]
        return self.design.y[0] + coef[0] + (X - self.design.X[0]) @ coef

    def _in_units(self) -> Array:
        coef = self._data.in_units(self._b[None])[0]
        coef[:, 0] += self.design.y[0] - coef[:, 1:] @ self.design.X[0, 1:]
        return coef + 0.0  # never −0

    @property
    def _index(self) -> pd.Index:
        return pd.Index(self._penalties, name="penalty", copy=True)

    def _lines(self) -> list[str]:
        heading = "{} fit of {} to {} rows"
        if missing := self.design.frame.n_missing:
            heading = "{} fit of {} to {} rows ({} left out for missing values)"
        penalty = "Penalty: {}, chosen by cross-validation" if self._scores else "Penalty: {}"
        coef = self.coef
        values = (f"{name} = {number(value)}" for name, value in coef.items() if value)
        zeros = [f"Exactly 0: {listing(coef.index[coef == 0])}"] if (coef == 0).any() else []
        return [
            heading.format(self.method, self.design.formula.text, len(self.design.y), missing),
            penalty.format(number(self.penalty)),
            f"Coefficients: {listing(values)}",
            *zeros,
        ]


def ridge(
    formula: str,
    data: Any,
    penalty: float | None = None,
    *,
    folds: Any = 10,
    seed: int = 0,
    rule: str = "min",
) -> Shrunk:
    """Minimise SSE + λ‖b‖², where b holds the slopes of predictors with root mean square 1.

    With no `penalty` λ, it is chosen by cross-validation over `folds`: the best for rule="min",
    or for "1se" the largest within one standard error of the best. The intercept is not shrunk.

    >>> mlr.ridge("taste ~ H2S + Lactic", cheddar, penalty=10).coef.round(2).tolist()
    [-19.54, 3.11, 17.76]
    """
    return _shrink(RIDGE, build_design(formula, data), penalty, folds, seed, rule)


def lasso(
    formula: str,
    data: Any,
    penalty: float | None = None,
    *,
    folds: Any = 10,
    seed: int = 0,
    rule: str = "min",
) -> Shrunk:
    """Minimise SSE/(2n) + λ‖b‖₁, which sets some slopes to exactly 0. The rest is as in `ridge`.

    >>> mlr.lasso("taste ~ .", cheddar, penalty=11).coef.round(2).tolist()
    [21.47, 0.0, 0.52, 0.0]
    """
    return _shrink(LASSO, build_design(formula, data), penalty, folds, seed, rule)


def _shrink(
    method: Method, design: Design, penalty: Any, folds: Any, seed: int, rule: str
) -> Shrunk:
    _check(design, penalty, rule)
    rows = _rows(design.X, design.y)
    data = standardise([whole := triangle(rows)])
    if np.isinf(data.scales).all():
        raise MlrError("Every predictor is constant, so there is no slope to shrink.")
    penalties, scores = method.penalties(data), None
    if penalty is None:
        dealt = read_folds(folds, seed, design.table).among(design.frame.used)
        splits = _relearnt(design, dealt) if design.learns else _splits(rows, dealt)
        b, sse = _validate(method, whole, splits, penalties)
        mse, se = scores = pooled_mse(sse, np.bincount(dealt.codes))
        place = int(np.argmax(mse <= mse.min() + (rule == "1se") * se[mse.argmin()]))
    else:
        penalties = np.unique([*penalties, penalty])[::-1]
        b, place = method.solve(data, penalties)[0], int(np.argmax(penalties == penalty))
    if penalty == 0:  # least squares, which must be unique
        b[place] = fit_design(design, drop=False).solution.coef[1:] * data.scales[0]
    return Shrunk(method.name, float(penalties[place]), design, data, penalties, b, place, scores)


def _check(design: Design, penalty: Any, rule: str) -> None:
    if not (design.formula.intercept and design.formula.terms):
        raise MlrError(
            "Ridge and the lasso centre the data and shrink the slopes, so the formula needs its "
            "intercept and at least one predictor."
        )
    if penalty is not None and not (isinstance(penalty, Real) and 0 <= float(penalty) < math.inf):
        raise MlrError(
            f"penalty={penalty!r} must be one number, 0 or more. Leave it out to have it chosen."
        )
    if not isinstance(rule, str) or rule not in RULES:
        raise unknown('"{name}" is not a rule for choosing the penalty.', rule, RULES)
    names = [*design.names, design.formula.response.label]
    highs, lows = [*design.X.max(axis=0), design.y.max()], [*design.X.min(axis=0), design.y.min()]
    try:
        check_scale(np.maximum(highs, np.negative(lows)).tolist())
    except ScaleError as error:
        raise ScaleError(f'"{names[error.column]}"', error.size, error.column) from None


def _rows(X: Array, y: Array) -> Array:
    """Give [1 X y], less its first row after the 1, so that an offset costs no digits."""
    rows = np.empty((len(y), X.shape[1] + 1), order="F")
    np.subtract(X, X[0], out=rows[:, :-1])
    rows[:, 0], rows[:, -1] = 1, y - y[0]
    return rows


def _splits(rows: Array, folds: Folds) -> Iterator[tuple[Array, Array]]:
    """Give the triangles of each fold's training rows and held-out rows, from one pass."""
    parts = [triangle(rows[folds.codes == code]) for code in range(len(folds.labels))]
    return _each_left_out(parts, others=rows[:0])


def _each_left_out(parts: list[Array], others: Array) -> Iterator[tuple[Array, Array]]:
    """Halve the folds again and again, so that those in one half share the other's triangle."""
    if len(parts) == 1:
        yield others, parts[0]
        return
    first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    yield from _each_left_out(first, triangle(np.vstack([others, *second])))
    yield from _each_left_out(second, triangle(np.vstack([others, *first])))


def _relearnt(design: Design, folds: Folds) -> Iterator[tuple[Array, Array]]:
    """Do as `_splits`, with knots, centres and the like learnt from the training rows alone."""
    for code, label in enumerate(folds.labels):
        held = folds.codes == code
        with holding_out(label):
            rows = _rows(*design.relearnt(~held))
        yield triangle(rows[~held]), triangle(rows[held])


def _validate(
    method: Method, whole: Array, splits: Iterator[tuple[Array, Array]], penalties: Array
) -> tuple[Array, Array]:
    """Give the path of all rows, and each fold's held-out SSE at each penalty."""
    splits, sse = chain(splits, [(whole, whole[:0])]), []  # the last holds no row out
    while some := list(islice(splits, max(1, _ENTRIES // (whole.shape[1] + 100) ** 2))):
        data = standardise([training for training, _ in some])
        paths = method.solve(data, penalties)
        for (_, held), b in zip(some, data.in_units(paths), strict=True):
            sse.append(sum_of_squares(held[:, -1:] - held[:, :-1] @ b.T))
    return paths[-1].copy(), np.array(sse[:-1])
