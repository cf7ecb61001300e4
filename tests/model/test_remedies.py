"""Weights, AR(1) and robust errors, and tests of the errors: against R, and what they refuse."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.theory.remedies import checks

R = json.loads((Path(__file__).parents[1] / "reference" / "errors_r.json").read_text("utf-8"))
PAY, TREES, LAKE, AIR = map(mlr.load, ["salaries", "trees", "huron", "airquality"])
VOLUME = "volume ~ diameter + height"
TREE, SALARY = mlr.lm(VOLUME, TREES), mlr.lm("log(salary) ~ .", PAY)


def test_robust_errors():
    for kind in ["HC0", "HC1", "HC2", "HC3"]:
        assert_allclose(SALARY.robust(kind).se, R[kind])
    assert_allclose(SALARY.robust().anova("partial")["f"][:5], R["robust_anova"])


def test_clusters_come_in_any_form_and_skip_incomplete_rows():
    air = AIR.copy()
    fit = mlr.lm("Ozone ~ Wind + Solar", air, weights="Temp")
    air.loc[:, "Month"] = air.loc[:, "Temp"] = 1  # the fit keeps the table as it was
    month = AIR["Month"]
    forms = ["month", month[::-1], list(month), month[fit.y.index].to_numpy(), month.astype(str)]
    for cluster in [*forms, month.where(AIR["Ozone"].notna())]:
        clustered = pickle.loads(pickle.dumps(fit.robust(cluster=cluster)))
        assert_allclose(clustered.p_values, R["clustered"])


def test_tests_of_the_errors():
    test = SALARY.breusch_pagan()
    assert_allclose([test.statistic, test.df, test.p_value], R["breusch_pagan"])
    test = TREE.durbin_watson()
    assert_allclose([test.statistic, test.p_value], R["durbin_watson"], rtol=1e-5)
    short, lake = mlr.lm("volume ~ height", TREES.head(6)), mlr.lm("level ~ year", LAKE)
    assert_allclose(short.durbin_watson().p_value, R["short_durbin_watson"], rtol=1e-3)
    assert_allclose(lake.durbin_watson().p_value, R["tiny_durbin_watson"], rtol=1e-3)
    found = TREE.box_cox()
    assert_allclose([found.power, found.lower, found.upper], R["box_cox"], atol=1e-4)


def test_durbin_watson_on_many_rows(monkeypatch):
    assert_allclose(SALARY.durbin_watson().p_value, R["long_durbin_watson"], atol=2e-4)
    monkeypatch.setattr(checks, "EXACT_ROWS", 400)
    assert_allclose(SALARY.durbin_watson().p_value, R["long_durbin_watson"], rtol=1e-5)


def test_a_one_sided_test_has_a_one_sided_interval():
    fit = mlr.lm("height ~ 1", TREES)
    greater, less = (fit.t_test("Intercept = 70", side) for side in ("greater", "less"))
    assert_allclose([greater.lower, 2 * 76 - less.upper], R["one_sided"] * 2)
    assert (greater.upper, less.lower) == (np.inf, -np.inf)


def test_weights():
    weights = 1 / PAY["since_phd"]
    fit = mlr.lm("salary ~ rank * sex + service", PAY, weights=weights)
    assert_allclose([fit.sigma, fit.r2, fit.f_test().statistic, fit.aic, fit.bic], R["weighted"])
    assert_allclose(fit.anova("partial")["ss"], R["weighted_anova"])
    additive = mlr.lm("salary ~ rank + sex + service", PAY, weights=weights)
    assert_allclose(additive.vif(), R["weighted_vif"])
    no_intercept = mlr.lm("salary ~ rank + sex + service - 1", PAY, weights=weights)
    assert_allclose(no_intercept.r2, additive.r2)
    aliased = mlr.lm(f"{fit.formula} + I(2*service)", PAY, weights=weights, aliased="drop")
    assert_allclose(aliased.anova("partial")["ss"]["rank"], R["weighted_anova"][0])
    assert_allclose(aliased.robust().se.dropna(), fit.robust().se)
    ratio = mlr.lm("volume ~ height - 1", TREES, weights=1 / TREES["height"] ** 2)
    assert_allclose(ratio.r2, R["ratio_r2"])


def test_a_zero_weight_is_as_if_the_row_were_not_there():
    data = PAY.assign(w=PAY["since_phd"] * (PAY["rank"] != "AsstProf") * (PAY["service"] > 0))
    formula = "salary ~ rank + log(service) + poly(since_phd, 2)"
    fit, without = (mlr.lm(formula, d, weights="w") for d in (data, data[data["w"] > 0]))
    assert fit.influence().equals(without.influence())
    assert (fit.n, fit.n_missing, fit.aic) == (without.n, 0, without.aic)
    assert f"weight of 0: {397 - fit.n}" in str(fit.summary())


def test_the_weights_of_new_rows():
    fit, new = mlr.lm(VOLUME, TREES.assign(w=TREES["height"]), weights="w"), TREES.head(3).copy()
    new.loc[2, "height"] = np.nan
    want = fit.prediction_interval(new.assign(w=[4, np.nan, 4]))
    assert want["lower"].isna().tolist() == [False, True, False]
    assert fit.prediction_interval(new, weights=4).equals(want)
    assert fit.prediction_interval(new.assign(w=1), weights=[4, 4, 4]).equals(want)
    for weights, cause in [(None, "new rows' weights"), (0, "weight 0"), (-1, "negative")]:
        with pytest.raises(mlr.MlrError, match=cause):
            fit.prediction_interval(new, weights=weights)


@pytest.mark.parametrize(
    ("name", "data", "weights"),
    [
        ("whole", LAKE, None),
        ("gaps", LAKE[LAKE["year"] % 7 > 1], None),
        ("negative", LAKE.assign(level=(LAKE["level"] - 579) * (-1) ** LAKE["year"]), None),
        ("weighted", LAKE, 1 / (LAKE["year"] - 1800)),
    ],
)
def test_ar1_in_any_order(name, data, weights):
    fit = mlr.lm("level ~ year", data.sample(frac=1, random_state=0), ar1="year", weights=weights)
    assert_allclose([fit.rho, *fit.coef, *fit.se, fit.sigma, fit.aic], R["ar1"][name], rtol=1e-4)


@pytest.mark.parametrize("step", [2, 7, 86_400])
def test_the_unit_of_time_changes_only_rho(step):
    fit = mlr.lm("level ~ year", LAKE, ar1=LAKE["year"] * step)
    assert_allclose([fit.rho**step, *fit.coef, *fit.se], R["ar1"]["whole"][:5], rtol=1e-4)


def test_a_random_walk_gets_the_slope_of_its_differences():
    x, noise = np.random.default_rng(1).normal(size=(2, 60))
    data = pd.DataFrame({"t": range(60), "x": x, "y": x + noise.cumsum().cumsum()})
    fit, changes = mlr.lm("y ~ x", data, ar1="t"), mlr.lm("y ~ x - 1", data.diff())
    assert_allclose([fit.coef["x"], fit.se["x"]], [*changes.coef, *changes.se], rtol=1e-3)
    assert "random walk" in str(fit.summary())


def test_few_clusters_test_few_coefficients():
    fit = SALARY.robust(cluster=np.arange(397) % 3)
    assert fit.f_test("rank").df == (2, 2)
    assert "No F-statistic" in str(fit.summary())
    for ask in fit.f_test, fit.confidence_region:
        with pytest.raises(mlr.MlrError, match="only 2 of the"):
            ask()


def lm(**options):
    return mlr.lm(VOLUME, TREES, **options)


def but(value, usual=1):
    return [*np.broadcast_to(usual, 31)[:30], value]


LONELY = mlr.lm("volume ~ height + g", TREES.assign(g=but("b", "a")))
SMALL = mlr.lm("volume ~ height", TREES)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lm(weights=but(-2)), "row 31 is negative"),
        (lambda: lm(weights=but(None)), "missing value in row 31"),
        (lambda: lm(weights=but(np.inf)), "infinite in row 31"),
        (lambda: lm(weights=but("heavy")), "must hold numbers"),
        (lambda: lm(weights=but(1e40)), "less extreme"),
        (lambda: lm(weights=but(1, 0)), "Fewer than two rows"),
        (lambda: lm(weights=np.arange(31) < 3), "weight of 0: 28"),
        (lambda: lm(weights=[1, 2]), "2 values for 31 rows"),
        (lambda: lm(weights=pd.Series(but(1))), "row labels"),
        (lambda: lm(weights=2), "a value for each row"),
        (lambda: lm(weights=np.ones((31, 2))), "a value for each row"),
        (lambda: lm(weights=[[1, 2]] * 31), "one value a row"),
        (lambda: lm(weights="hieght"), 'Did you mean "height"'),
        (lambda: lm(ar1=but(4, range(31))), "4 is repeated, in rows 5 and 31"),
        (lambda: lm(ar1=but(None, range(31))), "missing value in row 31"),
        (lambda: lm(ar1=but(1e15, range(31))), "longer steps"),
        (lambda: lm(ar1="diameter"), "whole numbers"),
        (lambda: lm(ar1=True), "name of one column"),
        (lambda: lm(ar1=pd.date_range("2020", periods=31)), "dates"),
        (lambda: mlr.lm("level ~ year", LAKE.head(3), ar1="year"), "estimate ρ"),
        (lambda: TREE.robust("HC4"), "not a kind"),
        (lambda: TREE.robust(TREES["height"]), "write cluster="),
        (lambda: TREE.robust("HC3", cluster="height"), "HC1 only"),
        (lambda: TREE.robust(cluster=but(1)), "one cluster"),
        (lambda: TREE.robust(cluster=but(None, range(31))), "missing value in row 31"),
        (lambda: mlr.lm("salary ~ rank", PAY).robust(cluster="rank"), "would be 0"),
        (LONELY.robust, "Row 31 has leverage 1"),
        (lambda: LONELY.robust("HC2"), "Row 31 has leverage 1"),
        (mlr.lm("I(volume - 10.3) ~ height", TREES).box_cox, "is 0 in row 1"),
        (mlr.lm("log(volume / 20) ~ height", TREES).box_cox, "as it was measured"),
        (mlr.lm("n ~ x", {"n": [0, 3, 2, 7], "x": [1, 2, 3, 4]}).box_cox, "If it is a count"),
        (mlr.lm("volume ~ height - 1", TREES).box_cox, "needs an intercept"),
        (lambda: TREE.box_cox(95), "level=0.95"),
        (mlr.lm("level ~ year", LAKE).lack_of_fit, "no repeats"),
        (mlr.lm("salary ~ rank", PAY).lack_of_fit, "cannot lack fit"),
        (mlr.lm("level ~ year", pd.concat([LAKE, LAKE])).lack_of_fit, "pure error is 0"),
        (mlr.lm("level ~ 1", LAKE).breusch_pagan, "no predictor"),
        (mlr.lm("level ~ year", LAKE.head(3)).durbin_watson, "one residual degree"),
        (lambda: mlr.compare(SMALL, lm(weights="height")), "differ in weights="),
        (lambda: mlr.compare(SMALL, lm(ar1=range(31))), "differ in ar1="),
        (lambda: mlr.compare(SMALL.robust(), TREE), "robust errors that the larger"),
        (lambda: mlr.compare(SMALL.robust("HC1"), TREE.robust(cluster="height")), "same way"),
        (lambda: mlr.plots.autocorrelation(TREE, 31), "at most 30"),
        (lambda: mlr.plots.partial_residuals(TREE, "volume"), "no predictor"),
        (lambda: mlr.plots.partial_residuals(mlr.lm("salary ~ rank*sex", PAY), "sex"), "rank:sex"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(mlr.MlrError, match=cause):
        call()


@pytest.mark.parametrize(
    "name", ["robust", "bootstrap", "breusch_pagan", "durbin_watson", "lack_of_fit", "box_cox"]
)
def test_a_perfect_fit_has_no_errors_to_study(name):
    with pytest.warns(mlr.MlrWarning):
        fit = mlr.lm("I(2 * height) ~ height", TREES)
    with pytest.raises(mlr.MlrError, match="perfect"):
        getattr(fit, name)()


def test_partial_residuals_add_back_every_term_of_the_predictor():
    fit = mlr.lm("volume ~ diameter + I(diameter^2) + log(height)", TREES)
    curve = fit.X.iloc[:, 1:3] @ fit.coef.iloc[1:3]
    points = mlr.plots.partial_residuals(fit, "diameter").axes[0].lines[0].get_xydata()
    assert_allclose(points.T, [TREES["diameter"], fit.residuals + curve - curve.mean()])
    points = mlr.plots.partial_residuals(fit, "log(height)").axes[0].lines[0].get_xydata()
    assert_allclose(points[:, 0], np.log(TREES["height"]))
    assert "nan" not in mlr.plots.partial_residuals(SALARY, "rank").alt
    rare = mlr.lm("salary ~ old", PAY.assign(old=1.0 * (PAY["service"] > 40)))
    assert "0 to 0." in mlr.plots.partial_residuals(rare, "old").alt
