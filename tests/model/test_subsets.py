import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import mlrlearn as mlr


@pytest.mark.parametrize(
    ("right", "suffix"), [("x + g + z", ""), ("g * x + g * h", ""), ("g + x + h + z", " - 1")]
)
def test_each_row_is_the_fit_of_its_terms_to_the_common_rows(table, right, suffix):
    table.loc[105, "x"] = np.nan
    subsets = mlr.all_subsets(f"y ~ {right}{suffix}", table)
    assert subsets["terms"].is_unique
    assert len(subsets) == 2 ** (subsets["terms"].iloc[-1].count("+") + 1) - 1 or "*" in right
    assert subsets.equals(subsets.sort_values(["p", "sse"], kind="stable"))
    for row in subsets.itertuples():
        want = smf.ols(f"y ~ {row.terms}{suffix}", table.dropna()).fit()
        assert row.p == 35 - want.df_resid
        assert_allclose(
            [row.sse, row.r2, row.r2_adj, row.aic],
            [want.ssr, want.rsquared, want.rsquared_adj, want.aic + 2],
        )


def test_a_cubic_in_the_year_keeps_its_digits(table):
    table["t"] = 1990 + np.arange(36)
    subsets = mlr.all_subsets("y ~ t + I(t^2) + I(t^3)", table)
    want = smf.ols("y ~ t + I(t**2) + I(t**3)", table.assign(t=table.t - 2007)).fit().ssr
    assert_allclose(subsets["sse"].iloc[-1], want, rtol=1e-9)


def test_limits():
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.integers(0, 40, (1200, 22))).add_prefix("x")
    with pytest.raises(mlr.MlrError, match="1 to 20 terms, and this formula has 21"):
        mlr.all_subsets("x0 ~ .", data)
    with pytest.raises(mlr.MlrError, match="fewer levels"):
        mlr.all_subsets("x0 ~ " + " + ".join(f"factor(x{j})" for j in range(1, 21)), data)


@pytest.mark.parametrize(
    ("right", "models"),
    [
        ("g * h", {"g", "h", "g + h", "g + h + g:h"}),
        ("x + g / z", {"x", "g", "x + g", "g + g:z", "x + g + g:z"}),
        ("x + x:z + x:z:h", {"x", "x + x:z", "x + x:z + x:z:h"}),
    ],
)
def test_an_interaction_comes_only_with_the_terms_that_it_contains(table, right, models):
    assert sorted(mlr.all_subsets(f"y ~ {right}", table)["terms"]) == sorted(models)


def test_three_crossed_terms_have_18_hierarchical_models(table):
    assert len(mlr.all_subsets("y ~ x * z * h", table)) == 18  # Dedekind's 20, less two empty ones
