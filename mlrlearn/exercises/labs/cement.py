"""The cement lab's numbers. Its questions, options and hints are in its solution notebook."""

import numpy as np
import pandas as pd

from mlrlearn.exercises import Lab, Parts, Study, from_notebook, known, recipes
from mlrlearn.exercises.recipes.choosing import subsets
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "03_cement.ipynb"
DATA = load("cement")
FULL = lm("y ~ x1 + x2 + x3 + x4", DATA)
SMALL = lm("y ~ x1 + x2", DATA)
NO_SILICATES = lm("y ~ x1 + x3", DATA)
PREDICTORS = list(FULL.predictors)
NEW_MIXTURE = {"x1": 10, "x2": 40, "x3": 9, "x4": 39}


def _with_full_coefficients(study: Study) -> Parts:
    coef = study.fit(FULL).coef
    return {"point": coef["Intercept"] + sum(coef[x] * NEW_MIXTURE[x] for x in SMALL.predictors)}


RECIPES = {
    1: recipes.overall_f(FULL),
    2: recipes.significant(FULL),
    3: recipes.strongest_pair(FULL),
    4: recipes.inflation(FULL),
    5: recipes.partial_f(FULL, NO_SILICATES) + recipes.difference(FULL, "x2", "x4").only("se"),
    6: recipes.best_subset(FULL, "aic"),
    7: recipes.best_subset(FULL, "bic"),
    8: recipes.prediction_interval(SMALL, NEW_MIXTURE)
    .mistaken_for(recipes.prediction_interval(FULL, NEW_MIXTURE))
    .plus(known("row_deleted", _with_full_coefficients, given=FULL.formula)),
}


def _vary(cement: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Move one point between two ingredients of each mixture, then stretch and jitter the heat.

    Correlations and VIFs change only if the predictors do. The totals stay as they were, and the
    heat follows the move along the fitted plane, so each mixture keeps its real residual.
    """
    moves = rng.permuted(np.tile([1, -1, 0, 0], (len(cement), 1)), axis=1)
    moves[(cement[PREDICTORS] + moves).min(axis=1) < 1] = 0
    heat = cement["y"] + moves @ FULL.coef[PREDICTORS].to_numpy()
    heat = heat * rng.uniform(0.85, 1.2) + rng.normal(0, 0.15, len(cement))
    return (cement[PREDICTORS] + moves).assign(y=heat.round(1))


def _unusual(study: Study) -> bool:
    return study.fit(FULL).mean_interval(NEW_MIXTURE)["extrapolation"].item()


def _best(study: Study, criterion: str) -> pd.Series:
    return subsets(study.fit(FULL))[criterion].nsmallest(3)


STORY = {
    "AIC keeps x1, x2 and x4": lambda study: _best(study, "aic").index[0] == "x1 + x2 + x4",
    "BIC keeps x1 and x2": lambda study: _best(study, "bic").index[0] == "x1 + x2",
    "the best three by AIC are close": lambda study: np.ptp(_best(study, "aic")) < 1,
    "AIC keeps a slope that a t test would not": lambda study: (
        study.fit("y ~ x1 + x2 + x4").p_values["x4"] > 0.1
    ),
    "the full model is significant": lambda study: study.fit(FULL).f_test().p_value < 0.001,
    "no slope is significant": lambda study: study.fit(FULL).p_values[PREDICTORS].min() > 0.055,
    "x2 and x4 are closest": lambda study: RECIPES[3].expected(study)["pair"] == ["x2", "x4"],
    "every VIF is above 10": lambda study: study.fit(FULL).vif().min() > 10,
    "the silicates matter together": lambda study: RECIPES[5].expected(study)["p_value"] < 0.001,
    "the new mixture is like the data": lambda study: not _unusual(study),
}

LAB = Lab("cement", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), _vary, STORY)
