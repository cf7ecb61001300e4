"""Checking one step, or a whole derivation."""

from dataclasses import dataclass
from typing import Any

from mlrlearn.proofs.claims.display import PROVED, PROVED_IF_NORMAL, Derivation, Line
from mlrlearn.proofs.claims.examples import LARGEST
from mlrlearn.proofs.claims.judging import Equation, Setting
from mlrlearn.proofs.expressions.nodes import adopt
from mlrlearn.proofs.refusals import ProofError, ill_formed, refusing_deep_nesting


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
    >>> derive(m.P.det(), cited(0, "P is singular"))
    det(P)
      = 0    P is singular [cited lemma, not proved here]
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


def _judge(previous: Any, claim: Claim, setting: Setting) -> Line:
    equation = Equation(adopt(previous), adopt(claim.expression), setting)
    if claim.status == "proved":
        equation.prove()
        mark = PROVED_IF_NORMAL if equation.prover.used_normality else PROVED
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


def verify(
    lhs: Any, rhs: Any, reason: str = "", *, positive: Any = (), assuming: Any = ()
) -> Derivation:
    """Prove lhs = rhs for all n and p and give the step to display, or raise ProofError.

    `positive` lists numbers to assume positive, and matrices to assume positive definite.
    `assuming` lists equations to assume, such as a null hypothesis, each as (left, right).

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> verify(m.E(m.SSE), m.sigma**2 * (m.n - m.p))
    E[SSE]
      = σ²(n − p)    [proved for all n and p]
    """
    return derive(lhs, (rhs, reason), positive=positive, assuming=assuming)


@refusing_deep_nesting
def derive(
    start: Any, *steps: tuple[Any, str] | Claim, positive: Any = (), assuming: Any = ()
) -> Derivation:
    """Check a chain of equalities and give it to display, or raise ProofError at a bad step.

    A step is a pair (expression, reason), which must be proved equal to the line before it, or
    else `cited(…)` or `checked(…)`. The equality is checked; the wording of the reason is not.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> derive(m.E(m.Y_hat), (m.P * m.E(m.Y), "P is fixed"), (m.X * m.beta, "PX = X"))
    E[Ŷ]
      = P E[Y]    P is fixed [proved for all n and p]
      = Xβ        PX = X [proved for all n and p]
    """
    if not steps:
        raise ill_formed('A derivation needs a step: derive(start, (expression, "reason"), …).')
    setting, previous, done = Setting(positive, assuming), start, []
    for number, step in enumerate(steps, 1):
        try:
            done.append(_judge(previous, _as_claim(step), setting))
        except ProofError as error:
            message = f"Step {number}: {error}" if len(steps) > 1 else str(error)
            raise error.reworded(message) from None
        previous = done[-1].expression
    return setting.derivation(adopt(start), done)


def _as_claim(step: Any) -> Claim:
    claim = Claim(*step) if isinstance(step, tuple | list) and len(step) == 2 else step
    if not (isinstance(claim, Claim) and isinstance(claim.reason, str)):
        raise ill_formed('Write each step as a pair: (expression, "reason").')
    return claim
