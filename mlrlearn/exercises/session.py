"""A student's sitting of a lab: checks, hints, solutions and progress."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import Lab, Study
from mlrlearn.exercises.feedback import overviews
from mlrlearn.exercises.feedback.message_box import Line, Notice
from mlrlearn.exercises.feedback.solution import Solution
from mlrlearn.exercises.feedback.verdicts import Feedback
from mlrlearn.exercises.judge import judge, name_each_part
from mlrlearn.exercises.progress import Progress, key_for


class Session:
    """An open lab. `data` is the student's to change: answers are judged on an untouched copy.

    `latest` holds the verdicts of this sitting alone. With a `key`, progress outlives it.
    """

    def __init__(self, definition: Lab, key: str | None = None) -> None:
        self.data = definition.data()
        self._lab = definition
        self._study = Study(self.data)
        self.latest = {one.number: judge(one, self._study, {}) for one in definition.exercises}
        self._progress = Progress(definition, key)
        self._hints_asked: Counter[int] = Counter()

    def __repr__(self) -> str:
        return (
            f"The {self._lab.name} lab, with {len(self._lab.exercises)} exercises. Use .data, "
            ".check(number, ...), .hint(number), .solution(number) and .progress()."
        )

    def check(self, number: int, *unnamed: object, **parts: object) -> Feedback:
        """Say of each part of an answer whether it is right and, if it is not, what went wrong.

        >>> lab("cheddar").check(7, sigma2=102.6)
        Exercise 7: right
          ✓ sigma2: right.
        """
        exercise = self._lab.exercise(number)
        verdict = judge(exercise, self._study, parts)
        latest = self.latest[exercise.number]
        self.latest[exercise.number] = replace(latest, parts=latest.parts | verdict.tried)
        self._progress.record(exercise.number, verdict.tried)
        if unnamed:
            complaint = name_each_part(f"lab.check({exercise.number}, ", exercise.parts)
            verdict = replace(verdict, complaints=(complaint, *verdict.complaints))
        return Feedback(verdict)

    def hint(self, number: int) -> Notice:
        """Give one more hint than last time: first the idea, then the function."""
        exercise = self._lab.exercise(number)
        self._hints_asked[exercise.number] += 1
        hints = exercise.hints[: self._hints_asked[exercise.number]]
        lines = [Line(f"{step}.", body=hint) for step, hint in enumerate(hints, start=1)]
        if len(hints) < len(exercise.hints):
            onward = "Run this again for the next hint."
        else:
            onward = f"If you are still stuck, `lab.solution({exercise.number})` works it through."
        lines.append(Line(body=onward, section=exercise.section))
        headline = f"Exercise {exercise.number}: hint {len(hints)} of {len(exercise.hints)}"
        return Notice(headline, lines)

    def solution(self, number: int) -> Solution:
        """Show the worked solution, and a model conclusion to set beside your own."""
        return Solution(self._lab.solution, self._lab.exercise(number).number)

    def progress(self) -> Notice:
        """List the exercises, with the latest result for each, even from an earlier day."""
        return overviews.of_lab(self._lab.name, self._progress.verdicts(), self._progress.kept)


def lab(name: str | Path) -> Session:
    """Open a bundled lab by its name, or an instructor's own by the name of its Python file.

    >>> lab("cheddar").check(8, r2="65.2%").correct
    True
    """
    definition = find_lab(name)
    return Session(definition, key_for(name, definition))
