"""Hard designs, against the solution of the same floats in exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr

exact = np.vectorize(Fraction, otypes=[object])


def exact_fit(X, y):
    X, y, (n, p) = exact(X), exact(y), X.shape
    system = np.c_[X.T @ X, X.T @ y, exact(np.eye(p))]
    for j in range(p):
        pivot = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot)
        system[j] = pivot
    coef = system[:, p]
    e = y - X @ coef
    variances = np.diag(system[:, p + 1 :]) * (e @ e) / (n - p)
    return coef.astype(float), np.sqrt(variances.astype(float)), e.astype(float)


DESIGNS = {
    "plain": lambda rng: np.c_[np.ones(30), rng.normal(size=(30, 4))],
    "degree 2": lambda rng: np.arange(25.0)[:, None] ** np.arange(3),
    "degree 5": lambda rng: np.arange(25.0)[:, None] ** np.arange(6),
    "degree 10": lambda rng: rng.uniform(2, 9, (60, 1)) ** np.arange(11),
    "years": lambda rng: np.arange(1990.0, 2024)[:, None] ** np.arange(5),
    "twins": lambda rng: np.c_[
        np.ones(30), rng.normal(size=(30, 1)) + rng.normal(0, 1e-9, (30, 3))
    ],
    "offsets": lambda rng: np.c_[np.ones(30), rng.normal([1e9, -1e4, 3], [1, 1e-3, 1], (30, 3))],
    "no intercept": lambda rng: rng.normal(1e6, 1, (30, 3)),
    "several blocks": lambda rng: rng.uniform(5, 9, (4200, 1)) ** np.arange(4),
}


@pytest.mark.parametrize("noise", [1e-9, 1e-3, 1, 1e7])
@pytest.mark.parametrize("design", DESIGNS)
def test_twelve_digits(design, noise):
    rng = np.random.default_rng(3)
    X = DESIGNS[design](rng)
    Q, _ = np.linalg.qr(X)
    e = rng.normal(size=len(X))
    signal = X @ (rng.normal(size=X.shape[1]) / np.abs(X).max(axis=0))
    y = signal + noise * (e - Q @ (Q.T @ e))  # so that huge residuals leave the coefficients small
    fit, (coef, se, residuals) = mlr.least_squares(X, y), exact_fit(X, y)
    assert_allclose(fit.coef, coef, rtol=1e-12)
    assert_allclose(fit.se, se, rtol=1e-12)
    assert_allclose(fit.residuals, residuals, atol=1e-12 * np.abs(residuals).max(), rtol=0)


def test_an_intercept_that_is_a_small_difference():
    x = 1e9 + np.arange(20.0) * 0.37
    X, y = np.c_[np.ones(20), x], 0.5 + x / 3
    assert_allclose(mlr.least_squares(X, y).coef, exact_fit(X, y)[0], rtol=1e-12)


def test_an_easy_problem_is_not_refined():
    rng = np.random.default_rng(0)
    X = np.c_[np.ones(500), rng.normal(size=(500, 5))]
    assert mlr.least_squares(X, X.sum(axis=1) + rng.normal(size=500)).tail is None
