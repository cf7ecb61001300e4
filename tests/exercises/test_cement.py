"""The cement lab's answers are R's, and each student's variant has answers of its own."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import mlrlearn as mlr
from mlrlearn.exercises import Study
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.labs.cement import LAB

PREDICTORS = ["x1", "x2", "x3", "x4"]

# From R, with full <- lm(y ~ ., MASS::cement) and small <- lm(y ~ x1 + x2, MASS::cement).
ANSWERS = {
    # summary(full)
    1: {"f": 111.5, "df1": 4, "df2": 8, "p_value": 4.756e-07, "finding": "b"},
    2: {"p_values": [0.0708, 0.5009, 0.8959, 0.8441], "significant": [], "reading": "d"},
    # cor(MASS::cement)
    3: {"pair": "x4 and x2", "correlation": -0.972955, "cause": "a"},
    # diag(solve(cor(MASS::cement[1:4])))
    4: {"vif": [38.49621, 254.42317, 46.86839, 282.51286], "widening": 16.808, "remedy": "c"},
    # anova(lm(y ~ x1 + x3, MASS::cement), full) and vcov(full)
    5: {"f": 98.547, "p_value": 2.315e-06, "se": 0.04862879, "finding": "b"},
    # AIC() and BIC() of every subset
    6: {"best": "x1 + x2 + x4", "aic": 63.86629, "reading": "c"},
    7: {"best": ["x2", "x1"], "bic": 66.57219, "reason": "a"},
    # predict(small, data.frame(x1 = 10, x2 = 40), interval = "prediction")
    8: {"point": 93.75043, "lower": 88.05968, "upper": 99.44118, "report": "d"},
}


@pytest.fixture(scope="module")
def variants():
    return [Study(LAB.variant(np.random.default_rng(seed))) for seed in range(8)]


def mistakes(number, **parts):
    return [one.name for one in mlr.lab("cement").check(number, **parts).verdict.mistakes]


@pytest.mark.parametrize("number", [exercise.number for exercise in LAB.exercises])
def test_the_answers_of_r_are_right(number):
    assert mlr.lab("cement").check(number, **ANSWERS[number]).correct


@pytest.mark.parametrize(
    ("number", "parts", "name"),
    [
        (2, {"p_values": [0.0354, 0.25, 0.448, 0.422], "significant": "x1"}, "one tail for two"),
        (2, {"p_values": [0.03728, 0.4809, 0.8926, 0.839], "significant": "x1"}, "z for t"),
        (6, {"best": "x1 + x2", "aic": 64.31}, "another criterion's winner"),
        (6, {"best": "x1 + x2", "aic": 66.57}, "another criterion's winner"),
        (6, {"best": "x1 + x2 + x3"}, "the runner-up taken for the winner"),
    ],
)
def test_wrong_turns_taken_in_r_are_named(number, parts, name):
    verdict = mlr.lab("cement").check(number, **parts).verdict
    assert {verdict.parts[part].mistake.name for part in parts} == {name}


def test_the_habits_of_statsmodels_are_named():
    cement = LAB.data()
    fits = [sm.OLS(cement[name], cement.drop(columns=[name, "y"])).fit() for name in PREDICTORS]
    no_ones = [1 / (1 - fit.rsquared) for fit in fits]
    assert mistakes(4, vif=no_ones) == ["no intercept in the predictors' regressions"]
    uncounted = ["σ not counted as a parameter"]
    assert mistakes(6, aic=smf.ols("y ~ x1 + x2 + x4", cement).fit().aic) == uncounted
    assert mistakes(7, bic=smf.ols("y ~ x1 + x2", cement).fit().bic) == uncounted


def test_a_variant_is_judged_by_its_own_fit(variants):
    for study in variants:
        full = smf.ols("y ~ x1 + x2 + x3 + x4", study.data).fit()
        joint = full.f_test("x2 = 0, x4 = 0")
        answer = {"f": joint.fvalue, "p_value": joint.pvalue, "se": full.t_test("x2 - x4").sd}
        assert judge(LAB.exercise(5), study, answer | {"finding": "b"}).correct


def test_variants_look_like_the_real_mixtures(variants):
    totals = LAB.data()[PREDICTORS].sum(axis=1)
    for study in variants:
        assert study.data.dtypes.equals(LAB.data().dtypes)
        assert study.data.min(axis=None) >= 1
        assert study.data[PREDICTORS].sum(axis=1).equals(totals)
        assert study.data["y"].equals(study.data["y"].round(1))


def test_a_neighbours_answers_seldom_pass(variants):
    for exercise in LAB.exercises:
        passes = [
            judge(exercise, mine, exercise.expected(theirs)).correct
            for mine, theirs in combinations(variants, 2)
        ]
        assert np.mean(passes) < 0.1
