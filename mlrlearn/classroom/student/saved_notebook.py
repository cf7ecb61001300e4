"""Reading a saved assignment without running it. `hand_in` and the grader both read it here."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mlrlearn.classroom.student.records import MEDIA_TYPE, Answer, Record, Stamp
from mlrlearn.errors import MlrError
from mlrlearn.exercises.authoring.conclusions import written_answers

Cell = dict[str, Any]

MOST_BYTES = 20_000_000
MOST_CELLS = 10_000
STAMP_KEY = "mlrlearn_assignment"  # in the notebook's metadata

_OPENING = re.compile(
    r'\.assignment\(\s*lab="(?P<lab>.{1,200}?)",\s*student="(?P<student>[^"]{0,200})",'
    r'\s*ticket="(?P<ticket>\w{1,200})"'
)
# A call, outside a comment, in which some part is not the dots that it came with.
_FILLED_CHECK = re.compile(
    r"^[^#\n]{0,100}\blab\.check\(\s*+(\d{1,4})\s*+,(?!(?:[\s,]|\w++ ?= ?\.\.\.)*+\))", re.MULTILINE
)


@dataclass(frozen=True)
class Work:
    """What a saved notebook holds for the grader."""

    owner: Stamp | None
    answers: dict[int, dict[str, Answer]]  # the latest for each part; empty after a blank check
    written: dict[int, str]
    unrun: set[int]  # exercises with no answer, whose check is filled in but has no output
    damaged: int  # records that could not be read

    @property
    def time(self) -> int:
        """When the latest answer was given, or 0 if there is none."""
        times = (answer.time for parts in self.answers.values() for answer in parts.values())
        return max(times, default=0)

    def values(self, number: int) -> dict[str, Any]:
        """Give the answer to an exercise, as `judge` takes it."""
        return {name: answer.value for name, answer in self.answers.get(number, {}).items()}


def read_work(content: bytes) -> Work:
    """Read a notebook's bytes. Whatever they are, the only error is an `MlrError`.

    >>> read_work(b"[1, 2]")
    Traceback (most recent call last):
    mlrlearn.errors.MlrError: It is not a Jupyter notebook.
    """
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise MlrError("It is damaged, or is not a Jupyter notebook.") from None
    if not isinstance(_field(notebook, "cells"), list):
        raise MlrError("It is not a Jupyter notebook.")
    if len(notebook["cells"]) > MOST_CELLS:
        raise MlrError(f"It has more than {MOST_CELLS:,} cells.")
    cells = [_cell(cell) for cell in notebook["cells"] if isinstance(cell, dict)]
    code = [cell for cell in cells if cell["is_code"]]
    found = [
        Record.from_json(data[MEDIA_TYPE])
        for cell in notebook["cells"]
        for output in _items(_field(cell, "outputs"))
        if isinstance(data := _field(output, "data"), dict) and MEDIA_TYPE in data
    ]
    records = [record for record in found if record]
    owner = _owner(notebook, code, records)
    answers = _latest(records, owner) if owner else {}
    silent = "\n".join(cell["source"] for cell in code if not cell["has_output"])
    unrun = {int(number) for number in _FILLED_CHECK.findall(silent)}
    return Work(
        owner,
        answers,
        written=written_answers(cells),
        unrun={number for number in unrun if not answers.get(number)},
        damaged=len(found) - len(records),
    )


def _owner(notebook: object, code: Sequence[Cell], records: list[Record]) -> Stamp | None:
    """Trust the file's own stamp over pasted cells, unless the id in its first cell was edited."""
    typed = [
        Stamp(**call.groupdict()) for cell in code for call in _OPENING.finditer(cell["source"])
    ]
    if issued := Stamp.from_json(_field(_field(notebook, "metadata"), STAMP_KEY)):
        return next((stamp for stamp in typed if stamp.ticket == issued.ticket), issued)
    return next(iter([*typed, *(record.stamp for record in records)]), None)


def _latest(records: list[Record], owner: Stamp) -> dict[int, dict[str, Answer]]:
    """Keep each part's latest answer. One pasted from another copy never displaces an own one."""
    records = [record for record in records if record.stamp.lab == owner.lab]
    given = [(record, name, answer) for record in records for name, answer in record.parts.items()]
    given.sort(key=lambda one: (one[0].stamp.ticket == owner.ticket, one[2].time))
    latest: dict[int, dict[str, Answer]] = {record.exercise: {} for record in records}
    for record, name, answer in given:
        latest[record.exercise][name] = answer
    return latest


def _cell(cell: Cell) -> Cell:
    """Take what is needed of a cell, in known types. A file that fails the schema is still read."""
    source = cell.get("source")
    return {
        "source": source if isinstance(source, str) else "".join(_texts(source)),
        "metadata": {"tags": _texts(_field(cell.get("metadata"), "tags"))},
        "is_code": cell.get("cell_type") == "code",
        "has_output": bool(cell.get("outputs")),
    }


def _field(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _texts(value: object) -> list[str]:
    return [item for item in _items(value) if isinstance(item, str)]
