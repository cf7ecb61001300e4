"""A student's sitting of an assignment, which knows the data and the form of each answer only."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn
from uuid import uuid4

from IPython import get_ipython
from IPython.display import Markdown, display

from mlrlearn.classroom.student.confirmation import Receipt, Shown, fault_of, greeting
from mlrlearn.classroom.student.hand_in import colab_copies, review, saved_copies
from mlrlearn.classroom.student.ledger import Ledger
from mlrlearn.classroom.student.records import MEDIA_TYPE, Record, Stamp
from mlrlearn.classroom.student.saved_notebook import Work
from mlrlearn.classroom.student.sheet import Sheet, open_sheet
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.capture import is_blank
from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.authoring.options import lettered
from mlrlearn.exercises.feedback.message_box import Line
from mlrlearn.exercises.judge import misnamed, name_each_part

MOST_REPEATED = 100_000  # characters of a record that is repeated under every check
_LASTING = "mlrlearn_display"  # by which our JupyterLab extension finds an output after a reload
_SHOWS_RECORD = re.compile(r"\blab\.(check|hand_in)\b")


class Assignment:
    """An open assignment. `data` is the student's to change: the key holds an untouched copy.

    Running a cell erases its output. So the answers are kept in a ledger, and the outputs of the
    opening cell, of each check and of `hand_in` each carry all of them.
    """

    def __init__(self, sheet: Sheet, ticket: str) -> None:
        self.data = sheet.data
        self._sheet = sheet
        self._ledger = Ledger(sheet.stamp, opened_with=ticket)
        self._folder = Path.cwd()
        self._opening = uuid4().hex  # the output of the opening cell, which is kept up to date
        self._recall()
        self._greet(update=False)

    def __repr__(self) -> str:
        return (
            f"The {self._sheet.stamp.lab} assignment of {self._sheet.stamp.student}. "
            "Use .data, .check(number, ...) and .hand_in()."
        )

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"An assignment has no .{name}, only .data, .check and .hand_in.")

    def check(self, number: int, *unnamed: object, **parts: object) -> Receipt:
        """Record an answer, and confirm its form. It gives no verdict."""
        number = self._find(number)
        forms = self._sheet.forms[number]
        given = {name: form.capture(parts.get(name)) for name, form in forms.items()}
        given = {name: value for name, value in given.items() if not is_blank(value)}
        self._ledger.take_up()
        # What is not even in the right form must not replace an answer that was.
        refused = {
            name: fault
            for name, held in self._ledger.values(number).items()
            if name in given
            and (fault := fault_of(forms[name], given[name]))
            and not fault_of(forms[name], held)
        }
        self._ledger.enter(number, {name: given[name] for name in given if name not in refused})
        complaints = misnamed(parts, forms)
        if unnamed:
            complaints += (name_each_part(f"lab.check({number}, ", forms),)
        receipt = Receipt(number, forms, self._ledger.values(number), complaints, refused)
        record = self._ledger.record()
        if len(record.to_text()) > MOST_REPEATED:
            record = replace(record, answers={number: record.answers[number]})
        _show(receipt, record)
        self._greet(update=True)
        return receipt

    def options(self, number: int, part: str) -> Markdown:
        """Show the options of a choice, in this student's order."""
        forms = self._sheet.forms[self._find(number)].items()
        choices = {name: one.texts for name, one in forms if isinstance(one, Choice) and one.texts}
        if part not in choices:
            raise MlrError(f'Exercise {number} has no options to show for a part "{part}".')
        student = self._sheet.stamp.student.replace("`", "'")
        return Markdown(f"{lettered(choices[part])}\n\nThis order is for the id `{student}`.")

    def hand_in(self, file: str | Path | None = None) -> Shown:
        """List what will be graded once the notebook is saved, and what is missing.

        It sends nothing. It also looks for conclusions in the saved `file`, which by default is
        sought in the folder in which the assignment was opened.
        """
        notice = review(self._sheet.forms, copies=self._recall(file), ledger=self._ledger)
        _show(notice, self._ledger.record())
        self._greet(update=True)
        return notice

    def _recall(self, file: str | Path | None = None) -> dict[Path, Work]:
        """Take up the answers in any saved copy, which may have come from another computer."""
        files = [Path(file).expanduser()] if file else sorted(self._folder.glob("[!.]*.ipynb"))
        copies = saved_copies(files, self._sheet.stamp)
        works = [*copies.values(), *colab_copies(self._sheet.stamp)]
        self._ledger.take_up(*(work.answers for work in works))
        return copies

    def _greet(self, update: bool) -> None:
        notice = greeting(self._sheet, self._ledger)
        where = {"display_id": self._opening, "metadata": {_LASTING: self._opening}}
        _show(notice, self._ledger.record(), update=update, **where)

    def _find(self, number: object) -> int:
        numbered = {str(known): known for known in self._sheet.forms}
        if str(number) not in numbered:
            raise MlrError(
                f"This assignment has no exercise {number}. "
                f"Its exercises are: {listing(numbered, most=30)}."
            )
        return numbered[str(number)]


def assignment(*, lab: str, student: str, ticket: str, sheet: str) -> Assignment:
    """Open an assignment. `mlrlearn assign` writes this call into each notebook."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after_cell)
    return Assignment(open_sheet(sheet, Stamp(lab, str(student), ticket)), ticket)


def _after_cell(result: Any) -> None:
    """Show the record again under a check that failed, which may have erased its only copy."""
    if not result or result.success or not _SHOWS_RECORD.search(result.info.raw_cell or ""):
        return
    if isinstance(lab := get_ipython().user_ns.get("lab"), Assignment):
        advice = Line(body="Mend this cell, and run it again.")
        _show(
            Shown("The answers that were recorded before are kept", [advice]), lab._ledger.record()
        )


def _show(notice: Shown, record: Record, **where: object) -> None:
    text = str(notice) + record.to_text()
    bundle = {"text/plain": text, "text/html": notice.html(), MEDIA_TYPE: record.to_json()}
    display(bundle, raw=True, **where)
