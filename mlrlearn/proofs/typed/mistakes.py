"""Naming the common mistake behind a step that is false or has no meaning.

A mistake is a wrong rule. It is named if the step follows once that rule is allowed.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from sympy import Expr, S, preorder_traversal

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms import scalars, words
from mlrlearn.proofs.forms.algebra import Form, closed_in
from mlrlearn.proofs.forms.letters import LetterProver
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import Budget, ProofError

MISTAKES = {
    "commuting": "Matrices do not commute: AB and BA differ, so keep the order of a product.",
    "inverting_x": "Only a square matrix has an inverse. So XᵀX has one, but X does not, and "
    "(XᵀX)⁻¹ cannot be split.",
    "forgotten_transpose": "A transpose seems to be missing, or to be in the wrong place.",
    "order_not_reversed": "Transposing or inverting a product reverses it: (AB)ᵀ = BᵀAᵀ and "
    "(AB)⁻¹ = B⁻¹A⁻¹.",
    "variance_of_map": "A fixed matrix leaves a variance on both sides: Var(AY) = A Var(Y) Aᵀ.",
    "variance_of_difference": "Variances are not subtracted: Var(U − V) = Var(U) + Var(V) if U "
    "and V are uncorrelated.",
    "forgotten_covariance": "The variance of a sum also has the covariances of its parts.",
    "mean_of_product": "The mean of a product of random things is not the product of their means.",
    "trace_of_product": "The trace of a product is not the product of the traces.",
    "inverse_of_sum": "The inverse of a sum is not the sum of the inverses.",
}


def named(error: ProofError, mistake: str | None) -> ProofError:
    """Put the explanation of a mistake before the message of a refusal."""
    if mistake is None:
        return error
    return error.reworded(f"{MISTAKES[mistake]}\n{error}", mistake=mistake)


def of_shapes(operation: Callable[..., Expr], error: ProofError, parts: tuple) -> ProofError:
    """Name the mistake in an operation whose parts do not fit."""
    first, last = shape_of(parts[0]), shape_of(parts[-1])
    if operation is ex.Power and first[0] != first[1] and 1 not in first and parts[1] == -1:
        return named(error, "inverting_x")
    if operation is ex.Product and last[1] == first[0] and 1 not in (*first, *last):
        is_square = first[0] == first[1] or last[0] == last[1]
        return named(error, "commuting" if is_square else "forgotten_transpose")
    if operation is ex.Product and (first[0] == last[0] or first[1] == last[1]):
        return named(error, "forgotten_transpose")
    return error


def _wrong_rules(node: Expr) -> Iterator[tuple[str, Callable[[], Expr]]]:
    """Offer what a wrong rule would make of an expression."""
    match node:
        case ex.Transposed(args=(ex.Product(args=(a, b)),)):
            yield "order_not_reversed", lambda: ex.Transposed(a) * ex.Transposed(b)
        case ex.Power(args=(ex.Product(args=(a, b)), S.NegativeOne)):
            yield "order_not_reversed", lambda: ex.Power(a, -1) * ex.Power(b, -1)
        case ex.Power(args=(ex.Sum() | ex.Difference() as both, S.NegativeOne)):
            yield "inverse_of_sum", lambda: both.func(*(ex.Power(a, -1) for a in both.args))
        case ex.Variance(args=(ex.Product(args=(a, y)),)):
            yield "variance_of_map", lambda: a * ex.Variance(y)
            yield "variance_of_map", lambda: ex.Product(a, a) * ex.Variance(y)
            yield "forgotten_transpose", lambda: a * ex.Variance(y) * a
        case ex.Variance(args=(ex.Quotient(args=(y, c)),)):
            yield "variance_of_map", lambda: ex.Variance(y) / c
        case ex.Variance(args=(ex.Sum(args=(u, v)) | ex.Difference(args=(u, v)),)):
            yield "forgotten_covariance", lambda: ex.Variance(u) + ex.Variance(v)
            yield "variance_of_difference", lambda: ex.Variance(u) - ex.Variance(v)
        case ex.Expectation(args=(ex.Product(args=(u, v)),)):
            yield "mean_of_product", lambda: ex.Expectation(u) * ex.Expectation(v)
        case ex.Expectation(args=(ex.Power(args=(u, k)),)):
            yield "mean_of_product", lambda: ex.Expectation(u) ** k
        case ex.Trace(args=(ex.Product(args=(a, b)),)) if shape_of(a) != NUMBER:
            yield "trace_of_product", lambda: ex.Trace(a) * ex.Trace(b)


def _vanishes(form: Form, blur: Callable[[Word], tuple]) -> bool:
    """Say whether a form is zero once words that look alike through `blur` are taken as equal."""
    symbols: dict[tuple, Expr] = {}
    totals: dict[tuple, Expr] = {}
    for word, c in form.items():
        alike = {
            s: symbols.setdefault(min(blur(s.word), blur(words.transpose(s.word))), s)
            for s in closed_in(c)
        }
        totals[blur(word)] = totals.get(blur(word), S.Zero) + c.xreplace(alike)
    return all(map(scalars.is_zero, totals.values()))


_BLURS: dict[str, Callable[[Word], tuple]] = {
    "forgotten_transpose": lambda word: tuple(factor.letter.name for factor in word),
    "commuting": lambda word: tuple(sorted(words.spelling(word))),
}


def _guesses(left: Expr, right: Expr, facts: Sequence[Pair], budget: Budget) -> Iterator[str]:
    prover = LetterProver(facts, budget)
    definitions = {a: b for fact in facts for a, b in (fact, fact[::-1]) if isinstance(a, ex.Named)}
    for side, other in ((left, right), (right, left), (left.xreplace(definitions), right)):
        for node in preorder_traversal(side):
            for mistake, rewrite in _wrong_rules(node):
                with suppress(ProofError):  # the wrong rule may not even fit the shapes
                    wrong = rewrite()
                    changed = wrong if node == side else side.xreplace({node: wrong})
                    if shape_of(changed) == shape_of(other) and prover.proves(changed, other):
                        yield mistake
    if shape_of(left) == shape_of(right):
        gaps = [
            each.algebra.simplify(each.gap(left, right))
            for each in (prover, LetterProver((), budget))
        ]
        yield from (
            name for name, blur in _BLURS.items() for gap in gaps if gap and _vanishes(gap, blur)
        )
    elif shape_of(left) == shape_of(right)[::-1]:
        yield "forgotten_transpose"


def of_step(error: ProofError, left: Expr, right: Expr, facts: Sequence[Pair]) -> ProofError:
    """Name the mistake in a refused step, if it is a common one."""
    with suppress(ProofError):
        return named(error, next(_guesses(left, right, facts, Budget(5000)), None))
    return error
