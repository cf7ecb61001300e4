"""Each kind of lecture 17, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind


def cross_validated_error(shown):
    n, sse = shown.after("n ="), shown.after(r"large one has $\mathrm{SSE} =")
    small, large = (np.sqrt(sum(row[1:]) / n) for row in shown.table()[1:])
    assert sse < shown.after("{SSE} =") < n * small**2 and sse < n * large**2
    choice = f"{'small' if small < large else 'large'} model, since it misses held-out"
    return {"training": np.sqrt(sse / n), "small": small, "large": large, "choice": choice}


def backward_step(shown):
    """Take σ̂ as 1, so that SSE is n − p, and dropping a column adds t² to it."""
    n, sizes = shown.after("n ="), np.array([abs(b / se) for _, b, se in shown.table()[1:]])
    p = len(sizes) + 1
    changes = n * np.log((n - p + sizes**2) / n) + 2 * (p - 1) - (n * np.log((n - p) / n) + 2 * p)
    j = np.argmin(changes)
    step = f"drops $x_{j + 1}$" if changes[j] < 0 else "stops"
    return {"t": sizes[j], "change": changes[j], "step": step}


@pytest.mark.parametrize("solver", [cross_validated_error, backward_step])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
