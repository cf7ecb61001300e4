"""Giving each file a student and a status, by who uploaded it and whom it was set for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from mlrlearn.classroom.instructor.grading.register import Register, Uploader
from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.instructor.grading.uploads import Upload
from mlrlearn.classroom.instructor.key import Key, Student
from mlrlearn.classroom.student.saved_notebook import Work, read_work
from mlrlearn.classroom.student.sheet import folded_id
from mlrlearn.errors import MlrError, listing

_TICKET = re.compile(rb'ticket\\?"?[=:] ?\\?"(\w+)')
_NOBODY = Uploader("", [])


@dataclass(frozen=True)
class Submission:
    """What became of one file. It belongs on the row of its `student`."""

    file: str
    status: Standing
    student: Student | None = None
    note: str = ""
    uploader: Uploader = _NOBODY
    work: Work | None = None
    set_for: Student | None = None  # on whose data the work is judged
    is_scored: bool = False
    modified: tuple[int, ...] = ()

    @property
    def is_own_upload(self) -> bool:
        """Whether the student is known to have uploaded it."""
        return self.student is not None and self.uploader.student is self.student

    @property
    def written(self) -> dict[int, str]:
        """The conclusions, unless they are another student's."""
        return self.work.written if self.work and self.status is not Standing.BORROWED else {}


class Desk:
    """Receives the files of one assignment. `root` is the name of their folder or zip."""

    def __init__(self, key: Key, register: Register, root: str) -> None:
        self._key, self._register, self._root = key, register, root
        self._by_id = {folded_id(student.id): student for student in key.students}
        self._by_ticket = {student.ticket: student for student in key.students}

    def receive(self, uploads: Iterable[Upload]) -> list[Submission]:
        """Give each file its student and its status."""
        files = [self._receive(upload) for upload in uploads]
        claims = Counter(file.set_for.id for file in files if file.set_for)
        return [
            self._by_its_name(file) if file.set_for and claims[file.set_for.id] > 1 else file
            for file in files
        ]

    def _receive(self, upload: Upload) -> Submission:
        uploader = self._register.uploader(self._root, upload.name)
        status, note = upload.status or Standing.UNREADABLE, upload.note
        file = Submission(
            upload.name, status, uploader.student, note, uploader, modified=upload.modified
        )
        if upload.status:
            return self._unread(file, upload.content)
        try:
            work = read_work(upload.content)
        except MlrError as error:
            return self._unread(replace(file, note=str(error)), upload.content)
        return self._read(file, work)

    def _read(self, file: Submission, work: Work) -> Submission:
        if not work.owner:
            note = "It is a practice lab." if work.is_practice else "It is not an assignment."
            return self._stray(file, note)
        claimed = self._by_id.get(folded_id(work.owner.student))
        holder = self._by_ticket.get(work.owner.ticket)
        if work.owner.ticket == self._key.ticket:  # the class's notebook, with no record in it
            holder = claimed or file.student
            if not holder:
                return self._stray(file, "It was never opened with an id on the roster.")
        if not holder:
            note = f'It was set for the id "{work.owner.student}", but not with this key.'
            return self._stray(replace(file, student=file.student or claimed), note)
        student = holder if file.student is holder else claimed
        if not student:
            note = f'The id "{work.owner.student}" is not on the roster. It was issued to {holder}.'
            return self._stray(file, note)
        status, note = self._standing(work)
        is_scored = status not in (Standing.CLEARED, Standing.UNREADABLE)
        if is_scored and holder is not student:
            status, note = Standing.EDITED, f"It was issued to {holder}."
        file = replace(
            file, status=status, note=note, work=work, set_for=student, is_scored=is_scored
        )
        if self._register.rules_out(file.uploader, student):
            return _borrowed(file, file.uploader.student)
        return replace(file, student=student)

    def _standing(self, work: Work) -> tuple[Standing, str]:
        answered = any(work.answers.get(number) for number in self._key.forms)
        if work.damaged:
            note = f"Damaged records: {work.damaged}."
            return Standing.PARTLY_CLEARED if answered else Standing.UNREADABLE, note
        if lacking := work.unrecorded(self._key.forms):
            numbers = listing(lacking, most=30)
            note = f"Checks are filled in, with no answer recorded, in exercises: {numbers}."
            return Standing.PARTLY_CLEARED if answered else Standing.CLEARED, note
        if not work.answers:
            return Standing.CLEARED, "No check has left an output."
        if answered and (failed := sorted(work.failed & self._key.forms.keys())):
            numbers = listing(failed, most=30)
            note = f"A check failed, so its earlier answers stand, in exercises: {numbers}."
            return Standing.GRADED, note
        return Standing.GRADED if answered else Standing.BLANK, ""

    def _stray(self, file: Submission, note: str) -> Submission:
        """Put a notebook that is not this assignment on the row of whoever sent it."""
        student = file.student or self._named(file)
        status = Standing.WRONG_ASSIGNMENT if student else Standing.UNKNOWN
        return replace(file, status=status, student=student, note=note)

    def _unread(self, file: Submission, content: bytes) -> Submission:
        """Find whose an unread file is by its uploader, a ticket in its bytes, or its name."""
        tickets = [ticket.decode() for ticket in _TICKET.findall(content)]
        owners = [self._by_ticket[ticket] for ticket in tickets if ticket in self._by_ticket]
        if file.student or owners:
            return replace(file, student=file.student or owners[0])
        if named := self._named(file):
            return replace(file, student=named, note=f"{file.note} Only its name says whose it is.")
        return file

    def _by_its_name(self, file: Submission) -> Submission:
        """Take a file's own name for its uploader's, as is safe only among rival copies."""
        if file.uploader != _NOBODY or (named := self._named(file)) in (None, file.set_for):
            return file
        return _borrowed(file, named)

    def _named(self, file: Submission) -> Student | None:
        return Uploader("", self._register.named_in(file.file.rpartition("/")[2])).student


def _borrowed(file: Submission, student: Student | None) -> Submission:
    note = f"It was set for {file.set_for}."
    return replace(file, status=Standing.BORROWED, student=student, note=note, is_scored=False)
