"""Ridge and the lasso meet the conditions for their minima, on awkward designs too."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr

TREES = mlr.load("trees")
BOTH = pytest.mark.parametrize("shrink", [mlr.ridge, mlr.lasso])


def awkward(kind, seed):
    rng = np.random.default_rng(seed)
    n, k = (12, 30) if kind.startswith("wide") else (24, 6)
    X = rng.normal(size=(n, k)) + 2 * rng.normal(size=(n, 1))
    y = X[:, :3].sum(axis=1) + rng.normal(size=n)
    if kind.endswith("ties"):
        X, y = rng.integers(0, 2, (n, k)).astype(float), rng.permutation(n) % 3.0
    elif kind == "repeated":
        X[:, 3], X[:, 4], X[:, 5] = -X[:, 0], X[:, 1] + X[:, 2], 7
    elif kind == "rounded":
        X[:, 3], X[:, 4] = X[:, 0].round(rng.integers(4, 12)), (X[:, 1] + X[:, 2]).round(7)
    elif kind == "powers":
        X = np.linspace(1, 2, n)[:, None] ** np.arange(1, 9)
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


@pytest.mark.parametrize(
    "kind", ["plain", "wide", "ties", "wide ties", "repeated", "rounded", "powers"]
)
@BOTH
def test_every_point_of_the_path_is_the_minimum(shrink, kind):
    for seed in range(10):
        data = awkward(kind, seed)
        path = shrink("y ~ .", data, folds=3).path
        X, penalty = data.drop(columns="y").to_numpy(), path.index.to_numpy()[:, None]
        e = data["y"].to_numpy() - path.to_numpy() @ np.c_[np.ones(len(X)), X].T
        scales = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
        b, slope = path.to_numpy()[:, 1:] * scales, e @ ((X - X.mean(axis=0)) / scales)
        assert_allclose(e.mean(axis=1), 0, atol=1e-8)
        if shrink is mlr.ridge:
            assert_allclose(slope, penalty * b, atol=1e-7)
        else:
            assert (np.abs(slope) / len(X) <= penalty + 1e-7).all()
            assert_allclose((slope / len(X) - penalty * np.sign(b))[np.abs(b) > 1e-9], 0, atol=1e-7)


@pytest.mark.parametrize("seed", [33, 124, 126, 161])
def test_columns_that_agree_to_nine_digits_leave_the_lasso_on_its_path(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 12))
    X[:, 9:] = X[:, :3] + 10 ** rng.uniform(-10.5, -8) * rng.normal(size=(30, 3))
    y = X[:, :3].sum(axis=1) + rng.normal(size=30)
    path = mlr.lasso("y ~ .", pd.DataFrame(X).add_prefix("x").assign(y=y), 0.1).standardized_path
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    slope = (y - path.to_numpy() @ Z.T) @ Z / 30
    assert_allclose(np.abs(slope).max(axis=1), path.index, atol=1e-7)


@BOTH
@pytest.mark.parametrize("formula", ["volume ~ .", "volume ~ ns(diameter, 4) + poly(height, 2)"])
def test_the_validation_curve_is_that_of_refitting(shrink, formula):
    curve = shrink(formula, TREES, folds=4, seed=5).validation
    for penalty, (rmse, se) in curve.iloc[::33].iterrows():
        cv = mlr.cross_validate(lambda rows, at=penalty: shrink(formula, rows, at), TREES, 4, 5)
        assert (cv.rmse, cv.se) == pytest.approx((rmse, se))


@BOTH
def test_units_and_offsets_change_no_prediction(shrink):
    moved = TREES.assign(height=TREES["height"] + 1e12, diameter=TREES["diameter"] * 1e-30)
    one, other = shrink("volume ~ .", TREES), shrink("volume ~ .", moved)
    assert other.penalty == pytest.approx(one.penalty)
    assert_allclose(other.predict(moved), one.fitted)
    assert_allclose(one.fitted, mlr.lm("volume ~ .", TREES).X @ one.coef)


@BOTH
def test_no_penalty_is_least_squares(shrink):
    data = mlr.load("longley")
    formula = f"{data.columns[-1]} ~ ."
    fit = shrink(formula, data, penalty=0)
    assert_allclose(fit.coef, mlr.lm(formula, data).coef, rtol=1e-9)
    assert fit.df == 6


@BOTH
def test_a_rare_level_and_missing_values_are_fitted(shrink):
    data = TREES.assign(g=["c", *"ab" * 15], height=TREES["height"].where(TREES.index != 5))
    fit = shrink("volume ~ .", data)
    assert "30 rows (1 left out" in repr(fit)
    assert list(fit.predict(data).isna()) == list(data["height"].isna())


@BOTH
def test_a_response_that_no_predictor_touches_gives_its_mean(shrink):
    fit = shrink("y ~ x", {"y": [1, 2, 2, 1] * 3, "x": [0, 0, 1, 1] * 3}, folds=3)
    assert_allclose(fit.coef, [1.5, 0], atol=1e-12)


@BOTH
@pytest.mark.parametrize(
    ("right", "options", "message"),
    [
        ("0 + height", {}, "intercept"),
        ("1", {}, "at least one predictor"),
        ("I(0 * height)", {}, "constant"),
        ("I(height * 1e200)", {}, "other units"),
        ("height + I(2 * height)", {"penalty": 0}, "full rank"),
        *(("height", {"penalty": bad}, "one number") for bad in (-1, np.nan, np.inf, "1", [1, 2])),
        ("height", {"rule": "best"}, "not a rule"),
        ("height", {"folds": 40}, "cannot fill"),
        ("height", {"seed": -1}, "whole number"),
    ],
)
def test_refusals(shrink, right, options, message):
    with pytest.raises(mlr.MlrError, match=message):
        shrink(f"volume ~ {right}", TREES, **options)
