"""Flagging answers that are right for another student's data. A flag never changes a score."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from mlrlearn.classroom.instructor.grading.marking import Stray
from mlrlearn.classroom.instructor.key import Student
from mlrlearn.classroom.student.records import Stamp
from mlrlearn.errors import listing
from mlrlearn.exercises.answers.forms import End
from mlrlearn.exercises.answers.precision import NEARBY, Match
from mlrlearn.exercises.definition import Exercise, Study

FEWEST_MATCHES = 3  # in a large class, one or two rounded answers often match by chance


class Classmates:
    """Everyone's data, by id, searched for those on which a student's stray answers are right."""

    def __init__(self, students: Sequence[Student], studies: Mapping[str, Study]) -> None:
        self._students = {student.id: student for student in students}
        self._studies = studies
        self._ids = list(studies)
        self._sizes: dict[tuple[Exercise, str], np.ndarray] = {}

    def flag(self, strays: Sequence[Stray]) -> str:
        """Name whoever's data fit most of the answers, if enough do, and list those answers."""
        if len(strays) < FEWEST_MATCHES:
            return ""
        matches: dict[str, dict[str, Stray]] = {}
        for stray in strays:
            for other in self._candidates(stray):
                if stray.match(self._studies[other]) is Match.EQUAL:
                    # A number that two exercises ask for is one coincidence, not two.
                    right = stray.exercise.expected(self._studies[other])[stray.part]
                    matches.setdefault(other, {}).setdefault(f"{_size(right):.9g}", stray)
        most = max(map(len, matches.values()), default=0)
        if most < FEWEST_MATCHES:
            return ""
        return " ".join(
            f"{most} of {len(strays)} unexplained answers are right for the data of "
            f"{self._students[other]}: "
            f"{listing(f'{one.part} in exercise {one.exercise.number}' for one in found.values())}."
            for other, found in matches.items()
            if len(found) == most
        )

    def flag_pasted(self, stamps: Collection[Stamp]) -> str:
        """Name the classmates for whom some outputs of a notebook were recorded."""
        tickets = {stamp.ticket for stamp in stamps}
        sources = [one for one in self._students.values() if one.ticket in tickets]
        return f"It holds outputs that were recorded for: {listing(sources)}." if sources else ""

    def _candidates(self, stray: Stray) -> list[str]:
        """Rule most students out at once, since equal answers are of nearly equal size."""
        sizes = scale = self._right_sizes(stray.exercise, stray.part)
        if isinstance(form := stray.exercise.parts[stray.part], End):
            scale = np.maximum(sizes, self._right_sizes(stray.exercise, form.opposite))
        # An interval's width, from which its digits are counted, is at most twice its size.
        near = np.abs(sizes - _size(stray.value)) <= 2 * NEARBY * scale
        return [self._ids[at] for at in np.flatnonzero(near)]

    def _right_sizes(self, exercise: Exercise, part: str) -> np.ndarray:
        if (exercise, part) not in self._sizes:
            rights = [exercise.expected(study)[part] for study in self._studies.values()]
            self._sizes[exercise, part] = np.array([_size(right) for right in rights])
        return self._sizes[exercise, part]


def _size(value: Any) -> float:
    """The largest absolute value in a numeric answer."""
    if isinstance(value, dict):
        value = list(value.values())
    return max(map(_size, value), default=0.0) if isinstance(value, list) else abs(value)
