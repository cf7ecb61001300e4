from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.lines import note_lines


@pytest.mark.parametrize(
    "dtype", ["int8", "uint8", "Int64", "Float32", "float32", "object", "Sparse[float]"]
)
def test_numbers_however_stored(table, dtype):
    table["x"] = (10 * table.x).round().astype(int)
    fit = mlr.lm("y ~ x + I(x^2) + I(-x * x * x)", table.astype({"x": dtype}))
    assert_allclose(fit.coef, np.polyfit(table.x, table.y, 3)[::-1] * [1, 1, 1, -1], rtol=1e-9)


def test_decimals(table):
    fit = mlr.lm("y ~ x", table.assign(x=[Decimal(str(x)) for x in table.x]))
    assert_allclose(fit.coef, np.polyfit(table.x, table.y, 1)[::-1])


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", " "])
def test_text_however_stored(table, dtype, gap):
    want = smf.ols("y ~ g", table.iloc[1:]).fit().params
    table["g"] = pd.Series([gap, *table.g[1:]], table.index, dtype=object).astype(dtype)
    fit = mlr.lm("y ~ g", table)
    assert list(fit.coef.index) == ["Intercept", "g[b]", "g[c]"]
    assert_allclose(fit.coef, want)


@pytest.mark.parametrize("dtype", ["object", "boolean", "category"])
def test_booleans_however_stored(table, dtype):
    table["b"] = pd.Series([None, *(table.z > 0)[1:]], table.index, dtype=object).astype(dtype)
    plain = table[1:].astype({"b": bool}).astype({"b": float})
    assert_allclose(mlr.lm("y ~ b", table).coef, smf.ols("y ~ b", plain).fit().params)
    assert_allclose(mlr.lm("b ~ y", table).coef, smf.ols("b ~ y", plain).fit().params)


def test_a_categorical_keeps_its_order_and_numbers_in_it_are_levels(table):
    table["dose"] = pd.Categorical([20, 5, 10] * 12, categories=[99, 20, 10, 5])
    assert list(mlr.lm("y ~ dose", table).coef.index) == ["Intercept", "dose[10]", "dose[5]"]


def test_a_level_found_only_in_incomplete_rows_is_dropped(table):
    table.loc[table.g == "a", "x"] = np.nan
    assert list(mlr.lm("y ~ g + x", table).coef.index) == ["Intercept", "g[c]", "x"]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (["1.5", "2", "n.d.", "4"] * 9, r'"n.d.", first in row 103'),
        ([1.5, 2, "?", 4] * 9, r'"\?"'),
        (["ND"] * 30 + ["1", "2", "3"] * 2, '"ND"'),
        (["1,5", "2,5", "3,5"] * 12, '"1,5"'),
        (["1,5", "2,5", "lost"] * 12, 'has "lost"'),
        (["10%", "20%", "30%"] * 12, '"10%"'),
        (["male", "Male", "female"] * 12, '"male" and "Male"|"Male" and "male"'),
        (["a", "a ", "b"] * 12, "case or spaces"),
        ([f"name {i // 1.1}" for i in range(36)], "different values in 36 rows"),
        (pd.to_datetime(["2020-01-01", "2020-02-01"] * 18), "dates or times"),
    ],
)
@pytest.mark.parametrize("store", [list, pd.Categorical])
def test_an_accidental_factor_is_refused_unless_asked_for(table, values, words, store):
    table["v"] = store(values)
    with pytest.raises(mlr.MlrError, match=words):
        mlr.lm("y ~ v", table)
    assert mlr.lm("y ~ factor(v)", table).p == len(set(values))
    assert mlr.lm("y ~ . - v", table).n == 36


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([1, 2, np.inf] * 12, '"v" is infinite in row 103'),
        (["1", "2", "-inf"] * 12, '"v" is infinite in row 103'),
        ([1j, 2, 3] * 12, "complex"),
        ([[1], [2]] * 18, "lists"),
        (["a"] * 36, "constant"),
        ([True] * 36, "constant"),
        ([None] * 36, "too few rows.*v has 36"),
        ([1, 2] + [None] * 34, "2 rows are too few.*v has 34"),
        ([1e200, 2e200] * 18, '"v" is of size 2.0e\\+200'),
    ],
)
def test_impossible_columns(table, values, words):
    with pytest.raises(mlr.MlrError, match=words):
        mlr.lm("y ~ v", table.assign(v=values))


def test_missing_rows_go_before_transforms_and_the_index_is_kept(table):
    table.index = ["p", "q", "r"] * 12
    table.iloc[[0, 4], 1] = np.nan
    table.iloc[0, 0] = -1
    fit, kept = mlr.lm("log(y) ~ scale(x)", table), table.dropna()
    assert_allclose(fit.X["scale(x)"], (kept.x - kept.x.mean()) / kept.x.std())
    for result in fit.y, fit.X, fit.fitted, fit.influence(), fit.hat_matrix(), fit.data:
        assert result.index.equals(kept.index)
    assert "2 observations deleted" in str(fit.summary())


def test_two_columns_of_one_name_matter_only_if_used(table):
    table.columns = ["y", "x", "z", "g", "g"]
    assert mlr.lm("y ~ x", table).n == 36
    with pytest.raises(mlr.MlrError, match="more than one of these: g, g"):
        mlr.lm("y ~ g", table)


