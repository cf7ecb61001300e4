"""The diabetes lab's numbers. Its questions, options and hints are in its solution notebook."""

from collections.abc import Callable

import pandas as pd

from mlrlearn.exercises import Lab, Mistake, Parts, Study, from_notebook, jitter, recipes, write_up
from mlrlearn.model.choosing.shrinkage import lasso
from mlrlearn.model.choosing.stepwise import stepwise
from mlrlearn.model.choosing.validation import cross_validate
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "09_diabetes.ipynb"
DATA = load("diabetes")
MAIN = lm("progression ~ .", DATA)
PAIRS = lm("progression ~ .^2", DATA)
TRAINING, PILOT = 150, 40

WRITE_UP = write_up(
    faulty={
        2: "R² is measured on the rows that were fitted, and cannot fall when columns are added. "
        "See what the products did to the error on held-out patients.",
        4: "The lasso drops a predictor that adds little to the others. Look at the correlation of "
        "`tch` with the response.",
        5: "The search saw every patient, so those who were held out had helped to choose the "
        "formula. Only the steps that are repeated in each fold are validated.",
    },
    sound={
        1: "Using the same folds for both models takes some of the luck out of their comparison.",
        3: "That is the usual way to choose a penalty, and the sentence claims no error for it.",
        6: "Held-out rows come from the same clinic as the others, so they cannot speak for "
        "patients of another kind.",
    },
)


def _other_folds(gives: Callable[[pd.DataFrame], Parts]) -> Mistake:
    return Mistake(
        "other folds than the lab's",
        "Without `folds=`, the library deals the rows at random. That is a fair estimate too, but "
        "only the folds that the question names can be checked.",
        lambda study: gives(study.data),
        id="other_folds",
    )


def _both_models(data: pd.DataFrame) -> Parts:
    models = {"main": MAIN, "pairs": PAIRS}
    return {part: cross_validate(fit.formula, data).rmse for part, fit in models.items()}


def _winner_and_search(data: pd.DataFrame) -> Parts:
    return {
        "winner": cross_validate(stepwise(MAIN.formula, data).fit.formula, data).rmse,
        "search": cross_validate(lambda rows: stepwise(MAIN.formula, rows), data).rmse,
    }


RECIPES = {
    1: recipes.holdout(MAIN, TRAINING),
    2: recipes.holdout(PAIRS, TRAINING).mistaken_for(recipes.holdout(MAIN, TRAINING)),
    3: (
        recipes.cross_validation(MAIN).renamed(rmse="main")
        + recipes.cross_validation(PAIRS).renamed(rmse="pairs")
    ).plus(_other_folds(_both_models)),
    4: recipes.stepwise_search(MAIN),
    5: recipes.validated_search(MAIN)
    .plus(_other_folds(_winner_and_search))
    .on(lambda study: study.once("pilot", lambda: Study(study.data.head(PILOT))))
    .plus(
        Mistake(
            "all the patients for the pilot study",
            "This uses the whole table. The pilot study has only its first rows.",
            recipes.validated_search(MAIN).right,
            id="whole_for_pilot",
        )
    ),
    6: recipes.ridge(MAIN, penalty=50),
    7: recipes.lasso(MAIN, penalty=5),
    8: recipes.lasso_penalty(MAIN).plus(
        _other_folds(lambda data: {"penalty": lasso(MAIN.formula, data, rule="1se").penalty})
    ),
    9: WRITE_UP,
}


def _ratio(number: int, top: str, bottom: str, study: Study) -> float:
    answer = RECIPES[number].expected(study)
    return answer[top] / answer[bottom]


STORY = {
    "the main model's test error is higher": lambda study: _ratio(1, "test", "training", study) > 1,
    "the pairs overfit badly": lambda study: _ratio(2, "test", "training", study) > 1.5,
    "they lose on all the rows too": lambda study: _ratio(3, "pairs", "main", study) > 1.01,
    "ridge reverses ldl": lambda study: (
        study.fit(MAIN).coef["ldl"] > 0 > RECIPES[6].expected(study)["slopes"]["ldl"]
    ),
    "the lasso drops tch": lambda study: "tch" not in RECIPES[7].expected(study)["kept"],
    "the pilot's winner flatters": lambda study: _ratio(5, "search", "winner", study) > 1.1,
}

LAB = Lab("diabetes", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), jitter(MAIN), STORY)
