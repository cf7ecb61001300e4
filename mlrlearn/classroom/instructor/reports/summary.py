"""What a class's grades add up to: how each exercise went, and the commonest mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, mode

from mlrlearn.classroom.instructor.grading.grade import Grade
from mlrlearn.classroom.instructor.grading.marking import ORIGINAL_DATA
from mlrlearn.exercises.definition import Exercise, Mistake
from mlrlearn.exercises.judge import Verdict
from mlrlearn.exercises.sections import Citation


@dataclass(frozen=True)
class Spread:
    """An exercise's mean score, and the numbers of students by how they fared."""

    exercise: Exercise
    mean: float
    right: int
    partly: int
    wrong: int
    blank: int


@dataclass(frozen=True)
class Tally:
    """A mistake, with the number of students who made it and the exercises where they did."""

    mistake: Mistake
    section: Citation
    students: int
    exercises: list[int]


def spreads(grades: Sequence[Grade]) -> list[Spread]:
    """Sum up each exercise, over grades that all have verdicts."""
    return [
        Spread(
            verdicts[0].exercise,
            mean=fmean(verdict.score for verdict in verdicts),
            right=sum(verdict.score == 1 for verdict in verdicts),
            partly=sum(0 < verdict.score < 1 for verdict in verdicts),
            wrong=sum(verdict.score == 0 and verdict.attempted for verdict in verdicts),
            blank=sum(not verdict.attempted for verdict in verdicts),
        )
        for verdicts in zip(*(grade.verdicts for grade in grades), strict=True)
    ]


def commonest(grades: Sequence[Grade]) -> list[Tally]:
    """Count each mistake once a student, however many exercises it was made in."""
    made: dict[str, list[tuple[Mistake, Verdict, str]]] = defaultdict(list)
    for grade in grades:
        for verdict in grade.verdicts:
            for mistake in verdict.mistakes:
                made[mistake.id].append((mistake, verdict, grade.student.id))
    tallies = [
        Tally(
            mistake=cases[0][0],
            section=mode(section_of(mistake, verdict) for mistake, verdict, _ in cases),
            students=len({student for _, _, student in cases}),
            exercises=sorted({verdict.exercise.number for _, verdict, _ in cases}),
        )
        for cases in made.values()
    ]
    return sorted(tallies, key=lambda tally: (-tally.students, tally.exercises))


def section_of(mistake: Mistake | None, verdict: Verdict) -> Citation:
    """Choose what to read again after a wrong answer. Using the wrong data calls for nothing."""
    if mistake is ORIGINAL_DATA:
        return None
    return (mistake and mistake.section) or verdict.exercise.section
