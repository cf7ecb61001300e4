"""Deciding one equation: prove it, refute it, or say that neither could be done."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import sympy
from sympy import Expr

from mlrlearn.proofs.claims.examples import SIZES, examples, plain
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import common_shape
from mlrlearn.proofs.forms import algebra
from mlrlearn.proofs.forms.prover import Prover
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.refusals import ProofError, ill_formed

_RESERVED = ("n", "p", "sigma", "X", "Y", "beta", "epsilon", "I", "ones", "J", "P")
_MEANINGS = {TEXT.write(part): part for part in attrgetter(*_RESERVED)(LinearModel)}


def check_names(*expressions: Expr) -> None:
    """Refuse two things with one name, which would let a false step be shown as proved."""
    meanings = dict(_MEANINGS)
    for part in symbols.parts_of(*expressions):
        if isinstance(part, ex.Leaf | sympy.Symbol):
            name = TEXT.write(part)
            if meanings.setdefault(name, part) != part:
                raise ill_formed(
                    f"Two different things are called {name}. "
                    "Use the model's own symbol, or give yours another name."
                )


def check_nothing_was_cancelled(left: Any, right: Any) -> None:
    """Refuse the signs that sympy cancelled an inverse among its own symbols as they were typed."""
    sides = ex.adopt(left), ex.adopt(right)
    parts = list(symbols.parts_of(*sides))
    has_inverse = any(isinstance(part, ex.Power) and part.args[1] == -1 for part in parts)
    stray_identity = any(
        isinstance(part, ex.SympyIdentity) and (part.rows == symbols.n or not has_inverse)
        for part in parts
    )
    by_sympy = any(side == 1 or sympy.S(side).has(sympy.MatrixSymbol) for side in (left, right))
    if stray_identity or (by_sympy and sides[0] == sides[1]):
        raise ProofError(
            "sympy may have simplified this step before it could be checked, and it cancels "
            "inverses that do not exist. Use m.I, m.I_p and m.matrix() in place of "
            "sympy's Identity and MatrixSymbol."
        )


def _listed(values: dict[str, Any]) -> str:
    """Write the numbers on one line, and then each matrix on a line of its own."""
    numbers, matrices = [], []
    for name, value in values.items():
        if isinstance(value, sympy.MatrixBase):
            rows = f"{list(value)}ᵀ" if value.cols == 1 else value.tolist()
            matrices.append(f"{name} = {rows}")
        else:
            numbers.append(f"{name} = {value}")
    return "".join(f"\n  {line}" for line in [", ".join(numbers), *matrices] if line)


class Equation:
    """A claim that two expressions are equal wherever the numbers in `positive` are positive."""

    def __init__(self, left: Expr, right: Expr, positive: Sequence[Expr]) -> None:
        common_shape(left, right, "{0} is {1} but {2} is {3}, so they cannot be equal.")
        self.left, self.right, self.positive = left, right, positive
        self.prover = Prover(positive)

    def __str__(self) -> str:
        return f"{TEXT.write(self.left)} = {TEXT.write(self.right)}"

    def prove(self) -> None:
        """Prove it for all n and p, or raise ProofError."""
        try:
            if algebra.are_equal(*map(self.prover.normal_form, (self.left, self.right))):
                return
            obstacle = "The sides do not reduce to the same form, yet no small example refutes it."
        except ProofError as error:
            if error.verdict != "unproved":
                raise
            obstacle = str(error)
        self.try_to_refute()
        raise ProofError(f"Could not prove {self}. {obstacle}")

    def try_to_refute(self) -> None:
        """Raise ProofError if it fails, or has no meaning, in one of the small examples."""
        self.count_agreements(SIZES)

    def count_agreements(self, sizes: Sequence[tuple[int, int]]) -> int:
        """Count the examples in which the sides are exactly equal; raise at one where not."""
        agreements = 0
        for example in examples(sizes, self.positive, self.prover):
            try:
                left, right = example.sides(self.left, self.right)
            except ProofError as error:
                if error.verdict == "unproved":
                    continue
                case = _listed(example.describe(self.left, self.right))
                raise ill_formed(
                    f"{self} is not always defined. {error} An example:{case}"
                ) from None
            same = [gap.equals(0) for gap in left - right]
            if False in same:
                values = example.describe(self.left, self.right)
                sides = {"left": plain(left), "right": plain(right)}
                message = f"{self} is false. A counterexample:{_listed(values)}{_listed(sides)}"
                raise ProofError(message, "false", values | sides)
            agreements += all(same)
        return agreements
