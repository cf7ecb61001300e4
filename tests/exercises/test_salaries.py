"""The salaries lab's answers are R's, and what each student finds comes from their own data."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.formula.api as smf

import mlrlearn as mlr
from mlrlearn.exercises import Study
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.labs.salaries import FULL, LAB

# From R, with full <- lm(log(salary) ~ ., Salaries), lmtest's bptest, coeftest and coefci,
# sandwich's vcovHC, and the weights 1 / ave(resid(full), rank, FUN = var).
P_VALUES = {"usual": 0.141497, "robust": 0.0477859, "weighted": 0.0761827, "both": 0.124164}
ANSWERS = {
    1: {"ratio": 1.137641, "reading": "c"},
    2: {"dollars": 65.05461, "logs": 70.11821, "harm": "b"},
    3: {"slope": 0.04558268, "p_value": 0.141497, "reading": "d"},
    4: {"se": 0.02295748, "p_value": 0.0477859, "reason": "a"},
    5: {"slope": 0.03631138, "se": 0.02042258, "trust": "c"},
    7: {"p_values": P_VALUES, "significant": ["robust"], "report": "d"},
    8: {"interval": (0.009500047, 0.133415898), "meaning": "a"},
}


@pytest.fixture(scope="module")
def variants():
    return [Study(LAB.variant(np.random.default_rng(seed))) for seed in range(12)]


def findings_of_statsmodels(data):
    formula = f"np.{FULL.formula}"
    plain = smf.ols(formula, data)
    variance = plain.fit().resid.groupby(data["rank"]).transform("var")
    models = plain, smf.wls(formula, data, weights=1 / variance)
    fits = [one.fit(cov_type=kind, use_t=True) for one in models for kind in ("nonrobust", "HC3")]
    p_values = {name: fit.pvalues["sex[T.Male]"] for name, fit in zip(P_VALUES, fits, strict=True)}
    return {"p_values": p_values, "significant": [name for name, p in p_values.items() if p < 0.05]}


@pytest.mark.parametrize("number", ANSWERS)
def test_the_answers_of_r_are_right(number):
    assert mlr.lab("salaries").check(number, **ANSWERS[number]).correct


def test_the_bootstrap_is_near_that_of_20000_resamples_in_r():
    ours = LAB.exercise(6).expected(Study(LAB.data()))
    assert ours["se"] == pytest.approx(0.02272, rel=0.05)
    assert ours["interval"] == pytest.approx([0.00108, 0.09005], abs=0.004)


def test_the_finding_varies_and_is_judged_on_each_students_data(variants):
    found = set()
    for study in variants:
        answer = findings_of_statsmodels(study.data) | {"report": "d"}
        assert judge(LAB.exercise(7), study, answer).correct
        borrowed = judge(LAB.exercise(7), study, answer | {"significant": ["robust"]})
        assert borrowed.correct == (answer["significant"] == ["robust"])
        found.add(len(answer["significant"]))
    assert found > {0, 4}


def test_variants_change_only_the_salaries(variants):
    for study in variants:
        assert study.data.dtypes.equals(LAB.data().dtypes)
        assert study.data.drop(columns="salary").equals(LAB.data().drop(columns="salary"))


def test_a_neighbours_numbers_seldom_pass(variants):
    for exercise in LAB.exercises[:-1]:
        passes = [
            judge(exercise, mine, exercise.expected(theirs)).correct
            for mine, theirs in combinations(variants, 2)
        ]
        assert np.mean(passes) < 0.15
