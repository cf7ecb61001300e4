"""Each kind of lecture 8, solved from its printed text alone."""

import re

import numpy as np
import pytest
from scipy import stats

from tests.exercises.problems.reading import check_kind


def fitted(shown, **values):
    """The displayed equation's value."""
    equation = shown.find(r"\$\$(?:\\hat Y = )?(.*?),\$\$").replace(" ", "")
    terms = re.findall(r"([-+]?)(?=[\dx])([\d.]*)(x_\d|x)?", equation)
    return sum(float(sign + (size or "1")) * (values[x] if x else 1) for sign, size, x in terms)


def which_interval(shown):
    one = bool(re.search("One more|pick one|a particular", shown.text))
    assert one != bool(re.search("of all such|many thousands|true regression", shown.text))
    point = fitted(shown, x_1=shown.after("$x_1 ="), x_2=shown.after("$x_2 ="))
    n, h0 = shown.after("n ="), shown.after("h_0 =")
    assert h0 >= 1 / n
    margin = shown.t(0.025, n - 3) * shown.after(r"\hat\sigma =") * np.sqrt(1 + h0 if one else h0)
    return {
        "interval": "a new response" if one else "the mean response",
        "point": point,
        "lower": point - margin,
        "upper": point + margin,
    }


def hidden_extrapolation(shown):
    mean, least, greatest, new = np.array([row[1:] for row in shown.table()[1:]]).T
    assert all(least < new) and all(new < greatest)
    x0, inverse = np.array([1, *(new - mean)]), shown.matrix()
    assert np.linalg.eigvalsh(inverse).min() > 0 and inverse[0, 0] == 1 / shown.after("n =")
    h0, largest = x0 @ inverse @ x0, shown.after("leverage in the data is")
    assert abs(h0 / largest - 1) > 0.05 and 3 * inverse[0, 0] < largest < 1
    return {
        "h0": h0,
        "se": shown.after(r"\hat\sigma =") * np.sqrt(h0),
        "hull": "sure to lie outside" if h0 > largest else "Neither",
    }


def log_prediction(shown):
    n, sigma, h0 = (shown.after(name) for name in ["n =", r"\hat\sigma =", "h_0 ="])
    assert h0 >= 1 / n
    median = np.exp(fitted(shown, x=shown.after("with $x =")))
    factor = np.exp(shown.t(0.025, n - 2) * sigma * np.sqrt(1 + h0))
    return {
        "median": median,
        "mean": stats.lognorm.mean(sigma, scale=median),
        "lower": median / factor,
        "upper": median * factor,
    }


@pytest.mark.parametrize("solver", [which_interval, hidden_extrapolation, log_prediction])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
