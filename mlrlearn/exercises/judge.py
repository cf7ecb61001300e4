"""Judging an answer. Checking in a notebook and grading a class both come through here."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any

from mlrlearn.errors import MlrError, unknown
from mlrlearn.exercises.answers.capture import is_blank
from mlrlearn.exercises.answers.forms import Parts
from mlrlearn.exercises.answers.precision import Match
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.definition import Exercise, Mistake, Study
from mlrlearn.exercises.diagnosis import Given, diagnose
from mlrlearn.exercises.proof_mistakes import UNREADABLE, mistake_of, pointed

if TYPE_CHECKING:
    from mlrlearn.proofs import Derivation


class Status(StrEnum):
    """What became of one part of an answer."""

    RIGHT = auto()
    NEAR = auto()
    WRONG = auto()
    UNREADABLE = auto()
    BLANK = auto()


@dataclass(frozen=True)
class Result:
    """The status of one part, with advice, or the known mistake that explains it."""

    status: Status
    advice: str = ""
    mistake: Mistake | None = None
    steps: "Derivation | None" = field(default=None, compare=False)  # those of a proof that hold


_RESULTS = {
    Match.EQUAL: Result(Status.RIGHT),
    Match.ACCURATE: Result(Status.RIGHT),
    Match.ROUGH: Result(
        Status.NEAR,
        "Keep more digits: at least three significant ones, or pass the variable itself.",
    ),
    Match.CLOSE: Result(
        Status.NEAR,
        "Keep more digits, and round only at the very end. "
        "If you rounded nothing, your model or method is not quite the one asked for.",
    ),
    Match.DIFFERENT: Result(Status.WRONG),
}


@dataclass(frozen=True)
class Verdict:
    """A result for every part of an exercise, and a complaint for each part that it lacks."""

    exercise: Exercise
    parts: dict[str, Result]
    complaints: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        """The share of the parts that are right."""
        return sum(part.status is Status.RIGHT for part in self.parts.values()) / len(self.parts)

    @property
    def correct(self) -> bool:
        """Whether every part is right, and nothing else was passed."""
        return self.score == 1 and not self.complaints

    @property
    def tried(self) -> dict[str, Result]:
        """The results of the parts that were answered."""
        return {name: part for name, part in self.parts.items() if part.status is not Status.BLANK}

    @property
    def attempted(self) -> bool:
        """Whether any part was answered."""
        return bool(self.tried)

    @property
    def mistakes(self) -> list[Mistake]:
        """The known mistakes that were made, each once."""
        made = [part.mistake for part in self.parts.values() if part.mistake]
        return list({(mistake.id, mistake.explanation): mistake for mistake in made}.values())


def judge(exercise: Exercise, data: Study, answer: Parts) -> Verdict:
    """Judge an answer, whether its values are live objects or were read back from JSON.

    >>> from mlrlearn.exercises.labs.cheddar import LAB
    >>> verdict = judge(LAB.exercise(7), Study(LAB.data()), {"sigma2": 88.95})
    >>> [mistake.name for mistake in verdict.mistakes]
    ['SSE/n for SSE/(n − p)']
    """
    results = {
        name: _judge_part(exercise, data, name, value)
        for name, value in exercise.capture(answer).items()
    }
    read = {name: given for name, (_, given) in results.items() if given}
    parts = {name: result for name, (result, _) in results.items()}
    for name, mistake in diagnose(exercise, data, read).items():
        if mistake or parts[name].status in (Status.RIGHT, Status.NEAR):
            parts[name] = Result(Status.WRONG, mistake=mistake)
    return Verdict(exercise, parts, misnamed(answer, exercise.parts))


def misnamed(answer: Parts, parts: Collection[str]) -> tuple[str, ...]:
    """Complain of each name in an answer that is not one of the parts."""
    strays = [name for name in answer if name not in parts]
    return tuple(str(unknown('There is no part "{name}".', name, parts)) for name in strays)


def name_each_part(opening: str, parts: Collection[str]) -> str:
    """Complain of a value that was passed with no name.

    >>> name_each_part("lab.check(6, ", ["f", "df"])
    'Name each part, as in `lab.check(6, f=..., df=...)`.'
    """
    return f"Name each part, as in `{opening}{', '.join(f'{name}=...' for name in parts)})`."


def _judge_part(
    exercise: Exercise, data: Study, name: str, value: Any
) -> tuple[Result, Given | None]:
    """Give a part's result before any diagnosis and, if it could be read, its value."""
    form = exercise.parts[name]
    if is_blank(value):
        return Result(Status.BLANK, form.request), None
    right = exercise.expected(data)
    try:
        given = form.read(value)
        if isinstance(form, Proof):
            return _judge_proof(form, given), None
        match = form.compare(given, right[name], right)
        match, advice = form.assess(given, right[name], match)
    except MlrError as error:
        return Result(Status.UNREADABLE, str(error)), None
    try:
        form.confirm(given)
    except MlrError as error:
        return Result(Status.UNREADABLE, str(error)), Given(given, Match.DIFFERENT)
    result = Result(_RESULTS[match].status, advice) if advice else _RESULTS[match]
    return result, Given(given, match)


def _judge_proof(form: Proof, text: str) -> Result:
    """Ask the checker, since a proof is right by any route and is compared with no other."""
    judgement = form.judgement(text)
    if judgement.verdict == "accepted":
        return Result(Status.RIGHT, steps=judgement.derivation)
    status = Status.UNREADABLE if judgement.mistake in UNREADABLE else Status.WRONG
    advice, mistake = pointed(judgement, text), mistake_of(judgement, text)
    return Result(status, advice, mistake, judgement.derivation)
