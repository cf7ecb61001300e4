"""Every subset of a formula's terms, with the criteria for choosing among them (lecture 10)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.formula.design import build_design
from mlrlearn.formula.terms import Term
from mlrlearn.model.display import Table
from mlrlearn.model.lm import fit_design
from mlrlearn.numerics.arrays import Array, sum_of_squares
from mlrlearn.numerics.subset_sweep import subset_sse
from mlrlearn.theory import selection
from mlrlearn.theory.variation import adjusted_r_squared, r_squared

MAX_TERMS = 20


def all_subsets(formula: str, data: Any, *, weights: Any = None) -> Table:
    """Fit the 2ᵏ − 1 non-empty subsets of the terms, sorted by size and then from best to worst.

    An interaction enters only with the formula's terms that it contains: a:b with a and b.
    All are fitted to the same rows: those complete for the whole formula. A factor enters or leaves
    whole, and each row is what `mlr.lm` gives for those terms. Cp uses σ̂² of the whole formula.
    `weights` are as in `mlr.lm`.

    >>> mlr.all_subsets("taste ~ H2S + Lactic", cheddar)
              terms  p      sse      r2  r2_adj     aic     bic      cp
    1           H2S  2  3286.14  0.5712  0.5558  232.02  236.23   7.244
    2        Lactic  2  3862.49  0.4959  0.4779  236.87  241.08  13.074
    3  H2S + Lactic  3  2668.97  0.6517  0.6259  227.78  233.39   3.000
    """
    design = build_design(formula, data, weights)
    if not 1 <= (k := len(design.formula.terms)) <= MAX_TERMS:
        raise MlrError(
            f"all_subsets takes from 1 to {MAX_TERMS} terms, and this formula has {k}. "
            "Each further term doubles the number of models, so name the plausible ones."
        )
    full = fit_design(design, drop=False)
    n, y, intercept = full.n, design.y, design.formula.intercept

    X, spans = design.encode(design.frame, each_alone=True)
    terms, always = list(spans.values()), range(intercept)
    whiten = full.whitening.apply
    X, ones = whiten(X), whiten(np.ones(n))
    sse, p = subset_sse(X, whiten(y - y[0] * intercept), terms, always)
    centred = np.full(len(p), True)
    if not intercept:  # a subset is centred if it fits the constant perfectly
        centred = subset_sse(X, ones, terms, always)[0] < 1e-24 * (ones @ ones)

    labels = [""]
    for term in full.terms:
        labels += [f"{label} + {term}" if label else term for label in labels]
    order = _by_size_then_fit(p, sse)
    order = _with_main_effects(order, design.formula.terms)
    sse, p, centred = sse[order], p[order].astype(int), centred[order]
    moved = whiten(y - y[0])  # a large offset would blur the mean
    about_mean = sum_of_squares(moved - ones * (ones @ moved) / (ones @ ones))
    sst = np.where(centred, about_mean, sum_of_squares(whiten(y)))
    for_weights = -2 * full.whitening.log_determinant
    columns = {
        "terms": np.array(labels, dtype=object)[order],
        "p": p,
        "sse": sse,
        "r2": r_squared(sse, sst),
        "r2_adj": adjusted_r_squared(sse, sst, n - p, n - centred),
        "aic": selection.aic(sse, n, p) + for_weights,
        "bic": selection.bic(sse, n, p) + for_weights,
        "cp": selection.mallows_cp(sse, n, p, full.sigma2),
    }
    return Table(columns, index=range(1, len(order) + 1), copy=False)


def _by_size_then_fit(p: Array, sse: Array) -> Array:
    """Order the subsets, without the empty one. Two sorts are quicker here than np.lexsort."""
    order = 1 + np.argsort(sse[1:])
    return order[np.argsort(p[order], kind="stable")]


def _with_main_effects(subsets: Array, terms: Sequence[Term]) -> Array:
    """Keep the subsets in which each term comes with those that it contains. Bit t is term t."""
    for t, term in enumerate(terms):
        if contained := sum(1 << i for i, other in enumerate(terms) if {*other} < {*term}):
            subsets = subsets[((subsets >> t) % 2 == 0) | ((subsets & contained) == contained)]
    return subsets
