"""The penguins lab's answers are R's, and each student's variant has answers of its own."""

from itertools import combinations

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.exercises import Study
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.labs.penguins import LAB

# From R, on na.omit(penguins), with lm, anova, confint, TukeyHSD and emmeans.
ANSWERS = {
    1: {"f": 397.2994, "df1": 2, "df2": 330, "finding": "b"},
    2: {"estimate": -1.265756, "interval": (-2.329197, -0.2023151), "promise": "d"},
    3: {"estimate": 9.376973, "interval": (8.555986, 10.19796), "reason": "a"},
    4: {"means": {"Biscoe": 45.3, "Dream": 44.8, "Torgersen": 45.3}, "meaning": "c"},
    5: {"f": 8.7570, "estimate": -104.5226, "interval": (-255.7722, 46.72709), "reading": "b"},
    6: {"pooled": -0.08232675, "within": 0.2004431, "cause": "d"},
    7: {"p_value": 0.58118, "gentoo": 0.17668344 + 0.03092816, "verdict": "c"},
    8: {"interval": (0.03003535, 0.10643867), "lesson": "a"},
}


@pytest.fixture(scope="module")
def variants():
    return [Study(LAB.variant(np.random.default_rng(seed))) for seed in range(8)]


@pytest.mark.parametrize("number", ANSWERS)
def test_the_answers_of_r_are_right(number):
    assert mlr.lab("penguins").check(number, **ANSWERS[number]).correct


@pytest.mark.parametrize(
    ("number", "parts", "id"),
    [
        (4, {"means": [45.24847, 44.22195, 39.03830]}, "raw_means"),
        (5, {"estimate": 158.3703}, "reference_level"),
        (7, {"gentoo": 0.03092816}, "interaction_for_slope"),
        (8, {"interval": (0.1656635, 0.2352227)}, "wrong_model"),
    ],
)
def test_wrong_turns_taken_in_r_are_named(number, parts, id):
    assert [one.id for one in mlr.lab("penguins").check(number, **parts).verdict.mistakes] == [id]


def test_variants_keep_each_bird_in_its_groups(variants):
    groups = ["species", "island", "sex"]
    for study in variants:
        assert study.data.dtypes.equals(LAB.data().dtypes)
        assert study.data[groups].equals(LAB.data()[groups])


def test_a_neighbours_numbers_seldom_pass(variants):
    for exercise in LAB.exercises[:-1]:
        passes = [
            judge(exercise, mine, exercise.expected(theirs)).correct
            for mine, theirs in combinations(variants, 2)
        ]
        assert np.mean(passes) < 0.1
