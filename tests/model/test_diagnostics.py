import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats

import mlrlearn as mlr


def test_added_variable_points_are_two_sets_of_residuals(table):
    points = mlr.lm("y ~ x + z + g", table.assign(x=table.x + 100)).added_variable("x")
    assert_allclose(points["x"], smf.ols("x ~ z + g", table).fit().resid)
    assert_allclose(points["y"], smf.ols("y ~ z + g", table).fit().resid)


def test_a_leverage_of_one_gives_nan_and_is_left_out_of_the_checks(table):
    table.loc[110, "g"] = "lone"
    fit = mlr.lm("y ~ x + g", table)
    assert fit.influence().isna().sum().tolist() == [0, 1, 1, 1, 1]
    assert len(fit.qq()) == 35
    assert fit.normality().notna().all(axis=None)


def test_one_row_off_an_exact_line_is_infinitely_surprising():
    fit = mlr.lm("y ~ x", {"x": [1, 2, 3, 4, 5], "y": [0.1, 0.2, 0.9, 0.4, 0.5]})
    assert fit.influence()["studentized"][2] == np.inf


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("slope", [2, 0.1])
def test_a_perfect_fit_warns_and_shows_no_noise_as_diagnostics(table, slope):
    with pytest.warns(mlr.MlrWarning, match="perfect") as caught:
        fit = mlr.lm("y ~ x", {"x": np.arange(9.0), "y": 1 + slope * np.arange(9.0)})
    assert caught[0].filename == __file__
    assert fit.se.max() < 1e-15
    assert fit.influence()["standardized"].isna().all()
    assert "perfect" in str(fit.summary())
    assert fit.aic < -500
    with pytest.raises(mlr.MlrError, match="perfect"):
        fit.normality()


def test_a_very_good_fit_is_not_called_perfect(table, recwarn):
    mlr.lm("I(x + 1e-9 * z) ~ x", table)
    assert not recwarn


def test_calibrated_p_values_are_uniform_and_the_envelope_covers():
    rng, p_values, inside = np.random.default_rng(1), [], []
    data = pd.DataFrame(rng.exponential(size=(12, 2)), columns=["a", "b"])
    for _ in range(120):
        fit = mlr.lm("y ~ a + b", data.assign(y=rng.normal(size=12)))
        p_values.append(fit.normality().loc["Kolmogorov-Smirnov", "p_value"])
        inside.append(fit.qq(0.8).eval("lower < observed < upper").mean())
    assert stats.kstest(p_values, "uniform").pvalue > 0.01
    assert np.mean(inside) == pytest.approx(0.8, abs=0.04)


def test_large_samples_get_jarque_bera_and_keep_their_extremes():
    rng = np.random.default_rng(2)
    data = pd.DataFrame({"x": rng.normal(size=5001), "y": rng.standard_t(40, 5001)})
    fit = mlr.lm("y ~ x", data)
    r = smf.ols("y ~ x", data).fit().get_influence().resid_studentized_internal
    assert_allclose(fit.normality().loc["Jarque-Bera"], stats.jarque_bera(r))
    assert_allclose(fit.qq()["observed"].iloc[[0, -1]], [r.min(), r.max()])


def test_vif_needs_an_intercept(table):
    with pytest.raises(mlr.MlrError, match="no intercept"):
        mlr.lm("y ~ x + z - 1", table).vif()
