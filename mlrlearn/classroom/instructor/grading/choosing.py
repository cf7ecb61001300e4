"""Deciding what to grade when a student has several files. A doubt is left to the instructor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.instructor.grading.submissions import Submission
from mlrlearn.classroom.instructor.key import Student
from mlrlearn.classroom.student.records import merged
from mlrlearn.errors import listing


@dataclass(frozen=True)
class Chosen:
    """The submission to grade, and its `rivals`: other files, whose conclusions it lacks.

    A choice `is_provisional` if the answers may be someone else's.
    """

    submission: Submission
    rivals: Sequence[Submission] = ()
    is_provisional: bool = False


def choose(student: Student, files: Sequence[Submission]) -> Chosen:
    """Pick among the files on a student's row."""
    notebooks = [file for file in files if file.status is not Standing.IGNORED]
    if not notebooks:
        note = f"Not a notebook: {listing(file.file for file in files)}." if files else ""
        return Chosen(Submission("", Standing.MISSING, student, note))
    if len(notebooks) == 1:
        return Chosen(notebooks[0])
    is_known = any(file.is_own_upload for file in notebooks)
    best = max(_rank(file, is_known) for file in notebooks)
    peers = [file for file in notebooks if _rank(file, is_known) == best]
    chosen = _combined(peers, notebooks)
    accounts = {file.uploader.account for file in peers}
    if peers[0].is_own_upload or not _values(peers[0]) or (len(accounts) == 1 and all(accounts)):
        return chosen
    names = listing(file.file for file in peers)
    if len(accounts - {""}) > 1:
        note = f"Different accounts uploaded this student's notebook: {names}."
        return Chosen(Submission("", Standing.CONFLICT, student, note), peers)
    if disputed := _disputed(peers):
        note = (
            f"Who uploaded these files cannot be told: {names}. They disagree in exercises: "
            f"{listing(disputed, most=30)}. The score is for the latest answers, and is held back "
            "from the upload and from the feedback until you name the file to grade."
        )
        doubtful = replace(chosen.submission, status=Standing.CONFLICT, note=note)
        return Chosen(doubtful, chosen.rivals, is_provisional=True)
    return chosen


def by_the_instructor(student: Student, file: Submission) -> Chosen:
    """Grade for a student the file that the instructor named, on the data that it was set with."""
    if not file.is_scored and file.status is not Standing.BORROWED:
        return Chosen(replace(file, student=student))
    note = f"You chose this file. {file.note}".strip()
    status = Standing.GRADED if file.status is Standing.BORROWED else file.status
    return Chosen(replace(file, student=student, status=status, note=note, is_scored=True))


def _rank(file: Submission, is_known: bool) -> tuple[bool, ...]:
    """Never prefer another account's upload. Then prefer answers, in the student's own notebook.

    A file that cannot be read comes before a blank one: it may hold answers, so 0 would be unfair.
    """
    is_anothers = is_known and bool(file.uploader.account) and not file.is_own_upload
    is_answered = bool(_values(file))
    is_genuine = is_answered and file.status is not Standing.EDITED
    return not is_anothers, is_genuine, is_answered, file.is_own_upload, not file.is_scored


def _disputed(files: Sequence[Submission]) -> list[int]:
    """List the exercises in which two files have different answers to one part."""
    values = [_values(file) for file in files]
    last = {part: value for some in values for part, value in some.items()}
    return sorted({part[0] for some in values for part in some if some[part] != last[part]})


def _combined(peers: Sequence[Submission], notebooks: Sequence[Submission]) -> Chosen:
    """Take each part's latest answer, and the fullest prose among the files with the last ones."""
    latest = max(peers, key=lambda file: (file.work.time if file.work else 0, file.modified))
    ties = [file for file in peers if _values(file) == _values(latest)]
    chosen = max(ties, key=lambda file: (sum(map(len, file.written.values())), file.modified))
    rivals = [
        file
        for file in peers
        if any(text not in chosen.written.get(number, "") for number, text in file.written.items())
    ]
    others = listing(f"{file.file} ({file.status})" for file in notebooks if file is not chosen)
    notes = [chosen.note, f"Also handed in: {others}."]
    status = Standing.DUPLICATE if chosen.status is Standing.GRADED else chosen.status
    if chosen.is_scored and any(file in ties for file in rivals):
        status = Standing.CONFLICT
        notes.append("The answers agree, but the conclusions differ. Each version is shown.")
    work = chosen.work
    if work and _values(chosen):
        work = replace(work, answers=merged(*(file.work.answers for file in peers if file.work)))
    return Chosen(replace(chosen, status=status, note=" ".join(notes).strip(), work=work), rivals)


def _values(file: Submission) -> dict[tuple[int, str], Any]:
    answers = file.work.answers if file.work and file.is_scored else {}
    return {
        (number, name): one.value for number in answers for name, one in answers[number].items()
    }
