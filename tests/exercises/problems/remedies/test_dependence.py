"""Each kind of lecture 13, solved from its printed text alone."""

import re

import numpy as np
import pytest
from scipy.linalg import toeplitz

from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.problem import draw_problem
from tests.exercises.problems.reading import Shown, check_kind


def durbin_watson_test(shown):
    sse = (shown.after("n =") - 2) * shown.after(r"\hat\sigma =") ** 2
    products = shown.after("e_{t-1} =")
    d = (2 * sse - shown.after("e_1 =") ** 2 - shown.after("e_n =") ** 2 - 2 * products) / sse
    values, below = shown.table()
    rejects = d < values[below.index(shown.after("at level"))]
    return {"r1": products / sse, "d": d, "conclusion": "neighbouring" if rejects else "too little"}


def ar1_whitening(shown):
    rho, t = shown.after(r"\rho ="), int(shown.after("the row $t =")) - 1
    V = toeplitz(rho ** np.arange(5))
    T = np.linalg.inv(np.linalg.cholesky(V))
    return {
        "correlation": V[0, int(shown.after("of two errors"))],
        "response": T[t] @ shown.table()[1][1:],
        "ones": T[t].sum(),
        "coverage": "less often" if rho > 0 else "more often",
    }


def design_effect(shown):
    shared, own = shown.after(r"\tau^2 ="), shown.after(r"\omega^2 =")
    (G, m), *plans = np.array(re.findall(r"(\d+) \w+,? with (\d+)", shown.text), dtype=int)

    def variance(G, m):
        return np.sum(shared + own * np.eye(m)) / m**2 / G

    return {
        "rho": shared / (shared + own),
        "effect": variance(G, m) / ((shared + own) / (G * m)),
        "se": variance(G, m) ** 0.5,
        "plan": f"with {min(plans, key=lambda plan: variance(*plan))[1]} ",
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_printed_law_of_d_is_near_a_simulated_one(seed):
    shown = Shown(draw_problem(bundled()["durbin_watson_test"], seed))
    X = np.vander(np.arange(shown.after("n =")), 2)
    errors = np.random.default_rng(seed).normal(size=(len(X), 40_000))
    e = errors - X @ np.linalg.pinv(X) @ errors
    d = np.sum(np.diff(e, axis=0) ** 2, axis=0) / np.sum(e**2, axis=0)
    values, below = (row[1:] for row in shown.table())
    assert values == pytest.approx(np.quantile(d, below), abs=0.06)


@pytest.mark.parametrize("solver", [durbin_watson_test, ar1_whitening, design_effect])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