def test_nothing_that_a_user_changes_reaches_the_fit(table):
    values = table[["y", "x", "z"]].to_numpy().copy(order="F")
    data = pd.DataFrame(values, columns=["y", "x", "z"], copy=False)
    fit, twin = mlr.lm("y ~ x + I(z^2)", data), mlr.lm("y ~ x + I(z^2)", data.copy())
    values[:] = 0
    for result in fit.coef, fit.y, fit.X, fit.residuals, fit.data, fit.se:
        result.iloc[:] = 0
    assert fit.data.equals(twin.data)
    assert fit.influence().equals(twin.influence())
    assert fit.prediction_interval(table).equals(twin.prediction_interval(table))
    assert str(fit.summary()) == str(twin.summary())
    with pytest.raises(AttributeError, match="cannot assign"):
        fit.slope = 1


def test_the_size_of_the_design_is_limited():
    data = pd.DataFrame({"y": np.arange(9000.0), "g": np.arange(9000) % 3000})
    with pytest.raises(mlr.MlrError, match="9,000 × 3,000"):
        mlr.lm("y ~ factor(g)", data)
    with pytest.raises(mlr.MlrError, match="limit is 5,000"):
        mlr.lm("y ~ g", data).hat_matrix()


@pytest.mark.parametrize("data", ["cheddar.csv", None, [[1, 2]], {"y": [1, 2], "x": [1]}])
def test_what_is_not_a_table(data):
    with pytest.raises(mlr.MlrError, match="data= must"):
        mlr.lm("y ~ x", data)


def test_levels_are_in_dictionary_order(table):
    fit = mlr.lm("y ~ 0 + g", table.assign(g=["Κρήτη", "Ήπειρος", "αττική"] * 12))
    assert list(fit.coef.index) == ["g[αττική]", "g[Ήπειρος]", "g[Κρήτη]"]


@pytest.mark.parametrize("values", [[4, 6, 8], [4.0, 6.0, 8.0], [0.5, 1, 2], ["01", "02", "10"]])
@pytest.mark.parametrize("term", ["v", "I(v)", "x:v"])
def test_text_of_repeated_numbers_may_be_groups_or_amounts(table, values, term):
    table["v"] = list(map(str, values)) * 12
    with pytest.raises(mlr.MlrError, match=r"factor\(.*as\.numeric\("):
        mlr.lm(f"y ~ {term}", table)
    groups, slope = smf.ols("y ~ v", table).fit(), np.polyfit(table.v.astype(float), table.y, 1)
    assert_allclose(mlr.lm("y ~ factor(v)", table).coef, groups.params)
    assert_allclose(mlr.lm("y ~ v", table.astype({"v": "category"})).coef, groups.params)
    assert_allclose(mlr.lm("y ~ as.numeric(v)", table).coef, slope[::-1])


def test_measurements_stored_as_text_are_numbers(table):
    table["count"] = np.arange(36) ** 2
    fit = mlr.lm("y ~ x + count", table.astype(str))
    assert_allclose(fit.coef, smf.ols("y ~ x + count", table).fit().params)


@pytest.mark.parametrize(
    "shape",
    ["2024-01-1{}", "1{}/01/2024", "1{}.1.24", "2024-01-31 1{}:30:00", "1{}:30", "1{}-Jan-24"],
)
def test_dates_and_times_in_text_are_not_silently_groups(table, shape):
    table["day"] = [shape.format(i) for i in range(3)] * 12
    with pytest.raises(mlr.MlrError, match="dates or times"):
        mlr.lm("y ~ day", table)
    assert mlr.lm("y ~ factor(day)", table).p == 3


@pytest.mark.parametrize("term", ["b", "I(b * x)", "factor(b)", "I(!b)"])
@pytest.mark.parametrize("new", [["TRUE", "FALSE"], ["true", "False"], [True, "FALSE"], [1, 0]])
def test_true_and_false_in_new_data_however_spelt(table, term, new):
    fit = mlr.lm(f"y ~ {term}", table.assign(b=np.arange(36) % 2 == 0))
    assert_allclose(fit.predict(table[:2].assign(b=new)), fit.fitted[:2])
    with pytest.raises(mlr.MlrError, match="maybe"):
        fit.predict({"b": "maybe", "x": 1})


def test_true_in_new_data_finds_a_level_that_is_text(table):
    fit = mlr.lm("y ~ b", table.assign(b=["TRUE", "FALSE"] * 18))
    assert_allclose(fit.predict({"b": True}), table.y[::2].mean())


@pytest.mark.parametrize(
    ("cell", "term"), [("n.d.", "v"), ("n.d.", "log(v)"), (np.inf, "v"), (0, "log(v)")]
)
def test_a_row_is_named_with_its_line_in_the_file(table, cell, term):
    table = table.set_axis(range(1, 37)).assign(v=[*np.arange(1.5, 34), cell, 3.5, 4.5])
    note_lines(table, np.arange(4, 40))
    table.loc[2, "y"] = np.nan
    with pytest.raises(mlr.MlrError, match=r"row 34 \(line 37 of the file\)"):
        mlr.lm(f"y ~ {term}", table)
    with pytest.raises(mlr.MlrError, match=r"row 34 \(line 37 of the file\)"):
        mlr.lm(f"y ~ {term}", table[:30]).predict(table)
