"""Each kind of lecture 14, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import NUMBER, check_kind


def box_cox_power(shown):
    n, (powers, sse, printed) = shown.after("n ="), (row[1:] for row in shown.table())
    jacobians = (np.array(powers) - 1) * shown.after(r"\log Y_i =")
    profile = jacobians - n / 2 * (np.log(2 * np.pi * np.array(sse) / n) + 1)
    loglik = profile[printed.index("?")]
    assert [loglik if one == "?" else one for one in printed] == pytest.approx(profile, abs=0.0051)
    cutoff = shown.after(r"\ell(\hat\lambda) =") - shown.chi2(0.05, 1) / 2
    log, root, _ = profile > cutoff
    held = "Both" if log and root else "The log" if log else "The square" if root else "Neither"
    return {"loglik": loglik, "cutoff": cutoff, "powers": held}


def lack_of_fit_test(shown):
    _, m, s = (np.array(row[1:]) for row in shown.table())
    pure, df2 = np.sum((m - 1) * s**2), np.sum(m - 1)
    df1 = len(m) - (3 if "parabola" in shown.text else 2)
    f = (shown.after("{SSE} =") - pure) / df1 / (pure / df2)
    verdict = "does not have" if f > shown.f(0.05, df1, df2) else "too little"
    return {"pure": pure, "f": f, "conclusion": verdict}


def parabola_turn(shown):
    terms = shown.find(r"\\hat y = (.*?)([-+] [\d.]*) ?x ([-+] [\d.]+) x\^2")
    b0, b1, b2 = (one.replace(" ", "") for one in terms)
    slope = np.polynomial.Polynomial([float(b0), float(b1.ljust(2, "1")), float(b2)]).deriv()
    start, end = (slope(float(x)) > 0 for x in shown.find(f"from ({NUMBER}) to ({NUMBER})"))
    shape = ("rises" if start else "falls") + (" over" if start == end else " to")
    return {"slope": slope(shown.after("at $x =")), "turn": slope.roots()[0], "shape": shape}


@pytest.mark.parametrize("solver", [box_cox_power, lack_of_fit_test, parabola_turn])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
