"""What a lab's file declares: its data, its exercises, and the mistakes that students make."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.forms import Form, Parts
from mlrlearn.exercises.sections import Citation
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm, options, refit

MOST_DRAWS = 200

_FAULT_IN_ANSWER = (
    "The lab's file has a fault in exercise {exercise.number}, in the right answer. {cause}"
)
_FAULT_IN_MISTAKE = (
    "The lab's file has a fault in exercise {exercise.number}, in the mistake "
    '"{mistake.name}". {cause}'
)


class FaultyLab(MlrError):
    """A fault of the lab's author, and not of the student."""


class Study:
    """One student's data, which remembers all that is computed from it, so exercises share fits.

    >>> study = Study(pd.DataFrame({"x": [1, 2, 3, 4], "y": [2, 1, 4, 3]}))
    >>> study.fit("y ~ x") is study.fit("y ~ x")
    True
    """

    def __init__(self, data: pd.DataFrame) -> None:
        self.data = data.copy()
        self._results: dict[object, Any] = {}

    def fit(self, model: str | Fit) -> Fit:
        """Fit a formula to these data, once. Another fit keeps its weights and kind of errors."""
        if isinstance(model, str):
            return self.once((model,), lambda: lm(model, self.data))
        fitting, robust = options(model)
        key = model.formula, *fitting.items(), *robust.items()
        return self.once(key, lambda: refit(model, self.data))

    def once(self, key: object, compute: Callable[[], Any]) -> Any:
        """Call `compute` the first time that this key is seen, and keep the result."""
        if key not in self._results:
            self._results[key] = compute()
        return self._results[key]


Source = Callable[[Study], Parts] | Parts


def evaluate(source: Source, study: Study) -> Parts:
    """Give the parts that a source holds, or computes from the data."""
    return source(study) if callable(source) else source


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known wrong answer. `gives` holds, or computes, the parts that the mistake changes.

    The explanation must hold on any data and must not give away the right answer. Without a
    section of its own, a mistake points to that of its exercise. The class report counts mistakes
    by `id`, which is the name unless it is given. `by_hand` replaces an explanation that speaks of
    code, in a problem that is worked on paper.
    """

    name: str
    explanation: str
    gives: Source
    section: Citation = None
    id: str = ""
    by_hand: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.name)


@dataclass(frozen=True, eq=False)
class Exercise:
    """The form of each part of an answer, the right values, stepped hints and known mistakes.

    >>> from mlrlearn.exercises.labs.cheddar import LAB
    >>> round(LAB.exercise(7).expected(Study(LAB.data()))["sigma2"], 2)
    102.63
    """

    number: int
    title: str
    section: Citation
    parts: Mapping[str, Form]
    right: Source
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()

    def capture(self, answer: Parts) -> dict[str, Any]:
        """Keep what will be judged of each part that this exercise has."""
        return {name: form.capture(answer.get(name)) for name, form in self.parts.items()}

    def expected(self, study: Study, mistake: Mistake | None = None) -> Parts:
        """Compute the right answer, or else the parts that a mistake changes."""
        return study.once((self, mistake), lambda: self._compute(study, mistake))

    def _compute(self, study: Study, mistake: Mistake | None) -> Parts:
        try:
            values = evaluate(mistake.gives if mistake else self.right, study)
            if values.keys() - self.parts.keys() or (not mistake and len(values) < len(self.parts)):
                raise MlrError(
                    f"It gives {listing(values)}, but the parts are {listing(self.parts)}."
                )
            forms = {name: self.parts[name] for name in values}
            return {name: form.read(form.capture(values[name])) for name, form in forms.items()}
        except Exception as error:  # the author's own code may raise anything
            fault = _FAULT_IN_MISTAKE if mistake else _FAULT_IN_ANSWER
            cause = str(error) if isinstance(error, MlrError) else repr(error)
            raise FaultyLab(fault.format(exercise=self, mistake=mistake, cause=cause)) from error


@dataclass(frozen=True, eq=False)
class Lab:
    """A lab's exercises, its solution notebook, and how to give each student different data.

    `vary` perturbs the data. `story` names the claims on which the choices and the conclusions
    rest, each with a test. A lab that has data but no `vary` is for practice only.

    >>> from mlrlearn.exercises.labs.cheddar import LAB
    >>> LAB.broken_claims(Study(LAB.variant(np.random.default_rng(0))))
    []
    """

    name: str
    solution: Path
    data: Callable[[], pd.DataFrame]
    exercises: Sequence[Exercise]
    vary: Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame] | None = None
    story: Mapping[str, Callable[[Study], bool]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        numbers = [exercise.number for exercise in self.exercises]
        if len(set(numbers)) < len(numbers):
            raise MlrError(f"Give each exercise a number of its own. They are: {listing(numbers)}.")

    @property
    def has_data(self) -> bool:
        """Whether there are data at all. A lab of proofs has an empty table."""
        return not self.data().empty

    def exercise(self, number: object) -> Exercise:
        """Find an exercise by its number."""
        numbered = {str(exercise.number): exercise for exercise in self.exercises}
        if str(number) not in numbered:
            raise MlrError(
                f"The {self.name} lab has no exercise {number}. "
                f"Its exercises are: {listing(numbered, most=30)}."
            )
        return numbered[str(number)]

    def broken_claims(self, study: Study) -> list[str]:
        """List the claims of the story that do not hold on these data."""
        return [claim for claim, holds in self.story.items() if not holds(study)]

    def variant(self, rng: np.random.Generator) -> pd.DataFrame:
        """Draw other data on which the story still holds."""
        if self.vary is None:
            raise MlrError(
                f"The {self.name} lab is for practice only: its file does not say how to vary "
                "the data."
            )
        original = self.data()
        for _ in range(MOST_DRAWS):
            study = Study(self.vary(original.copy(), rng))
            if all(holds(study) for holds in self.story.values()):
                return study.data
        raise MlrError(
            f"The story of the {self.name} lab held on none of {MOST_DRAWS} variants. The last "
            f"broke: {listing(self.broken_claims(study))}. Vary the data less, or claim less."
        )
