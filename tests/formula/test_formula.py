import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.formula.terms import read_formula, term_label

PATH = Path(__file__).parents[1] / "reference" / "formulas_r.json"
R = json.loads(PATH.read_text(encoding="utf-8"))


@pytest.mark.parametrize("r", R["fits"], ids=[r["formula"] for r in R["fits"]])
def test_formula_means_what_it_does_in_r(r):
    fit = mlr.lm(r["formula"], R["data"])
    assert [term.count(":") for term in fit.terms] == [term.count(":") for term in r["terms"]]
    assert_allclose(fit.coef, r["coef"], rtol=1e-9)
    assert_allclose(fit.se, r["se"], rtol=1e-9)
    assert_allclose(fit.anova()["ss"], r["sequential"], rtol=1e-9)
    assert_allclose(fit.prediction_interval(R["new"]).iloc[:, :3], r["interval"], rtol=1e-9)
    assert len(fit.data) == 48
    if r["vif"]:
        assert list(fit.vif().index) == list(fit.terms)
        assert_allclose(fit.vif(), r["vif"], rtol=1e-8)
    # Without an intercept, R's partial sums depend on which level is the reference.
    if r["partial"] and "Intercept" in fit.coef:
        assert_allclose(fit.anova("partial")["ss"], r["partial"], rtol=1e-8)


@pytest.mark.parametrize(
    "name",
    ["a.b", "class", "C", "scale", "log", "I", "T", "βάρος", "_1", "2nd", "lambda", "None", "v0"],
)
def test_any_plain_name_is_a_column(table, name):
    want = mlr.lm("y ~ log(x) + scale(z) + x", table).coef
    got = mlr.lm(f"y ~ log({name}) + scale(z) + {name}", table.rename(columns={"x": name})).coef
    assert list(got.index) == ["Intercept", f"log({name})", "scale(z)", name]
    assert_allclose(got, want)


@pytest.mark.parametrize("name", ["a b", "x^2", "a~b", "<b>x</b>", "cost $ per $", "it's", 2020])
def test_backticks_take_any_name(table, name):
    renamed = table.rename(columns={"x": name})
    fit = mlr.lm(f"y ~ `{name}` + I(`{name}`^2)", renamed)
    assert_allclose(fit.coef, np.polyfit(table.x, table.y, 2)[::-1])
    assert_allclose(fit.predict(renamed), fit.fitted)
    assert fit.t_test(f"`{name}` = 0").statistic == pytest.approx(fit.t_values.iloc[1])


def test_a_column_called_intercept_is_not_the_intercept(table):
    fit = mlr.lm("y ~ Intercept", table.rename(columns={"x": "Intercept"}))
    assert list(fit.coef.index) == ["Intercept", "`Intercept`"]
    assert_allclose(fit.coef, np.polyfit(table.x, table.y, 1)[::-1])


def test_letter_case_is_forgiven_only_when_unambiguous(table):
    assert list(mlr.lm("Y ~ log(X)", table).coef.index) == ["Intercept", "log(x)"]
    both = table.rename(columns={"x": "Ab", "z": "aB"})
    assert mlr.lm("y ~ Ab", both).terms == ("Ab",)
    with pytest.raises(mlr.MlrError, match="more than one of these: Ab, aB"):
        mlr.lm("y ~ ab", both)


def test_the_response_is_left_out_on_the_right_as_in_r(table):
    with pytest.warns(mlr.MlrWarning, match="left out"):
        assert_allclose(mlr.lm("y ~ x + y", table).coef, np.polyfit(table.x, table.y, 1)[::-1])


def test_two_spellings_of_a_term_are_one_term(table):
    assert mlr.lm("y ~ I(x^2) + I(x ** 2.0) + x:z + z:x", table).terms == ("I(x^2)", "x:z")


