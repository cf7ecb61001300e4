"""An argument about random variables, built a checked line at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from sympy import Expr, S

from mlrlearn.proofs.arguments.writing import Writer
from mlrlearn.proofs.claims.display import PROVED, PROVED_IF_NORMAL, Derivation, Line
from mlrlearn.proofs.claims.judging import Equation, Setting
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import Shape, shape_of
from mlrlearn.proofs.forms import calculus, moments
from mlrlearn.proofs.forms.algebra import Form
from mlrlearn.proofs.forms.words import word_of
from mlrlearn.proofs.refusals import ProofError


class Argument:
    """The lines so far, and a prover for which SSE, say, is positive, as it is almost surely."""

    def __init__(self, *claimed: Expr, positive: Any, assuming: Any) -> None:
        self.setting = Setting(positive, assuming, almost_surely=True)
        self.setting.check_names(*claimed)
        self.prover = self.setting.prover()
        self.algebra = self.prover.algebra
        self.writer = Writer(self.prover, *claimed)
        self.lines: list[Line] = []

    def form(self, expression: Expr) -> Form:
        """Give a normal form with no hidden zeros."""
        return self.algebra.simplify(self.prover.normal_form(expression))

    def require(self, left: Expr, right: Expr) -> None:
        """Prove an equation, or raise ProofError, with a counterexample if there is one."""
        if not self.prover.proves(left, right) or shape_of(left) != shape_of(right):
            Equation(left, right, self.setting).prove()

    def equate(self, left: Expr, right: Expr, reason: str) -> None:
        """Prove an equation and add it as a line."""
        self.require(left, right)
        shown = [left, *(line.expression for line in self.lines[-1:] if line.left == left)]
        if str(right) not in map(str, shown):
            self.lines.append(Line(right, reason, "proved", PROVED, "=", left))

    def conclude(
        self, left: Expr, relation: str, right: Expr, lemma: str, normal: bool = True
    ) -> None:
        """Add a line that follows by a lemma, whose conditions the caller has checked."""
        mark = PROVED_IF_NORMAL if normal else PROVED
        self.lines.append(Line(right, lemma, "proved", mark, relation, left))

    def introduce(self, letters: str, expression: Expr) -> Expr:
        """Add a line that names an expression, by the first of some letters that is free."""
        for letter in letters:
            with suppress(ProofError):
                self.setting.check_names(name := ex.Named(letter, expression))
                self.lines.append(Line(expression, "", "defined", "a definition", "=", name))
                return name
        return expression

    def briefly(self, show: Callable[..., None], *claim: Expr) -> None:
        """Check a whole argument, but keep only the lines about its subject."""
        start = len(self.lines)
        # First without the names, which a refusal would not explain.
        show(self, *(part.definition if isinstance(part, ex.Named) else part for part in claim))
        del self.lines[start:]
        show(self, *claim)
        self.lines[start:] = [line for line in self.lines[start:] if line.left == claim[0]]

    def written(self, form: Form, shape: Shape) -> Expr:
        """Write a form as an expression, and check that the expression has that form."""
        expression = self.writer.matrix(form, shape)
        if not self.algebra.are_equal(self.prover.normal_form(expression), form):
            raise ProofError(f"The checker could not confirm its own step to {expression}.")
        return expression

    def require_normal(self, expression: Expr, errors: list[ex.Letter]) -> None:
        """Refuse an expression with an error whose law is not known."""
        if any(error.kind != "normal error" for error in errors):
            raise ProofError(
                f"{expression} depends on a random vector that is not known to be normal. "
                "If it is, make it with normal=True."
            )

    def quadratic_parts(self, form: Form) -> tuple[dict[tuple[Any, Any], Form], Form]:
        """Split a quadratic in the errors z into zᵀAz, with A in blocks, and the rest."""
        algebra, errors, blocks = self.algebra, moments.sources_of_chance(form), {}
        for u in errors:
            slope = algebra.scale(calculus.partial(algebra, form, u), S.Half)
            for v in errors:
                blocks[u, v] = algebra.simplify(calculus.partial(algebra, slope, v))
        for (u, v), block in blocks.items():
            row = algebra.transpose({word_of(u): S.One})
            form = algebra.add(form, algebra.multiply(row, block, {word_of(v): S.One}), -1)
        return blocks, algebra.simplify(form)

    def derivation(self) -> Derivation:
        """Give the argument to display."""
        lines = self.lines[:1] + [
            replace(line, left=None) if line.left == before.left else line
            for before, line in pairwise(self.lines)
        ]
        return self.setting.derivation(lines[0].left, lines)
