"""Tests, regions and ANOVA tables, with their labels (lectures 6 and 7)."""

from collections.abc import Sequence

import numpy as np

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.formula.hypotheses import read_hypothesis, terms_at_zero
from mlrlearn.formula.terms import Term, term_label
from mlrlearn.model.display import Table
from mlrlearn.model.results import ConfidenceRegion, HypothesisTest, TTest
from mlrlearn.model.workings import Workings, error_notes
from mlrlearn.numerics.arrays import divide
from mlrlearn.theory import inference, variation
from mlrlearn.theory.variation import Share

ANOVA_KINDS = ("sequential", "partial")


def t_test(fit: Workings, hypothesis: str, alternative: str, level: float) -> TTest:
    """Test λᵀβ = c by t = (λᵀβ̂ − c) / se(λᵀβ̂)."""
    null, df = fit.aliases.estimable(read_hypothesis(hypothesis, fit.design)), fit.covariance.df
    if len(null.c) > 1:
        raise MlrError(f"There are {len(null.c)} equations, and a t test takes one. Use f_test.")
    estimate, se = fit.solution.predict(null.L).item(), fit.covariance.se_at(null.L).item()
    t = float(divide(estimate - null.c[0], se))
    p_value = float(inference.t_p_value(t, df, alternative))
    lower, upper = inference.sided_interval(estimate, se, df, level, alternative)
    (same,), (other,) = null.written("="), null.written(inference.ALTERNATIVES[alternative])
    test = f"t test in {fit.design.formula.text}", same, other, t, df, p_value, "t"
    return TTest(
        *test, error_notes(fit), estimate=estimate, se=se, lower=lower, upper=upper, level=level
    )


def f_test(fit: Workings, hypothesis: str) -> HypothesisTest:
    """Test Lβ = c."""
    null = fit.aliases.estimable(read_hypothesis(hypothesis, fit.design))
    otherwise = "at least one of these fails" if len(null.c) > 1 else null.written("≠")[0]
    words = f"F test in {fit.design.formula.text}", listing(null.written("=")), otherwise
    root = fit.covariance.root_of(fit.solution.qr.coordinates(null.L))
    gap = fit.solution.predict(null.L) - null.c
    return f_result(fit, words, inference.hypothesis_ss(root, gap), len(gap))


def overall_f_test(fit: Workings) -> HypothesisTest:
    """Test that no predictor matters."""
    text, y = fit.design.formula.text, fit.design.formula.response.label
    share = fit._variation.regression
    if not share.df:
        raise MlrError(f'"{text}" has no predictor to test. Add one, or use t_test.')
    if fit._variation.centred:
        title, null = f"Overall F test of {text}", f"the mean of {y} is the same in every row"
    else:
        title, null = f"Overall F test of {text} (uncentred)", f"the mean of {y} is 0 in every row"
    words = title, null, "it depends on at least one predictor"
    return f_result(fit, words, inference.share_ss(fit.covariance, *share), share.df)


def f_result(fit: Workings, words: tuple[str, str, str], ss: float, q: int) -> HypothesisTest:
    """Test a sum of squares on q degrees of freedom. `words` are the title, H₀ and H₁."""
    f, df = float(inference.f_statistic(ss, q, fit.covariance.scale)), fit.covariance.df
    p_value = float(inference.f_p_value(f, q, df))
    return HypothesisTest(*words, f, (q, df), p_value, "F", error_notes(fit))


def confidence_region(
    fit: Workings, terms: str | Sequence[str] | None, level: float
) -> ConfidenceRegion:
    """Give the joint region of the coefficients of these terms."""
    chosen, covariance = fit.aliases.estimable(terms_at_zero(terms, fit.design)), fit.covariance
    L = chosen.L
    names = tuple(chosen.names[j] for j in L.argmax(axis=1))
    bound = len(L) * covariance.scale * inference.f_critical(level, len(L), covariance.df)
    root = covariance.root_of(fit.solution.qr.coordinates(L))
    return ConfidenceRegion(names, level, bound, L @ fit.solution.coef, root)


def anova(fit: Workings, kind: str) -> Table:
    """Give each term's sum of squares and F test, and then the residuals' sum of squares."""
    if isinstance(kind, Workings):
        raise MlrError("To test one model against another, use mlr.compare(small, big).")
    if kind not in ANOVA_KINDS:
        raise unknown('"{name}" is not a kind of ANOVA table.', kind, ANOVA_KINDS)
    solution, covariance = fit.solution, fit.covariance
    place = {column: j for j, column in enumerate(fit.aliases.kept)}
    spans = fit.design.spans.items()
    terms = [(term, own) for term, span in spans if (own := [place[j] for j in span if j in place])]
    if kind == "sequential" and covariance.root is None:  # every term in one step
        ss = tested = variation.sequential_ss(solution, [own[0] for _, own in terms]).tolist()
        sizes = [len(own) for _, own in terms]
    else:
        shares = [
            _partial(term, fit) if kind == "partial" else variation.sequential_share(solution, own)
            for term, own in terms
        ]
        ss, sizes = [share.ss for share in shares], [share.df for share in shares]
        tested = [inference.share_ss(covariance, *share) for share in shares]
    df, ss = np.array([*sizes, solution.df_resid]), np.array([*ss, solution.sse])
    f = inference.f_statistic([*tested, np.nan], df, covariance.scale)
    p_value = inference.f_p_value(f, df, covariance.df)
    columns = {"df": df, "ss": ss, "ms": divide(ss, df), "f": f, "p_value": p_value}
    return Table(columns, index=[*(term_label(term) for term, _ in terms), "Residuals"])


def _partial(term: Term, fit: Workings) -> Share:
    """Give a term's share after all the terms that do not contain it."""
    design, spans = fit.design, fit.design.spans
    containing = [other for other in spans if len(other) > len(term) and {*term} < {*other}]
    above = [j for other in containing for j in spans[other]]
    if not fit.aliases.dropped:
        return variation.extra_share(fit.solution, spans[term], above)
    given = sorted(set(range(len(design.names))) - {*spans[term], *above})
    order, sources = [*given, *spans[term]], design.sources
    X = fit.whitening.apply(design.X[:, order])
    return variation.extra_share_by_refit(fit.solution, X, [sources[j] for j in order], len(given))
