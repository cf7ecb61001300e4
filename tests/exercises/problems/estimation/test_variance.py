"""Each kind of lecture 4, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind
from tests.exercises.problems.sums import weights


def bias(ratio):
    return "equal" if ratio == 1 else "larger" if ratio > 1 else "smaller"


def variance_from_sums(shown):
    beta, n = shown.matrix(0), shown.after("n =")
    sse, df = shown.after(r"Y^\top Y =") - beta @ shown.matrix(1), n - len(beta)
    reading = bias(df / shown.after("{SSE}/"))
    return {"sse": sse, "mle": sse / n, "unbiased": sse / df, "reading": reading}


def mean_of_quadratic_form(shown):
    mu, Sigma = shown.matrix(0), shown.matrix(1)
    terms = weights(shown.find(r"\$Q = (.*?)\$"), "Z_1^2", "Z_1 Z_2", "Z_2^2")
    products = np.triu_indices(2)
    return {
        "entry": terms[1] / 2,
        "trace": terms @ Sigma[products],
        "expected": terms @ (Sigma + np.outer(mu, mu))[products],
    }


def variance_with_wrong_mean(shown):
    n, variance = shown.after("n ="), shown.after(r"\sigma =") ** 2
    df = n - shown.predictors() - 1
    sse = df * variance + shown.after(r"(I - P)\mu =")
    return {"sse": sse, "estimate": sse / df, "reading": bias(sse / n / variance)}


@pytest.mark.parametrize(
    "solver", [variance_from_sums, mean_of_quadratic_form, variance_with_wrong_mean]
)
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
