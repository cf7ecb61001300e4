"""Reading a class list. Each id names a file, so it must be able to on every system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.tables.reader import read_table

MOST_STUDENTS = 5_000
MOST_ID_BYTES = 100

_FORBIDDEN = set('<>:"/\\|?*')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


def read_roster(path: Path, encoding: str = "utf-8") -> dict[str, str]:
    """Give each student's name by their id, in the roster's order. A name may be empty."""
    lines = range(1, 2 * MOST_STUDENTS)  # keep a student called "Sum", who looks like a total
    try:
        table = read_table(
            path, encoding=encoding, text=True, row_names=False, fill=True, keep=lines
        )
    except MlrError as error:
        raise MlrError(
            f"{error} For a roster, name an encoding as in --encoding cp1253. It takes no other "
            "argument, so mend anything else in the file."
        ) from error
    columns = {str(name).casefold(): column.fillna("") for name, column in table.items()}
    if "id" not in columns:
        absent = unknown('There is no column "{name}".', "id", table.columns)
        raise MlrError(f'{absent} Head the students\' ids with "id", and their names with "name".')
    ids = list(columns["id"])
    if len(ids) > MOST_STUDENTS:
        raise MlrError(
            f"The roster has {len(ids):,} rows. Split it: the limit is {MOST_STUDENTS:,}."
        )
    if blank := [row for row, student in enumerate(ids, start=1) if not student]:
        raise MlrError(f"Give every student an id. These rows have none: {listing(blank)}.")
    check_ids(ids)
    names = [" ".join(name.split()) for name in columns.get("name", [""] * len(ids))]
    return dict(zip(ids, names, strict=True))


def check_ids(ids: Iterable[str]) -> None:
    """Refuse ids that cannot each name a file of their own on Windows, macOS and Linux.

    >>> check_ids(["ab1", "AB1"])
    Traceback (most recent call last):
    mlrlearn.errors.MlrError: The ids "ab1" and "AB1" would name the same file. Change one.
    """
    seen: dict[str, str] = {}
    for student in ids:
        _check_file_name(student)
        folded = unicodedata.normalize("NFD", student).upper().casefold()
        if seen.get(folded) == student:
            raise MlrError(f'The id "{student}" is a duplicate. List each student once.')
        if folded in seen:
            raise MlrError(
                f'The ids "{seen[folded]}" and "{student}" would name the same file. Change one.'
            )
        seen[folded] = student


def _check_file_name(student: str) -> None:
    if student.strip(".") != student or _FORBIDDEN & set(student) or not student.isprintable():
        raise MlrError(
            f'The id {student!r:.120} cannot be a file name. Remove any of < > : " / \\ | ? *, '
            "any hidden character, and a full stop at either end."
        )
    if _DEVICE.fullmatch(student):
        raise MlrError(f'The id "{student}" cannot be a file name on Windows. Change it.')
    if len(student.encode("utf-8")) > MOST_ID_BYTES:
        raise MlrError(
            f"The id {student!r:.120} cannot be a file name. Keep it to {MOST_ID_BYTES} bytes."
        )
