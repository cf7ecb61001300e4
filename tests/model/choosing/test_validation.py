"""Cross-validation and stepwise search."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr

AIR, TREES = mlr.load("airquality"), mlr.load("trees")
SPLINE = "volume ~ ns(diameter, 3) + scale(height)"


@pytest.mark.parametrize("folds", [2, 7, 153, "Month"])
def test_one_fit_gives_what_refitting_does(folds):
    formula = "log(Ozone) ~ Wind * Solar"
    fast = mlr.cross_validate(formula, AIR, folds, seed=3)
    slow = mlr.cross_validate(lambda rows: mlr.lm(formula, rows), AIR, folds, seed=3)
    assert_allclose(fast.predictions, slow.predictions)
    assert_allclose(fast.by_fold, slow.by_fold)
    assert (fast.n, repr(fast)) == (111, repr(slow))
    assert "42 left out" in repr(fast)


def test_folds_are_balanced_and_follow_the_seed():
    first, again, other = (mlr.cross_validate("volume ~ .", TREES, seed=s) for s in (1, 1, 2))
    assert set(first.by_fold["n"]) == {3, 4}
    assert first.folds.equals(again.folds)
    assert not first.folds.equals(other.folds)


@pytest.mark.parametrize(
    "model",
    [
        SPLINE,
        "scale(volume) ~ I(height > mean(height))",
        lambda rows: mlr.stepwise(SPLINE, rows),
        lambda rows: mlr.ridge(SPLINE, rows, folds=3),
        lambda rows: mlr.lasso(SPLINE, rows, folds=3),
        lambda rows: mlr.lm(SPLINE, rows, weights=1 / rows["diameter"]).robust(),
    ],
)
def test_a_held_out_row_teaches_its_fold_nothing(model):
    folds, changed = np.arange(31) % 3, TREES.astype(float)
    changed.iloc[0] *= 1.7
    before, after = (mlr.cross_validate(model, d, folds).predictions for d in (TREES, changed))
    assert_allclose(before[folds == 0][1:], after[folds == 0][1:])
    assert not np.allclose(before[folds == 1], after[folds == 1])


def test_selection_inside_the_folds_finds_nothing_in_noise():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 201))).add_prefix("x")

    def search(rows):
        return mlr.stepwise("x0 ~ .", rows, direction="forward", steps=5)

    leaked = mlr.cross_validate(search(noise).fit.formula, noise, 5)
    assert leaked.rmse < noise["x0"].std() < mlr.cross_validate(search, noise, 5).rmse


def test_repeated_row_labels_are_kept_apart():
    cv = mlr.cross_validate(SPLINE, TREES.set_axis([0] * 31))
    assert_allclose(cv.predictions, mlr.cross_validate(SPLINE, TREES).predictions)


RARE = TREES.assign(g=["c", *"ab" * 15])


@pytest.mark.parametrize(
    ("model", "folds", "message"),
    [
        ("volume ~ height", 1, "2 or more"),
        ("volume ~ height", 2.5, "whole number"),
        ("volume ~ height", 32, "31 rows cannot fill"),
        ("volume ~ height", [1, 2], "each of the 31"),
        ("volume ~ height", [1] * 31, "two folds"),
        ("volume ~ height", [None, *[1, 2] * 15], "Row 1 has no fold"),
        ("volume ~ height", RARE["g"][::-1], "same row labels"),
        ("volume ~ height", "fold", "no column"),
        ("volume ~ height", [1] * 29 + [2, 2], "too few"),
        ("volume ~ g", 5, r'(?s)was held out.*"c" in new row 1'),
        (mlr.lm("volume ~ height", RARE), 5, "already seen"),
        (lambda rows: mlr.lm("volume ~ height", RARE), 5, "whole table"),
        (lambda rows: mlr.lm("volume ~ height", rows).coef, 5, "not Series"),
        (lambda rows: mlr.lm("volume ~ height", rows.eval("height = height - 1")), 5, "changed"),
        (lambda rows: mlr.lm("volume ~ height", 2.5 * rows.iloc[1:, :3]), 5, "changed"),
        (lambda rows: mlr.lm("volume ~ h", rows.assign(h=rows["height"])), 5, "made or changed"),
        (lambda rows: mlr.lm("volume ~ height", rows.eval("volume = log(volume)")), 5, "changed"),
        (lambda rows: mlr.lm(f"I(volume^{len(rows) - 23}) ~ height", rows), 5, "different resp"),
    ],
)
def test_refusals(model, folds, message):
    with pytest.raises(mlr.MlrError, match=message):
        mlr.cross_validate(model, RARE, folds)


def test_the_chosen_model_keeps_the_rows_and_can_be_typed_again():
    data = AIR.rename(columns={"Wind": "wind speed", "Ozone": "O₃ (ppb)"})
    data.loc[:20, "Day"] = np.nan
    fit = mlr.stepwise("`O₃ (ppb)` ~ `wind speed` + Temp + Day", data, "bic").fit
    assert fit.terms == fit.predictors == ("wind speed", "Temp")
    again = mlr.lm(fit.formula, data.dropna(subset="Day"))
    assert (fit.n, fit.n_missing) == (again.n, 153 - again.n)
    assert_allclose(fit.predict(data.drop(columns="Day")), again.predict(data))


@pytest.mark.parametrize("direction", ["backward", "forward", "both"])
def test_a_search_may_end_with_the_intercept(direction):
    data = {"y": [1, 2, 2, 1, 1, 2, 2, 1], "x": [1, 2, 3, 4, 4, 3, 2, 1.5]}
    search = mlr.stepwise("y ~ x", data, direction=direction)
    assert search.fit.formula == "y ~ 1"
    assert "y ~ 1" in search._repr_html_()


def test_a_forward_search_passes_over_a_repeated_column():
    data = TREES.assign(again=2 * TREES["diameter"] + 1e6)
    assert mlr.stepwise("volume ~ .", data, direction="forward").fit.p == 3


def test_a_forward_search_may_add_an_interaction_with_an_empty_cell():
    data = mlr.load("warpbreaks").query("not (wool == 'B' and tension == 'H')")
    fit = mlr.stepwise("breaks ~ wool * tension", data, direction="forward").fit
    assert fit.sse == pytest.approx(mlr.lm("breaks ~ wool * tension", data, aliased="drop").sse)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "cp"}, "not a criterion"),
        ({"direction": "up"}, "not a direction"),
        ({"steps": -1}, "whole number"),
        ({"direction": "forward"}, "starts from the intercept"),
    ],
)
def test_refusals_of_stepwise(options, message):
    with pytest.raises(mlr.MlrError, match=message):
        mlr.stepwise("volume ~ 0 + height", TREES, **options)
