"""Canvas: the export of its gradebook, the names in its zip, and its import of grades."""

import re
from collections.abc import Mapping

import pandas as pd

from mlrlearn.classroom.platforms.export import Columns, Export, Person, Returned, agreed_maximum
from mlrlearn.classroom.spreadsheets import as_csv
from mlrlearn.errors import MlrError, listing, unknown

_UPLOAD = re.compile(r"(?P<name>[^ ]*?)_(LATE_)?(?P<user>[1-9]\d*)_[1-9]\d*_.*\.\w+")
_ANONYMOUS = re.compile(r"(LATE_)?anon_(?P<user>[^\W_]+)_\d+_.*")
_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")
_TEST_LOGIN = r"[0-9a-f]{40}"  # of the account behind "Student View"
_NOT_TO_REPLACE = ("EX", "N/A")  # excused, and not assigned


class Canvas(Export):
    """A gradebook, without the rows that are no students."""

    advice = (
        "In Canvas, open Grades and choose Import. It takes no feedback in bulk, so send the pages "
        "in feedback/ yourself."
    )

    def __init__(self, table: pd.DataFrame) -> None:
        is_person = table["ID"] != ""
        logins = table.get("SIS Login ID", table["ID"])
        is_test = logins.str.fullmatch(_TEST_LOGIN) | (table.iloc[:, 0] == "Student, Test")
        super().__init__(table[is_person & ~is_test])
        self._points = table[~is_person].tail(1)  # the row "Points Possible"
        self._column = ""

    @staticmethod
    def recognises(table: pd.DataFrame) -> bool:
        headings = list(table.columns)
        named = headings[:2] == ["Student", "ID"] or headings[:3] == ["LastName", "FirstName", "ID"]
        return named and "Section" in headings

    @staticmethod
    def uploader(folder: str, name: str) -> Person | None:
        if found := _ANONYMOUS.fullmatch(name):
            return Person(account=f"anonymous {found['user']}")
        found = _UPLOAD.fullmatch(name)
        return found and Person(name=found["name"], account=f"canvas {found['user']}")

    def columns(self) -> Columns:
        names = ["Student"] if "Student" in self.table else ["FirstName", "LastName"]
        login = self._headed(["SIS Login ID"])
        number = self._headed(["SIS User ID"]) or (None if login else "ID")
        return Columns(names, number, username=login)

    def account(self, row: Mapping[str, str]) -> str:
        return f"canvas {row['ID']}"

    def prepare(self, column: str | None, maximum: float | None) -> float:
        self._column = self._assignment(column)
        return agreed_maximum(maximum, "".join(self._points[self._column]))

    def takes(self, at: int, returned: Returned) -> bool:
        """An empty cell would erase a score, so a student with no mark has no row."""
        return (
            returned.mark is not None and self.table[self._column].iloc[at] not in _NOT_TO_REPLACE
        )

    def files(self, returned: Mapping[int, Returned]) -> dict[str, bytes]:
        people, cells = self.people(self.columns()), self.table.to_dict("records")
        both = ["SIS User ID", "SIS Login ID"]
        kept = ["ID", *(name for name in both if {name, both[1]} <= set(self.table)), "Section"]
        rows = [
            [people[at].name, *(cells[at][name] for name in kept), one.mark]
            for at, one in returned.items()
            if self.takes(at, one)
        ]
        return {"canvas-grades.csv": as_csv([["Student", *kept, self._column], *rows])}

    def _assignment(self, column: str | None) -> str:
        """Find the column for the marks by its heading, its title or its id."""
        assignments = [*filter(None, map(_ASSIGNMENT.fullmatch, self.table.columns))]
        headings = [one[0] for one in assignments]
        if not headings:
            raise MlrError("This gradebook has no assignment. Publish one, and export it again.")
        named = [one[0] for one in assignments if column in (None, one[0], *one.groups())]
        if not named:
            raise unknown('This gradebook has no assignment "{name}".', column, headings)
        if len(named) > 1:
            raise MlrError(
                f'Say which assignment takes the marks, as in --column "{named[0]}". '
                f"The choices are: {listing(named, most=30)}."
            )
        return named[0]
