"""The air quality lab's answers are R's, and each student's variant has answers of its own."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import mlrlearn as mlr
from mlrlearn.exercises import Study
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.labs.airquality import LAB

# From R, with raw <- lm(Ozone ~ Solar.R + Wind + Temp, airquality) and logged, its log version.
ANSWERS = {
    # table(airquality$Month, is.na(airquality$Ozone)) and complete.cases(airquality)
    1: {"missing": 37, "complete": 111, "month": 6, "effect": "c"},
    # summary(raw)
    2: {
        "coef": [-64.34208, 0.05982, -3.33359, 1.65209],
        "sigma": 21.18,
        "df": 107,
        "meaning": "a",
    },
    # rstandard(raw), fitted(raw) and shapiro.test(rstandard(raw))
    3: {"largest": 4.623258, "negative": 5, "pattern": "d"},
    4: {"shapiro_p": 2.819e-06, "shape": "b", "harm": "c"},
    # coef(logged), shapiro.test(rstandard(logged)) and cooks.distance(logged)
    5: {"ratio": np.exp(10 * 0.0491711), "shapiro_p": 0.03821, "finding": "a"},
    6: {"row": 21, "distance": 0.36198209, "reason": "d"},
    # update(logged, data = airquality[-21, ])
    7: {
        "coef": [0.2614362, 0.0021904, -0.0692829, 0.0444569],
        "shapiro_p": 0.8585,
        "decision": "b",
    },
    # summary(lm(log(Ozone) ~ factor(Month), airquality))
    8: {"f": 9.163, "df1": 4, "df2": 111, "p_value": 1.96e-06, "meaning": "c"},
    # anova(update(logged, . ~ . + factor(Month)))
    9: {"f": 0.5878, "p_value": 0.6722, "finding": "a"},
    # exp(predict(logged, data.frame(Solar.R = 250, Wind = 8, Temp = 85), interval = "prediction"))
    10: {"point": 57.61067, "lower": 20.8423, "upper": 159.243, "meaning": "d"},
}


@pytest.fixture(scope="module")
def variants():
    return [Study(LAB.variant(np.random.default_rng(seed))) for seed in range(8)]


@pytest.mark.parametrize("number", [exercise.number for exercise in LAB.exercises])
def test_the_answers_of_r_are_right(number):
    assert mlr.lab("airquality").check(number, **ANSWERS[number]).correct


@pytest.mark.parametrize(
    ("number", "parts", "name"),
    [
        (1, {"missing": 44}, "every column's gaps counted"),
        (1, {"missing": 42}, "incomplete days for days without ozone"),
        (1, {"month": 21}, "a count for its label"),
        (6, {"row": 48, "distance": 0.11455}, "leverage for influence"),
        (6, {"row": 117, "distance": 0.26069}, "the wrong model"),
        (7, {"shapiro_p": 0.99309}, "W for its p-value"),
        (8, {"df2": 148}, "incomplete rows counted"),
        (8, {"f": 8.051, "df2": 106}, "more days dropped than need be"),
        (9, {"f": 18.288, "p_value": 2.229e-11}, "a sequential test for a partial one"),
        (9, {"f": 1.1274, "p_value": 0.3478}, "the influential day left out"),
    ],
)
def test_wrong_turns_taken_in_r_are_named(number, parts, name):
    verdict = mlr.lab("airquality").check(number, **parts).verdict
    assert {verdict.parts[part].mistake.name for part in parts} == {name}


def test_a_variant_is_judged_by_its_own_fit(variants):
    for study in variants:
        logged = smf.ols("np.log(Ozone) ~ Solar + Wind + Temp", study.data).fit()
        new = logged.get_prediction(pd.DataFrame({"Solar": [250], "Wind": [8], "Temp": [85]}))
        lower, upper = np.exp(new.conf_int(obs=True)[0])
        answer = {"point": np.exp(new.predicted_mean), "lower": lower, "upper": upper}
        assert judge(LAB.exercise(10), study, answer | {"meaning": "d"}).correct


def test_variants_look_like_the_real_readings(variants):
    air = LAB.data()
    for study in variants:
        assert study.data.drop(columns="Ozone").equals(air.drop(columns="Ozone"))
        assert study.data["Ozone"][air["Ozone"].isna()].isna().all()
        assert study.data["Ozone"].dropna().isin(range(1, 251)).all()


def test_a_neighbours_answers_seldom_pass(variants):
    for exercise in LAB.exercises:
        passes = [
            judge(exercise, mine, exercise.expected(theirs)).correct
            for mine, theirs in combinations(variants, 2)
        ]
        assert np.mean(passes) < 0.2
