"""The kind of lecture 16 with two factors, solved from its printed text alone."""

import numpy as np

from tests.exercises.problems.reading import check_kind, decision


def cell_means(shown):
    """Fit the model with an interaction to the six means, weighted by their rows."""
    cells = [cell.split() for row in shown.table()[1:] for cell in row[1:]]
    means, m = np.array([[word.strip("$()") for word in cell] for cell in cells], dtype=float).T
    X = np.kron([[1, 0], [1, 1]], [[1, 0, 0], [1, 1, 0], [1, 0, 1]])
    j = 3 + "LMH".index(shown.find(r"\\gamma_\{B(\w)"))
    gamma = np.linalg.solve(X, means)[j]
    se = shown.after(r"\hat\sigma =") * np.sqrt(np.linalg.inv(X.T * m @ X)[j, j])
    verdict = decision(abs(gamma / se), shown.t(0.025, m.sum() - 6))
    return {"marginal": means[:3].mean(), "interaction": gamma, "se": se, "decision": verdict}


def test_the_answers_follow_from_what_is_shown():
    check_kind(cell_means)
