"""The cheddar lab's numbers. Its questions, options and hints are in its solution notebook."""

import numpy as np
import pandas as pd

from mlrlearn.exercises import Lab, Mistake, Number, Recipe, Study, from_notebook, known, recipes
from mlrlearn.exercises.recipes.checking import standardized
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "01_cheddar.ipynb"
DATA = load("cheddar")
ACETIC = lm("taste ~ Acetic", DATA)
FULL = lm("taste ~ Acetic + H2S + Lactic", DATA)
REDUCED = lm("taste ~ H2S + Lactic", DATA)


def _line(fit: Fit) -> Recipe:
    return recipes.slope(fit, "Acetic") + recipes.r_squared(fit)


def _intervals(fit: Fit) -> Recipe:
    return recipes.intervals(fit) + recipes.interval(fit, "H2S", 0.90).renamed(interval="h2s_90")


def _slopes(fit: Fit) -> Recipe:
    return recipes.estimates(fit).only("coef") + recipes.intervals(fit)


def _rows(fit: Fit) -> Recipe:
    return recipes.fitted_values(fit).only("fitted") + recipes.standardized_residuals(fit)


def _residuals(study: Study) -> pd.Series:
    return study.once("residuals", lambda: standardized(study.fit(REDUCED)))


ROW_DELETED = known(
    "row_deleted",
    lambda study: {
        "coef": study.fit(FULL).coef.drop("Acetic"),
        "intervals": study.fit(FULL).confint().drop("Acetic"),
    },
    given=FULL.formula,
)
TREND_WITH_TASTE = Recipe(
    {"correlation": Number()},
    lambda study: {"correlation": _residuals(study).corr(study.data["taste"])},
    [
        known("raw_residuals", lambda study: {"correlation": np.sqrt(1 - study.fit(REDUCED).r2)}),
        Mistake(
            "fitted values for observed ones",
            "This is the correlation with the fitted taste. Use the panel's own scores.",
            lambda study: {"correlation": _residuals(study).corr(study.fit(REDUCED).fitted)},
            id="fitted_for_observed",
        ),
    ],
)

RECIPES = {
    1: _line(ACETIC).mistaken_for(_line(FULL)),
    2: recipes.correlations(FULL),
    3: recipes.estimates(FULL),
    4: _intervals(FULL).mistaken_for(_intervals(REDUCED)),
    5: recipes.significant(FULL, level=0.01),
    6: recipes.overall_f(FULL).mistaken_for(recipes.overall_f(REDUCED)),
    7: recipes.error_variance(FULL).mistaken_for(recipes.error_variance(REDUCED)),
    8: recipes.r_squared(FULL).mistaken_for(recipes.r_squared(ACETIC)),
    9: recipes.partial_f(FULL, REDUCED) + recipes.adjusted_r_squared(full=FULL, reduced=REDUCED),
    10: _slopes(REDUCED).mistaken_for(_slopes(FULL)).plus(ROW_DELETED),
    11: recipes.standardized_slopes(REDUCED, "H2S", "Lactic"),
    12: _rows(REDUCED).mistaken_for(_rows(FULL)),
    13: recipes.prediction_interval(REDUCED, {"H2S": 3, "Lactic": 2}),
    14: recipes.normality(REDUCED),
    15: TREND_WITH_TASTE,
}


def _vary(cheddar: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Stretch, shift and jitter the real scores. Draws from the fitted model go below zero."""
    noise = rng.normal(0, 3, len(cheddar))
    taste = cheddar["taste"] * rng.uniform(0.8, 1.25) + rng.uniform(4, 10) + noise
    return cheddar.assign(taste=taste.round(1))


def _trend(values: pd.Series) -> float:
    return np.corrcoef(np.arange(len(values)), values)[0, 1]


STORY = {
    "every score is positive": lambda study: study.data["taste"].min() > 0,
    "all four variables rise together": lambda study: study.data.corr().min(axis=None) > 0.4,
    "Acetic alone is significant": lambda study: study.fit(ACETIC).p_values["Acetic"] < 0.01,
    "Acetic alone explains under half": lambda study: study.fit(ACETIC).r2 < 0.5,
    "the full model is significant": lambda study: study.fit(FULL).f_test().p_value < 0.001,
    "Acetic adds nothing to the others": lambda study: study.fit(FULL).p_values["Acetic"] > 0.4,
    "H2S and Lactic both matter": lambda study: study.fit(FULL).p_values.iloc[2:].max() < 0.05,
    "the scaled slopes are alike": lambda study: RECIPES[11].expected(study)["p_value"] > 0.2,
    "the residuals drift downwards": lambda study: _trend(_residuals(study)) < -0.35,
    "the residuals do not fan out": lambda study: _trend(_residuals(study).abs()) < 0.2,
    "no residual is extreme": lambda study: _residuals(study).abs().max() < 3,
    "Shapiro–Wilk does not reject": lambda study: RECIPES[14].expected(study)["shapiro_p"] > 0.2,
    "Kolmogorov–Smirnov does not reject": lambda study: RECIPES[14].expected(study)["d"] < 0.13,
    "the residuals rise with taste": lambda study: study.fit(REDUCED).r2 < 0.8,
}

LAB = Lab("cheddar", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), _vary, STORY)
