"""A proof as an exercise: a goal, and the facts from which to reach it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from sympy import Expr

from mlrlearn.proofs.claims.display import Derivation
from mlrlearn.proofs.claims.judging import Setting
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import fit_together
from mlrlearn.proofs.forms.letters import LetterProver
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.refusals import ProofError, Verdict, ill_formed, refusing_deep_nesting
from mlrlearn.proofs.typed import facts
from mlrlearn.proofs.typed.checking import Check, Proofreading, only_if_unreadable
from mlrlearn.proofs.typed.declarations import DECLARING, Given
from mlrlearn.proofs.typed.parsing import on_line, parse, parse_line
from mlrlearn.proofs.typed.reading import read


@dataclass(frozen=True)
class Judgement:
    """The verdict on an answer, with the steps that were accepted as a `derivation`.

    For a refusal, `line` counts from 1, `mistake` is an id, and `message` is plain text.
    """

    verdict: Verdict
    derivation: Derivation | None
    message: str = ""
    mistake: str | None = None
    line: int | None = None


class Task:
    """An equation to prove from the definitions, the assumptions and some earlier `facts`.

    `given` has any "let" and "assume" lines. The goal and the facts are themselves verified.
    One step may do any amount of algebra. Where that algebra is the point, set `fewest_steps`.

    >>> task = Task("tr(I - P) = n - p", facts=["tr(P) = p"])
    >>> task.judge("tr(I - P) = n - tr(P) = n - p by tr(P) = p").verdict
    'accepted'
    >>> task.judge("tr(I - P) = n - p by algebra").mistake
    'missing_definition'
    """

    def __init__(
        self,
        goal: str,
        facts: Sequence[str] = (),
        given: str = "",
        most_facts: int = 2,
        fewest_steps: int = 1,
    ) -> None:
        self.most_facts, self.fewest_steps, self.given = most_facts, fewest_steps, Given()
        lines = parse(given)
        if any(tree.data not in DECLARING for _, tree in lines):
            raise ill_formed("What a task gives is lines that start with “let” or “assume”.")
        self.given.take(lines)
        check = Check(self.given)
        check.setting = Setting(self.given.positive, self.given.assuming)
        self.goal = self._equation(goal, check)
        self.facts = [self._equation(fact, check) for fact in facts]

    def _equation(self, text: str, check: Check) -> Pair:
        tree = parse_line(text)
        if tree.data != "steps" or [part is None for part in tree.children] != [False, False, True]:
            raise ill_formed(f"“{text}” is not one equation.")
        check.start_step()
        equation = check.choose(*(read(side, self.given.scope) for side in tree.children[:2]))
        check.verify(equation, ())
        return equation

    @refusing_deep_nesting
    def proofread(self, text: str) -> None:
        """Raise ProofError if an answer cannot be read. It tells nothing about the steps."""
        with only_if_unreadable():
            _run(Proofreading(self.given.copy()), text)

    def judge(self, text: str) -> Judgement:
        """Judge an answer. It runs no code, its work is bounded, and it does not raise."""
        attempt = _Attempt(self)
        try:
            attempt.judge(text)
        except ProofError as error:
            return Judgement(
                error.verdict, attempt.derivation(), str(error), error.mistake, error.line
            )
        return Judgement("accepted", attempt.derivation())


def _run(check: Check, text: str) -> None:
    lines = parse(text)
    for number, tree in lines:
        if tree.data in DECLARING and tree.data != "definition":
            with on_line(number):
                message = "An answer can define names with “let”, but cannot assume anything."
                raise ProofError(message, "unjustified", mistake="assumes")
    check.given.take(lines, may_replace="")
    check.run(lines)


class _Attempt(Check):
    """A check that also limits what is cited, and asks that the goal is reached."""

    def __init__(self, task: Task) -> None:
        super().__init__(task.given.copy())
        self._task, self._algebra = task, LetterProver((), self.budget)

    @refusing_deep_nesting
    def judge(self, text: str) -> None:
        _run(self, text)
        self.start_step()
        if not self._reaches_the_goal():
            message = (
                f"Every step is right, but they do not yet show {facts.written(self._task.goal)}."
            )
            raise ProofError(message, "incomplete", mistake="goal_not_reached")
        steps = {frozenset(step) for chain in self.chains for step in pairwise(chain)}
        if sum(len(step) == 2 for step in steps) < self._task.fewest_steps:
            message = (
                f"Every step is right, but this proof must show its algebra, in at least "
                f"{self._task.fewest_steps} steps. Write the lines that you skipped."
            )
            raise ProofError(message, "incomplete", mistake="too_few_steps")

    @cached_property
    def _opened(self) -> LetterProver:
        """Algebra that sees through the names that the answer has defined."""
        names = self.given.scope.own[len(self._task.given.scope.own) :]
        return LetterProver(facts.definitions(*names), self._whole) if names else self._algebra

    def _shown(self) -> list[Pair]:
        """List the equations shown so far: each line with the one before, and with the first."""
        pairs = [(start, side) for start, *sides in self.chains for side in sides]
        pairs += [pair for chain in self.chains for pair in pairwise(chain[1:])]
        return [pair for pair in pairs if fit_together(*pair)]

    def _reaches_the_goal(self) -> bool:
        """One chain can show the goal, or two chains that meet."""
        if any({*self._task.goal} <= {*chain} for chain in self.chains):
            return True
        algebra, goal = self._opened, self._task.goal

        def has(chain: list[Expr], side: Expr) -> bool:
            return any(fit_together(line, side) and algebra.proves(line, side) for line in chain)

        if any(has(chain, goal[0]) and has(chain, goal[1]) for chain in self.chains):
            return True
        if any(algebra.says_the_same(pair, goal) for pair in self._shown()):
            return True
        shaped, ends = ex.Difference(*goal), [(chain[0], chain[-1]) for chain in self.chains]
        whole = [pair for pair in ends if all(fit_together(side, shaped) for side in pair)]
        return any(
            algebra.says_the_same((ex.Sum(a, x), ex.Sum(b, y)), goal)
            for (a, b), other in product(whole[-1:], whole[:-1])
            for x, y in (other, other[::-1])
        )

    def permit(self, cited: Sequence[Pair]) -> None:
        used = {source for fact in cited for source in self._sources(fact)}
        if len(used) > self._task.most_facts:
            message = (
                f"A step may use at most {self._task.most_facts} facts, and this one uses "
                f"{len(used)}: {', '.join(sorted(map(facts.written, used)))}. Take smaller steps."
            )
            raise ProofError(message, "unjustified", mistake="too_many_facts")

    def _sources(self, fact: Pair) -> Sequence[Pair]:
        """Find the allowed facts of which a cited equation is a restatement or a case."""
        task, algebra, own = self._task, self._algebra, self.given.scope.own
        if algebra.proves(*fact):
            return []
        earlier = [each for each in task.facts if {*each} != {*task.goal}] + self.given.assuming
        results, assumed = earlier + self._shown(), facts.assumptions(own)
        is_goal = self._opened.says_the_same(fact, task.goal)
        allowed = results + [d for d in facts.definitions(*fact) if {*d} == {*fact} or not is_goal]
        allowed += [] if is_goal else facts.SECOND_SPELLINGS + assumed
        allowed.sort(key=lambda known: {*known} != {*fact})  # one typed as it is listed comes first
        for known in allowed if {*fact} != {*task.goal} else []:
            if algebra.says_the_same(fact, known):
                return [known]
        if not is_goal:
            if facts.is_independence(fact):
                return [fact]
            lemmas = [(c[0], c[-1]) for c in self.chains if fit_together(c[0], c[-1])]
            pool = earlier + lemmas + facts.definitions(*own) + assumed
            pool = [known for known in pool if not algebra.says_the_same(known, task.goal)]
            if group := facts.fewest(fact, pool, algebra, self.budget):
                return group
        if is_goal or LetterProver([fact], self.budget).proves(*task.goal):
            message = f"{facts.written(fact)} amounts to the goal, so it cannot be cited."
            raise ProofError(message, "unjustified", mistake="cites_goal")
        message = (
            f"{facts.written(fact)} is true, but it is not a definition, an assumption or one of "
            "the earlier results. Prove it first, in a chain of its own, and then cite it."
        )
        raise ProofError(message, "unjustified", mistake="fact_not_given")
