"""Fitting a model: formula and table → design matrix → one QR factorisation → Fit."""

import warnings
from typing import Any

from mlrlearn.errors import MlrError, MlrWarning, unknown
from mlrlearn.formula.design import Design, build_design
from mlrlearn.model.aliasing import Aliases, find_aliases
from mlrlearn.model.fit import Fit
from mlrlearn.numerics.factorisation import ScaleError
from mlrlearn.numerics.solver import RankError, check_shape
from mlrlearn.theory.least_squares import LeastSquares


def lm(formula: str, data: Any, *, aliased: str = "raise") -> Fit:
    """Fit Y = Xβ + ε by least squares, from a formula as R writes it and a DataFrame.

    Rows with a missing value in a column that the formula uses are left out. Columns of X that
    depend on earlier ones are refused; with aliased="drop" they get NaN coefficients, as in R.

    >>> mlr.lm("taste ~ H2S + Lactic", cheddar).coef.round(2)
    Intercept   -27.59
    H2S           3.95
    Lactic       19.89
    Name: coef, dtype: float64
    """
    if aliased not in ("raise", "drop"):
        raise unknown('aliased="{name}" is not an option of lm.', aliased, ["raise", "drop"])
    return fit_design(build_design(formula, data), drop=aliased == "drop")


def fit_design(design: Design, drop: bool) -> Fit:
    """Fit a design, and put any refusal in terms of its names."""
    try:
        solution, aliases = _solve(design, drop)
    except ScaleError as error:
        name = [*design.names, design.formula.response.label][error.column]
        raise ScaleError(f'"{name}"', error.size, error.column) from None
    if design.formula.repeats_response:
        _warn(f'"{design.formula.response.label}" is the response, so it is left out on the right.')
    if solution.is_perfect:
        _warn(
            f'The fit of "{design.formula.text}" is perfect: the residuals are only rounding '
            "error, so standard errors, tests and intervals mean nothing. Was the response "
            "computed from the predictors?"
        )
    if caution := aliases.caution(solution):
        _warn(caution)
    return Fit(design, aliases, solution, solution.covariance)


def _warn(message: str) -> None:
    warnings.warn(message, MlrWarning, stacklevel=4)  # points at the user's own call


def _solve(design: Design, drop: bool) -> tuple[LeastSquares, Aliases]:
    def check_rows(p: int) -> None:
        try:
            check_shape(len(design.y), p)
        except MlrError as error:
            raise MlrError(design.frame.with_losses(str(error))) from None

    if not (drop and design.names):
        check_rows(len(design.names))
    try:
        solution = LeastSquares.solve(design.X, design.y, design.sources)
        aliases = Aliases(design.names, list(range(solution.p)))
    except RankError as error:
        aliases = find_aliases(design.X, design.names, error.dependent)
        if not drop:
            raise aliases.refusal() from None
        solution = LeastSquares.solve(design.X[:, aliases.kept], design.y)
    check_rows(solution.p)
    return solution, aliases
