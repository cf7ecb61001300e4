"""Judging one student's answers on their own data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from mlrlearn.classroom.instructor.grading.submissions import Submission
from mlrlearn.classroom.instructor.key import Student
from mlrlearn.exercises.answers.forms import Choice, Count, Names, Parts
from mlrlearn.exercises.answers.precision import Match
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


@dataclass(frozen=True)
class Grade:
    """A student's row. There are no verdicts, and so no score, if their work could not be read."""

    student: Student
    submission: Submission
    verdicts: list[Verdict]
    strays: list[Stray]
    copying: str = ""

    @property
    def score(self) -> float | None:
        """One point an exercise, split equally over its parts."""
        return sum(verdict.score for verdict in self.verdicts) if self.verdicts else None


def mark(
    student: Student, submission: Submission, exercises: list[Exercise], own: Study, original: Study
) -> Grade:
    """Judge each exercise, and tell the answers that come from the lab's original data."""
    if not submission.work:
        return Grade(student, submission, [], [])
    verdicts, strays = [], []
    for exercise in exercises:
        values = submission.work.values(exercise.number)
        verdict = judge(exercise, own, {name: values.get(name) for name in exercise.parts})
        parts = dict(verdict.parts)
        for stray in _strays(verdict, values, own):
            if stray.match(original) is Match.EQUAL:
                parts[stray.part] = Result(Status.WRONG, mistake=ORIGINAL_DATA)
            else:
                strays.append(stray)
        verdicts.append(replace(verdict, parts=parts))
    return Grade(student, submission, verdicts, strays)


def _strays(verdict: Verdict, values: Parts, own: Study) -> Iterator[Stray]:
    for name, result in verdict.parts.items():
        form = verdict.exercise.parts[name]
        if result.status in (Status.WRONG, Status.NEAR) and not isinstance(
            form, Choice | Count | Names
        ):
            stray = Stray(verdict.exercise, name, form.read(values[name]))
            explained = result.mistake and stray.match(own, result.mistake) is Match.EQUAL
            if not explained and stray.match(own) < Match.ROUGH:
                yield stray