def test_a_slope_for_each_level_is_kept_beside_another_interaction(table):
    assert mlr.lm("y ~ x:z + x:g", table).p == 5


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("y ~ x^2", r"I\(x\^2\)"),
        ("y ~ z + x**3", r"I\(x\^3\)"),
        ("y ~ log(x)^2", r"I\(log\(x\)\^2\)"),
        ("y ~ (x)^0.5", r"I\(x\^0.5\)"),
        ("y ~ x^-1", r"I\("),
        ("y ~ x^z", r"I\(x"),
        ("y ~ (x + z)^0", "cannot be read"),
        ("y ~ 2*x", r"inside I\(\)"),
        ("y ~ x + 2", r"inside I\(\)"),
        ("y ~ (x - 1) + z", "intercept"),
        ("y ~ x - z", "never in the model"),
        ("y ~ x * y", "is the response"),
        ("y ~ x +", "cannot be read"),
        ("y ~ x z", "cannot be read"),
        ("y ~ ()", "cannot be read"),
        ("y ~ x)", "cannot be read"),
        ("y ~ x, z", "Join terms with"),
        ("y ~ x | g", "Join terms with"),
        ("y ~ log(x", "not closed"),
        ("y = x", "one ~"),
        ("~ x", "needs a response"),
        ("y ~ 0", "no coefficients"),
        ("y ~ d$x", "no meaning"),
        ("y ~ xx", 'Did you mean "x"'),
        ("y ~ lg(x)", 'Did you mean "log"'),
        ("y ~ x + offset(z)", 'no function "offset"'),
        ("y ~ I(x * tau)", 'no column "tau"'),
        ("y ~ I(2 * x %% 3)", "Add brackets"),
        ("y ~ x %in% (g + h)", "cannot stand there"),
        ("y ~ print(x)", 'no function "print"'),
        ("y ~ I(x.mean())", r"as in mean\(x\)"),
        ("y ~ log(x, 2, 3)", r"log\(x, base\)"),
        ("y ~ log(g)", '"g" must hold numbers'),
        ("y ~ log('x') + x", "uses no column"),
        ("y ~ mean(x)", "each row"),
        ("y ~ I(mean(x) > 2)", "each row"),
        ("y ~ poly(x, 1.5)", "whole number"),
        ("y ~ poly(x, z)", "whole number"),
        ("y ~ poly(I(z > 0), 2)", "2 distinct"),
        ("y ~ log(poly(x, 2))", "by itself"),
        ("y ~ scale(x, 5)", "TRUE or FALSE"),
        ("y ~ I(g == 'A')", 'no level "A"'),
        ("y ~ relevel(g, 'd')", 'no level "d"'),
        ("y ~ I(factor(x) + 1)", "factor cannot"),
        ("y ~ log(z)", r"row 10\d, where z = -"),
        ("y ~ sqrt(z)", "where z = -"),
        ("y ~ I(1 / log(x - x))", "no finite value in row 101"),
        ("y ~ exp(1000 * x)", "no finite value"),
        ("g ~ x", '"g" must hold numbers'),
        ("factor(y) ~ x", "one column of numbers"),
        ("y ~ factor(g, levels=c('a', 'b'))", '"c" is not among the levels a, b'),
        ("y ~ factor(g, levels=c('a', 'b', 'c', 'a'))", "each once"),
        ("y ~ factor(g, labels=c('A', 'B'))", "one label for each"),
        ("y ~ factor(g, levels=h)", "written out"),
        ("y ~ I(x * c(1, 2))", "only lists"),
        ("y ~ x:I(c(x, z))", "one column"),
        ("y ~ relevel(g, 4)", 'no level "4"'),
        ("y ~ relevel(g, h)", "one level"),
        ("y ~ x - -z", "two signs"),
        ("y ~ x + z + -z", "two signs"),
        ("y ~ (x + z)^2^2", "cannot be read"),
        pytest.param("y ~ I(" + "-" * 390 + "x)", "too deeply", id="390 signs"),
        pytest.param("y ~ " + "log(" * 130 + "x" + ")" * 130, "finite|too deeply", id="130 logs"),
    ],
)
def test_refusal(table, formula, words):
    with pytest.raises(mlr.MlrError, match=words):
        mlr.lm(formula, table)


@pytest.mark.filterwarnings("ignore::mlrlearn.MlrWarning")
def test_random_formulas_fit_or_are_refused(table):
    words = "x z g y . 1 0 2 + + - * : ^ / ( ) ( ) I( log( poly( factor( scale( , = == 'a' ! ~"
    rng, fitted = np.random.default_rng(0), 0
    for _ in range(3000):
        right = " ".join(rng.choice(words.split(), rng.integers(1, 6)))
        try:
            fit = mlr.lm(f"y ~ {right}" + ")" * (right.count("(") - right.count(")")), table)
        except mlr.MlrError:
            continue
        fitted += 1
        assert_allclose(fit.predict(table), fit.fitted)
    assert fitted > 100


