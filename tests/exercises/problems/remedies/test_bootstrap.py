"""Each kind of lecture 15, solved from its printed text alone."""

import re

import numpy as np
import pytest

from tests.exercises.problems.reading import NUMBER, check_kind, decision


def bootstrap_interval(shown):
    B, tail = shown.after("B ="), (100 - shown.after("lower end of the")) / 200
    places, values = (row[1:] for row in shown.table())
    slopes = np.interp(np.arange(1, B + 1), places, values)
    lower, upper = np.quantile(np.exp(slopes), [tail, 1 - tail])
    return {
        "se": np.sqrt(shown.after("add up to") / (B - 1)),
        "lower": lower,
        "upper": upper,
        "reading": "leave it open" if lower < 1 < upper else "There is evidence",
    }


def permutation_test(shown):
    size, count = abs(shown.after("$T =")), 0
    for end in ("lowest", "highest"):
        sizes = np.abs(np.array(re.findall(NUMBER, shown.find(rf"{end} are (.*?)\$\. ")), float))
        assert sizes.min() < size  # so no shuffle that counts is left off the list
        count += np.sum(sizes >= size)
    p_value, least = (1 + count) / (shown.after("B =") + 1), shown.after("as small as")
    fewest = next(B for B in range(2000) if least >= 1 / (B + 1))
    return {"p_value": p_value, "decision": decision(0.05, p_value), "fewest": fewest}


@pytest.mark.parametrize("solver", [bootstrap_interval, permutation_test])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
