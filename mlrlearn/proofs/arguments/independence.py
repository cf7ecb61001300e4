"""Independence, from two lemmas.

Jointly normal vectors with covariance 0 are independent, as are functions of independent things.
"""

from typing import Any

from sympy import Expr, S

from mlrlearn.errors import listing
from mlrlearn.proofs.arguments.argument import Argument
from mlrlearn.proofs.claims.display import Derivation
from mlrlearn.proofs.claims.judging import Equation
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms import moments
from mlrlearn.proofs.forms.words import word_of
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.refusals import ProofError, refusing_deep_nesting

_UNCORRELATED = "jointly normal and uncorrelated"
_FUNCTIONS = "functions of {} and {}: jointly normal, uncorrelated"
_SEPARATE = "they have no random vector in common"


def _carriers(argument: Argument, node: Expr) -> list[Expr]:
    """Find columns, linear in the errors, of which an expression is a function."""
    found, waiting, seen = [], [node], set()
    while waiting:
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        degree = moments.degree(argument.form(node))
        if degree == 1 and shape_of(node)[1] == 1:
            found.append(node)
        elif degree == 2 and shape_of(node) == NUMBER:
            found += _carriers_of_a_quadratic(argument, node)
        elif degree != 0:
            if isinstance(node, ex.Derivative):
                raise ProofError(f"Work out {node} before asking about its independence.")
            waiting += [node.definition] if isinstance(node, ex.Named | ex.Call) else node.args
    return list(dict.fromkeys(found))


def _carriers_of_a_quadratic(argument: Argument, node: Expr) -> list[Expr]:
    """zᵀAz + lᵀz + c is a function of Az and of lᵀz, and YᵀAY is a function of AY."""
    algebra, form = argument.algebra, argument.form(node)
    blocks, rest = argument.quadratic_parts(form)
    if moments.degree(rest) not in (0, 1):
        raise ProofError(f"The checker cannot write {node} as a quadratic form.")
    vectors = {v: {word_of(v): S.One} for _, v in blocks}
    if list(vectors) == [LinearModel.epsilon] and moments.degree(rest) == 1:
        [block], response = blocks.values(), argument.form(LinearModel.Y)
        other = algebra.simplify(algebra.add(form, algebra.sandwich(response, block), -1))
        if moments.degree(other) == 0:
            vectors, rest = {LinearModel.epsilon: response}, other
    found = []
    for u in vectors:
        terms = [t for v in vectors for t in algebra.multiply(blocks[u, v], vectors[v]).items()]
        if column := algebra.simplify(algebra.collect(terms)):
            simplest = blocks[u, u].get(min(blocks[u, u], key=len, default=()), S.One)
            scale = 1 / simplest if argument.prover.signs.is_nonzero(simplest) else 1
            found.append(argument.written(algebra.scale(column, scale), u.shape))
    if moments.degree(rest) == 1:
        linear = algebra.add(rest, argument.prover.expectation(rest), -1)
        found.append(argument.written(linear, NUMBER))
    return found


def show_independent(argument: Argument, a: Expr, b: Expr) -> None:
    """Add the lines which show that a and b are independent."""
    first, second = (moments.sources_of_chance(argument.form(side)) for side in (a, b))
    shared = [error for error in first if error in second]
    if not shared:
        return argument.conclude(a, "⫫", b, _SEPARATE, normal=False)
    argument.require_normal(a, shared)
    lefts, rights = _carriers(argument, a), _carriers(argument, b)
    for u in lefts:
        for v in rights:
            if argument.form(covariance := ex.Covariance(u, v)):
                raise ProofError(
                    f"{TEXT.write(a)} depends on {u}, and {TEXT.write(b)} on {v}, but {covariance} "
                    "does not reduce to 0."
                )
            argument.equate(covariance, S.Zero, "Cov(Az, Bz) = A Var(z) Bᵀ")
    functions = _FUNCTIONS.format(listing(lefts), listing(rights))
    argument.conclude(a, "⫫", b, _UNCORRELATED if (lefts, rights) == ([a], [b]) else functions)


@refusing_deep_nesting
def independent(a: Any, b: Any, *, positive: Any = (), assuming: Any = ()) -> Derivation:
    """Prove that a and b are independent and give the argument to display, or raise ProofError.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> independent(m.beta_hat, m.SSE).proved
    True
    """
    a, b = ex.adopt(a), ex.adopt(b)
    argument = Argument(a, b, positive=positive, assuming=assuming)
    try:
        show_independent(argument, a, b)
    except ProofError as error:
        claim = TEXT.write(a), TEXT.write(b)
        if error.verdict == "unproved" and shape_of(a)[1] == shape_of(b)[1] == 1:
            try:
                Equation(ex.Covariance(a, b), S.Zero, argument.setting).try_to_refute()
            except ProofError as refutation:
                error = refutation if refutation.verdict == "false" else error
        if error.verdict == "false":
            raise error.reworded("{} and {} are correlated. {}".format(*claim, error)) from None
        sentence = "Could not prove that {} and {} are independent. {}"
        raise error.reworded(sentence.format(*claim, error)) from None
    return argument.derivation()
