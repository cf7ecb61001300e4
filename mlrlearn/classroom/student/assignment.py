"""A student's sitting of an assignment, which knows the data and the form of each answer only."""

import json
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd
from IPython.display import display

from mlrlearn.classroom.student.confirmation import Receipt
from mlrlearn.classroom.student.form_json import form_from_json
from mlrlearn.classroom.student.hand_in import review, saved_copies
from mlrlearn.classroom.student.records import MEDIA_TYPE, Answer, Record, Stamp
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.exercises.answers.capture import is_blank
from mlrlearn.exercises.answers.forms import Form
from mlrlearn.exercises.feedback.message_box import Notice

SHEET_VERSION = 1


class Assignment:
    """An open assignment. `data` is the student's to change: the key holds an untouched copy.

    >>> Assignment(Stamp("cheddar", "007", "5e1f"), cheddar, {7: {}})
    The cheddar assignment of 007. Use .data, .check(number, ...) and .hand_in().
    """

    def __init__(
        self, stamp: Stamp, data: pd.DataFrame, forms: Mapping[int, Mapping[str, Form]]
    ) -> None:
        self.data = data
        self._stamp = stamp
        self._forms = forms
        self._given: dict[int, dict[str, Answer]] = {number: {} for number in forms}
        self._time = 0
        self._folder = Path.cwd()
        self._recall(os.environ.get("JPY_SESSION_NAME", ""))

    def __repr__(self) -> str:
        return (
            f"The {self._stamp.lab} assignment of {self._stamp.student}. "
            "Use .data, .check(number, ...) and .hand_in()."
        )

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"An assignment has no .{name}, only .data, .check and .hand_in.")

    def check(self, number: int, *unnamed: object, **parts: object) -> Receipt:
        """Record an answer in the cell's output, and confirm its form. It gives no verdict."""
        number = self._find(number)
        forms, given = self._forms[number], self._given[number]
        # Windows' clock can give two checks the same time.
        self._time = max(time.time_ns() // 1000, self._time + 1)
        for name, form in forms.items():
            if not is_blank(value := form.capture(parts.get(name))):
                given[name] = Answer(value, self._time)
        complaints = [
            str(unknown('There is no part "{name}".', name, forms))
            for name in parts
            if name not in forms
        ]
        if unnamed:
            blanks = ", ".join(f"{name}=..." for name in forms)
            complaints.append(f"Name each part, as in `lab.check({number}, {blanks})`.")
        values = {name: answer.value for name, answer in given.items()}
        receipt = Receipt(number, forms, values, complaints)
        # Earlier parts are recorded again, since running a cell erases the output that held them.
        record = Record(self._stamp, number, given).to_json()
        bundle = {"text/plain": str(receipt), "text/html": receipt.html(), MEDIA_TYPE: record}
        display(bundle, raw=True)
        return receipt

    def hand_in(self, file: str | Path | None = None) -> Notice:
        """Read the saved notebook as the grader will, and list what it holds and what is missing.

        It sends nothing. Name the `file` only if it has left the folder in which it was opened.
        """
        files = [Path(file).expanduser()] if file else sorted(self._folder.glob("[!.]*.ipynb"))
        return review(files, self._stamp, self._forms, self._given)

    def _recall(self, notebook: str) -> None:
        """Start from the answers in the saved notebook, or a check run again would erase them."""
        for work in saved_copies([self._folder / Path(notebook).name], self._stamp).values():
            for number, given in self._given.items():
                given.update(work.answers.get(number, {}))

    def _find(self, number: object) -> int:
        numbered = {str(known): known for known in self._forms}
        if str(number) not in numbered:
            raise MlrError(
                f"This assignment has no exercise {number}. "
                f"Its exercises are: {listing(numbered, most=30)}."
            )
        return numbered[str(number)]


def assignment(*, lab: str, student: str, ticket: str, sheet: str) -> Assignment:
    """Open an assignment. `mlrlearn assign` writes this call into each student's notebook.

    >>> from mlrlearn.classroom.student.table_json import table_to_json
    >>> sheet = write_sheet({7: {"sigma2": {"kind": "Number"}}}, table_to_json(cheddar))
    >>> assignment(lab="cheddar", student="007", ticket="5e1f", sheet=sheet).data.shape
    (30, 4)
    """
    try:
        content = json.loads(sheet)
        if content["version"] == SHEET_VERSION:
            forms = {
                int(number): {name: form_from_json(form) for name, form in parts.items()}
                for number, parts in content["forms"].items()
            }
            return Assignment(Stamp(lab, student, ticket), table_from_json(content["data"]), forms)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise MlrError(
            "This cell has been changed. Copy it afresh from the notebook that you were sent."
        ) from error
    raise MlrError("This assignment was set with a newer mlrlearn. Upgrade yours to open it.")


def write_sheet(forms: Mapping[int, Any], data: Mapping[str, Any]) -> str:
    """Write all that an assignment knows: the described form of each part, and the described data.

    >>> write_sheet({7: {"sigma2": {"kind": "Number"}}}, data={})
    '{"version": 1, "forms": {"7": {"sigma2": {"kind": "Number"}}}, "data": {}}'
    """
    return json.dumps({"version": SHEET_VERSION, "forms": forms, "data": data})
