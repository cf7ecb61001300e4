"""Answers that are typed proofs. sympy is slow to import, so it waits for the first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from mlrlearn.exercises.answers.capture import whole
from mlrlearn.exercises.answers.forms import Form

if TYPE_CHECKING:
    from mlrlearn.proofs import Judgement, Task


@dataclass(frozen=True)
class Proof(Form):
    """A proof of `goal` by any route, from the definitions, the assumptions and `facts`.

    `given` has any "let" and "assume" lines. `starter` is the text that the student begins with.

    >>> form = Proof("tr(I - P) = n - p", facts=["tr(P) = p"])
    >>> form.judgement("tr(I - P) = n - p by tr(P) = p").verdict
    'accepted'
    """

    goal: str
    facts: Sequence[str] = ()
    given: str = ""
    starter: str = ""
    fewest_steps: int = 1

    request = "Type a proof between the triple quotes, with no dots left in it."

    def __post_init__(self) -> None:
        object.__setattr__(self, "facts", tuple(self.facts))

    @cached_property
    def task(self) -> "Task":
        """The checker, which raises `ProofError` if the goal or a fact is faulty."""
        from mlrlearn.proofs import Task

        return Task(self.goal, self.facts, self.given, fewest_steps=self.fewest_steps)

    def capture(self, value: object) -> Any:
        untouched = isinstance(value, str) and value.split() == self.starter.split()
        return None if untouched else whole(value)

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self.refusal(value)
        return value

    def confirm(self, given: str) -> None:
        self.task.proofread(given)

    def judgement(self, text: str) -> "Judgement":
        """Judge a proof. If it still has a gap, judge the steps above that."""
        judgement = _judged(self, text)
        if judgement.mistake != "gap" or judgement.line is None:
            return judgement
        above = _judged(self, "\n".join(text.splitlines()[: judgement.line - 1]))
        if above.line and above.mistake != "syntax":  # the cut may leave a chain with no step
            return above
        return replace(judgement, derivation=above.derivation)


@lru_cache(maxsize=4096)  # in a class, many short proofs are the same
def _judged(form: Proof, text: str) -> "Judgement":
    return form.task.judge(text)
