"""Grading a class: from files to students, from answers to verdicts, and then to scores."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mlrlearn.classroom.instructor.grading.choosing import Chosen, by_the_instructor, choose
from mlrlearn.classroom.instructor.grading.copying import Classmates
from mlrlearn.classroom.instructor.grading.marking import Stray, mark
from mlrlearn.classroom.instructor.grading.register import Register
from mlrlearn.classroom.instructor.grading.scheme import Entry, Scheme, read_entries, read_weights
from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.instructor.grading.submissions import Desk, Submission
from mlrlearn.classroom.instructor.grading.uploads import uploads
from mlrlearn.classroom.instructor.key import Key, Student, read_key
from mlrlearn.classroom.instructor.progress import progress
from mlrlearn.classroom.instructor.reordering import in_step_with
from mlrlearn.classroom.platforms.export import Export
from mlrlearn.classroom.platforms.recognition import read_export
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.definition import Exercise, Lab, Study
from mlrlearn.exercises.judge import Verdict


@dataclass(frozen=True)
class Options:
    """The options of `mlrlearn grade` that bear on the grades."""

    lab: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    maximum: float | None = None
    weights: str | None = None
    conclusions: float = 0
    marks: Path | None = None
    encoding: str = "utf-8"


@dataclass(frozen=True)
class Grade:
    """A student's row. There are no verdicts if their work could not be judged."""

    student: Student
    submission: Submission
    rivals: Sequence[Submission]
    verdicts: list[Verdict]
    entry: Entry
    score: float | None
    note: str
    copying: str
    is_provisional: bool

    @property
    def final_score(self) -> float | None:
        """The score that may go to the student and to the platform."""
        return None if self.is_provisional and self.entry.override is None else self.score

    @property
    def is_unusual(self) -> bool:
        """Whether the instructor should look at it."""
        return self.submission.status is not Standing.GRADED


@dataclass(frozen=True)
class Results:
    """A grade for each student on the roster, and the fate of each file."""

    title: str
    exercises: list[Exercise]
    scheme: Scheme
    grades: list[Grade]
    files: list[Submission]
    register: Register
    gradebook: Export | None

    @property
    def judged(self) -> list[Grade]:
        """The grades that have verdicts."""
        return [grade for grade in self.grades if grade.verdicts]

    @property
    def unclaimed(self) -> list[Submission]:
        """The notebooks and zips that could be given to no student."""
        return [one for one in self.files if not one.student and one.status is not Standing.IGNORED]


def grade(folder: Path, submissions: Path, options: Options) -> Results:
    """Grade a folder or zip of notebooks against the key in an assignment's folder."""
    key = read_key(folder)
    lab = key.open_lab(folder, options.lab)
    key = in_step_with(lab, key)
    gradebook = read_export(options.gradebook, options.encoding) if options.gradebook else None
    maximum = gradebook.prepare(options.column, options.maximum) if gradebook else options.maximum
    scheme = Scheme(read_weights(options.weights, lab, key.forms), options.conclusions, maximum)
    if not scheme.points:
        raise MlrError(
            "With these --weights nothing is worth a point. Give some exercise a weight."
        )
    ids = {student.id for student in key.students}
    entries = read_entries(options.marks, options.encoding, ids, scheme) if options.marks else {}

    register = Register(key.students, gradebook.people(gradebook.columns()) if gradebook else [])
    desk = Desk(key, register, submissions.resolve().name)
    files = desk.receive(progress(uploads(submissions), "Reading files"))
    grader = _Grader(key, lab, scheme, files)
    grades = [
        grader.grade(student, entries.get(student.id, Entry()))
        for student in progress(key.students, "Grading")
    ]
    title = f"{key.title} ({lab.name})" if key.title else lab.name
    return Results(title, grader.exercises, scheme, grades, files, register, gradebook)


class _Grader:
    def __init__(self, key: Key, lab: Lab, scheme: Scheme, files: Sequence[Submission]) -> None:
        self.exercises = [lab.exercise(number) for number in key.forms]
        self._scheme = scheme
        self._original = Study(lab.data())
        self._studies = {one.id: Study(table_from_json(one.data)) for one in key.students}
        self._classmates = Classmates(key.students, self._studies)
        self._by_name = {file.file: file for file in files}
        self._handed_in: dict[str, list[Submission]] = defaultdict(list)
        self._lent: dict[str, list[str]] = defaultdict(list)
        for file in files:
            if file.student:
                self._handed_in[file.student.id].append(file)
            if file.set_for and file.status is Standing.BORROWED:
                self._lent[file.set_for.id].append(str(file.student or file.file))

    def grade(self, student: Student, entry: Entry) -> Grade:
        chosen = self._choose(student, entry)
        file = chosen.submission
        verdicts: list[Verdict] = []
        strays: list[Stray] = []
        if file.is_scored and file.work and file.set_for:
            own = self._studies[file.set_for.id]
            verdicts, strays = mark(file.work, file.set_for, self.exercises, own, self._original)
        notes = [file.note]
        if borrowers := self._lent[student.id]:
            notes.append(f"A notebook set for this student came from: {listing(borrowers)}.")
        has_prose = any(one.written for one in (file, *chosen.rivals))
        score = self._scheme.score(verdicts, entry.conclusions or 0) if verdicts else None
        if entry.override is not None:
            score = entry.override
            notes.append("You entered this score.")
        elif verdicts and self._scheme.conclusions and has_prose and entry.conclusions is None:
            score = None
            notes.append("The conclusions are not marked yet.")
        pasted = file.work.others if file.work else set()
        flags = [self._classmates.flag(strays), self._classmates.flag_pasted(pasted)]
        note, copying = (" ".join(filter(None, texts)) for texts in (notes, flags))
        return Grade(
            student,
            file,
            chosen.rivals,
            verdicts,
            entry,
            score,
            note,
            copying,
            chosen.is_provisional,
        )

    def _choose(self, student: Student, entry: Entry) -> Chosen:
        if not entry.file:
            return choose(student, self._handed_in[student.id])
        if entry.file not in self._by_name:
            raise MlrError(
                f'The file "{entry.file}", named for {student}, is not among the submissions. '
                "Copy its name from submissions.csv."
            )
        return by_the_instructor(student, self._by_name[entry.file])
