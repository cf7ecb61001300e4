"""Reading a class list. Each id names a file, so it must be able to on every system."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from mlrlearn.classroom.platforms.export import Columns, Person
from mlrlearn.classroom.platforms.recognition import read_export
from mlrlearn.classroom.student.sheet import folded_id
from mlrlearn.errors import MlrError, listing, unknown

MOST_STUDENTS = 5_000
MOST_ID_BYTES = 100

_FORBIDDEN = set('<>:"/\\|?*')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    """The people of a class by their ids, in the table's order, and the columns that were read."""

    people: dict[str, Person]
    columns: Columns


def read_roster(path: Path, encoding: str = "utf-8", id_column: str | None = None) -> Roster:
    """Read a roster. An id is the student's number, or else their e-mail or their user name."""
    export = read_export(path, encoding)
    table, columns = export.table, export.columns()
    if len(table) > MOST_STUDENTS:
        raise MlrError(
            f"The roster has {len(table):,} rows. Split it: the limit is {MOST_STUDENTS:,}."
        )
    if table.empty:
        raise MlrError(f"{path} lists no students. Export it again when they have enrolled.")
    if id_column is not None:
        headings = {name.casefold(): name for name in table.columns}
        if id_column.casefold() not in headings:
            raise unknown('The roster has no column "{name}".', id_column, table.columns)
        columns = replace(columns, number=headings[id_column.casefold()])
    if not (columns.number or columns.email or columns.username):
        raise MlrError(
            "The roster has no column of student numbers, e-mail addresses or user names. Name the "
            f"one that holds the ids with --id-column. Its columns are: {listing(table.columns)}."
        )
    people = export.people(columns)
    if not export.has_lasting_accounts:
        people = [replace(person, account="") for person in people]
    ids = [person.number or person.email or person.username for person in people]
    if blank := [line for line, student in zip(table.index, ids, strict=True) if not student]:
        raise MlrError(f"Give every student an id. These lines have none: {listing(blank)}.")
    check_ids(ids)
    return Roster(dict(zip(ids, people, strict=True)), columns)


def check_ids(ids: Iterable[str]) -> None:
    """Refuse ids that cannot each name a file of their own on Windows, macOS and Linux.

    >>> check_ids(["ab1", "AB1"])
    Traceback (most recent call last):
    mlrlearn.errors.MlrError: The ids "ab1" and "AB1" would name the same file. Change one.
    """
    seen: dict[str, str] = {}
    for student in ids:
        _check_file_name(student)
        folded = folded_id(student)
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
