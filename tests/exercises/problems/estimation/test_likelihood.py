"""Each kind of lecture 3, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind


def line_from_sums(shown):
    sx, sy, sxx, sxy = (shown.after(rf"\sum {one} =") for one in ("x_i", "y_i", "x_i^2", "x_i y_i"))
    intercept, slope = np.linalg.solve([[shown.after("n ="), sx], [sx, sxx]], [sy, sxy])
    above = shown.after("$y =") > intercept + slope * shown.after("$x =")
    reading = "positive, and it lies above" if above else "negative, and it lies below"
    return {"slope": slope, "intercept": intercept, "reading": reading}


def solve_normal_equations(shown):
    XtX, XtY = shown.matrix(0), shown.matrix(1)
    b, without = np.linalg.solve(XtX, XtY), np.linalg.solve(XtX[:2, :2], XtY[:2])
    reading = "larger" if without[1] > b[1] else "smaller"
    return {"intercept": b[0], "first": b[1], "second": b[2], "reading": reading}


def hat_matrix_row(shown):
    x, y, row = (one[1:] for one in shown.table()[1:])
    X, i = np.vander(x, 2), row.index("?")
    P = X @ np.linalg.pinv(X)
    assert row[:i] + row[i + 1 :] == pytest.approx(np.delete(P[i], i))
    high = P[i, i] > np.diag(P).mean()
    reading = "{} the average, so its residual varies {}"
    return {
        "leverage": round(P[i, i], 9),
        "fitted": P[i] @ y,
        "variance": shown.after(r"\sigma =") ** 2 * (1 - P[i, i]),
        "reading": reading.format("above", "less") if high else reading.format("below", "more"),
    }


@pytest.mark.parametrize("solver", [line_from_sums, solve_normal_equations, hat_matrix_row])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
