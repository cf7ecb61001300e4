"""The instructor's key: which exercises were set, and each student's data."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlrlearn.classroom.instructor.assigning.roster import check_ids
from mlrlearn.classroom.platforms.export import Person
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import Lab
from mlrlearn.storage import write_whole

FILE = "key.json"
VERSION = 2

_CLAIM = ("goal", "given")  # of a proof, which must not be graded against another claim


@dataclass(frozen=True, kw_only=True)
class Student(Person):
    """One student, with the ticket and the described data that are in their notebook."""

    id: str
    ticket: str
    data: dict[str, Any]
    # For each shuffled choice, by "exercise part": the lab's letters, in this student's order.
    orders: dict[str, list[str]] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True)
class Key:
    """An assignment. `files` leads to an instructor's own lab, and is empty for a bundled one."""

    lab: str
    files: list[str]
    forms: dict[int, dict[str, Any]]  # the described form of each part, by exercise
    students: list[Student]
    title: str = ""  # a key of version 1 has neither a title
    ticket: str = ""  # nor a ticket for the class's notebook
    texts: dict[str, list[str]] = field(default_factory=dict)  # of the options, by "exercise part"

    def open_lab(self, folder: Path, named: str | None = None) -> Lab:
        """Load the lab that was set, from where the key says unless it is `named`."""
        if self.files and not named:
            named = next(
                (str(folder / one) for one in self.files if (folder / one).is_file()), None
            )
            if not named:
                raise MlrError(f"The lab's file is no longer {self.files[-1]}. Name it with --lab.")
        lab = find_lab(named or self.lab)
        self.confirm(lab)
        return lab

    def confirm(self, lab: Lab) -> None:
        """Refuse a lab other than the one that was set."""
        if lab.name != self.lab:
            raise MlrError(
                f"This folder holds an assignment of the {self.lab} lab, not of {lab.name}. "
                "Give each assignment a folder of its own."
            )
        for number, parts in self.forms.items():
            now = lab.exercise(number).parts
            if now.keys() != parts.keys() or any(
                len(getattr(now[name], "options", "")) != len(form.get("options", ""))
                or any(getattr(now[name], field, "") != form.get(field, "") for field in _CLAIM)
                for name, form in parts.items()
            ):
                raise MlrError(
                    f"Exercise {number} has changed since it was set with the parts "
                    f"{listing(parts)}. Use the version of the lab that it was set from."
                )


def ways_to(file: Path, folder: Path) -> list[str]:
    """Give two paths to a file: one holds if it moves with the folder, the other if it stays."""
    ways = [file.expanduser().resolve()]
    with suppress(ValueError):  # no relative path leads to another drive
        ways.insert(0, Path(os.path.relpath(ways[0], folder.resolve())))
    return [way.as_posix() for way in ways]


def write_key(key: Key, folder: Path) -> None:
    """Write the key in one step, so that an interruption leaves the old one whole."""
    content = {"version": VERSION, **vars(key), "students": [vars(one) for one in key.students]}
    write_whole(folder / FILE, json.dumps(content) + "\n")


def read_key(folder: Path) -> Key:
    """Read the key of an assignment's folder."""
    path = folder / FILE
    if not path.is_file():
        raise MlrError(f"There is no {path}. Name the folder that `mlrlearn assign --out` wrote.")
    try:
        content = json.loads(path.read_bytes())
        if content["version"] <= VERSION:
            return _key(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise MlrError(f"{path} is damaged. Restore it from a copy.") from error
    raise MlrError(f"{path} was written by a newer mlrlearn. Upgrade yours to read it.")


def _key(content: dict[str, Any]) -> Key:
    students = [Student(**student) for student in content["students"]]
    check_ids(student.id for student in students)
    for student in students:
        table_from_json(student.data)  # fails now, if it ever would
    forms = {int(number): dict(parts) for number, parts in content["forms"].items()}
    title, ticket = content.get("title", ""), content.get("ticket", "")
    texts = {part: list(some) for part, some in content.get("texts", {}).items()}
    return Key(content["lab"], list(content["files"]), forms, students, title, ticket, texts)
