"""The rows of the report's tables: the grades, the instructor's marks, and each file's fate."""

from mlrlearn.classroom.instructor.grading.grade import Results
from mlrlearn.classroom.instructor.grading.scheme import ENTRY_COLUMNS
from mlrlearn.classroom.spreadsheets import Row


def grade_rows(results: Results) -> list[Row]:
    """List each student, with the share of each exercise that is right."""
    header = ["id", "name", "score", "out_of", "status", "note", "possible_copying", "file"]
    exercises = [f"exercise_{exercise.number}" for exercise in results.exercises]
    rows: list[Row] = [[*header, *exercises, "conclusions", "email"]]
    for grade in results.grades:
        student, submission = grade.student, grade.submission
        shares: Row = [verdict.score for verdict in grade.verdicts]
        rows.append(
            [
                *(student.id, student.name, grade.score, results.scheme.out_of),
                *(submission.status, grade.note, grade.copying, submission.file),
                *(shares or [None] * len(exercises)),
                *(grade.entry.conclusions, student.email),
            ]
        )
    return rows


def entry_rows(results: Results) -> list[Row]:
    """List each student, with what the instructor has entered so far and room for more."""
    rows: list[Row] = [ENTRY_COLUMNS]
    for grade in results.grades:
        student, entry = grade.student, grade.entry
        rows.append(
            [
                *(student.id, student.name, grade.submission.status, entry.conclusions),
                *(entry.override, results.scheme.out_of, entry.file, entry.note),
            ]
        )
    return rows


def submission_rows(results: Results) -> list[Row]:
    """List each file that was found."""
    rows: list[Row] = [
        [file.file, file.student.id if file.student else "", file.status, file.note]
        for file in results.files
    ]
    return [["file", "id", "status", "note"], *rows]
