"""Estimates, means and pairs: their labels, their notes and their refusals."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import mlrlearn as mlr
from mlrlearn.numerics import studentized_range

LOOMS = mlr.load("warpbreaks")
CROSSED = mlr.lm("breaks ~ wool * tension", LOOMS)
GAP = LOOMS.query("not (wool == 'B' and tension == 'M')")


@pytest.mark.parametrize(("k", "df"), [(3, 1), (3, 50), (20, 4), (20, 380), (200, 2), (200, 9000)])
def test_the_studentised_range_is_scipys(k, df):
    q = np.array([0, 0.5, 3, 5, 6.5, 12])
    expected = stats.studentized_range.sf(q, k, df)
    assert_allclose(studentized_range.tail(q, k, df), expected, atol=1e-8)
    assert stats.studentized_range.cdf(
        studentized_range.quantile(0.99, k, df), k, df
    ) == pytest.approx(0.99, abs=1e-8)


@pytest.mark.parametrize("df", [1, 7, 100, 10**6])
def test_small_tails_keep_their_digits(df):
    t = np.array([1, 8, 30])  # the range of two normals is √2 |t|
    assert_allclose(studentized_range.tail(2**0.5 * t, 2, df), 2 * stats.t.sf(t, df), rtol=1e-6)


@pytest.mark.parametrize(
    "right",
    [
        "wool * tension",
        "0 + wool:tension",
        "wool/tension",
        "wool * relevel(tension, 'M')",
        "C(wool) * factor(tension, levels=c('L', 'M', 'H'))",
    ],
)
def test_means_do_not_depend_on_the_coding(right):
    data = LOOMS.iloc[4:]  # unbalanced
    cells = data.groupby(["wool", "tension"], observed=True)["breaks"].mean()
    fit = mlr.lm(f"breaks ~ {right}", data)
    assert fit.means("tension", "wool")["estimate"].to_dict() == pytest.approx(cells.to_dict())
    margins = cells.groupby("tension", observed=True).mean().to_dict()
    assert fit.means("TENSION")["estimate"].to_dict() == pytest.approx(margins)


def test_levels_have_the_models_order_and_names():
    term = "factor(tension, levels=c('L', 'M', 'H'), labels=c('low', 'mid', 'high'))"
    fit = mlr.lm(f"breaks ~ {term}", LOOMS)
    assert list(fit.pairwise(term).index) == ["mid - low", "high - low", "high - mid"]


def test_true_and_false_are_levels():
    data = LOOMS.assign(a=LOOMS["wool"] == "A")
    means = mlr.lm("breaks ~ a + tension", data).means("a")["estimate"]
    assert_allclose(means[["False", "True"]], data.groupby("a")["breaks"].mean())


def test_many_factors_need_no_whole_grid():
    rng = np.random.default_rng(0)
    data = pd.DataFrame({f"g{j}": rng.choice(list("abcd"), 400) for j in range(40)})
    fit = mlr.lm("y ~ .", data.assign(y=rng.normal(size=400)))
    expected = fit.coef["Intercept"] + fit.coef.iloc[4:].sum() / 4
    assert fit.means("g0").loc["a", "estimate"] == pytest.approx(expected)


def test_averaging_over_an_interaction_is_said():
    for table in CROSSED.means("tension"), CROSSED.pairwise("tension").round(2):
        assert "interaction of tension with wool" in repr(table)
        assert "interaction of tension with wool" in table._repr_html_()
    assert "interaction" not in repr(CROSSED.means("tension", by="wool"))
    assert "interaction" not in repr(mlr.lm("breaks ~ wool + tension", LOOMS).means("tension"))
    slopes = mlr.lm("log(bill_depth) ~ species * bill_length", mlr.load("penguins")).robust()
    for words in "change with bill_length", "scale of log(bill_depth)", "robust (HC3)":
        assert words in repr(slopes.pairwise("species"))


def test_notes_stay_text():
    data = LOOMS.rename(columns={"wool": "<b>"})
    assert "<b>" not in mlr.lm("breaks ~ `<b>` * tension", data).means("tension")._repr_html_()


@pytest.mark.parametrize("by", [None, "wool"])
@pytest.mark.parametrize("method", ["means", "pairwise"])
def test_an_empty_cell_is_refused(method, by):
    fit = mlr.lm("breaks ~ wool * tension", GAP, aliased="drop")
    with pytest.raises(mlr.MlrError, match=r"empty cell.*wool = B, tension = M"):
        getattr(fit, method)("tension", by)


def test_an_additive_model_fills_an_empty_cell_and_says_so():
    fit = mlr.lm("breaks ~ wool + tension", GAP)
    table = fit.means("tension", "wool")
    assert table.loc[("B", "M"), "estimate"] == pytest.approx(
        fit.predict({"wool": "B", "tension": "M"}).item()
    )
    assert "No row has wool = B, tension = M" in repr(table)


def test_an_estimate_may_have_a_constant_and_a_larger_space():
    fit = mlr.lm("breaks ~ tension", LOOMS)
    table = fit.estimate(["tension[M] - tension[L] + 3", "tension"], adjust="scheffe")
    assert list(table.index) == ["tension[M] + 3 - tension[L]", "tension[L]", "tension[M]"]
    assert table["estimate"].iloc[0] == pytest.approx(-7)
    one = fit.estimate("tension[L]", adjust="scheffe", rank=2).iloc[0]
    c = np.sqrt(2 * stats.f.ppf(0.95, 2, 51))
    assert one["upper"] == pytest.approx(one["estimate"] + c * one["se"])


AIR = mlr.lm("Ozone ~ factor(Month) + Wind", mlr.load("airquality"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CROSSED.means("tenson"), 'Did you mean "tension"'),
        (lambda: CROSSED.means("wool", by="wool"), "only once"),
        (lambda: CROSSED.means([]), "Name a factor"),
        (lambda: CROSSED.means("wool", level=95), "between 0 and 1"),
        (lambda: CROSSED.means("wool", at={"x": 1}), "numeric predictor"),
        (lambda: CROSSED.pairwise("tension", level=95), "between 0 and 1"),
        (lambda: CROSSED.pairwise("wool", adjust="holm"), "not a way to adjust"),
        (lambda: mlr.lm("breaks ~ 1", LOOMS).means("wool"), "no groups"),
        (
            lambda: AIR.robust(cluster=AIR.data.index % 3).pairwise("Month", None, "scheffe"),
            "3 clu",
        ),
        (lambda: AIR.means("Wind"), "as a number"),
        (lambda: AIR.means("Month", at={"Month": 5}), "no numeric predictor"),
        (lambda: AIR.means("Month", at={"Wind": [1, 2]}), "one value"),
        (lambda: AIR.means("Month", at={"Wind": np.nan}), "missing"),
        (lambda: AIR.estimate("Wind = 0"), "no = sign"),
        (lambda: AIR.estimate("Wind * Wind"), "not a linear"),
        (lambda: AIR.estimate("Wind - Wind"), "not a linear"),
        (lambda: AIR.estimate([0, 1, -1]), "not a linear"),
        (lambda: AIR.estimate("Wind", adjust="tukey"), "pairwise"),
        (lambda: AIR.estimate("Wind", rank=2), "scheffe"),
        (
            lambda: mlr.lm("breaks ~ wool * tension", GAP, aliased="drop").estimate(
                "wool[B]:tension[M]"
            ),
            "not estimable",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mlr.MlrError, match=message):
        call()
