import numpy as np
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import mlrlearn as mlr


@pytest.mark.parametrize(
    ("column", "equation"),
    [
        (lambda d: d.x + d.z, "t = 1·x + 1·z."),
        (lambda d: 32 + 1.8 * d.x, "t = 32 + 1.8·x."),
        (lambda d: -d.x / 4 - 1e-3 * d.z, "t = −0.25·x − 0.001·z."),
        (lambda d: 1.7e9 + d.x, "t = 1.7e+09 + 1·x."),
        (lambda d: 1e-9 * d.z, "t = 1e-09·z."),
        (lambda d: [float(f"{v:.15g}") for v in d.x / 3], "t = 0.333333·x."),
        (lambda d: [0.1 + 0.2, 0.3] * 18, "t = 0.3."),
        (lambda d: 0 * d.x, "t = 0."),
    ],
)
def test_the_relation_is_spelled_out_and_dropping_leaves_the_fit(table, column, equation):
    table["t"] = column(table)
    with pytest.raises(mlr.MlrError) as refusal:
        mlr.lm("y ~ x + z + t + g", table)
    assert equation in str(refusal.value)
    fit = mlr.lm("y ~ x + z + t + g", table, aliased="drop")
    want = smf.ols("y ~ x + z + g", table).fit()
    assert (fit.p, list(fit.anova().index)) == (5, ["x", "z", "g", "Residuals"])
    assert np.isnan([fit.coef["t"], fit.se["t"], fit.vif()["t"], *fit.cov["t"]]).all()
    assert_allclose(fit.predict(table), want.fittedvalues)
    assert_allclose(fit.aic, want.aic + 2)
    with pytest.raises(mlr.MlrError, match="row 101 is not estimable"):
        fit.predict(table.assign(t=table.t + 0.001))


def test_a_small_difference_of_large_columns_is_found(table):
    table = table.assign(start=1.7e9 + 1e3 * table.x, end=1.7e9 + 1e3 * table.x + table.z)
    with pytest.raises(mlr.MlrError, match=r"z = −1·start \+ 1·end"):
        mlr.lm("y ~ start + end + z", table)


def test_only_estimable_hypotheses_are_tested(table):
    fit = mlr.lm("y ~ x + z + I(2 * x)", table, aliased="drop")
    want = smf.ols("y ~ x + z", table).fit().tvalues
    assert_allclose(fit.t_test("z").statistic, want["z"])
    assert_allclose(fit.t_test("x + 2*I(2 * x) = 0").statistic, want["x"])
    with pytest.raises(mlr.MlrError, match="not estimable"):
        fit.t_test("x = 0")


def test_an_empty_cell_cannot_be_predicted(table):
    table = table[(table.g != "c") | (table.h != "v")]
    fit = mlr.lm("y ~ g * h", table, aliased="drop")
    assert fit.anova()["df"].tolist()[:3] == [2, 1, 1]
    assert_allclose(fit.predict({"g": "c", "h": "u"}), table.y[table.g == "c"].mean())
    with pytest.raises(mlr.MlrError, match="not estimable"):
        fit.predict({"g": "c", "h": "v"})


def test_rows_need_only_exceed_the_rank(table):
    assert mlr.lm("y ~ x + I(2*x) + I(3*x) + I(4*x)", table[:4], aliased="drop").df_resid == 2
    with pytest.raises(mlr.MlrError, match="too few"):
        mlr.lm("y ~ x + z + x:z + I(x^2)", table[:4], aliased="drop")


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e14, 0), (1e-9, 0), (1, 1.7e9), (1, 1e14), (1, -1e14), (2.0**-30, 1)]
)
@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ 0 + g + x + z"])
def test_units_and_offsets_change_nothing(table, formula, scale, offset):
    table["x"] = (10 * table.x).round()
    want = smf.ols("y ~ x + z + g", table).fit()
    fit = mlr.lm(formula, table.assign(x=offset + scale * table.x))
    assert_allclose(fit.coef["x"] * scale, want.params["x"], rtol=1e-11)
    assert_allclose(fit.t_values[["x", "z"]], want.tvalues[["x", "z"]], rtol=1e-11)
    assert_allclose([fit.r2, fit.f_test().statistic], [want.rsquared, want.fvalue], rtol=1e-11)
    assert_allclose(fit.influence()["leverage"], want.get_influence().hat_matrix_diag, rtol=1e-11)
    assert_allclose(fit.anova("partial").loc["x", "f"], want.tvalues["x"] ** 2, rtol=1e-9)


def test_an_offset_in_the_response_changes_nothing(table):
    table["y"] = (100 * table.y).round()
    want, fit = smf.ols("y ~ x + z", table).fit(), mlr.lm("I(y + 1e14) ~ x + z", table)
    assert_allclose(fit.t_values[1:], want.tvalues[1:], rtol=1e-11)
    assert_allclose([fit.r2, fit.sst], [want.rsquared, want.centered_tss], rtol=1e-11)
    assert_allclose(fit.residuals, want.resid, rtol=1e-9)


