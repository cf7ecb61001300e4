"""Inequalities, from one lemma: a sum of squared lengths is not negative."""

from functools import reduce
from typing import Any

from sympy import Expr, Matrix, S

from mlrlearn.proofs.arguments.writing import Writer, scaled, times
from mlrlearn.proofs.claims.display import PROVED, PROVED_IF_NORMAL, Derivation, Line
from mlrlearn.proofs.claims.examples import is_semidefinite
from mlrlearn.proofs.claims.judging import Equation, Setting
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import NUMBER, require_square, shape_of
from mlrlearn.proofs.forms.algebra import ONE, value_of
from mlrlearn.proofs.forms.squares import Square
from mlrlearn.proofs.refusals import refusing_deep_nesting

_OF_NUMBERS = "a sum of squares, weighted or not, is not negative"
_OF_MATRICES = "BᵀB is positive semidefinite, and so is BᵀWB if W is"
_OF_VARIANCES = "a variance is positive semidefinite"


class Inequality(Equation):
    """A claim that left − right is not negative, or is positive semidefinite."""

    relation = "≥"
    misfit = "{0} is {1} but {2} is {3}, so they cannot be compared."

    def holds(self, gap: Matrix) -> bool | None:
        if all(entry.is_Rational for entry in gap):
            return is_semidefinite(gap)
        return gap[0, 0].is_nonnegative if gap.shape == (1, 1) else None

    def find_squares(self) -> Expr | None:
        """Write left − right in a way that shows its sign."""
        prover, (left, right) = self.prover, (self.left, self.right)
        gap = prover.algebra.simplify(prover.gap(left, right))
        if right == 0 and prover.reader.from_structure(left):
            return left
        if self.shape == NUMBER:
            squares = prover.signs.of_number(value_of(gap))
        else:
            squares = prover.signs.of_matrix(gap, self.shape[0])
        if squares is not None:
            writer = Writer(prover, left, right)
            return reduce(ex.Sum, [self._write(s, writer) for s in squares] or [S.Zero])
        match left, right:
            case ex.Variance(args=(u,)), ex.Variance(args=(v,)):
                guess = ex.Variance(u - v)
                return guess if prover.proves(left - right, guess) else None
            case (ex.Trace(args=(a,)), ex.Trace(args=(b,))) if shape_of(a) == shape_of(b):
                inner = Inequality(a, b, self.setting).find_squares()
                return inner and ex.Trace(inner)
        return None

    def _write(self, square: Square, writer: Writer) -> Expr:
        size = self.shape[0]
        rows = next((word[0].shape[0] for word in (*square.outer, *square.middle) if word), size)
        outer = writer.matrix(square.outer, (rows, size))
        middle = writer.matrix(square.middle, (rows, rows))
        turned = writer.matrix(self.prover.algebra.transpose(square.outer), (size, rows))
        ways = (
            [
                times(outer.T, middle, outer),
                times(turned, middle, turned.T),
                times(turned, middle, outer),
            ]
            if square.outer != ONE
            else [middle]
        )
        whole = min(ways[:1] if size == 1 else ways, key=lambda way: len(str(way)))
        return scaled(writer.coefficient(square.scale), whole)


@refusing_deep_nesting
def at_least(
    a: Any, b: Any, *, gap: Any = None, positive: Any = (), assuming: Any = ()
) -> Derivation:
    """Prove a ≥ b and give the argument to display, or raise ProofError.

    For matrices it means that a − b is positive semidefinite. The difference is written as a sum
    of squares. To choose how, or to help where none is found, give it as `gap`.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> at_least(m.SST, m.SSE).steps[0].expression
    ((P − J)Y)ᵀ(P − J)Y
    """
    a, b, setting = ex.adopt(a), ex.adopt(b), Setting(positive, assuming)
    claim = Inequality(a, b, setting)
    difference = a if b == 0 else ex.Difference(a, b)
    require_square(difference, "{0} is {1}, but only numbers and square matrices are ordered.")
    if gap is None:
        obstacle = (
            "No sum of squares was found for the difference. If you know one, give it as gap."
        )
        [squares] = claim.decide(lambda: _found(claim.find_squares()), obstacle)
    else:
        squares = ex.adopt(gap)
        Equation(difference, squares, setting).prove()
        claim.decide(lambda: claim.prover.reader.sign(squares), "The gap is not a sum of squares.")
    step = Equation(difference, squares, setting)
    step.prove()
    mark = PROVED_IF_NORMAL if step.prover.used_normality else PROVED
    lines = [] if squares == difference else [Line(squares, "algebra", "proved", mark)]
    lemma = _OF_NUMBERS if claim.shape == NUMBER else _OF_MATRICES
    lemma = _OF_VARIANCES if isinstance(squares, ex.Variance) else lemma
    return setting.derivation(difference, [*lines, Line(S.Zero, lemma, "proved", mark, "≥")])


def _found(squares: Expr | None) -> list[Expr]:
    """Put what was found in a list, so that `decide` does not take a gap of 0 for a failure."""
    return [] if squares is None else [squares]
