"""Checking a typed proof: each step must be true, and must follow from its reasons."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import lark
from sympy import Expr, S

from mlrlearn.proofs.claims.display import Derivation, Line
from mlrlearn.proofs.claims.judging import Equation, Setting
from mlrlearn.proofs.expressions.shapes import fit_together
from mlrlearn.proofs.forms.letters import LetterProver
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.refusals import Budget, ProofError, ill_formed, refusing_deep_nesting
from mlrlearn.proofs.typed import facts, mistakes
from mlrlearn.proofs.typed.declarations import DECLARING, Given
from mlrlearn.proofs.typed.parsing import on_line, parse
from mlrlearn.proofs.typed.reading import Readings, pairings, read
from mlrlearn.proofs.typed.reasons import Reasons

WORK_FOR_A_STEP = 50_000  # terms
WORK_FOR_A_PROOF = 250_000
_UNREADABLE = ("syntax", "name", "reason_in_words", "too_large", "gap", "empty", "assumes")
_MARK = "proved for all n and p, from this reason"
_MARK_IF_SPARE = "proved for all n and p; a fact that you cited is not needed"
_MARK_IF_NORMAL = "proved for all n and p, from this reason, using normality"


class Check:
    """One reading of a proof. After a refusal it still has the `lines` that were accepted."""

    def __init__(self, given: Given) -> None:
        self.given, self.lines = given, list[Line]()
        self.chains: list[list[Expr]] = []
        self.budget = self._whole = Budget(WORK_FOR_A_PROOF)
        self._open: Readings = []  # the start of a chain that has no step yet
        self._shares_its_reason = False  # as a step does in a = b = c by …

    def run(self, lines: Sequence[tuple[int, lark.Tree]]) -> None:
        """Check the steps among some parsed lines, or raise ProofError at the first bad one."""
        self.setting = Setting(self.given.positive, self.given.assuming)
        steps = [(number, tree) for number, tree in lines if tree.data not in DECLARING]
        rows: list[tuple[int, list, lark.Tree | None]] = []
        for number, tree in steps:
            *sides, reasons = tree.children
            if sides != [None]:
                rows.append((number, sides, reasons))
            elif rows and rows[-1][2] is None:  # a reason on a line of its own
                rows[-1] = (*rows[-1][:2], reasons)
            else:
                with on_line(number):
                    raise ill_formed("This reason has no step of its own.", "syntax")
        for number, (start, *sides), reasons in rows:
            with on_line(number):
                self._row(start, sides, reasons)
        if self._open and self.lines:
            with on_line(rows[-1][0]):
                raise ill_formed("A step starts with =.", "syntax")
        if not self.lines:
            message = "There is no step yet. Write an expression, and then = and the next one."
            raise ProofError(message, "incomplete", mistake="empty")

    def _row(self, start: lark.Tree | None, sides: list, reasons: lark.Tree | None) -> None:
        if start is not None:
            if self._open or (reasons and not sides):
                raise ill_formed("A step starts with =.", "syntax")
            self._open = self.read(start)
        elif not (self._open or self.chains):
            raise ill_formed("Write the expression to start from before the first =.", "syntax")
        self._shares_its_reason = len(sides) > 1
        for side in sides:
            self.start_step()
            self.step(self.read(side), reasons.children if reasons else [])

    def start_step(self) -> None:
        """Allow the work of one more step."""
        self.budget = Budget(WORK_FOR_A_STEP, within=self._whole)

    def read(self, tree: lark.Tree) -> Readings:
        """Give the readings of one side."""
        return read(tree, self.given.scope)

    def step(self, rights: Readings, reasons: list[lark.Tree]) -> None:
        """Check the step to the next side, and add it as a line."""
        left, right = step = self.choose(self._open or self.chains[-1][-1:], rights)
        cited = Reasons(self.given.scope, self.choose, self.budget).cited(reasons, step)
        normal = self.verify(step, cited)
        for fact in cited:
            try:
                normal |= self.verify(fact, ())
            except ProofError as error:
                raise error.reworded(f"The step is true, but check its reason. {error}") from None
        self.permit(cited)
        if not LetterProver(cited, self.budget).proves(left, right):
            raise facts.unjustified(step, cited, self.setting)
        needed = self._needed(step, cited)
        reason = ", ".join(map(facts.written, needed)) or "algebra"
        mark = _MARK if needed == cited or self._shares_its_reason else _MARK_IF_SPARE
        self.accept(step, reason, _MARK_IF_NORMAL if normal else mark)

    def _needed(self, step: Pair, cited: list[Pair]) -> list[Pair]:
        """Leave out each fact that the step can do without. A rule of algebra may stay."""
        for fact in list(cited):
            rest = [other for other in cited if other != fact]
            is_spare = LetterProver(rest, self.budget).proves(*step)
            if is_spare and not LetterProver((), self.budget).proves(*fact):
                cited = rest
        return cited

    def accept(self, step: Pair, reason: str, mark: str) -> None:
        """Add a step to its chain."""
        left, right = step
        self.lines.append(Line(right, reason, "proved", mark, "=", left if self._open else None))
        self.chains += [[left]] if self._open else []
        self.chains[-1].append(right)
        self._open = []

    def permit(self, cited: Sequence[Pair]) -> None:
        """Refuse facts that may not be cited. Outside an exercise, any true one may."""

    def choose(self, lefts: Readings, rights: Readings) -> Pair:
        """Read an equation so that it is true, if its I or its 1 can be read in several ways."""
        pairs = pairings(lefts, rights)
        for pair in pairs if len(pairs) > 1 else []:
            with suppress(ProofError):
                if self.setting.prover(self.budget).proves(*pair):
                    return pair
        return pairs[0]

    def verify(self, equation: Pair, cited: Sequence[Pair]) -> bool:
        """Prove an equation, and say if that took normality. If it fails, name the mistake."""
        try:
            claim = Equation(*equation, self.setting, self.budget)
            claim.prove()
            return claim.prover.used_normality
        except ProofError as error:
            if error.verdict == "unproved":
                raise
            fitting = [fact for fact in cited if fit_together(*fact)]
            raise mistakes.of_step(error, *equation, fitting) from None

    def derivation(self) -> Derivation | None:
        """Give the accepted steps, to display."""
        return self.setting.derivation(self.chains[0][0], self.lines) if self.lines else None


class Proofreading(Check):
    """A check that refuses only what cannot be read, and lets any step pass."""

    def read(self, tree: lark.Tree) -> Readings:
        with only_if_unreadable():
            return super().read(tree)
        return [S.Zero]

    def step(self, rights: Readings, reasons: list[lark.Tree]) -> None:
        step = (self._open or self.chains[-1])[-1], rights[0]
        reader = Reasons(self.given.scope, lambda *sides: pairings(*sides)[0], self.budget)
        for reason in reasons:
            with only_if_unreadable():
                reader.cited([reason], step)
        self.accept(step, "", "")


@contextmanager
def only_if_unreadable() -> Iterator[None]:
    """Drop any refusal that is about the mathematics, and not about how it is typed."""
    try:
        yield
    except ProofError as error:
        if error.verdict != "unproved" and error.mistake in _UNREADABLE:
            raise


@refusing_deep_nesting
def check_text(check: Check, text: str) -> None:
    """Take the declarations of a text, and then check its steps."""
    lines = parse(text)
    check.given.take(lines)
    check.run(lines)


def prove(text: str) -> Derivation:
    """Check a proof typed as on paper and give it to display, or raise ProofError.

    Each step is checked, and so is its reason: "algebra", or the equations that it uses.

    >>> prove('''
    ...     (I - P)(I - P)
    ...     = I - 2P + PP    by algebra
    ...     = I - P          by PP = P
    ... ''')
    (I − P)(I − P)
      = I − 2P + PP    algebra [proved for all n and p, from this reason]
      = I − P          PP = P [proved for all n and p, from this reason]
    """
    check = Check(Given())
    check_text(check, text)
    return check.setting.derivation(check.chains[0][0], check.lines)
