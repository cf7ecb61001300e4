"""Grading a class: from files to students, from answers to verdicts, and then the copying flags."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from mlrlearn.classroom.instructor.grading.copying import Classmates
from mlrlearn.classroom.instructor.grading.marking import Grade, mark
from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.instructor.grading.submissions import Register, Submission, choose
from mlrlearn.classroom.instructor.grading.uploads import uploads
from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.instructor.progress import progress
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.exercises.definition import Exercise, Study


@dataclass(frozen=True)
class Results:
    """A grade for each student on the roster, and the fate of each file."""

    lab: str
    exercises: list[Exercise]
    grades: list[Grade]
    files: list[Submission]

    @property
    def scored(self) -> list[Grade]:
        """The grades that have a score."""
        return [grade for grade in self.grades if grade.verdicts]

    @property
    def unclaimed(self) -> list[Submission]:
        """The notebooks and zips that could be given to no student."""
        return [one for one in self.files if not one.student and one.status is not Standing.IGNORED]


def grade(folder: Path, submissions: Path, lab_file: str | None = None) -> Results:
    """Grade a folder or zip of notebooks against the key in an assignment's folder."""
    key = read_key(folder)
    lab = key.open_lab(folder, lab_file)
    exercises = [lab.exercise(number) for number in key.forms]
    register = Register(key)
    files = [register.receive(upload) for upload in progress(uploads(submissions), "Reading files")]
    by_student = defaultdict(list)
    for file in files:
        if file.student:
            by_student[file.student.id].append(file)

    studies = {student.id: Study(table_from_json(student.data)) for student in key.students}
    original, classmates = Study(lab.data()), Classmates(studies)
    grades = []
    for student in progress(key.students, "Grading"):
        chosen = choose(student, by_student[student.id])
        marked = mark(student, chosen, exercises, studies[student.id], original)
        grades.append(replace(marked, copying=classmates.flag(marked.strays)))
    return Results(lab.name, exercises, grades, files)
