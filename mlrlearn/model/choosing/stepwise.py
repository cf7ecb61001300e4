"""Stepwise search: add or drop one term at a time, while that lowers AIC or BIC (lecture 17)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.design import Design, build_design
from mlrlearn.formula.terms import Term, term_label
from mlrlearn.model.display import InWords, Table, html_block, html_lines
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import fit_design
from mlrlearn.numerics.arrays import Array, check_whole, sum_of_squares
from mlrlearn.theory import selection

CRITERIA = {"aic": selection.aic, "bic": selection.bic}
DIRECTIONS = ("backward", "forward", "both")
_GAIN = 1e-7  # a smaller fall in the criterion is a tie
_NEW = 1e-7  # a column adds nothing if the model leaves less than this share of it


class Step(NamedTuple):
    """A change, and the model that it leads to."""

    change: str
    p: int
    sse: float
    value: float


@dataclass(frozen=True, eq=False, repr=False)
class Search(InWords):
    """The model that a stepwise search ended with, and how it got there."""

    fit: Fit
    criterion: str
    _steps: tuple[Step, ...]

    @property
    def path(self) -> Table:
        """A row a step: the `change`, and then the model's `p`, `sse`, and `aic` or `bic`."""
        columns = ["change", "p", "sse", self.criterion]
        return Table(self._steps, columns=columns).rename_axis("step")

    def _lines(self) -> list[str]:
        return [
            f"Stepwise search by {self.criterion.upper()} chose {self.fit.formula}",
            "Its tests and intervals ignore the search, and so overstate the evidence.",
        ]

    def __repr__(self) -> str:
        return "\n".join([*self._lines(), repr(self.path)])

    def _repr_html_(self) -> str:
        return html_block(html_lines(self._lines())) + self.path._repr_html_()


def stepwise(
    formula: str,
    data: Any,
    criterion: str = "aic",
    *,
    direction: str = "backward",
    steps: int = 1000,
    weights: Any = None,
) -> Search:
    """Make the one change that lowers "aic" or "bic" most, until none does or `steps` are taken.

    "backward" drops terms from the whole formula, and "both" may also put them back. "forward"
    adds them to the intercept. A factor moves whole, and an interaction needs the terms that it
    contains. Every model is fitted to the rows that are complete for the whole formula.

    >>> mlr.stepwise("taste ~ .", cheddar).fit.formula
    'taste ~ H2S + Lactic'
    """
    if not isinstance(criterion, str) or criterion not in CRITERIA:
        raise unknown('"{name}" is not a criterion of stepwise.', criterion, CRITERIA)
    if not isinstance(direction, str) or direction not in DIRECTIONS:
        raise unknown('"{name}" is not a direction of search.', direction, DIRECTIONS)
    whole, steps = build_design(formula, data, weights), check_whole(steps, "steps", least=0)
    if direction == "forward" and not whole.formula.intercept:
        raise MlrError("A forward search starts from the intercept. Keep it in the formula.")
    scope, score = whole.formula.terms, CRITERIA[criterion]
    inside = _contained(scope)
    alone = None if direction == "backward" else _each_alone(whole)
    fit = fit_design(whole.with_terms(() if direction == "forward" else scope), drop=False)
    path = [Step("start", fit.p, fit.sse, getattr(fit, criterion))]
    while len(path) <= steps and not fit.solution.is_perfect:
        moves = [*_drops(fit, inside)] if direction != "forward" else []
        moves += _additions(fit, inside, *alone) if alone else []
        if not moves:
            break
        terms, sse, p = zip(*moves, strict=True)
        values = score(np.array(sse), fit.n, np.array(p))
        if values.min() > score(fit.sse, fit.n, fit.p) - _GAIN:
            break
        term, now = terms[np.argmin(values)], fit.design.spans
        after = [other for other in scope if (other in now) != (other == term)]
        better = fit_design(whole.with_terms(after), drop=direction == "forward")
        if (value := getattr(better, criterion)) > path[-1].value - _GAIN:
            break  # with no intercept, a factor can take the place of the term that left
        change, fit = f"{'-' if term in now else '+'} {term_label(term)}", better
        path.append(Step(change, fit.p, fit.sse, value))
    return Search(fit, criterion, tuple(path))


def _contained(terms: Sequence[Term]) -> dict[Term, list[Term]]:
    """List, for each interaction, the terms that it contains."""
    return {t: [other for other in terms if {*other} < {*t}] for t in terms if len(t) > 1}


def _drops(fit: Fit, inside: dict[Term, list[Term]]) -> Iterator[tuple[Term, float, int]]:
    """Give the SSE and p without each term that may leave: SSE rises by b_Jᵀ(C_JJ)⁻¹b_J."""
    spans, solution = fit.design.spans, fit.solution
    needed = {other for term in inside if term in spans for other in inside[term]}
    rows, sse, p = solution.qr.inverse, solution.sse, solution.p
    single = solution.coef**2 / sum_of_squares(rows.T)
    for term, span in spans.items():
        if term not in needed and len(span) < p:
            rise = single[span[0]] if len(span) == 1 else _along(rows[span].T, solution.effects)
            yield term, sse + rise, p - len(span)


def _each_alone(whole: Design) -> tuple[Array, dict[Term, range]]:
    """Give every term's columns, weighted, and coded to suit any model that it may join."""
    Z, spans = whole.encode(whole.frame, each_alone=True)
    if whole.formula.intercept:
        Z = Z - Z[0]  # a large offset would make a column look as if it added nothing
    return Z * np.sqrt(whole.weights.values)[:, None] if whole.weights else Z, spans


def _additions(
    fit: Fit, inside: dict[Term, list[Term]], Z: Array, spans: dict[Term, range]
) -> Iterator[tuple[Term, float, int]]:
    """Give the SSE and p with each term that may enter: SSE falls by what its new part explains."""
    now, e = fit.design.spans, fit.solution.residuals
    lengths = np.maximum(np.sqrt(sum_of_squares(Z)), 1e-300)
    Q = fit.solution.Q
    new = (Z - Q @ (Q.T @ Z)) / lengths
    left, products = sum_of_squares(new), e @ new
    for term, span in spans.items():
        if term in now or any(other not in now for other in inside.get(term, ())):
            continue
        if len(span) == 1:
            rank = int(left[span[0]] > _NEW**2)
            fall = products[span[0]] ** 2 / left[span[0]] if rank else 0
        else:
            U, sizes, _ = np.linalg.svd(new[:, span], full_matrices=False)
            rank = int(np.sum(sizes > _NEW))
            fall = sum_of_squares(e @ U[:, :rank])
        if rank and fit.p + rank < fit.n:
            yield term, max(fit.sse - fall, 0), fit.p + rank


def _along(columns: Array, y: Array) -> float:
    """Give the squared length of y's projection on these columns."""
    return float(sum_of_squares(y @ np.linalg.qr(columns).Q))
