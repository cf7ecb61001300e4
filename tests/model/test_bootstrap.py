"""The bootstrap is a refit of each resample, and owns up to those that cannot be fitted."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.numerics import resampling

CHEDDAR = mlr.load("cheddar")
FIT = mlr.lm("taste ~ H2S + Lactic", CHEDDAR)


def refits(fit, draws, seed):
    X, y = fit.X.to_numpy(), fit.y.to_numpy()
    for rows in np.random.default_rng(seed).integers(fit.n, size=(draws, fit.n)):
        coef, _, rank, _ = np.linalg.lstsq(X[rows], y[rows], rcond=1e-13)
        yield coef if rank == fit.p else coef * np.nan


@pytest.mark.parametrize("products", [0, resampling.MAX_PRODUCTS])
@pytest.mark.parametrize("last", [1.5, 1e7])  # without the second, a resample is all but singular
def test_each_resample_is_a_refit(last, products, monkeypatch):
    monkeypatch.setattr(resampling, "MAX_PRODUCTS", products)
    fit = mlr.lm(FIT.formula, CHEDDAR.assign(Lactic=[*CHEDDAR["Lactic"][:29], last]))
    runs, want = fit.bootstrap(200, seed=4), np.array(list(refits(fit, 200, 4)))
    assert runs.lost == 0
    assert_allclose(runs.coef, want, rtol=1e-6)
    assert_allclose(runs.se, want.std(axis=0, ddof=1))
    assert_allclose(runs.confint(0.9).T, np.quantile(want, [0.05, 0.95], axis=0), rtol=1e-6)


@pytest.mark.parametrize("rare", ["a", "z"])  # the reference level, or another
def test_resamples_that_lose_a_level_are_counted_and_reported(rare):
    fit = mlr.lm("taste ~ H2S + g", CHEDDAR.assign(g=[rare] * 2 + ["m", "n"] * 14))
    want = np.array(list(refits(fit, 300, 1)))
    lost = np.isnan(want[:, 0]).sum()
    with pytest.warns(mlr.MlrWarning, match=f"{lost} of 300 resamples lost a level"):
        runs = fit.bootstrap(300, seed=1)
    assert runs.lost == lost > 0
    assert f"{lost} of 300" in str(runs)
    assert_allclose(runs.coef, want)
    assert_allclose(runs.se, np.nanstd(want, axis=0, ddof=1))
    assert fit.bootstrap(300, resample="residuals").lost == 0


@pytest.mark.parametrize("weights", [None, "Acetic"])
def test_resampled_residuals_give_the_usual_standard_errors(weights):
    fit = mlr.lm("taste ~ H2S + Lactic + I(2*H2S) - 1", CHEDDAR, weights=weights, aliased="drop")
    runs = fit.bootstrap(40_000, resample="residuals")
    assert_allclose(runs.se, fit.se, rtol=0.02)
    assert ((runs.coef.mean() - fit.coef) / fit.se).abs().max() < 4 / np.sqrt(40_000)


def test_memory_does_not_grow_with_draws_times_rows():
    fit = mlr.lm("log(salary) ~ service", mlr.load("salaries"))
    tracemalloc.start()
    fit.bootstrap(20_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6  # all the draws at once would take 64 MB


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: FIT.bootstrap(1), "2 or more"),
        (lambda: FIT.bootstrap(10**9), "past the limit"),
        (lambda: FIT.bootstrap(seed=-1), "seed"),
        (lambda: FIT.bootstrap(resample="residual"), 'Did you mean "residuals"'),
        (lambda: FIT.bootstrap(10).confint(95), "level=0.95"),
        (lambda: FIT.robust().bootstrap(resample="residuals"), "Resample rows"),
        (
            lambda: mlr.lm("taste ~ factor(g)", CHEDDAR.assign(g=np.arange(30) % 25)).bootstrap(20),
            "20 of 20 resamples lost",
        ),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(mlr.MlrError, match=cause):
        call()
