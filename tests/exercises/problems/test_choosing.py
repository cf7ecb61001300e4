"""Each kind of lecture 10, solved from its printed text alone."""

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind


def models(shown):
    """The number of rows, and each model's p and SSE. The last model has the least SSE."""
    p, sse = np.transpose([(row[1].count("x") + 1, row[2]) for row in shown.table()[1:]])
    assert all(sse[:-1] > sse[-1])
    return shown.after("n ="), p, sse


def adjusted_comparison(shown):
    n, p, sse = models(shown)
    r2 = 1 - sse / shown.after("{SST} =")
    adjusted = r2 - (1 - r2) * (p - 1) / (n - p)
    assert all(np.diff(r2) > 0) and np.diff(np.sort(adjusted))[-1] > 0.01
    values = dict(zip(["first", "second", "third"], adjusted, strict=True))
    return values | {"best": f"Model {adjusted.argmax() + 1}"}


def aic_against_bic(shown):
    n, p, sse = models(shown)
    sigma = np.sqrt(sse / n)
    misfit = -2 * n * stats.norm.logpdf(sigma, scale=sigma)  # as if every residual were ±σ
    (aic,), (bic,) = (np.diff(misfit + price * (p + 1)) for price in (2, np.log(n)))
    assert min(abs(aic), abs(bic)) > 2
    by_aic, by_bic = (1 if change > 0 else 2 for change in (aic, bic))
    preference = f"{'Both prefer' if by_aic == by_bic else 'AIC prefers'} model {by_aic}"
    return {"fall": misfit[0] - misfit[1], "aic": aic, "bic": bic, "preference": preference}


def mallows_comparison(shown):
    n, p, sse = models(shown)
    sigma2 = sse[-1] / (n - p[-1])
    cp = (sse + 2 * p * sigma2) / sigma2 - n
    assert np.diff(np.sort(cp))[0] > 2
    return {"sigma2": sigma2, "first": cp[0], "second": cp[1], "best": f"Model {cp.argmin() + 1}"}


@pytest.mark.parametrize("solver", [adjusted_comparison, aic_against_bic, mallows_comparison])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
