"""Each kind of lecture 6, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind, decision


def slope_test(shown):
    rows = shown.table()[1:]
    j, claim = shown.find(r"H_0: \\beta_(\d) = (\S+)\$")
    _, estimate, se = rows[int(j) - 1]
    df, t = shown.after("n =") - len(rows) - 1, (estimate - float(claim)) / se
    critical = shown.t(shown.after("at level") / 2, df)
    return {"df": df, "t": t, "decision": decision(abs(t), critical)}


def slope_interval(shown):
    df, estimate = shown.after("n =") - shown.predictors() - 1, shown.after(r"\hat\beta_1 =")
    se = np.sqrt(shown.after("{SSE} =") / df * shown.after("c_{11} ="))
    margin = shown.t((100 - shown.after("lower end of the")) / 200, df) * se
    return {
        "se": se,
        "lower": estimate - margin,
        "upper": estimate + margin,
        "reading": "there is evidence" if abs(estimate) > margin else "do not show",
    }


def contrast_test(shown):
    weights = np.array([1, -1])
    se = shown.after(r"\hat\sigma =") * np.sqrt(weights @ shown.matrix() @ weights)
    t = (shown.after(r"\hat\beta_1 =") - shown.after(r"\hat\beta_2 =")) / se
    return {"se": se, "t": t, "decision": decision(abs(t), shown.t(0.025, shown.after("For") - 3))}


@pytest.mark.parametrize("solver", [slope_test, slope_interval, contrast_test])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
