"""The air quality lab's numbers. Its questions, options and hints are in its solution notebook."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mlrlearn.exercises import Count, Lab, Mistake, Recipe, Study, from_notebook, recipes
from mlrlearn.exercises.recipes.checking import shapiro_p
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "04_airquality.ipynb"
DATA = load("airquality")
RAW = lm("Ozone ~ Solar + Wind + Temp", DATA)
LOGGED = lm("log(Ozone) ~ Solar + Wind + Temp", DATA)
MONTHS = lm("log(Ozone) ~ factor(Month)", DATA)
BOTH = lm(f"{LOGGED.formula} + factor(Month)", DATA)
NEW_DAY = {"Solar": 250, "Wind": 8, "Temp": 85}


def _gaps_by_month(study: Study) -> pd.Series:
    return study.data["Ozone"].isna().groupby(study.data["Month"]).sum()


def _influence(study: Study, fit: Fit = LOGGED) -> pd.DataFrame:
    return study.once(("influence", fit.formula), study.fit(fit).influence)


def _residuals(study: Study, fit: Fit = LOGGED) -> pd.Series:
    return _influence(study, fit)["standardized"]


def _top_day(study: Study, by: str = "cooks_distance") -> int:
    return _influence(study)[by].idxmax()


def _without(day: Callable[[Study], int]) -> Callable[[Study], Study]:
    return lambda study: study.once(day, lambda: Study(study.data.drop(index=day(study))))


_trimmed = _without(_top_day)


def _shapiro(fit: Fit) -> Recipe:
    return recipes.normality(fit).only("shapiro_p")


def _refit(fit: Fit) -> Recipe:
    return recipes.estimates(fit).only("coef") + _shapiro(fit)


def _with_day_left_out(recipe: Recipe) -> Recipe:
    explanation = "This leaves out the most influential day. The question keeps it in."
    gives = recipe.on(_trimmed).right
    return recipe.plus(Mistake("the influential day left out", explanation, gives, id="day_out"))


GAPS = Recipe(
    {"missing": Count(), "complete": Count(), "month": Count()},
    lambda study: {
        "missing": study.data["Ozone"].isna().sum(),
        "complete": len(study.data.dropna()),
        "month": _gaps_by_month(study).idxmax(),
    },
    [
        *(
            Mistake(
                "readings counted in place of gaps",
                "`count()` gives the number of values that are present. Sum `isna()` for the rest.",
                gives,
                id="readings_for_gaps",
            )
            for gives in (
                lambda study: {"missing": study.data["Ozone"].count()},
                lambda study: {"month": study.data.groupby("Month")["Ozone"].count().idxmax()},
            )
        ),
        Mistake(
            "every column's gaps counted",
            "This is the number of empty cells in the whole table. Count those of Ozone alone.",
            lambda study: {"missing": study.data.isna().to_numpy().sum()},
            id="all_gaps",
        ),
        Mistake(
            "incomplete days for days without ozone",
            "This is how many days a fit on the weather leaves out. Some of them do have an ozone "
            "reading, and lack another value.",
            lambda study: {"missing": len(study.data) - len(study.data.dropna())},
            id="incomplete_for_missing",
        ),
        Mistake(
            "a count for its label",
            "This is how many readings that month lacks. `idxmax` says which month it is.",
            lambda study: {"month": _gaps_by_month(study).max()},
            id="count_for_label",
        ),
        Mistake(
            "a day lost twice",
            "You subtracted the number of empty cells. A day that lacks two values is still only "
            "one row.",
            lambda study: {"complete": len(study.data) - study.data.isna().to_numpy().sum()},
            id="day_lost_twice",
        ),
        Mistake(
            "gaps in the predictors overlooked",
            "These are the days with an ozone reading. Some of them lack another value.",
            lambda study: {"complete": study.data["Ozone"].count()},
            id="predictors_gaps",
        ),
    ],
)

BELOW_ZERO = Recipe(
    {"negative": Count()},
    lambda study: {"negative": (study.fit(RAW).fitted < 0).sum()},
    [
        Mistake(
            "residuals for fitted values",
            "These are the days that fall below the fit. Count those on which the fit itself is "
            "below zero.",
            lambda study: {"negative": (study.fit(RAW).residuals < 0).sum()},
            id="residuals_for_fitted",
        )
    ],
)

WITHOUT_THE_DAY = (
    _refit(LOGGED)
    .mistaken_for(_refit(RAW))
    .on(_trimmed)
    .mistaken_for(
        _refit(LOGGED).on(_without(lambda study: _top_day(study) + 1)), "position_for_label"
    )
    .mistaken_for(
        _refit(LOGGED).on(_without(lambda study: _top_day(study, "leverage"))),
        "leverage_for_influence",
    )
    .plus(
        Mistake(
            "the day is still in",
            "This is the fit to all the days. `drop` returns a new table and leaves `air` as it "
            "was, so pass its result to `mlr.lm`.",
            _refit(LOGGED).right,
            id="day_still_in",
        ),
        Mistake(
            "a residual deleted in place of a new fit",
            "You tested the old residuals less one. That day pulled on the fit, so all the others "
            "change when it goes.",
            lambda study: {"shapiro_p": shapiro_p(_residuals(study).drop(_top_day(study)))},
            id="residual_deleted",
        ),
    )
)

BY_MONTH = (
    recipes.overall_f(MONTHS)
    .mistaken_for(recipes.overall_f(lm("Ozone ~ factor(Month)", DATA)))
    .mistaken_for(
        recipes.overall_f(lm("log(Ozone) ~ Month", DATA)), "factor_as_number", column="Month"
    )
    .plus(
        Mistake(
            "more days dropped than need be",
            "`dropna()` also removes the days that lack only Solar, which this model does not use. "
            "Pass the whole table.",
            recipes.overall_f(MONTHS).on(lambda study: Study(study.data.dropna())).right,
            id="too_many_dropped",
        )
    )
)

RECIPES = {
    1: GAPS,
    2: recipes.estimates(RAW),
    3: recipes.largest_residual(RAW) + BELOW_ZERO,
    4: _shapiro(RAW),
    5: recipes.log_ratio(LOGGED, "Temp", step=10) + _shapiro(LOGGED).mistaken_for(_shapiro(RAW)),
    6: recipes.most_influential(LOGGED).mistaken_for(recipes.most_influential(RAW)),
    7: WITHOUT_THE_DAY,
    8: BY_MONTH,
    9: _with_day_left_out(recipes.partial_f(BOTH, LOGGED)).mistaken_for(
        recipes.partial_f(lm(f"{LOGGED.formula} + Month", DATA), LOGGED),
        "factor_as_number",
        column="Month",
    ),
    10: _with_day_left_out(recipes.log_prediction(LOGGED, NEW_DAY)).mistaken_for(
        recipes.prediction_interval(RAW, NEW_DAY)
    ),
}


def _vary(air: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Stretch and jitter the real readings on the log scale, and lose a few more of them."""
    stretched = air["Ozone"] ** rng.uniform(0.9, 1.1) * rng.lognormal(0, 0.15, len(air))
    lost = rng.random(len(air)) < rng.uniform(0, 0.1)
    return air.assign(Ozone=stretched.round().mask(lost))


