"""Tests, regions and ANOVA tables, with their labels (lectures 6 and 7)."""

import numpy as np

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.formula.design import Design
from mlrlearn.formula.hypotheses import Hypothesis
from mlrlearn.formula.terms import Formula, Term, term_label
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import Table
from mlrlearn.model.results import ConfidenceRegion, HypothesisTest
from mlrlearn.numerics.arrays import divide
from mlrlearn.theory import inference, variation
from mlrlearn.theory.covariance import Covariance
from mlrlearn.theory.least_squares import LeastSquares
from mlrlearn.theory.variation import Share, Variation

ANOVA_KINDS = ("sequential", "partial")


def t_test(
    formula: str, fit: LeastSquares, covariance: Covariance, null: Hypothesis, alternative: str
) -> HypothesisTest:
    """Test λᵀβ = c by t = (λᵀβ̂ − c) / se(λᵀβ̂)."""
    if len(null.c) > 1:
        raise MlrError(f"There are {len(null.c)} equations, and a t test takes one. Use f_test.")
    t = float(divide(fit.predict(null.L) - null.c, covariance.se_at(null.L))[0])
    p_value = float(inference.t_p_value(t, covariance.df, alternative))
    words = *null.written("="), *null.written(inference.ALTERNATIVES[alternative])
    return HypothesisTest(f"t test in {formula}", words[0], words[1], t, covariance.df, p_value)


def f_test(
    formula: str, fit: LeastSquares, covariance: Covariance, null: Hypothesis
) -> HypothesisTest:
    """Test Lβ = c."""
    otherwise = "at least one of these fails" if len(null.c) > 1 else null.written("≠")[0]
    words = f"F test in {formula}", listing(null.written("=")), otherwise
    root, gap = covariance.root_of(fit.qr.coordinates(null.L)), fit.predict(null.L) - null.c
    return f_result(words, covariance, inference.hypothesis_ss(root, gap), len(gap))


def overall_f_test(formula: Formula, split: Variation, covariance: Covariance) -> HypothesisTest:
    """Test that no predictor matters."""
    text, y = formula.text, formula.response.label
    if not split.regression.df:
        raise MlrError(f'"{text}" has no predictor to test. Add one, or use t_test.')
    if split.centred:
        title, null = f"Overall F test of {text}", f"the mean of {y} is the same in every row"
    else:
        title, null = f"Overall F test of {text} (uncentred)", f"the mean of {y} is 0 in every row"
    words = title, null, "it depends on at least one predictor"
    share = split.regression
    return f_result(words, covariance, inference.share_ss(covariance, *share), share.df)


def f_result(words: tuple[str, str, str], cov: Covariance, ss: float, q: int) -> HypothesisTest:
    """Test a sum of squares on q degrees of freedom. `words` are the title, H₀ and H₁."""
    f = float(inference.f_statistic(ss, q, cov.scale))
    return HypothesisTest(*words, f, (q, cov.df), float(inference.f_p_value(f, q, cov.df)))


def confidence_region(
    fit: LeastSquares, covariance: Covariance, chosen: Hypothesis, level: float
) -> ConfidenceRegion:
    """Give the joint region of the coefficients that the rows of L pick out."""
    L = chosen.L
    terms = tuple(chosen.names[j] for j in L.argmax(axis=1))
    bound = len(L) * covariance.scale * inference.f_critical(level, len(L), covariance.df)
    root = covariance.root_of(fit.qr.coordinates(L))
    return ConfidenceRegion(terms, level, bound, L @ fit.coef, root)


def anova(
    design: Design, aliases: Aliases, fit: LeastSquares, covariance: Covariance, kind: str
) -> Table:
    """Give each term's sum of squares and F test, and then the residuals' sum of squares."""
    if kind not in ANOVA_KINDS:
        raise unknown('"{name}" is not a kind of ANOVA table.', kind, ANOVA_KINDS)
    shares, place = {}, {column: j for j, column in enumerate(aliases.kept)}
    for term, span in design.spans.items():
        own = [place[j] for j in span if j in place]
        if own and kind == "sequential":
            shares[term_label(term)] = variation.sequential_share(fit, own)
        elif own:
            shares[term_label(term)] = _partial(term, design, aliases, fit)
    df = np.array([*(share.df for share in shares.values()), fit.df_resid])
    ss = np.array([*(share.ss for share in shares.values()), fit.sse])
    tested = [*(inference.share_ss(covariance, *share) for share in shares.values()), np.nan]
    f = inference.f_statistic(tested, df, covariance.scale)
    p_value = inference.f_p_value(f, df, covariance.df)
    columns = {"df": df, "ss": ss, "ms": divide(ss, df), "f": f, "p_value": p_value}
    return Table(columns, index=[*shares, "Residuals"])


def _partial(term: Term, design: Design, aliases: Aliases, fit: LeastSquares) -> Share:
    """Give a term's share after all the terms that do not contain it."""
    spans = design.spans
    containing = [other for other in spans if len(other) > len(term) and {*term} < {*other}]
    above = [j for other in containing for j in spans[other]]
    if not aliases.dropped:
        return variation.extra_share(fit, spans[term], above)
    given = sorted(set(range(len(design.names))) - {*spans[term], *above})
    order, sources = [*given, *spans[term]], design.sources
    X = aliases.whole(fit.X)[:, order]
    return variation.extra_share_by_refit(fit, X, [sources[j] for j in order], len(given))
