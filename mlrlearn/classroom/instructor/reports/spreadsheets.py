"""The grades, and the fate of each file, as CSV that is safe to open in Excel."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from mlrlearn.classroom.instructor.grading.grade import Results

_BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes UTF-8 for the local code page
# Where the decimal mark is a comma, Excel also starts a cell after each semicolon.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@])')


def grades_csv(results: Results) -> str:
    """Write a row for each student, with the points for each exercise last."""
    header = ["id", "name", "score", "out_of", "status", "note", "possible_copying", "file"]
    rows = [[*header, *(f"exercise_{exercise.number}" for exercise in results.exercises)]]
    for grade in results.grades:
        student, submission = grade.student, grade.submission
        scores = [points(verdict.score) for verdict in grade.verdicts]
        rows.append(
            [
                *(student.id, student.name, points(grade.score), str(len(results.exercises))),
                *(submission.status, submission.note, grade.copying, submission.file),
                *(scores or [""] * len(results.exercises)),
            ]
        )
    return _csv(rows)


def submissions_csv(results: Results) -> str:
    """Write a row for each file that was found."""
    rows = [
        [file.file, file.student.id if file.student else "", file.status, file.note]
        for file in results.files
    ]
    return _csv([["file", "id", "status", "note"], *rows])


def points(score: float | None) -> str:
    """Write a score to at most four decimals, and no score as nothing.

    >>> points(14 + 1 / 3), points(15.0), points(0.0), points(None)
    ('14.3333', '15', '0', '')
    """
    return "" if score is None else f"{round(score, 4):.10g}"


def _csv(rows: Iterable[Iterable[str]]) -> str:
    text = StringIO()
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()
