"""Each kind of lecture 9, solved from its printed text and its plotted points alone."""

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind


def clearly(value, below, above):
    """Whether a feature is there. No plot may fall between the two bounds."""
    assert value < below or value > above
    return bool(value > above)


def residual_plot(shown):
    x, r = np.asarray(shown.figure.x), np.asarray(shown.figure.y)
    assert len(r) == shown.after("n =") and all(np.diff(x) > 0)
    assert abs(np.corrcoef(x, r)[0, 1]) < 0.02 and r.std() == pytest.approx(1, abs=0.02)
    largest, following = np.sort(abs(r))[::-1][:2]
    outlier = clearly(largest - following, 0.8, 2.2)
    assert largest > 4 if outlier else largest < 3
    x, r = x[abs(r) < 4], r[abs(r) < 4]
    about_curve = r - np.polyval(np.polyfit(x, r, 2), x)
    curved = clearly(1 - about_curve.var() / r.var(), 0.06, 0.7)
    left, _, right = (third.std() for third in np.array_split(about_curve, 3))
    fanning = clearly(max(left / right, right / left), 1.45, 2.5)
    assert outlier + curved + fanning <= 1
    words = [
        ("A level band", "Nothing", "as it is"),
        ("An outlier", "single row", "record"),
        ("A bend", "mean is biased", "square"),
        ("A funnel", "errors are off", "robust"),
    ][outlier + 2 * curved + 3 * fanning]
    return dict(zip(["pattern", "harm", "remedy"], words, strict=True))


def qq_plot(shown):
    n, (i, end) = shown.after("n ="), shown.find(r"the (\d)\w\w (\w+) residual")
    x, r = np.asarray(shown.figure.x), np.asarray(shown.figure.y)
    assert x == pytest.approx(stats.norm.ppf((np.arange(n) + 0.5) / n)) and all(np.diff(r) > 0)
    z = shown.t((int(i) - 0.5) / n) * (1 if end == "largest" else -1)
    assert z == pytest.approx(x[-int(i)] if end == "largest" else x[int(i) - 1], abs=0.001)
    gaps = r - x
    if not clearly(abs(gaps).max(), 0.3, 1):
        shape, misses = "close to normal", "as often"
    elif gaps[0] < -0.6 and gaps[-1] > 0.6:
        assert 0.6 < -r[0] / r[-1] < 1 / 0.6 and stats.kurtosis(r) > 3
        shape, misses = "heavy", "as often"
    else:
        assert abs(stats.skew(r)) > 1.2 and min(gaps[[0, -1]] * np.sign(stats.skew(r))) > 0.8
        shape, misses = ("upper", "Mostly above") if gaps[0] > 0 else ("lower", "Mostly below")
    return {"quantile": z, "shape": shape, "misses": misses}


def row_influence(shown):
    n, p, h = shown.after("n ="), shown.predictors() + 1, shown.after("p_{ii} =")
    e, sigma = shown.after("$Y_i =") - shown.after(r"\hat Y_i ="), shown.after(r"\hat\sigma =")
    r, distance = e / sigma / np.sqrt(1 - h), (e / (1 - h)) ** 2 * h / (p * sigma**2)
    assert 1 / n < h < 1 and r**2 < n - p
    high, influential = clearly(h * n / p, 1.9, 2.1), clearly(distance, 0.47, 0.53)
    verdict = [
        ["not high, and", "not high, but"],
        ["is high, but", "is high, and"],
    ][high][influential]
    return {"standardised": r, "cook": distance, "verdict": verdict}


@pytest.mark.parametrize("solver", [residual_plot, qq_plot, row_influence])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
