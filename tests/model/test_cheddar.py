"""Every number of the cheddar study, against R."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr


def same(got, want):
    want = pd.DataFrame.from_dict(want, orient="index") if isinstance(want, dict) else want
    assert_allclose(np.asarray(got, float), np.asarray(want, float), rtol=1e-9)


def fit_of(r):
    return mlr.lm("taste ~ " + " + ".join(r["predictors"]), mlr.load("cheddar"))


@pytest.fixture(params=["acetic", "full", "reduced"])
def r(request, cheddar_r):
    return cheddar_r["models"][request.param]


def test_coefficients(r):
    fit = fit_of(r)
    same(np.c_[fit.coef, fit.se, fit.t_values, fit.p_values], r["coefficients"])
    same(fit.cov, r["vcov"])
    for level, rows in r["confint"].items():
        same(fit.confint(float(level)), rows)


def test_numbers_are_python_numbers(r):
    fit = fit_of(r)
    for key in ["n", "p", "df_resid", "sse", "ssr", "sst", "sigma", "sigma2_mle", "r2", "loglik"]:
        same(getattr(fit, key), r[key])
        assert type(getattr(fit, key)) in (int, float)
    same(fit.r2_adj, r["adj_r2"])
    assert {type(value) for value in [fit.r2_adj, fit.aic, fit.bic, fit.sigma2]} == {float}


def test_f_and_anova(r):
    fit = fit_of(r)
    test = fit.f_test()
    same([test.statistic, *test.df, test.p_value], list(r["f"].values()))
    same(fit.anova(), r["anova_sequential"])


def test_diagnostics(r):
    fit = fit_of(r)
    same(fit.fitted, r["fitted"])
    same(fit.residuals, r["residuals"])
    influence = fit.influence().drop(columns="dffits")
    same(influence, np.c_[r["hatvalues"], r["rstandard"], r["rstudent"], r["cooks"]])
    same(np.diag(fit.hat_matrix()), r["hatvalues"])
    same(fit.vif(), list(r["vif"].values()))
    same(fit.standardized_coef(), list(r["standardised_coefficients"].values()))


def test_normality(r):
    tests, want = fit_of(r).normality(), r["normality_of_rstandard"]
    assert_allclose(tests.loc["Shapiro-Wilk"], list(want["shapiro"].values()), rtol=1e-5)
    same(tests.loc["Kolmogorov-Smirnov", "statistic"], want["ks"]["statistic"])
    assert tests.loc["Kolmogorov-Smirnov", "p_value"] < want["ks"]["p_value"]


@pytest.mark.parametrize("small", ["reduced", "acetic"])
def test_compare_in_either_order(cheddar_r, small):
    fits = [fit_of(cheddar_r["models"][name]) for name in (small, "full")]
    r = cheddar_r["anova_nested"][f"{small}_vs_full"]
    for test in mlr.compare(*fits), mlr.compare(*reversed(fits)):
        same([test.statistic, *test.df, test.p_value], [r["f"], r["df1"], r["df2"], r["p_value"]])


def test_prediction(cheddar_r):
    fit, r = fit_of(cheddar_r["models"]["reduced"]), cheddar_r["prediction"]
    for kind, method in ("confidence", fit.mean_interval), ("prediction", fit.prediction_interval):
        same(method(r["at"]), [[r["fit"], *r[kind].values(), r["leverage"], True]])


def test_subsets(cheddar_r):
    table = mlr.all_subsets("taste ~ .", mlr.load("cheddar")).set_index("terms")
    assert len(table) == 7
    for r in cheddar_r["subsets"].values():
        want = [r[key] for key in ["p", "sse", "r2", "adj_r2", "aic", "bic", "cp"]]
        same(table.loc[" + ".join(r["predictors"])], want)
        same(fit_of(r).press, r["press"])
