"""Recipes for comparing models: lecture 10."""

from functools import lru_cache

import numpy as np
import pandas as pd

from mlrlearn.errors import unknown
from mlrlearn.exercises.answers.forms import Names, Number, Parts, Proportions
from mlrlearn.exercises.definition import Source
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import (
    Recipe,
    fitting,
    literal,
    of_fit,
    refitted,
    require_ordinary,
)
from mlrlearn.exercises.sections import SECTIONS
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.model.subsets import all_subsets
from mlrlearn.theory.selection import mallows_cp

_RIVALS = {"aic": "bic", "bic": "aic"}


def adjusted_r_squared(**fits: Fit) -> Recipe:
    """Ask for `r2_adj` of each of the fits, by the names that they are passed under."""

    def each(measure: str) -> Source:
        return lambda study: {
            "r2_adj": {name: getattr(study.fit(fit), measure) for name, fit in fits.items()}
        }

    values = ", ".join(f"{literal(name)}: {fitting(fit)}.r2_adj" for name, fit in fits.items())
    return Recipe(
        {"r2_adj": Proportions(list(fits))},
        each("r2_adj"),
        [known("r2_for_adjusted", each("r2"))],
        section=SECTIONS["adjusted_r2"],
        hints=["Adjusted R² divides each sum of squares by its degrees of freedom."],
        code=[("r2_adj", f"{{{values}}}")],
    )


def criteria(fit: Fit) -> Recipe:
    """Ask for `aic` and `bic`."""
    return of_fit(
        fit,
        "aic_and_bic",
        "Both start from −2 log L, and then charge for each parameter, σ included.",
        {"aic": (Number(), "fit.aic"), "bic": (Number(), "fit.bic")},
        lambda fit: {"aic": fit.aic, "bic": fit.bic},
        [("sigma_not_counted", lambda fit: {"aic": fit.aic - 2, "bic": fit.bic - np.log(fit.n)})],
    )


def prediction_error(larger: Fit, smaller: Fit) -> Recipe:
    """Ask for the smaller model's `press`, and its Mallows's `cp` against the larger."""
    require_ordinary(smaller)

    def right(fit: Fit) -> Parts:
        small = lm(smaller.formula, fit.data)
        return {"press": small.press, "cp": mallows_cp(small.sse, small.n, small.p, fit.sigma2)}

    return of_fit(
        larger,
        "prediction_error",
        "PRESS predicts each row from the others. Cp corrects SSE with the larger model's σ̂².",
        {
            "press": (Number(), "small.press"),
            "cp": (Number(), "small.sse / fit.sigma2 + 2 * small.p - small.n"),
        },
        right,
        [
            ("sse_for_press", lambda fit: {"press": lm(smaller.formula, fit.data).sse}),
            ("own_sigma_in_cp", lambda fit: {"cp": smaller.p}),
        ],
        small=fitting(smaller, "fit.data"),
    )


def best_subset(fit: Fit, criterion: str = "aic") -> Recipe:
    """Ask for the terms of the `best` subset, and for its `aic` or `bic`."""
    if criterion not in _RIVALS:
        raise unknown('There is no criterion "{name}".', criterion, _RIVALS)
    rival = _RIVALS[criterion]

    def winner(fit: Fit, by: str = criterion, report: str = criterion, place: int = 0) -> Parts:
        ranked = subsets(fit)[report].iloc[subsets(fit)[by].argsort()]
        place = min(place, len(ranked) - 1)
        return {"best": ranked.index[place], criterion: ranked.iloc[place]}

    def uncharged(fit: Fit) -> Parts:
        return {criterion: winner(fit)[criterion] - {"aic": 2, "bic": np.log(fit.n)}[criterion]}

    slots = {"given": rival, "asked": criterion}
    return of_fit(
        fit,
        "all_subsets",
        "Only differences in a criterion mean anything, and one of under about 2 means little.",
        {
            "best": (Names(list(fit.terms)), 'winner["terms"]'),
            criterion: (Number(), f'winner["{criterion}"]'),
        },
        winner,
        [
            ("largest_as_best", lambda fit: winner(fit, place=-1)),
            ("choosing_by_r2", lambda fit: winner(fit, by="sse")),
            ("sigma_not_counted", uncharged),
        ],
        winner=f'mlr.all_subsets(fit.formula, lab.data).sort_values("{criterion}").iloc[0]',
    ).plus(
        known("other_criterion", refitted(fit, lambda fit: winner(fit, rival)), **slots),
        known("other_criterion", refitted(fit, lambda fit: winner(fit, rival, rival)), **slots),
        known("runner_up", refitted(fit, lambda fit: {"best": winner(fit, place=1)["best"]})),
    )


@lru_cache(maxsize=1)
def subsets(fit: Fit) -> pd.DataFrame:
    """Give the table of all subsets, labelled by their terms."""
    return all_subsets(fit.formula, fit.data).set_index("terms")
