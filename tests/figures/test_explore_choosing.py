"""The sliders of lectures 17 and 18 show what theory says."""

import re

import numpy as np
import pytest

from mlrlearn.figures import explore


def numbers(explorer):
    return [float(text) for text in re.findall(r"\d\.\d\d", explorer.readout)]


def test_only_a_choice_made_before_the_folds_seems_to_beat_sigma():
    explorer = explore.leakage()
    before, within, new = numbers(explorer.set(candidates=10, kept=10))
    assert before == within
    assert new**2 == pytest.approx((1 + 1 / 50) * (50 - 2) / (50 - 12), abs=0.06)
    before, within, new = numbers(explorer.set(candidates=500))
    assert before < 1 < within == pytest.approx(new, abs=0.06)


@pytest.mark.parametrize(("penalty", "r"), [(0.1, 0.6), (0.5, 0), (0.3, 0.9)])
def test_the_penalised_slopes_are_those_of_the_closed_forms(penalty, r):
    slopes, gram = np.array([2, 0.6]), np.array([[1, r], [r, 1]])
    ridge = np.linalg.solve(gram + penalty * np.eye(2), gram @ slopes)
    lasso = slopes - penalty / (1 + r)  # while both are positive
    shown = numbers(explore.penalties().set(penalty=penalty, correlation=r))
    assert shown == pytest.approx([*ridge, *lasso], abs=0.005)
