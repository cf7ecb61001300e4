"""Each kind of lecture 5, solved from its printed text alone."""

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind
from tests.exercises.problems.sums import weights


def law_of_combination(shown):
    cov = shown.after(r"\sigma =") ** 2 * shown.matrix()
    a = weights(shown.find(r"\$\\theta = (.*?)\$"), "", r"\beta_1", r"\beta_2")
    j = int(shown.after(r"deviation of $\hat\beta_"))
    chance = 2 * stats.norm.sf(shown.after("more than"), scale=np.sqrt(a @ cov @ a))
    reading = "less than" if chance < 0.05 else "more than"
    return {"sd": np.sqrt(cov[j, j]), "variance": a @ cov @ a, "reading": reading}


def law_of_variance_estimate(shown):
    df, variance = shown.after("n =") - shown.predictors() - 1, shown.after(r"\sigma =") ** 2
    law, tail = stats.chi2(df, scale=variance / df), shown.after("with probability")
    return {
        "df": df,
        "sd": law.std(),
        "point": variance / df * shown.chi2(tail, df),
        "reading": "less than" if law.sf(shown.after("{SSE} =") / df) < tail else "more than",
    }


def rival_estimator(shown):
    x = np.array(shown.find(r"x = \((.*?)\)").split(","), dtype=float)
    top, bottom = shown.find(r"\\frac\{(.*?)\}\{(\d+)\}")
    w = weights(top, *(f"Y_{i}" for i in range(1, 6))) / int(bottom)
    X, variance = np.vander(x, 2), shown.after(r"\sigma =") ** 2
    assert w.sum() == pytest.approx(0)
    return {
        "factor": round(w @ x, 9),
        "variance": variance * w @ w,
        "best": variance * np.linalg.inv(X.T @ X)[0, 0],
        "reading": "and unbiased" if np.isclose(w @ x, 1) else "but biased",
    }


@pytest.mark.parametrize("solver", [law_of_combination, law_of_variance_estimate, rival_estimator])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
