"""Recipes for unequal variances and the bootstrap: lectures 12 and 15."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mlrlearn.exercises.answers.forms import Interval, Number, Parts, Proportion
from mlrlearn.exercises.recipes.recipe import OfFit, Recipe, literal, of_fit, require_coefficients
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm


def breusch_pagan(fit: Fit) -> Recipe:
    """Ask for the Breusch–Pagan `statistic` and its `p_value`."""

    def test(fit: Fit) -> Parts:
        result = fit.breusch_pagan()
        return {"statistic": result.statistic, "p_value": result.p_value}

    def on_fitted(fit: Fit) -> Parts:
        return {"statistic": fit.n * (fit.residuals**2).corr(fit.fitted) ** 2}

    return of_fit(
        fit,
        "breusch_pagan",
        "If the variance changes with the predictors, they should predict the squared residuals.",
        {"statistic": (Number(), "test.statistic"), "p_value": (Proportion(), "test.p_value")},
        test,
        [
            ("r2_without_n", lambda fit: {"statistic": test(fit)["statistic"] / fit.n}),
            ("squares_on_fitted", on_fitted),
        ],
        test="fit.breusch_pagan()",
    )


def robust_error(fit: Fit, term: str) -> Recipe:
    """Ask for one coefficient's robust (HC3) standard error `se`, and its `p_value`."""
    require_coefficients(fit, term)

    def row(fit: Fit) -> Parts:
        return {"se": fit.se[term], "p_value": fit.p_values[term]}

    def of_kind(kind: str) -> OfFit:
        return lambda fit: row(fit.robust(kind))

    return of_fit(
        fit,
        "sandwich",
        "The sandwich keeps the estimate, and gives each row a variance from its own residual.",
        {
            "se": (Number(), f"robust.se[{literal(term)}]"),
            "p_value": (Proportion(), f"robust.p_values[{literal(term)}]"),
        },
        of_kind("HC3"),
        [
            ("usual_for_robust", row),
            *(("other_sandwich", of_kind(kind)) for kind in ("HC0", "HC1", "HC2")),
        ],
        robust="fit.robust()",
    )


def group_weights(fit: Fit, term: str, factor: str) -> Recipe:
    """Ask for a `slope` and its `se`, with weights from the residuals' variance in each group."""
    require_coefficients(fit, term)

    def using(weights: Callable[[Fit], pd.Series | None]) -> OfFit:
        def row(fit: Fit) -> Parts:
            weighted = lm(fit.formula, fit.design.table, weights=weights(fit))
            return {"slope": weighted.coef[term], "se": weighted.se[term]}

        return row

    def variance(fit: Fit) -> pd.Series:
        return variance_by_group(fit.residuals, fit.design.table[factor])

    return of_fit(
        fit,
        "weighted",
        "A precise row should count for more: its weight is one over its variance.",
        {
            "slope": (Number(), f"weighted.coef[{literal(term)}]"),
            "se": (Number(), f"weighted.se[{literal(term)}]"),
        },
        using(lambda fit: 1 / variance(fit)),
        [
            ("weights_unused", using(lambda fit: None)),
            ("variance_as_weight", using(variance)),
            ("weights_from_sd", using(lambda fit: variance(fit) ** -0.5)),
            (
                "weights_from_response",
                using(lambda fit: 1 / variance_by_group(fit.y, fit.design.table[factor])),
            ),
        ],
        variance=f'fit.residuals.groupby(lab.data[{literal(factor)}]).transform("var")',
        weighted="mlr.lm(fit.formula, lab.data, weights=1 / variance)",
    )


def bootstrap_error(fit: Fit, term: str, draws: int = 2000, seed: int = 1) -> Recipe:
    """Ask for one coefficient's `se` and 95% percentile `interval`, from resampled rows.

    The question must give `draws` and `seed`, since the answer depends on them.
    """
    require_coefficients(fit, term)

    def resampling(what: str) -> OfFit:
        def spread(fit: Fit) -> Parts:
            resamples = fit.bootstrap(draws, seed, what)
            return {"se": resamples.se[term], "interval": resamples.confint().loc[term]}

        return spread

    rows = resampling("rows")
    return of_fit(
        fit,
        "resampling_rows",
        "Each resample gives one estimate, and their spread stands in for that of new samples.",
        {
            "se": (Number(), f"resamples.se[{literal(term)}]"),
            "interval": (Interval(), f"resamples.confint().loc[{literal(term)}]"),
        },
        rows,
        [
            ("residuals_resampled", resampling("residuals")),
            ("divided_by_root_draws", lambda fit: {"se": rows(fit)["se"] / np.sqrt(draws)}),
        ],
        resamples=f"fit.bootstrap({draws}, seed={seed})",
    )


def variance_by_group(values: pd.Series, groups: pd.Series) -> pd.Series:
    """Give each row the sample variance of the values in its group."""
    return values.groupby(groups).transform("var")
