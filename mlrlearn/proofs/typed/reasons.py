"""From the reasons of a step to the equations that they cite."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product

import lark

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import fit_together
from mlrlearn.proofs.forms.letters import LetterProver
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.refusals import Budget, ProofError, ill_formed
from mlrlearn.proofs.typed import facts, mistakes
from mlrlearn.proofs.typed.names import Scope, UnknownName, spelled
from mlrlearn.proofs.typed.reading import Readings, pairings, read


def _any_letters() -> Scope:
    """Give the letters in which a general rule is written. U, V, W and Z are random."""
    scope, m = Scope(), LinearModel()
    scope.symbols |= {name: m.matrix(name, m.n) for name in "ABCDM"}
    scope.symbols |= {name: m.vector(name, m.n) for name in "abuvw"}
    scope.symbols |= {name: m.matrix(name, 1) for name in "ck"}
    scope.symbols |= {name: m.named(name, m.epsilon) for name in "UVWZ"}
    return scope


@dataclass
class Reasons:
    """Reads reasons. `choose` picks among the readings of an equation."""

    scope: Scope
    choose: Callable[[Readings, Readings], Pair]
    budget: Budget

    def cited(self, reasons: Sequence[lark.Tree], step: Pair) -> list[Pair]:
        """List the equations that the reasons of a step cite."""
        found, named = list[Pair](), list[Pair]()
        for reason in reasons:
            if reason.data == "equation":
                found += self._equations(reason)
            elif reason.data == "definition_of" and (name := reason.children[0]):
                found += self._definitions(spelled(str(name)), step)
                named += found[-1:]
        found = self._respelled(found, named, step)
        if any(reason.children == [None] for reason in reasons) and fit_together(*step):
            pool, symbols = facts.definitions(*step), facts.symbols_of(*step)
            others = [fact for fact in facts.SECOND_SPELLINGS if fact[0] in symbols]
            found += (
                facts.fewest(step, pool + others, LetterProver((), self.budget), self.budget, found)
                or pool
            )
        return list(dict.fromkeys(found))

    def _respelled(self, cited: list[Pair], named: list[Pair], step: Pair) -> list[Pair]:
        """Of the spellings of a definition that is cited by name, take one that serves the step."""
        second = dict(facts.SECOND_SPELLINGS)
        choices = [
            [fact, (fact[0], second[fact[0]])] if fact in named and fact[0] in second else [fact]
            for fact in dict.fromkeys(cited)
        ]
        if not fit_together(*step) or all(len(choice) == 1 for choice in choices):
            return cited
        for choice in product(*choices):
            with suppress(ProofError):  # the reasons are yet to be verified
                if LetterProver(choice, self.budget).proves(*step):
                    return list(choice)
        return cited

    def _definitions(self, name: str, step: Pair) -> list[Pair]:
        calls = [s for s in facts.symbols_of(*step) if isinstance(s, ex.Call) and s.name == name]
        if calls:
            return [(call, call.definition) for call in calls]
        if name not in self.scope.symbols:
            raise UnknownName(name)
        if fact := facts.definition_of(self.scope.symbols[name]):
            return [fact]
        message = f"{TEXT.name(name)} has no defining equation. Write the equation that you use."
        raise ill_formed(message, "reason_in_words")

    def _equations(self, reason: lark.Tree) -> list[Pair]:
        try:
            sides = [read(side, self.scope) for side in reason.children]
        except UnknownName:
            sides = [read(side, _any_letters()) for side in reason.children]
            return [fact for pair in pairwise(sides) for fact in self._behind(pairings(*pair)[0])]
        if len(sides) == 2:
            return [self.choose(*sides)]
        simplest = min(sides, key=lambda side: len(TEXT.write(side[0])))  # as in PJ = JP = J
        return [self.choose(side, simplest) for side in sides if side is not simplest]

    def _behind(self, rule: Pair) -> list[Pair]:
        """Give the assumptions behind a general rule: none for (AB)' = B'A'."""
        if fit_together(*rule):
            if (algebra := LetterProver((), self.budget)).proves(*rule):
                return []
            symbols = set(facts.symbols_of(*rule))
            pool = [fact for fact in facts.assumptions(()) if symbols & {*facts.symbols_of(*fact)}]
            if found := facts.fewest(rule, pool, algebra, self.budget):
                return found
        message = (
            f"{facts.written(rule)} is not a rule for all matrices. If it holds for the symbols "
            "of this step, write it with those."
        )
        error = ProofError(message, "unjustified", mistake="missing_fact")
        raise mistakes.of_step(error, *rule, ())
