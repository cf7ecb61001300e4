"""Recipes for correlated predictors: lecture 11."""

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Labelled, Names, Number, Parts
from mlrlearn.exercises.recipes.recipe import Recipe, literal, of_fit, slopes
from mlrlearn.model.fit import Fit
from mlrlearn.theory.least_squares import least_squares


def strongest_pair(fit: Fit) -> Recipe:
    """Ask for the most strongly correlated `pair` of predictors, and their `correlation`."""

    def top(fit: Fit, signed: bool = False) -> Parts:
        r = _correlations(fit)
        pair = (r if signed else r.abs()).idxmax()
        return {"pair": pair, "correlation": r[pair]}

    def of_estimates(fit: Fit) -> Parts:
        first, second = top(fit)["pair"]
        return {"correlation": fit.cov.loc[first, second] / fit.se[first] / fit.se[second]}

    return of_fit(
        fit,
        "correlated_predictors",
        "The strength of a correlation is its distance from zero, in either direction.",
        {"pair": (Names(slopes(fit)), "top"), "correlation": (Number(), "r[top]")},
        top,
        [
            ("negative_overlooked", lambda fit: top(fit, signed=True)),
            ("sign_dropped", lambda fit: {"correlation": abs(top(fit)["correlation"])}),
            (
                "covariance_for_correlation",
                lambda fit: {"correlation": fit.X.cov().loc[top(fit)["pair"]]},
            ),
            ("estimates_correlation", of_estimates),
        ],
        r=f"fit.X[{literal(slopes(fit))}].corr().stack()",
        top="r[[a != b for a, b in r.index]].abs().idxmax()",
    )


def inflation(fit: Fit) -> Recipe:
    """Ask for each predictor's `vif`, and the `widening` of the worst one's standard error."""
    names = slopes(fit)
    if len(names) < 2 or len(names) != len(fit.terms):
        raise MlrError("This recipe needs two or more terms, each with one column.")

    def parts(vif: pd.Series) -> Parts:
        return {"vif": dict(zip(fit.terms, vif, strict=True)), "widening": np.sqrt(vif.max())}

    def among(columns: pd.DataFrame) -> Parts:
        """Regress each predictor on just the other columns given, with no intercept added."""
        left = [least_squares(columns.drop(columns=name), columns[name]).sse for name in names]
        return parts((columns[names] ** 2).sum() / left)

    def with_response(fit: Fit) -> Parts:
        columns = fit.X[names].assign(**{fit.response: fit.y})
        return among(columns - columns.mean())

    def by_pairs(fit: Fit) -> Parts:
        return parts(1 / (1 - (_correlations(fit) ** 2).groupby(level=0).max()[names]))

    return of_fit(
        fit,
        "variance_inflation",
        "Regress one predictor on the others, and see how little of its variation is left. The V "
        "in VIF stands for variance, which a standard error is not.",
        {
            "vif": (Labelled(fit.terms), "fit.vif()"),
            "widening": (Number(), "np.sqrt(fit.vif().max())"),
        },
        lambda fit: parts(fit.vif()),
        [
            ("variance_for_se", lambda fit: {"widening": fit.vif().max()}),
            ("only_pairs", by_pairs),
            ("response_in_vif", with_response),
            ("vif_without_intercept", lambda fit: among(fit.X[names])),
            ("r2_for_vif", lambda fit: {"vif": 1 - 1 / fit.vif()}),
        ],
    )


def proxy(fit: Fit, kept: str, left_out: str) -> Recipe:
    """Ask for `gamma`, and for the `slope` β₁ + β₂γ that one predictor gets once another goes."""

    def gamma(fit: Fit, of: str = left_out, on: str = kept) -> float:
        others = fit.X.drop(columns=of)
        return least_squares(others, fit.X[of]).coef[others.columns.get_loc(on)]

    def parts(fit: Fit, gamma: float) -> Parts:
        return {"gamma": gamma, "slope": fit.coef[kept] + fit.coef[left_out] * gamma}

    return of_fit(
        fit,
        "proxies",
        "The predictor that stays takes over the other's slope, times γ: the slope of the one that "
        "goes on the one that stays.",
        {
            "gamma": (
                Number(),
                "mlr.least_squares(others, fit.X[gone]).coef[others.columns == kept]",
            ),
            "slope": (Number(), "mlr.least_squares(others, fit.y).coef[others.columns == kept]"),
        },
        lambda fit: parts(fit, gamma(fit)),
        [
            ("proxy_regression_reversed", lambda fit: parts(fit, gamma(fit, kept, left_out))),
            ("partial_as_marginal", lambda fit: {"slope": fit.coef[kept]}),
        ],
        kept=literal(kept),
        gone=literal(left_out),
        others="fit.X.drop(columns=gone)",
    )


def _correlations(fit: Fit) -> pd.Series:
    """Give the correlation of each ordered pair of different predictors."""
    r = fit.X[slopes(fit)].corr().stack()
    return r[[first != second for first, second in r.index]]
