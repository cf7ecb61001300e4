"""The partial F test of two nested models (lecture 7)."""

import numpy as np

from mlrlearn.errors import MlrError, listing
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.model.inference import f_result
from mlrlearn.model.results import HypothesisTest
from mlrlearn.theory.inference import share_ss
from mlrlearn.theory.least_squares import LeastSquares
from mlrlearn.theory.variation import nested_share


def compare(fit_a: Fit, fit_b: Fit) -> HypothesisTest:
    """Test whether the smaller of two nested models is enough. Give them in either order.

    F = [(SSE_small − SSE_big)/q] / [SSE_big/(n − p_big)], where q = p_big − p_small.
    The test takes ρ, or the robust errors, from the larger model.

    >>> mlr.compare(fit, mlr.lm("taste ~ Acetic + H2S + Lactic", cheddar))
    Partial F test
    H₀: taste ~ H2S + Lactic is enough
    H₁: taste ~ Acetic + H2S + Lactic is needed
    F = 0.005401 on 1 and 26 degrees of freedom, p-value = 0.942
    """
    require_fit(fit_a)
    require_fit(fit_b)
    small, big = sorted([fit_a, fit_b], key=lambda fit: fit.p)
    _require_same_data(small, big)
    _require_same_errors(small, big)
    _require_nested(small, big)
    words = "Partial F test", f"{small.formula} is enough", f"{big.formula} is needed"
    smaller = small.solution
    if big.whitening.series:
        smaller = big.whitening.solve(small.ordinary.X, small.ordinary.y)
    share = nested_share(smaller, big.solution)
    return f_result(big, words, share_ss(big.covariance, *share), share.df)


def _require_same_data(small: Fit, big: Fit) -> None:
    a, b = small.design.frame, big.design.frame
    shifted = len(a.used) == len(b.used) and (a.used != b.used).any()
    if shifted or not a.index.equals(b.index):
        advice = "Fit both to one table with no missing values, such as the larger fit's .data."
        if small.n == big.n:
            raise MlrError(
                f"The models were not fitted to the same rows: each has {big.n}, but they differ, "
                f"or are in a different order. {advice}"
            )
        raise MlrError(
            f'The models were not fitted to the same rows: "{small.formula}" has {small.n} and '
            f'"{big.formula}" has {big.n}. {advice}'
        )
    if not np.array_equal(small.design.y, big.design.y):
        raise MlrError(
            f"The models have different responses: the values of {small.response} in one are not "
            f"those of {big.response} in the other. An F test needs one response."
        )


def _require_same_errors(small: Fit, big: Fit) -> None:
    a, b = small.design, big.design
    for option, one, other in ("weights", a.weights, b.weights), ("ar1", a.times, b.times):
        if not np.array_equal(one.values if one else [], other.values if other else []):
            raise MlrError(
                f"The models differ in {option}=, so their sums of squares are on different "
                f"scales. Fit both with the same {option}=, or compare their .aic."
            )
    if small.sandwich and not (big.sandwich and small.sandwich.is_like(big.sandwich)):
        raise MlrError(
            "The smaller model has robust errors that the larger does not share, and the test "
            "uses those of the larger. Call .robust() on both in the same way."
        )


def _require_nested(small: Fit, big: Fit) -> None:
    """Nested means that the larger model's columns reproduce each column of the smaller."""
    spanned = LeastSquares.solve(big.ordinary.X, small.ordinary.X).is_perfect
    if not spanned.all():
        outside = (small.aliases.kept_names[j] for j in np.flatnonzero(~spanned))
        raise MlrError(
            f'The models are not nested: "{big.formula}" cannot reproduce {listing(outside)} from '
            f'"{small.formula}". Compare their .aic or .bic instead.'
        )
    if small.p == big.p:
        raise MlrError(
            f'"{small.formula}" and "{big.formula}" are the same model, so neither is nested '
            "strictly inside the other. Remove a term from one."
        )
