"""A table of people from any source. A platform's file adds what is particular to it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.text import unaccented

MARK = re.compile(r"(?P<whole>\d+(?:[.,]\d{3})*)(?:[.,](?P<decimals>\d\d?))?")  # in any locale
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")
_NUMBER = [
    *("ID", "ID number", "Student ID", "Student number", "Registration number"),
    *("Αριθμός μητρώου", "Αριθμός ID", "ΑΜ", "ΑΕΜ"),
]
_FULL_NAME = ["Full name", "Student name", "Ονοματεπώνυμο", "Πλήρες όνομα"]
_GIVEN_NAME = ["First name", "Given name", "Name", "Όνομα", "Μικρό όνομα"]
_SURNAME = ["Last name", "Surname", "Family name", "Επώνυμο", "Επίθετο"]
_USERNAME = ["Username", "Login", "Όνομα χρήστη"]


@dataclass(frozen=True, kw_only=True)
class Person:
    """All that a table or a file's name says of someone. Any of it may be empty."""

    name: str = ""
    number: str = ""
    email: str = ""
    username: str = ""
    account: str = ""  # the platform, and the word by which it names their uploads: "moodle 3"


@dataclass(frozen=True)
class Columns:
    """The headings under which a table describes people."""

    names: Sequence[str] = ()
    number: str | None = None
    email: str | None = None
    username: str | None = None


@dataclass(frozen=True)
class Returned:
    """What goes back to one person. With no mark, they are left out of the grades to upload."""

    mark: float | None
    feedback: bytes
    has_uploaded: bool


class Export:
    """A table with every cell as text, whose columns are known by their headings."""

    advice: ClassVar[str] = ""  # how to upload the files
    has_lasting_accounts: ClassVar[bool] = True  # the same in every assignment

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table

    @staticmethod
    def recognises(table: pd.DataFrame) -> bool:
        """Tell whether a table is this platform's."""
        return True

    @staticmethod
    def uploader(folder: str, name: str) -> Person | None:
        """Read who uploaded a file or a folder, if it has a name that this platform gives."""
        return None

    def columns(self) -> Columns:
        """Find the columns by their English or Greek headings, and e-mail by its look."""
        full = self._headed(_FULL_NAME)
        names = [full] if full else [self._headed(_GIVEN_NAME), self._headed(_SURNAME)]
        addresses = [name for name, cells in self.table.items() if holds_addresses(cells)]
        email = self._headed(["E-mail", "Email address"]) or next(iter(addresses), None)
        return Columns(
            [*filter(None, names)], self._headed(_NUMBER), email, self._headed(_USERNAME)
        )

    def people(self, columns: Columns) -> list[Person]:
        """Describe the person in each row."""
        return [
            Person(
                name=" ".join(" ".join(row[name] for name in columns.names).split()),
                number=row.get(columns.number, ""),
                email=row.get(columns.email, ""),
                username=row.get(columns.username, ""),
                account=self.account(row),
            )
            for row in self.table.to_dict("records")
        ]

    def account(self, row: Mapping[str, str]) -> str:
        """Give the account of a row, as `uploader` gives that of a file."""
        return ""

    def prepare(self, column: str | None, maximum: float | None) -> float:
        """Get ready to take marks, and give the maximum mark that the platform expects."""
        raise MlrError(
            "Grades cannot go back in this file. Give --gradebook the grading worksheet of "
            "Moodle's assignment, the export of Canvas's gradebook, or eClass's list of users."
        )

    def files(self, returned: Mapping[int, Returned]) -> dict[str, bytes]:
        """Make the files to upload, by name. `returned` goes by the position of the row."""
        return {}

    def takes(self, at: int, returned: Returned) -> bool:
        """Tell whether the platform should be sent this mark for the row at a position."""
        return returned.mark is not None

    def _headed(self, headings: Sequence[str]) -> str | None:
        present = {_letters(name): name for name in reversed(self.table.columns)}
        return next((present[one] for one in map(_letters, headings) if one in present), None)


def holds_addresses(cells: pd.Series) -> bool:
    """Tell whether most of a column is e-mail addresses."""
    return 2 * sum(bool(_ADDRESS.fullmatch(cell)) for cell in cells) > len(cells)


def agreed_maximum(asked: float | None, written: str = "") -> float:
    """Take the maximum mark that a platform's file gives, unless --max contradicts it.

    >>> agreed_maximum(None, "10,00"), agreed_maximum(None, "1,000.00"), agreed_maximum(20)
    (10.0, 1000.0, 20)
    """
    number = MARK.fullmatch(written)
    if not number:
        if asked is None:
            raise MlrError(
                "The --gradebook file does not say what the assignment is marked out of. Give its "
                "maximum on the platform, as in --max 10."
            )
        return asked
    theirs = float(f"{re.sub('[.,]', '', number['whole'])}.{number['decimals'] or 0}")
    if asked is not None and asked != theirs:
        raise MlrError(
            f"The platform marks this assignment out of {theirs:g}, and --max is {asked:g}. Leave "
            "out --max, or change the assignment on the platform and download its file again."
        )
    if not theirs:
        raise MlrError("The platform marks this assignment out of 0. Give it points there first.")
    return theirs


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", unaccented(heading))
