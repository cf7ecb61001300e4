"""Each kind of lecture 12, solved from its printed text alone."""

import numpy as np
import pytest
import statsmodels.api as sm

from tests.exercises.problems.reading import check_kind, decision


def breusch_pagan_test(shown):
    _, ssr, sst = next(row for row in shown.table() if row[0] == "$e^2$ on the predictors")
    statistic, k = shown.after("n =") * ssr / sst, shown.predictors()
    verdict = "in doubt" if statistic > shown.chi2(0.05, k) else "too little"
    return {"statistic": statistic, "df": k, "conclusion": verdict}


def weighted_slope(shown):
    x, y, s = (np.array(row[1:]) for row in shown.table()[1:])
    fit, sigma = sm.WLS(y, x, weights=s**-2).fit(), shown.after(r"\hat\sigma =")
    assert sigma == pytest.approx(fit.scale**0.5, rel=0.005)
    slope, se = fit.params[0], fit.bse[0] * sigma / fit.scale**0.5
    t = (slope - shown.after(r": \beta =")) / se
    return {"slope": slope, "se": se, "decision": decision(abs(t), shown.t(0.025, 3))}


def sandwich_error(shown):
    """Make up rows that have these sums of squares."""
    groups = [(int(m), ss) for _, m, ss in shown.table()[1:]]
    y = np.concatenate([np.r_[1, -1, np.zeros(m - 2)] * np.sqrt(ss / 2) for m, ss in groups])
    fit = sm.OLS(y, sm.add_constant(np.repeat([0, 1], [m for m, _ in groups]))).fit()
    usual, robust = fit.bse[1], fit.HC3_se[1]
    coverage = "less often" if robust > usual else "more often"
    return {"usual": usual, "robust": robust, "coverage": coverage}


@pytest.mark.parametrize("solver", [breusch_pagan_test, weighted_slope, sandwich_error])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
