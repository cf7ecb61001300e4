"""Drawing a problem of some kind from a seed, again and again until it is a fair one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.forms import Choice, Form, Number, Parts
from mlrlearn.exercises.answers.precision import DIGITS, Match
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.definition import Exercise, FaultyLab, Mistake, Study, evaluate
from mlrlearn.exercises.judge import Verdict, judge
from mlrlearn.exercises.problems.definition import Kind, Part, Question
from mlrlearn.exercises.problems.writing.critical_values import Lookup
from mlrlearn.exercises.problems.writing.draw import Draw, Unfair
from mlrlearn.exercises.problems.writing.printing import rounded

MOST_DRAWS = 300
_EXACT_DIGITS = 10  # later digits are rounding noise, which would turn 1 into 0.999…
_NOISE = 1e-9
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f]\w*")  # what Python makes of "\beta" or "\times"


@dataclass(frozen=True)
class Answer:
    """A value of a part, the largest error with which it is recognised, and its mistake if any."""

    value: Any
    tolerance: float = 0.0
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Solved:
    """A part with its form, its right answer and its known wrong ones."""

    part: Part
    form: Form
    right: Answer
    wrong: Sequence[Answer]


@dataclass(frozen=True)
class Problem:
    """One drawn question. Practice, exams, quizzes and the site all show this one thing."""

    kind: Kind
    question: Question
    solved: Sequence[Solved]
    lookups: Sequence[Lookup]

    @property
    def marks(self) -> int:
        """The marks of all the parts."""
        return sum(one.part.marks for one in self.solved)

    @property
    def has_numbers(self) -> bool:
        """Whether any part is to be calculated."""
        return any(isinstance(one.form, Number) for one in self.solved)

    def verdict(self, answer: Parts) -> Verdict:
        """Judge an answer as a lab's is judged."""
        exercise = Exercise(
            0,
            self.kind.title,
            self.kind.section,
            {one.part.name: one.form for one in self.solved},
            {one.part.name: one.right.value for one in self.solved},
            self.question.recipe.hints,
            [wrong.mistake for one in self.solved for wrong in one.wrong if wrong.mistake],
        )
        return judge(exercise, Study(pd.DataFrame()), answer)


def generator(*seed: object) -> np.random.Generator:
    """Make random numbers that depend on every piece of a seed, and on nothing else."""
    digest = sha256("/".join(map(str, seed)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def draw_problem(kind: Kind, *seed: object) -> Problem:
    """Draw a problem in which no known mistake gives the right answer, or that of another."""
    rng = generator(kind.id, *seed)
    for _ in range(MOST_DRAWS):
        draw = Draw(rng)
        try:
            question = kind.make(draw)
            _check_texts(kind, question)
            return Problem(kind, question, list(_solve(question)), draw.lookups)
        except Unfair as unfair:
            last = unfair
        except Exception as error:  # the author's own code may raise anything
            cause = str(error) if isinstance(error, MlrError) else repr(error)
            raise FaultyLab(f"The kind {kind.id} has a fault. {cause}") from error
    raise FaultyLab(f"The kind {kind.id} gave no fair problem in {MOST_DRAWS} draws. {last}")


def _check_texts(kind: Kind, question: Question) -> None:
    """Refuse text that would reach a paper garbled, or not at all."""
    texts = [kind.title, *kind.formulas, question.text]
    for part in question.parts:
        texts += [part.ask, part.working]
        if isinstance(form := question.recipe.parts.get(part.name), Choice):
            if len(form.texts) != len(form.options):
                raise MlrError(f"The options of {part.name} have no texts. Use `draw.options`.")
            texts += form.texts
    if found := _CONTROL.search("\n".join(texts)):
        raise MlrError(
            f"Python has read the start of {found[0]!r} as a hidden character. Put an r before "
            r'each string that has a backslash, as in r"$\beta$".'
        )


def _solve(question: Question) -> Iterator[Solved]:
    names = [part.name for part in question.parts]
    if not names or len(set(names)) < len(names):
        raise MlrError("Give a question at least one part, and each part a name of its own.")
    recipe, study = question.recipe.only(*names), question.study or Study(pd.DataFrame())
    right = _read(recipe.parts, evaluate(recipe.right, study))
    wrong = [(one, _read(recipe.parts, evaluate(one.gives, study))) for one in recipe.mistakes]
    for mistake, gives in wrong:
        if gives and gives.items() <= right.items():
            raise Unfair(f'The mistake "{mistake.name}" gives the right answer.')
    for part in question.parts:
        name, form = part.name, recipe.parts[part.name]
        changed = {
            (one.id, gives[name]): _answer(form, name, gives[name], right, one)
            for one, gives in wrong
            if gives.get(name, right[name]) != right[name]
        }
        solved = Solved(part, form, _answer(form, name, right[name], right), [*changed.values()])
        _allow_rounding(solved, right)
        yield solved


def _read(forms: Parts, values: Parts) -> Parts:
    """Give each value as a plain number, an option's letter or a proof."""
    read: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(forms[name], Choice | Proof):
            read[name] = value
        elif not isinstance(forms[name], Number):
            raise MlrError(f"The part {name} is not one number or one choice. Use `.entries()`.")
        elif not math.isfinite(value) or 0 < abs(value) < _NOISE:
            raise Unfair(f"The part {name} has the value {value}.")
        else:
            read[name] = forms[name].read(rounded(value, _EXACT_DIGITS))
    return read


def _answer(
    form: Form, name: str, value: Any, right: Parts, mistake: Mistake | None = None
) -> Answer:
    """Each part is diagnosed alone, as a marker or a quiz would do it."""
    if mistake:
        explanation = mistake.by_hand or mistake.explanation
        mistake = replace(mistake, gives={name: value}, explanation=explanation)
    return Answer(value, form.tolerance(value, right) if isinstance(form, Number) else 0, mistake)


def _allow_rounding(solved: Solved, others: Parts) -> None:
    """Refuse a part in which the rounding that students are allowed could change a verdict."""
    if not isinstance(solved.form, Number):
        return
    right = solved.right
    if abs(rounded(right.value, DIGITS) - right.value) > right.tolerance > 0:
        raise Unfair(f"The part {solved.part.name} needs more than {DIGITS} digits.")
    for wrong in solved.wrong:
        if solved.form.compare(rounded(wrong.value, DIGITS), right.value, others) is Match.ROUGH:
            raise Unfair(f"In the part {solved.part.name}, a mistake looks like a rounding.")
    for first, second in combinations([solved.right, *solved.wrong], 2):
        if abs(first.value - second.value) <= 2 * (first.tolerance + second.tolerance):
            ids = listing(one.mistake.id for one in (first, second) if one.mistake)
            raise Unfair(f"The part {solved.part.name} has two values too near each other: {ids}.")
