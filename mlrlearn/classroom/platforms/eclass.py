"""Open eClass: its list of users, the names in its zip, and its import of grades."""

import re
from collections.abc import Mapping

import pandas as pd

from mlrlearn.classroom.platforms.export import (
    Columns,
    Export,
    Person,
    Returned,
    agreed_maximum,
    holds_addresses,
)
from mlrlearn.classroom.spreadsheets import as_workbook

_FOLDER = re.compile(r"(.*_)?work_\d+")
_UPLOAD = re.compile(r"(?P<name>.*?)( (?P<number>\S*\d\S*))? \((?P<user>[^()]+)\)(\.\w+)*")
_REPLACED = re.compile(r"""[?*<>/\\"|:'.]""")  # by an underscore, in a file's name


class EClass(Export):
    """A list of users. Its headings follow the instructor's language, so it is read by position."""

    advice = (
        "In eClass, open the assignment and import the grades. It takes no feedback in bulk, so "
        "send the pages in feedback/ yourself."
    )

    @staticmethod
    def recognises(table: pd.DataFrame) -> bool:
        if len(table.columns) not in (6, 7) or table.columns[0].casefold() == "id":
            return False
        mail, _, user = table.columns[2:5]
        has_dates = table.iloc[:, 5].str.match(r"\d{4}-\d\d-\d\d \d").all()
        has_mail = "mail" in mail.casefold() or holds_addresses(table[mail])
        return has_mail and bool(has_dates or "username" in user.casefold())

    @staticmethod
    def uploader(folder: str, name: str) -> Person | None:
        found = _UPLOAD.fullmatch(name) if _FOLDER.fullmatch(folder) else None
        return found and Person(
            name=found["name"],
            number=found["number"] or "",
            username=found["user"],
            account=f"eclass {found['user']}",
        )

    def columns(self) -> Columns:
        surname, given, email, number, username = self.table.columns[:5]
        return Columns([given, surname], number, email, username)

    def account(self, row: Mapping[str, str]) -> str:
        return f"eclass {_REPLACED.sub('_', row[self.table.columns[4]])}"

    def prepare(self, column: str | None, maximum: float | None) -> float:
        return agreed_maximum(maximum)

    def takes(self, at: int, returned: Returned) -> bool:
        """One row for a student with no submission makes eClass reject the whole file."""
        return returned.mark is not None and returned.has_uploaded

    def files(self, returned: Mapping[int, Returned]) -> dict[str, bytes]:
        rows = [
            [self.table.iat[at, 4], one.mark] for at, one in returned.items() if self.takes(at, one)
        ]
        return {"eclass-grades.xlsx": as_workbook(rows, headed=False)}
