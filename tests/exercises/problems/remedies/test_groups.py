"""Each kind of lecture 16, solved from its printed text alone."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind


def one_way_anova(shown):
    """Make up rows that have these means and standard deviations."""
    groups = [mean + s * stats.zscore(np.arange(m), ddof=1) for _, m, mean, s in shown.table()[1:]]
    y, g = np.concatenate(groups), len(groups)
    sse, f = sum(len(one) * one.var() for one in groups), stats.f_oneway(*groups).statistic
    verdict = "not all equal" if f > shown.f(0.05, g - 1, len(y) - g) else "too little"
    return {"ssr": len(y) * y.var() - sse, "sse": sse, "f": f, "conclusion": verdict}


@cache
def is_five_per_cent_point(q, g, df):
    below, above = stats.studentized_range.cdf([q - 0.005, q + 0.005], g, df)
    return below < 0.95 < above


def tukey_pairs(shown):
    means, m, sigma = shown.table()[1][1:], shown.after("groups of"), shown.after(r"\hat\sigma =")
    ranges = dict(zip(*(row[1:] for row in shown.table(1)), strict=True))
    assert all(is_five_per_cent_point(q, g, len(means) * (m - 1)) for g, q in ranges.items())
    margin = ranges[len(means)] * sigma / np.sqrt(m)
    pairs = sum(abs(a - b) > margin for a, b in combinations(means, 2))
    return {"se": sigma * np.sqrt(2 / m), "margin": margin, "pairs": pairs}


def family_contrast(shown):
    names, m, means = (row[1:] for row in shown.table())
    chosen = shown.find(r"means for (\w+) and (\w+), less that for (\w+)")
    weights = dict(zip(chosen, [0.5, 0.5, -1], strict=True))
    c, g, df = np.array([weights.get(name, 0) for name in names]), len(m), sum(m) - len(m)
    estimate, se = c @ means, shown.after(r"\hat\sigma =") * np.sqrt(np.sum(c**2 / m))
    if "before the data" in shown.text:
        K = shown.t(0.05 / (2 * shown.after("$r =")), df)
    else:
        K = np.sqrt((g - 1) * shown.f(0.05, g - 1, df))
    reading = "There is evidence" if abs(estimate) > K * se else "leave it open"
    return {"estimate": estimate, "se": se, "multiplier": K, "reading": reading}


@pytest.mark.parametrize("solver", [one_way_anova, tukey_pairs, family_contrast])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
