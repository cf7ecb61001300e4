import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import mlrlearn as mlr


def problem(seed, n=40, p=4):
    rng = np.random.default_rng(seed)
    X = np.c_[np.ones(n), rng.normal(size=(n, p - 1)) + rng.choice([0, 50], p - 1)]
    return X, X @ rng.normal(size=p) + rng.normal(size=n)


@pytest.mark.parametrize(("n", "p"), [(2, 1), (40, 4), (4096, 3), (4097, 3), (5000, 70)])
def test_properties_and_statsmodels_across_block_boundaries(n, p):
    X, y = problem(n, n, p)
    fit, want = mlr.least_squares(X, y), sm.OLS(y, X).fit()
    assert_allclose(X.T @ fit.residuals / n, 0, atol=1e-10)
    assert_allclose(fit.leverage.sum(), p)
    assert_allclose(fit.residuals @ fit.residuals, fit.sse)
    assert_allclose(fit.coef, want.params, rtol=1e-8)
    assert_allclose(fit.se, want.bse, rtol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_rows_and_columns_and_the_units_do_not_matter(seed):
    X, y = problem(seed)
    rng = np.random.default_rng(seed)
    rows, columns, units = rng.permutation(40), rng.permutation(4), 10 ** rng.uniform(-20, 20, 4)
    fit, other = mlr.least_squares(X, y), mlr.least_squares(X[rows][:, columns] * units, y[rows])
    assert_allclose(other.coef * units, fit.coef[columns], rtol=1e-9)
    assert_allclose(other.se * units, fit.se[columns], rtol=1e-9)
    assert_allclose(other.residuals, fit.residuals[rows], atol=1e-10)


def test_many_responses_at_once():
    X, y = problem(0)
    Y = np.c_[y, np.sin(y), y + 1e6 * X[:, 1]]
    fit = mlr.least_squares(X, Y)
    for j in range(3):
        want = sm.OLS(Y[:, j], X).fit()
        assert_allclose(fit.coef[:, j], want.params, rtol=1e-5)
        assert_allclose(fit.se[:, j], want.bse, rtol=1e-6)
        assert_allclose(fit.fitted[:, j], want.fittedvalues, atol=1e-5)


def test_the_callers_arrays_are_neither_changed_nor_kept():
    X, y = problem(0)
    X = np.asfortranarray(X)
    before, want = (X.copy(), y.copy()), sm.OLS(y, X).fit().resid
    fit = mlr.least_squares(X, y)
    assert (before[0] == X).all() and (before[1] == y).all()
    X[:], y[:] = 0, 0
    assert_allclose(fit.residuals, want)


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([1, 2, 3], [1, 2, 3], "n×p"),
        ([[1], [2]], [1, 2, 3], "same n rows"),
        ([[1], [np.nan], [2]], [1, 2, 3], r"at \[1, 0\]"),
        ([[1], ["a"], [2]], [1, 2, 3], "real numbers"),
        ([[1], [1j], [2]], [1, 2, 3], "real numbers"),
        ([[1, 2], [3, 4]], [1, 2], "too few"),
        ([[1, 2], [2, 4], [3, 6]], [1, 2, 4], "column 1"),
        (pd.DataFrame({"x": [1, 2, 3]}), pd.Series([1, 2, 3], [2, 1, 0]), "same row labels"),
    ],
)
def test_refusal(X, y, words):
    with pytest.raises(mlr.MlrError, match=words):
        mlr.least_squares(X, y)
