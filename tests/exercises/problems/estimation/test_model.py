"""Each kind of lecture 1, solved from its printed text alone."""

import numpy as np
import pytest

from tests.exercises.problems.reading import check_kind
from tests.exercises.problems.sums import weights


def size_of_design(shown):
    levels = len(shown.find(r"the levels (.*?)\.").split(","))
    rng = np.random.default_rng(0)
    x1, x2 = rng.uniform(1, 9, (2, 60))
    baseline, *indicators = np.eye(levels)[np.arange(60) % levels].T
    X = [np.ones(60), x1, x2, *indicators, *([x1**2] if "x_1^2" in shown.text else [])]
    columns = {"other units": 10 * x1, "its mean": x2 - x2.mean(), "baseline": baseline}
    columns |= {"logarithm": np.log(x1), "product": x1 * x2, "square root": np.sqrt(x2)}
    (further,) = (one for words, one in columns.items() if words in shown.text)
    full = np.linalg.matrix_rank([*X, further]) > len(X)
    return {
        "n": shown.after("table of") - shown.after(". In") - shown.after("missing, in"),
        "p": len(X),
        "added": len(indicators) * (2 if "each of" in shown.text else 1),
        "reading": "keeps its" if full else "rank: a linear",
    }


def two_lines(shown):
    b = weights(shown.find(r"\\hat y = (.*?)\.\$\$"), "", "x", "D", "xD")

    def mean(x, d):
        return b @ [1, x, d, x * d]

    at, ends = shown.after("At $x ="), [shown.after("from $x ="), shown.after("to $x =")]
    higher = sum(mean(x, 1) > mean(x, 0) for x in ends)
    return {
        "slope": mean(1, 1) - mean(0, 1),
        "gap": mean(at, 1) - mean(at, 0),
        "mean": mean(at, 1),
        "reading": ["is below", "cross", "is above"][higher],
    }


def omitted_predictor(shown):
    _, b1, b2 = weights(shown.find(r"\\hat y = (.*?)\.\$\$"), "", "x_1", "x_2")
    alone = b1 + b2 * shown.after("$x_2$ on $x_1$ has slope")
    return {
        "difference": b1 * shown.after("higher by") - b2 * shown.after("lower by"),
        "alone": alone,
        "reading": "reverses" if alone / b1 < 0 else "steeper" if alone / b1 > 1 else "flatter",
    }


@pytest.mark.parametrize("solver", [size_of_design, two_lines, omitted_predictor])
def test_the_answers_follow_from_what_is_shown(solver):
    check_kind(solver)