def test_shares_that_add_up_to_one_span_the_constant(table):
    table = table.assign(a=table.x / 10, b=1 - table.x / 10)
    fit, want = mlr.lm("y ~ 0 + a + z + b", table), smf.ols("y ~ a + z", table).fit()
    assert_allclose([fit.r2_adj, fit.f_test().statistic], [want.rsquared_adj, want.fvalue])
    assert "uncentred" not in str(fit.summary())
    assert "R-squared (uncentred)" in str(mlr.lm("y ~ 0 + a + z", table).summary())


def test_a_partial_anova_does_not_test_a_term_that_the_others_span(table):
    table["school"] = table.g + table.h
    anova = mlr.lm("y ~ g + school + x", table, aliased="drop").anova("partial")
    big = smf.ols("y ~ school + x", table).fit()
    assert anova.loc["g", "df"] == 0 and np.isnan(anova.loc["g", "p_value"])
    for term, without in ("school", "y ~ g + x"), ("x", "y ~ school"):
        want = big.compare_f_test(smf.ols(without, table).fit())
        assert_allclose(anova.loc[term, ["f", "p_value", "df"]], want)


@pytest.mark.parametrize(
    ("column", "equation"),
    [
        (lambda d: (453.59237 * d.x).round(5), "t = 453.592·x."),
        (lambda d: ((d.x - 5) / 1.8 + d.z).round(8), "t = −2.77778 + 0.555556·x + 1·z."),
        (lambda d: (d.x / 7 + d.z).astype("float32"), "t = 0.142857·x + 1·z."),
        (lambda d: (273.15 + d.x / 7).round(5), "t = 273.15 + 0.142857·x."),
    ],
)
def test_a_dependent_column_that_was_rounded_is_dependent(table, column, equation):
    table["t"] = column(table)
    with pytest.raises(mlr.MlrError) as refusal:
        mlr.lm("y ~ x + z + t + g", table)
    assert equation in str(refusal.value)
    fit = mlr.lm("y ~ x + z + t + g", table, aliased="drop")
    want = smf.ols("y ~ x + z + g", table).fit()
    assert_allclose(fit.predict(table), want.fittedvalues)
    assert equation[:-1] in str(fit.summary())
    anova = fit.anova("partial")
    assert anova.loc["x", "df"] == 0
    assert_allclose(anova.loc["g", "f"], want.f_test("g[T.b] = 0, g[T.c] = 0").fvalue)


@pytest.mark.parametrize(
    ("right", "without"),
    [
        ("kg + x", "kg"),
        ("kelvin + g + x", "kelvin + g"),
        ("kg + scale(x)", "kg"),
        ("poly(x, 2) + kg", "poly(x, 2)"),
        ("log(x) + log(kg)", "log(x)"),
        ("(x + kg) * g", "x * g"),
        ("x * kg + I(x^2)", "x + I(x^2)"),
        ("0 + x + kg", "0 + x"),
    ],
)
def test_a_rounded_copy_is_found_however_it_enters(table, right, without):
    table["kg"], table["kelvin"] = (453.59237 * table.x).round(5), (273.15 + table.x / 1.8).round(5)
    fit = mlr.lm(f"y ~ {right}", table, aliased="drop")
    assert_allclose(fit.coef.dropna(), mlr.lm(f"y ~ {without}", table).coef)


@pytest.mark.parametrize("right", ["z + t + {}", "{} + z + t", "g * t + {}"])
def test_powers_that_the_formula_computes_are_kept_and_the_summary_warns(table, right):
    formula = "y ~ " + right.format("I(t**2) + I(t**3) + I(t**4)")
    with pytest.warns(mlr.MlrWarning, match="seven digits"):
        fit = mlr.lm(formula, table.assign(t=np.arange(1982, 2018)))
    want = smf.ols(formula, table.assign(t=np.arange(-18, 18))).fit()
    assert_allclose(fit.fitted, want.fittedvalues)
    assert "seven digits" in str(fit.summary())


def test_timestamps_that_are_only_alike_in_size_are_kept(table):
    fit = mlr.lm("y ~ x + z", table.assign(x=1.7e9 + table.x, z=1.7e9 + table.x + table.z))
    assert_allclose(fit.sse, smf.ols("y ~ x + z", table).fit().ssr, rtol=1e-6)


def test_a_term_that_has_lost_a_column_has_no_vif(table):
    vif = mlr.lm("y ~ x + g * h", table[(table.g != "c") | (table.h != "v")], aliased="drop").vif()
    assert vif.isna().tolist() == [False, False, False, True]
