"""Recipes for checking a model: lecture 9."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mlrlearn.exercises.answers.forms import Count, Labelled, Number, Parts, Proportion, Vector
from mlrlearn.exercises.recipes.recipe import OfFit, Recipe, of_fit, slopes
from mlrlearn.model.fit import Fit
from mlrlearn.theory.normality import ks_distance, shapiro_wilk

_OWN_DIVISOR = "Residual i has variance σ²(1 − pᵢᵢ), so each needs its own divisor."
_STANDARDIZED = 'fit.influence()["standardized"]'


def correlations(fit: Fit) -> Recipe:
    """Ask for the `correlations` of the response with each predictor."""
    names = slopes(fit)

    def r(fit: Fit) -> pd.Series:
        return fit.X[names].corrwith(fit.y)

    return of_fit(
        fit,
        "look_at_data",
        "Each correlation is about two variables, and ignores the rest.",
        {"correlations": (Labelled(names), "x.corrwith(fit.y)")},
        lambda fit: {"correlations": r(fit)},
        [
            (
                "covariance_for_correlation",
                lambda fit: {"correlations": fit.X[names].apply(fit.y.cov)},
            ),
            ("squared_correlations", lambda fit: {"correlations": r(fit) ** 2}),
        ],
        x='fit.X.drop(columns="Intercept", errors="ignore")',
    )


def standardized_residuals(fit: Fit) -> Recipe:
    """Ask for the `standardized` residuals of all the rows."""
    parts = {"standardized": (Vector(), _STANDARDIZED)}
    return _of_residuals(fit, parts, lambda values: {"standardized": values})


def largest_residual(fit: Fit) -> Recipe:
    """Ask for the `largest` standardised residual, which is the highest and not the longest."""
    parts = {"largest": (Number(), f"{_STANDARDIZED}.max()")}
    return _of_residuals(fit, parts, lambda values: {"largest": values.max()})


def one_row(fit: Fit, row: int) -> Recipe:
    """Ask for the `leverage` and the `studentized` residual of the row with this label."""

    def measures(fit: Fit, residual: str = "studentized", row: int = row) -> Parts:
        influence = fit.influence().loc[row]
        return {"leverage": influence["leverage"], "studentized": influence[residual]}

    return of_fit(
        fit,
        "leaving_out",
        "Leverage is on the diagonal of P. A studentised residual takes σ̂ from the other rows.",
        {part: (Number(), f'row["{part}"]') for part in ("leverage", "studentized")},
        measures,
        [
            ("standardised_for_studentised", lambda fit: measures(fit, "standardized")),
            ("position_for_label", lambda fit: measures(fit, row=fit.y.index[row % fit.n])),
        ],
        row=f"fit.influence().loc[{row}]",
    )


def normality(fit: Fit) -> Recipe:
    """Ask for the standardised residuals' Kolmogorov–Smirnov distance `d`, and `shapiro_p`."""

    def tests(values: pd.Series) -> Parts:
        return {"d": ks_distance(np.sort(values)), "shapiro_p": shapiro_p(values)}

    def textbook(fit: Fit) -> Parts:
        from scipy.stats import kstest  # slow to import, and needed only here

        return {"shapiro_p": kstest(standardized(fit), "norm").pvalue}

    return of_fit(
        fit,
        "normality",
        "The assumption is about the errors, so examine the standardised residuals.",
        {
            "d": (Number(), 'tests.loc["Kolmogorov-Smirnov", "statistic"]'),
            "shapiro_p": (Proportion(), 'tests.loc["Shapiro-Wilk", "p_value"]'),
        },
        lambda fit: tests(standardized(fit)),
        [
            ("raw_residuals", lambda fit: tests(fit.residuals)),
            ("raw_residuals", lambda fit: {"shapiro_p": shapiro_p(fit.residuals)}),
            ("response_tested", lambda fit: tests(fit.y)),
            (
                "w_for_p_value",
                lambda fit: {"shapiro_p": shapiro_wilk(np.sort(standardized(fit)))[0]},
            ),
            ("textbook_ks", textbook),
        ],
        tests="fit.normality()",
    )


def most_influential(fit: Fit) -> Recipe:
    """Ask for the label of the `row` with the largest Cook's `distance`, and that distance."""

    def top(fit: Fit, by: str = "cooks_distance") -> Parts:
        influence = fit.influence()
        row = influence[by].idxmax()
        return {"row": row, "distance": influence.loc[row, "cooks_distance"]}

    return of_fit(
        fit,
        "influence",
        "Cook's distance multiplies two things: how far the response is from the fit, and how "
        "unusual the predictors are.",
        {"row": (Count(), "cooks.idxmax()"), "distance": (Number(), "cooks.max()")},
        top,
        [
            ("leverage_for_influence", lambda fit: top(fit, by="leverage")),
            ("position_for_label", lambda fit: {"row": fit.influence()["cooks_distance"].argmax()}),
        ],
        cooks='fit.influence()["cooks_distance"]',
    )


def standardized(fit: Fit) -> pd.Series:
    """Give a fit's standardised residuals."""
    return fit.influence()["standardized"]


def shapiro_p(values: pd.Series) -> float:
    """Give the Shapiro–Wilk p-value, without the simulation that `fit.normality()` runs."""
    return shapiro_wilk(np.sort(values))[1]


def _of_residuals(fit: Fit, parts: Parts, answer: Callable[[pd.Series], Parts]) -> Recipe:
    mistakes: list[tuple[str, OfFit]] = [
        ("raw_residuals", lambda fit: answer(fit.residuals)),
        ("leverage_ignored", lambda fit: answer(fit.residuals / fit.sigma)),
        ("studentised_for_standardised", lambda fit: answer(fit.influence()["studentized"])),
        ("sign_reversed", lambda fit: answer(-standardized(fit))),
    ]
    section = "standardised_residuals"
    return of_fit(
        fit, section, _OWN_DIVISOR, parts, lambda fit: answer(standardized(fit)), mistakes
    )