def _bends_and_fans(study: Study) -> bool:
    third = pd.qcut(study.fit(RAW).fitted, 3, labels=["left", "middle", "right"])
    thirds = _residuals(study, RAW).groupby(third, observed=True)
    mean, spread = thirds.mean(), thirds.std()
    bends = mean["middle"] < min(mean["left"], mean["right"]) - 0.3
    return bends and spread["right"] > 1.3 * spread[["left", "middle"]].max()


def _stands_out(study: Study) -> bool:
    first, second = _influence(study)["cooks_distance"].nlargest(2)
    return first > 2 * second


STORY = {
    "every reading is plausible": lambda study: study.data["Ozone"].dropna().between(1, 250).all(),
    "the log alone fails Shapiro–Wilk": lambda study: shapiro_p(_residuals(study)) < 0.045,
    "June has by far the most gaps": lambda study: (
        _gaps_by_month(study)[6] > 2 * _gaps_by_month(study).drop(6).max()
    ),
    "the first fit goes below zero": lambda study: study.fit(RAW).fitted.min() < 0,
    "its residuals bend and fan out": _bends_and_fans,
    "they are not normal": lambda study: shapiro_p(_residuals(study, RAW)) < 0.001,
    "only their right tail is long": lambda study: (
        _residuals(study, RAW).min() > -2.4 and _residuals(study, RAW).max() > 3.5
    ),
    "the log shortens that tail": lambda study: _residuals(study).max() < 2.8,
    "21 May is the most influential day": lambda study: _top_day(study) == 21,
    "no other day comes near": _stands_out,
    "another has more leverage": lambda study: _top_day(study, "leverage") != 21,
    "without it Shapiro–Wilk passes": lambda study: shapiro_p(_residuals(_trimmed(study))) > 0.2,
    "the weather matters either way": lambda study: all(
        one.fit(LOGGED).p_values.iloc[1:].max() < 0.01 for one in (study, _trimmed(study))
    ),
    "month matters alone": lambda study: study.fit(MONTHS).f_test().p_value < 0.001,
    "month adds nothing to the weather": lambda study: RECIPES[9].expected(study)["p_value"] > 0.2,
}

LAB = Lab("airquality", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), _vary, STORY)
