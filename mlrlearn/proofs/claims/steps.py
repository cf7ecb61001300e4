"""Checking one step, or a whole derivation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sympy import Expr

from mlrlearn.proofs.claims.display import Derivation, Line
from mlrlearn.proofs.claims.examples import LARGEST
from mlrlearn.proofs.claims.judging import Equation, check_names, check_nothing_was_cancelled
from mlrlearn.proofs.expressions.nodes import adopt
from mlrlearn.proofs.forms.algebra import TOO_LARGE
from mlrlearn.proofs.refusals import ProofError, ill_formed


@dataclass(frozen=True)
class Claim:
    """A step that is yet to be judged, and how it claims to be known."""

    expression: Any
    reason: str
    status: str = "proved"
    size: tuple[int, int] = (0, 0)


def cited(expression: Any, reason: str) -> Claim:
    """A step of `derive` that rests on a lemma. It is marked so, and refused if found false.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> derive(m.rank(m.P), cited(m.tr(m.P), "P is idempotent"))
    rank(P)
      = tr(P)    P is idempotent [cited lemma, not proved here]
    """
    return Claim(expression, reason, "cited")


def checked(expression: Any, reason: str, n: int = 5, p: int = 3) -> Claim:
    """A step of `derive` that is only computed, in exact fractions, on examples of one size.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> derive(m.rank(m.X.T * m.X), checked(m.p, "X has full rank"))
    rank(XᵀX)
      = p    X has full rank [checked exactly on examples with n = 5, p = 3; not a proof]
    """
    if not (isinstance(n, int) and isinstance(p, int) and 2 <= p < n <= LARGEST):
        raise ill_formed(f"An example needs whole numbers with 2 ≤ p < n ≤ {LARGEST}.")
    return Claim(expression, reason, "checked", (n, p))


def _judge(previous: Any, claim: Claim, positive: Sequence[Expr]) -> Line:
    equation = Equation(adopt(previous), adopt(claim.expression), positive)
    check_nothing_was_cancelled(previous, claim.expression)
    if claim.status == "proved":
        equation.prove()
        normal = equation.prover.used_normality
        mark = "proved for all n and p, using normality" if normal else "proved for all n and p"
    elif claim.status == "checked":
        agreements = equation.count_agreements([claim.size])
        equation.try_to_refute()
        if not agreements:
            raise ProofError(f"Could not compute {equation} exactly at this size.")
        mark = "checked exactly on examples with n = {}, p = {}; not a proof".format(*claim.size)
    else:
        equation.try_to_refute()
        mark = "cited lemma, not proved here"
    return Line(equation.right, claim.reason, claim.status, mark)


def _assumptions(positive: Any) -> tuple[Expr, ...]:
    return tuple(map(adopt, positive if isinstance(positive, list | tuple) else [positive]))


def verify(lhs: Any, rhs: Any, reason: str = "", *, positive: Any = ()) -> Derivation:
    """Prove lhs = rhs for all n and p and give the step to display, or raise ProofError.

    `positive` lists numbers to assume positive, so that the step may divide by them.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> verify(m.E(m.SSE), m.sigma**2 * (m.n - m.p))
    E[SSE]
      = σ²(n − p)    [proved for all n and p]
    """
    return derive(lhs, (rhs, reason), positive=positive)


def derive(start: Any, *steps: tuple[Any, str] | Claim, positive: Any = ()) -> Derivation:
    """Check a chain of equalities and give it to display, or raise ProofError at a bad step.

    A step is a pair (expression, reason), which must be proved equal to the line before it, or
    else `cited(…)` or `checked(…)`. The equality is checked; the wording of the reason is not.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> derive(m.E(m.beta_hat), (m.C * m.E(m.Y), "C is fixed"), (m.beta, "CX = I"))
    E[β̂]
      = C E[Y]    C is fixed [proved for all n and p]
      = β         CX = I [proved for all n and p]
    """
    if not steps:
        raise ill_formed('A derivation needs a step: derive(start, (expression, "reason"), …).')
    assumed = _assumptions(positive)
    lines, done = [start], []
    for number, step in enumerate(steps, 1):
        try:
            claim = _as_claim(step)
            lines.append(claim.expression)
            check_names(*map(adopt, lines), *assumed)
            done.append(_judge(lines[-2], claim, assumed))
        except RecursionError:
            raise ProofError(TOO_LARGE) from None
        except ProofError as error:
            message = f"Step {number}: {error}" if len(steps) > 1 else str(error)
            raise ProofError(message, error.verdict, error.counterexample) from None
    return Derivation(adopt(start), tuple(done), assumed)


def _as_claim(step: Any) -> Claim:
    claim = Claim(*step) if isinstance(step, tuple | list) and len(step) == 2 else step
    if not (isinstance(claim, Claim) and isinstance(claim.reason, str)):
        raise ill_formed('Write each step as a pair: (expression, "reason").')
    return claim
