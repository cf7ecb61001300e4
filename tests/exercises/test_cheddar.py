"""The cheddar lab's answers are R's, in every shape that a student might pass them."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import sympy

import mlrlearn as mlr
from mlrlearn.exercises.judge import Status
from mlrlearn.exercises.labs.cheddar import LAB

R = json.loads((Path(__file__).parents[1] / "reference" / "cheddar_r.json").read_text("utf-8"))
ACETIC, FULL, REDUCED = (R["models"][name] for name in ("acetic", "full", "reduced"))
PREDICTORS = ["Acetic", "H2S", "Lactic"]
NESTED = R["anova_nested"]["reduced_vs_full"]
NORMALITY = REDUCED["normality_of_rstandard"]


def column(model, name):
    return {term: row[name] for term, row in model["coefficients"].items()}


@pytest.fixture(scope="module")
def lab():
    return mlr.lab("cheddar")


def statuses(feedback):
    return [part.status for part in feedback.verdict.parts.values()]


def mistakes(feedback):
    return [mistake.name for mistake in feedback.verdict.mistakes]


ANSWERS = {
    1: {
        "slope": column(ACETIC, "estimate")["Acetic"],
        "p_value": column(ACETIC, "p_value")["Acetic"],
        "r2": ACETIC["r2"],
        "finding": "c",
    },
    2: {"correlations": [R["correlation"]["taste"][name] for name in PREDICTORS], "pattern": "A"},
    3: {"coef": column(FULL, "estimate"), "sigma": FULL["sigma"], "df": FULL["df_resid"]},
    4: {
        "intervals": FULL["confint"]["0.95"],
        "h2s_90": FULL["confint"]["0.90"]["H2S"],
        "meaning": "(d)",
    },
    5: {
        "p_values": {name: column(FULL, "p_value")[name] for name in PREDICTORS},
        "significant": "h2s",
        "reading": "b",
    },
    6: {
        "f": FULL["f"]["statistic"],
        "df1": 3,
        "df2": 26,
        "p_value": FULL["f"]["p_value"],
        "finding": "d",
    },
    7: {"sigma2": FULL["sigma2"]},
    8: {"r2": FULL["r2"]},
    9: {
        "f": NESTED["f"],
        "p_value": NESTED["p_value"],
        "r2_adj": {"Reduced": REDUCED["adj_r2"], "Full": FULL["adj_r2"]},
        "decision": "a",
    },
    10: {
        "coef": column(REDUCED, "estimate"),
        "intervals": REDUCED["confint"]["0.95"],
        "meaning": "c",
    },
    12: {"fitted": REDUCED["fitted"], "standardized": REDUCED["rstandard"], "pattern": "d"},
    13: {"point": R["prediction"]["fit"], **R["prediction"]["prediction"]},
    14: {
        "d": NORMALITY["ks"]["statistic"],
        "shapiro_p": NORMALITY["shapiro"]["p_value"],
        "finding": "a",
    },
    15: {"correlation": REDUCED["cor_rstandard"]["taste"], "finding": "c"},
}


@pytest.mark.parametrize("number", ANSWERS)
def test_rs_answers_are_right(lab, number):
    assert lab.check(number, **ANSWERS[number]).correct


def test_answers_from_statsmodels_are_right(lab):
    data = lab.data
    scaled = smf.ols("taste ~ H2S + Lactic", (data - data.mean()) / data.std()).fit()
    p_value = scaled.t_test("H2S = Lactic").pvalue
    slopes = REDUCED["standardised_coefficients"]
    assert lab.check(11, slopes=slopes, p_value=p_value, finding="b").correct
    reduced = smf.ols("taste ~ H2S + Lactic", data).fit()
    assert lab.check(10, coef=reduced.params, intervals=reduced.conf_int(), meaning="c").correct


@pytest.mark.parametrize(
    "sigma2",
    [
        *(103, 102.6, 102.63, 102.631, "102.63", " 1.026e2 ", Decimal("102.6"), Fraction(513, 5)),
        *(np.float32(102.6), np.float32(FULL["sigma2"]), np.int64(103), sympy.Float("102.63")),
        *(np.array(102.6), np.array([[102.6]]), [102.6], (102.6,), pd.Series({"ms": 102.6})),
        pd.DataFrame({"ms": [102.6]}),
    ],
    ids=repr,
)
def test_a_number_is_accepted_in_any_wrapping(lab, sigma2):
    assert lab.check(7, sigma2=sigma2).correct


@pytest.mark.parametrize("r2", [0.652, 65.2, "65.2%", "65.18 %", 0.652 * 100, 100 * FULL["r2"]])
def test_a_percentage_is_accepted(lab, r2):
    assert lab.check(8, r2=r2).correct


@pytest.mark.parametrize("r2", [0.65, 65, 0.7, 0.651, 0.66])
def test_a_near_miss_is_told_to_keep_more_digits(lab, r2):
    feedback = lab.check(8, r2=r2)
    assert statuses(feedback) == [Status.NEAR]
    assert "Keep more digits" in str(feedback)


@pytest.mark.parametrize("r2", [0, 1, 0.5, 0.67, "0.652%", -0.652, 6.52])
def test_a_far_miss_is_not_called_close(lab, r2):
    assert statuses(lab.check(8, r2=r2)) == [Status.WRONG]


def test_a_mistake_is_named_even_when_roughly_rounded(lab):
    assert mistakes(lab.check(8, r2="61%")) == ["adjusted R² for R²"]
    assert mistakes(lab.check(7, sigma2=89)) == ["SSE/n for SSE/(n − p)"]


def test_a_rough_right_answer_is_not_blamed_on_a_mistake(lab):
    assert mistakes(lab.check(15, correlation=0.59)) == []
    raw = REDUCED["cor_residuals_taste"]
    assert mistakes(lab.check(15, correlation=raw)) == ["raw residuals for standardised"]


def test_the_means_interval_keeps_the_credit_for_its_point(lab):
    feedback = lab.check(13, point=24.0214, lower=9.039, upper=39.003)
    assert statuses(feedback) == [Status.RIGHT, Status.WRONG, Status.WRONG]
    assert mistakes(feedback) == ["the mean's interval for the prediction interval"]


def test_an_intervals_ends_are_judged_by_its_width(lab):
    assert lab.check(13, point=24.0, lower=-1.3, upper=49.3).correct
    assert statuses(lab.check(13, lower=-1, upper=49))[1:] == [Status.NEAR, Status.NEAR]


def test_labels_may_come_in_any_order_but_must_be_the_right_ones(lab):
    coef = pd.Series(column(FULL, "estimate"))
    for right in (coef[::-1], coef.to_numpy(), coef.to_frame(), coef.to_frame().T, list(coef)):
        assert statuses(lab.check(3, coef=right))[0] is Status.RIGHT
    assert statuses(lab.check(3, coef=list(coef)[::-1]))[0] is Status.WRONG
    for unfit in (coef[1:], list(coef)[1:]):
        assert "for each of Intercept, Acetic, H2S, Lactic" in str(lab.check(3, coef=unfit))


def test_a_vector_is_aligned_by_its_labels_or_else_by_position(lab):
    r = pd.Series(REDUCED["rstandard"], index=range(1, 31))
    for right in (r.sort_values(), r.round(2), r.reset_index(drop=True), r.to_numpy()[:, None]):
        assert statuses(lab.check(12, standardized=right))[1] is Status.RIGHT
    for wrong in (sorted(r), r[:-1], r.mask(r.index == 7, 3.0)):
        assert statuses(lab.check(12, standardized=wrong))[1] is Status.WRONG
    assert statuses(lab.check(12, standardized=r.round(1)))[1] is Status.NEAR


def test_no_names_is_an_answer_and_not_a_blank(lab):
    assert statuses(lab.check(5, significant=[]))[1] is Status.WRONG
    assert mistakes(lab.check(5, significant={"lactic", "H2S"})) == ["the wrong level"]


@pytest.mark.parametrize("seed", range(8))
def test_the_choices_stay_right_on_variants(seed):
    data = LAB.variant(np.random.default_rng(seed))
    assert data[PREDICTORS].equals(mlr.load("cheddar")[PREDICTORS])
    alone = smf.ols("taste ~ Acetic", data).fit()
    full = smf.ols("taste ~ Acetic + H2S + Lactic", data).fit()
    reduced = smf.ols("taste ~ H2S + Lactic", data).fit()
    drift = smf.ols("taste ~ H2S + Lactic + Case", data.reset_index()).fit()
    assert alone.params["Acetic"] > 0
    assert alone.pvalues["Acetic"] < 0.05 < full.pvalues["Acetic"]
    assert full.f_pvalue < 0.05
    assert reduced.rsquared_adj > full.rsquared_adj
    assert drift.tvalues["Case"] < -1.9
    assert mlr.lm("taste ~ H2S + Lactic", data).normality()["p_value"].min() > 0.05