def test_the_index_is_not_a_column():
    with pytest.raises(mlr.MlrError, match="reset_index"):
        mlr.lm("taste ~ Case", mlr.load("cheddar"))


def test_a_name_with_a_space_suggests_backticks():
    with pytest.raises(mlr.MlrError, match="backticks"):
        mlr.lm("crop yield ~ x", pd.DataFrame({"crop yield": [1, 3, 2], "x": [1, 2, 3]}))


@pytest.mark.parametrize("count", [390, 1200])
@pytest.mark.parametrize("shape", ["-{}", "({})", "{}^2", "!{}", "{}:z", "z+{}"])
def test_deep_nesting_is_fitted_or_refused(table, shape, count):
    before, after = shape.split("{}")
    deep, fit = before * count + "x" + after * count, mlr.lm("y ~ x + z", table)
    for formula in f"y ~ z + {deep}", f"y ~ I({deep})":
        with suppress(mlr.MlrError):
            assert mlr.lm(formula, table).n == 36
    with suppress(mlr.MlrError):
        assert fit.t_test(before * 9000 + "x" + after * 9000).df == 33


def test_a_number_that_is_one_level_and_counts_to_another_is_refused(table):
    table["gear"] = [3, 4, 5] * 12
    with pytest.raises(mlr.MlrError, match='Write ref="3" or ref="5"'):
        mlr.lm("y ~ relevel(factor(gear), ref=3)", table)
    for ref, first in ("'3'", 3), ("2", 4), ("5", 5):
        fit = mlr.lm(f"y ~ relevel(factor(gear), ref={ref})", table)
        assert_allclose(fit.coef["Intercept"], table.y[table.gear == first].mean())
        assert_allclose(fit.predict({"gear": 4}), table.y[table.gear == 4].mean())


def test_as_numeric_of_a_categorical_is_its_codes_or_is_refused(table):
    table["g"] = pd.Categorical(table.g, ["c", "unused", "a", "b"])
    line = np.polyfit(table.g.cat.codes + 1, table.y, 1)
    fit = mlr.lm("y ~ as.numeric(g)", table)
    assert_allclose(fit.coef, line[::-1])
    assert_allclose(fit.mean_interval({"g": "b"})["fit"], np.polyval(line, 4))

    table["cyl"] = pd.Categorical([4, 6, 8] * 12)
    for term in "as.numeric(cyl)", "as.numeric(factor(cyl))":
        with pytest.raises(mlr.MlrError, match=r"values, 4, 6, 8, or.*positions, 1, 2, 3"):
            mlr.lm(f"y ~ {term}", table)
    fit = mlr.lm("y ~ as.numeric(as.character(cyl))", table)
    assert_allclose(fit.coef, np.polyfit([4, 6, 8] * 12, table.y, 1)[::-1])
    assert fit.factors == ()

    fit = mlr.lm("y ~ as.numeric(cyl)", table.assign(cyl=pd.Categorical([1, 2, 3] * 12)))
    assert_allclose(fit.coef, np.polyfit([1, 2, 3] * 12, table.y, 1)[::-1])


@pytest.mark.parametrize(
    ("right", "terms"),  # as R's terms() lists them
    [
        ("(a + b + c)^30", "a b c a:b a:c b:c a:b:c"),
        ("(a + b):(c + d)", "a:c a:d b:c b:d"),
        ("(a + b)/c", "a b a:b:c"),
        ("a/(b + c) + d", "a d a:b a:c"),
        ("a*b*c - a:b:c - b:a", "a b c a:c b:c"),
        ("a:b*c", "c a:b a:b:c"),
        ("a - (b - a) + b + + c", "a b c"),
    ],
)
def test_terms_are_multiplied_out_in_the_order_of_r(right, terms):
    formula = read_formula(f"y ~ {right}", tuple("yabcd"))
    assert [term_label(term) for term in formula.terms] == terms.split()


def test_too_many_products_are_refused():
    with pytest.raises(mlr.MlrError, match="too many terms"):
        read_formula("y ~ .^30", ("y", *(f"x{j}" for j in range(30))))
