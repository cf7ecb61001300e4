"""Each kind of lecture 11, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind


def inflated_interval(shown):
    df, estimate = shown.after("n =") - shown.predictors() - 1, shown.after(r"\hat\beta_1 =")
    total, share = shown.after("S_1 ="), shown.after("the share")
    actual, imagined = shown.after(r"\hat\sigma =") / np.sqrt([total - share * total, total])
    t2 = (estimate / actual) ** 2
    assert shown.after("another predictor is") ** 2 < share and t2 / (t2 + df) < shown.after(
        "R^2 ="
    )
    ratios = abs(estimate) / shown.t(0.025, df) / np.array([actual, imagined])
    assert all(abs(ratios - 1) > 0.05)
    return {
        "vif": (actual / imagined) ** 2,
        "widening": actual / imagined,
        "se": actual,
        "zero": ["Neither", "Only the actual", "Both"][sum(ratios < 1)],
    }


def proxy_slope(shown):
    """Build predictors with the moments shown, and fit the two lines."""
    (_, first, s1), (_, second, s2) = shown.table()[1:]
    r, u, v = shown.after("$r ="), np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    x1, x2 = s1 * u, s2 * (r * u + np.sqrt(1 - r**2) * v)
    return {
        "link": np.polyfit(x1, x2, 1)[0],
        "slope": np.polyfit(x1, first * x1 + second * x2, 1)[0],
        "use": "with both" if "the same $x_2$" in shown.text else "alone",
    }


@pytest.mark.parametrize("solver", [inflated_interval, proxy_slope])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
