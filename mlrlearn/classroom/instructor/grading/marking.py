"""Judging one student's answers on their own data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from mlrlearn.classroom.instructor.key import Student
from mlrlearn.classroom.student.confirmation import fault_of
from mlrlearn.classroom.student.saved_notebook import Work
from mlrlearn.exercises.answers.forms import Choice, Count, Names, Parts
from mlrlearn.exercises.answers.precision import Match
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.definition import Exercise, Mistake, Study
from mlrlearn.exercises.judge import Result, Status, Verdict, judge

ORIGINAL_DATA = Mistake(
    "the original data for your own",
    "This is right for the data that come with the course, but you were given data of your own. "
    "They are in `lab.data`.",
    gives={},
    id="original_data",
)


@dataclass(frozen=True)
class Stray:
    """A numeric answer that is wrong, and that neither rounding nor a known mistake explains."""

    exercise: Exercise
    part: str
    value: Any

    def match(self, study: Study, mistake: Mistake | None = None) -> Match:
        """Compare the answer with the right one for some data, or with what a mistake gives."""
        expected = {**self.exercise.expected(study), **self.exercise.expected(study, mistake)}
        return self.exercise.parts[self.part].compare(self.value, expected[self.part], expected)


def mark(
    work: Work, student: Student, exercises: list[Exercise], own: Study, original: Study
) -> tuple[list[Verdict], list[Stray]]:
    """Judge each exercise, and tell the answers that come from the lab's original data."""
    verdicts, strays = [], []
    for exercise in exercises:
        recorded = exercise.capture(work.values(exercise.number))
        values = in_the_labs_letters(recorded, exercise, student)
        verdict = judge(exercise, own, values)
        parts = dict(verdict.parts)
        for stray in _strays(verdict, values, own):
            if stray.match(original) >= Match.ACCURATE:
                parts[stray.part] = Result(Status.WRONG, mistake=ORIGINAL_DATA)
            else:
                strays.append(stray)
        verdicts.append(replace(verdict, parts=parts))
    return verdicts, strays


def in_the_labs_letters(values: Parts, exercise: Exercise, student: Student) -> Parts:
    """Turn each letter of a student's shuffled options into the lab's letter for that option."""
    turned = dict(values)
    for name, form in exercise.parts.items():
        order = student.orders.get(f"{exercise.number} {name}")
        if order and isinstance(form, Choice) and not fault_of(form, values.get(name)):
            turned[name] = order[form.options.index(form.read(values[name]))]
    return turned


def _strays(verdict: Verdict, values: Parts, own: Study) -> Iterator[Stray]:
    for name, result in verdict.parts.items():
        form = verdict.exercise.parts[name]
        if result.status in (Status.WRONG, Status.NEAR) and not isinstance(
            form, Choice | Count | Names | Proof
        ):
            stray = Stray(verdict.exercise, name, form.read(values[name]))
            explained = result.mistake and stray.match(own, result.mistake) >= Match.ACCURATE
            if not explained and stray.match(own) < Match.ROUGH:
                yield stray
