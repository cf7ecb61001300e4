"""Moodle: the grading worksheet, the names in its zip, and the zip of feedback files.

Its lists of participants and of grades are ordinary tables. The worksheet is written in the
instructor's language, so its columns are known by their place and their cells.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from mlrlearn.classroom.platforms.export import (
    MARK,
    Columns,
    Export,
    Person,
    Returned,
    agreed_maximum,
)
from mlrlearn.classroom.spreadsheets import as_csv

_UPLOAD = re.compile(r"(?P<name>[^_]*)_(?P<participant>\d+)_assignsubmission_")
_IDENTIFIER = r"[^\d@]+?\s?(\d+)"  # "Participant 3"
_DATE = r"-|.*\d{4}.*\d[:.]\d\d.*"


class Moodle(Export):
    """A grading worksheet, which alone ties the number in a file's name to a person."""

    advice = (
        'In Moodle, choose "Upload grading worksheet" first, and "Upload multiple feedback files '
        'in a zip" second. To replace earlier grades, tick "Allow updating records that have been '
        'modified more recently": without it Moodle skips them and says nothing.'
    )
    has_lasting_accounts = False

    @staticmethod
    def recognises(table: pd.DataFrame) -> bool:
        return bool(table.iloc[:, 0].str.fullmatch(_IDENTIFIER).all() and _grading(table))

    @staticmethod
    def uploader(folder: str, name: str) -> Person | None:
        found = _UPLOAD.match(name)
        return found and Person(name=found["name"], account=f"moodle {found['participant']}")

    def columns(self) -> Columns:
        columns = super().columns()
        is_blind = _grading(self.table)[0] == self.table.columns[2]
        return columns if is_blind else replace(columns, names=[self.table.columns[1]])

    def account(self, row: Mapping[str, str]) -> str:
        return f"moodle {_participant(row[self.table.columns[0]])}"

    def prepare(self, column: str | None, maximum: float | None) -> float:
        return agreed_maximum(maximum, self.table[_grading(self.table)[1]].iloc[0])

    def files(self, returned: Mapping[int, Returned]) -> dict[str, bytes]:
        return {
            "moodle-worksheet.csv": self._worksheet(returned),
            "moodle-feedback.zip": self._feedback(returned),
        }

    def _worksheet(self, returned: Mapping[int, Returned]) -> bytes:
        """Leave out the comments, which an upload would erase, and each row with no mark."""
        grade, maximum, *dates = _grading(self.table)
        headings = [*self.table.loc[:, :maximum], *dates]
        # A backslash before a quotation mark makes Moodle import nothing at all.
        cells = self.table[headings].replace(r"\\", "&#92;", regex=True).to_dict("records")
        rows = [
            cells[at] | {grade: one.mark} for at, one in returned.items() if self.takes(at, one)
        ]
        return as_csv([headings, *([*row.values()] for row in rows)])

    def _feedback(self, returned: Mapping[int, Returned]) -> bytes:
        people = self.people(self.columns())
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for at, one in returned.items():
                # Moodle skips a name with an underscore, and one that starts with a full stop.
                name = " ".join(re.findall(r"[^\W_]+", people[at].name)) or "Participant"
                folder = f"{name}_{_participant(self.table.iat[at, 0])}_assignsubmission_file"
                archive.writestr(f"{folder}/feedback.html", one.feedback)
        return file.getvalue()


def _participant(identifier: str) -> str:
    return re.sub(r"\D", "", identifier)


def _grading(table: pd.DataFrame) -> list[str]:
    """Find the grade, the maximum, and the dates of the submission and of the grade, or nothing."""
    headings = list(table.columns)
    for at in reversed(range(3, len(headings))):
        cells = table.iloc[:, at]
        if cells.nunique() == 1 and MARK.fullmatch(cells.iloc[0]):
            dates = [name for name in headings[at + 1 :] if table[name].str.fullmatch(_DATE).all()]
            if len(dates) >= 2:
                return [headings[at - 1], headings[at], *dates]
    return []
