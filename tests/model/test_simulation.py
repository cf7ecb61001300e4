import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

import mlrlearn as mlr


@pytest.fixture
def fit(table):
    return mlr.lm("y ~ x + z", table)


def test_each_draw_is_a_real_refit(fit):
    errors = np.random.default_rng(5).normal(size=(4, 36))
    runs = mlr.simulate(fit, 4, beta=[1, 2, 0], sigma=3, errors=lambda rng, shape: errors)
    for i, e in enumerate(errors):
        want = sm.OLS(fit.X.to_numpy() @ [1, 2, 0] + 3 * e, fit.X.to_numpy()).fit()
        assert_allclose(runs.coef.iloc[i], want.params)
        assert_allclose(runs.se.iloc[i], want.bse)
        assert_allclose(runs.p_values.iloc[i], want.pvalues)
        assert_allclose([runs.sigma2[i], runs.r2[i]], [want.scale, want.rsquared])
        assert_allclose([runs.f[i], runs.sigma2_mle[i]], [want.fvalue, want.ssr / 36])
        assert_allclose(runs.confint("z").iloc[i, :2].astype(float), want.conf_int()[2])


def test_intervals_and_the_region_cover(fit):
    runs = mlr.simulate(fit, 20_000, beta={"x": 0, "z": 0})
    assert_allclose(runs.coverage(0.9), 0.9, atol=0.008)
    assert stats.kstest(runs.f, stats.f(2, 33).cdf).pvalue > 0.01
    assert stats.kstest(runs.sse / runs.sigma**2, stats.chi2(33).cdf).pvalue > 0.01


@pytest.mark.parametrize("law", ["normal", "t", "uniform", "exponential"])
def test_the_estimators_are_unbiased_under_each_law(fit, law):
    runs = mlr.simulate(fit, 20_000, sigma=2, errors=law)
    assert runs.sigma2.mean() == pytest.approx(4, rel=0.015)
    assert_allclose(runs.coef.mean(), fit.coef, atol=0.03)


def test_the_seed_decides_the_draws(fit):
    assert mlr.simulate(fit, 9, seed=3).coef.equals(mlr.simulate(fit, 9, seed=3).coef)
    assert not mlr.simulate(fit, 9, seed=3).coef.equals(mlr.simulate(fit, 9, seed=4).coef)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"draws": 10**9}, "past the limit"),
        ({"draws": 6_000_000}, "past the limit"),
        ({"draws": 0}, "whole number"),
        ({"seed": -1}, "whole number"),
        ({"sigma": 0}, "positive"),
        ({"beta": [1, 2]}, "3 values"),
        ({"beta": {"w": 1}}, 'no coefficient "w"'),
        ({"errors": lambda n: n}, "Write it like"),
        ({"errors": "cauchy"}, "normal, t, uniform"),
        ({"errors": lambda rng, shape: rng.normal(size=3)}, "must return shape"),
    ],
)
def test_bad_options(fit, options, words):
    with pytest.raises(mlr.MlrError, match=words):
        mlr.simulate(fit, **options)
