"""Fitting a model: formula and table → design matrix → one QR factorisation → Fit."""

import warnings
from dataclasses import replace
from typing import Any

from mlrlearn.errors import MlrError, MlrWarning, unknown
from mlrlearn.formula.design import Design, build_design
from mlrlearn.model.aliasing import Aliases, find_aliases
from mlrlearn.model.fit import Fit
from mlrlearn.model.workings import arguments
from mlrlearn.numerics.factorisation import ScaleError
from mlrlearn.numerics.solver import RankError, check_shape
from mlrlearn.theory.least_squares import LeastSquares
from mlrlearn.theory.remedies.whitening import Series, Whitening, estimate_rho


def lm(
    formula: str, data: Any, *, weights: Any = None, ar1: Any = None, aliased: str = "raise"
) -> Fit:
    """Fit Y = Xβ + ε by least squares, from a formula as R writes it and a DataFrame.

    Rows with a missing value in a column that the formula uses are left out. Columns of X that
    depend on earlier ones are refused; with aliased="drop" they get NaN coefficients, as in R.

    `weights`, a column's name or a value for each row, says that Var εᵢ = σ²/wᵢ. A weight of 0
    leaves its row out. `ar1` names a column of whole times, and says that errors d steps apart have
    correlation ρᵈ. Either way the rows are whitened, and then fitted as usual (lectures 12, 13).

    >>> mlr.lm("taste ~ H2S + Lactic", cheddar).coef.round(2)
    Intercept   -27.59
    H2S           3.95
    Lactic       19.89
    Name: coef, dtype: float64
    """
    if aliased not in ("raise", "drop"):
        raise unknown('aliased="{name}" is not an option of lm.', aliased, ["raise", "drop"])
    return fit_design(build_design(formula, data, weights, ar1), drop=aliased == "drop")


def refit(fit: Fit, data: Any, formula: str | None = None) -> Fit:
    """Fit other data or another formula, with the same weights, AR(1) and robust errors."""
    fitting, robust = options(fit)
    again = lm(formula or fit.formula, data, **fitting)
    return again.robust(**robust) if robust else again


def options(fit: Fit) -> tuple[dict[str, str], dict[str, str]]:
    """Give the arguments of `lm` and of `robust` that would make this fit from another table."""
    fitting, robust = arguments(fit)
    for name, value in (fitting | robust).items():
        if value is None:
            raise MlrError(
                f"This fit was given {name}= as values, which belong to its own rows, so it cannot "
                "be repeated on other data. Put them in a column, and give that column's name."
            )
    return fitting, robust


def fit_design(design: Design, drop: bool) -> Fit:
    """Fit a design, and put any refusal in terms of its names."""
    try:
        ordinary, aliases = _solve(design, drop)
        whitening, solution = _whiten(design, ordinary)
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
    if caution := aliases.caution(ordinary):
        _warn(caution)
    return Fit(design, aliases, ordinary, whitening, solution, solution.covariance, sandwich=None)


def _warn(message: str) -> None:
    warnings.warn(message, MlrWarning, stacklevel=4)  # points at the user's own call


def _whiten(design: Design, ordinary: LeastSquares) -> tuple[Whitening, LeastSquares]:
    whitening = Whitening(design.weights.values if design.weights else None)
    if not (design.weights or design.times):
        return whitening, ordinary
    if design.times:
        if ordinary.is_perfect or ordinary.df_resid < 2:
            raise MlrError(
                "The fit leaves too little in its residuals to estimate ρ from. "
                "Use more rows or fewer terms, or leave out ar1=."
            )
        whitening = replace(whitening, series=Series.along(design.times.values))
        whitening = replace(whitening, rho=estimate_rho(ordinary, whitening, restricted=True)[0])
    try:
        return whitening, whitening.solve(ordinary.X, ordinary.y)
    except (RankError, ScaleError):
        raise MlrError(
            "Once the rows are weighted, rounding error hides some of the coefficients. Make the "
            "weights less extreme, or center() any predictor that is far from 0."
        ) from None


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
