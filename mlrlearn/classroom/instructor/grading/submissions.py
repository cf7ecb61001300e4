"""Deciding whose each file is, and which of a student's files to grade."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.instructor.grading.uploads import Upload
from mlrlearn.classroom.instructor.key import Key, Student
from mlrlearn.classroom.student.saved_notebook import Work, read_work
from mlrlearn.errors import MlrError, listing

_TICKET = re.compile(rb'ticket\\?"?[=:] ?\\?"(\w+)')


@dataclass(frozen=True)
class Submission:
    """What became of one file. It has `work` only if it can be given a score."""

    file: str
    status: Standing
    student: Student | None = None
    note: str = ""
    work: Work | None = None
    modified: tuple[int, ...] = ()
    written: dict[int, str] = field(default_factory=dict)


class Register:
    """A key's students, found by id, by ticket or by a file's name."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._by_id = {student.id: student for student in key.students}
        self._by_ticket = {student.ticket: student for student in key.students}

    def receive(self, upload: Upload) -> Submission:
        """Give a file its student and its status."""
        if upload.status:
            return self._unread(upload, upload.status, upload.note)
        try:
            work = read_work(upload.content)
        except MlrError as error:
            return self._unread(upload, Standing.UNREADABLE, str(error))
        if not work.owner:
            return Submission(upload.name, Standing.UNKNOWN, note="It is not an assignment.")
        student, holder = (
            self._by_id.get(work.owner.student),
            self._by_ticket.get(work.owner.ticket),
        )
        origin = f"It was issued to {holder}." if holder else "It was not set with this key."
        if not student:
            note = f'The id "{work.owner.student}" is not on the roster. {origin}'
            return Submission(upload.name, Standing.UNKNOWN, note=note)
        if not holder:
            return Submission(upload.name, Standing.WRONG_ASSIGNMENT, student, origin)
        status, note = self._standing(work)
        if status in (Standing.CLEARED, Standing.UNREADABLE):
            return Submission(upload.name, status, student, note, written=work.written)
        if holder is not student:
            status, note = Standing.EDITED, origin
        return Submission(upload.name, status, student, note, work, upload.modified, work.written)

    def _standing(self, work: Work) -> tuple[Standing, str]:
        answered = any(work.answers.get(number) for number in self._key.forms)
        if work.damaged:
            note = f"Damaged records: {work.damaged}."
            return Standing.PARTLY_CLEARED if answered else Standing.UNREADABLE, note
        if unrun := sorted(work.unrun & self._key.forms.keys()):
            note = f"Checks that are filled in but have no output: {listing(unrun, most=30)}."
            return Standing.PARTLY_CLEARED if answered else Standing.CLEARED, note
        if not work.answers:
            return Standing.CLEARED, "No check has left an output."
        return Standing.GRADED if answered else Standing.BLANK, ""

    def _unread(self, upload: Upload, status: Standing, note: str) -> Submission:
        """Find whose an unread file is by a ticket in its bytes, or else by an id in its name."""
        tickets = [ticket.decode() for ticket in _TICKET.findall(upload.content)]
        owners = [self._by_ticket[ticket] for ticket in tickets if ticket in self._by_ticket]
        if not owners and (named := self._named_in(upload.name)):
            owners, note = [named], f"{note} Only its name says whose it is."
        return Submission(upload.name, status, next(iter(owners), None), note)

    def _named_in(self, name: str) -> Student | None:
        name = name.casefold()
        named = [
            student
            for student in self._key.students
            if student.id.casefold() in name
            and re.search(rf"(?<![^\W_]){re.escape(student.id.casefold())}(?![^\W_])", name)
        ]
        return named[0] if len(named) == 1 else None


def choose(student: Student, files: Sequence[Submission]) -> Submission:
    """Pick the one of a student's files to grade: their own copy with the latest answer."""
    notebooks = [file for file in files if file.status is not Standing.IGNORED]
    if not notebooks:
        note = f"Not a notebook: {listing(file.file for file in files)}." if files else ""
        return Submission("", Standing.MISSING, student, note)
    chosen = max(notebooks, key=_rank)
    if len(notebooks) == 1:
        return chosen
    others = [file.file for file in notebooks if file is not chosen]
    note = f"{chosen.note} Set aside: {listing(others)}.".strip()
    status = Standing.DUPLICATE if chosen.status is Standing.GRADED else chosen.status
    return replace(chosen, status=status, note=note)


def _rank(file: Submission) -> tuple[bool, bool, int, bool, tuple[int, ...]]:
    """Prefer the student's own notebook, then the latest answer.

    A file that cannot be read comes before a blank one: it may hold answers, so 0 would be unfair.
    """
    time = file.work.time if file.work else 0
    own = file.status is not Standing.EDITED
    return own and time > 0, time > 0, time, file.work is None, file.modified
