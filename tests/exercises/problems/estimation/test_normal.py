"""Each kind of lecture 2, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind
from tests.exercises.problems.sums import weights


def normal_combination(shown):
    mu, Sigma = shown.matrix(0), shown.matrix(1)
    a, b = (weights(shown.find(rf"\${name} = (.*?)\$"), "Z_1", "Z_2") for name in "UV")
    return {
        "mean": a @ mu,
        "variance": a @ Sigma @ a,
        "covariance": a @ Sigma @ b,
        "reading": "is not 0" if a @ Sigma @ b else "covariance is 0",
    }


def conditional_normal(shown):
    mu, precision = shown.matrix(0), np.linalg.inv(shown.matrix(1))
    variance = 1 / precision[1, 1]
    mean = mu[1] - variance * precision[1, 0] * (shown.after("Z_1 =") - mu[0])
    score = (shown.after("Z_2 =") - mean) / np.sqrt(variance) / shown.t(0.025)
    place = "above" if score > 1 else "below" if score < -1 else "within"
    return {"mean": mean, "variance": variance, "reading": place}


def mahalanobis_distance(shown):
    gap, Sigma = [shown.after("Z_1 ="), shown.after("Z_2 =")] - shown.matrix(0), shown.matrix(1)
    squared = gap @ np.linalg.solve(Sigma, gap)
    critical = shown.chi2((100 - shown.after("holds")) / 100, 2)
    return {
        "determinant": np.linalg.det(Sigma),
        "distance": np.sqrt(squared),
        "reading": "outside" if squared > critical else "inside",
    }


@pytest.mark.parametrize("solver", [normal_combination, conditional_normal, mahalanobis_distance])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
