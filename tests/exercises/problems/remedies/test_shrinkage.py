"""Each kind of lecture 18, solved from its printed text alone."""

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind


def ridge_tradeoff(shown):
    n, penalty, sigma = shown.after("n ="), shown.after(r"\lambda ="), shown.after(r"\sigma =")
    bias = -penalty * shown.after(r"\gamma_1 =") / (n + penalty)
    mse = sigma**2 * n / (n + penalty) ** 2 + bias**2
    return {
        "slope": n * shown.after("in $Z$ is") / (n + penalty) / shown.after("scale of $x_1$ is"),
        "bias": bias,
        "mse": mse,
        "winner": "Ridge: the variance" if mse < sigma**2 / n else "Least squares: ridge's",
    }


def lasso_slopes(shown):
    """The minimum of (b − c)²/2 + λ|b| is at the kink, or at the vertex of one of two parabolas."""
    slopes, scales = np.array([row[1:] for row in shown.table()[1:]]).T
    c, penalty = slopes * scales, shown.after(r"\lambda =")
    candidates = np.array([0 * c, c - penalty, c + penalty])
    costs = (candidates - c) ** 2 / 2 + penalty * np.abs(candidates)
    lasso = np.choose(costs.argmin(axis=0), candidates) / scales
    return {
        "slope": lasso[int(shown.after("slope for $x_")) - 1],
        "penalty": np.abs(c).max(),
        "fate": "moves it" if lasso[int(shown.after("do with $x_")) - 1] else "may not be 0",
    }


def one_standard_error(shown):
    (penalties, errors), folds = (row[1:] for row in shown.table()), shown.table(1)[1][1:]
    assert min(errors) == pytest.approx(np.mean(folds))
    se = stats.sem(folds)
    limits = min(errors) + se * np.array([0.9, 1.1])
    (penalty,) = {max(np.compress(np.array(errors) < limit, penalties)) for limit in limits}
    return {"se": se, "penalty": penalty}


@pytest.mark.parametrize("solver", [ridge_tradeoff, lasso_slopes, one_standard_error])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
