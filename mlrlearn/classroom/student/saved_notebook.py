"""Reading a saved assignment without running it. `hand_in` and the grader both read it here."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlrlearn.classroom.student.filled_checks import filled_parts
from mlrlearn.classroom.student.records import (
    MEDIA_TYPE,
    TEXT_MARK,
    Answers,
    Record,
    Stamp,
    answers_in,
    time_of,
)
from mlrlearn.classroom.student.sheet import folded_id
from mlrlearn.errors import MlrError
from mlrlearn.exercises.authoring.conclusions import written_answers

Cell = dict[str, Any]

MOST_BYTES = 20_000_000
MOST_CELLS = 10_000
STAMP_KEY = "mlrlearn_assignment"  # in the metadata; the class's notebook names no student

_OPENING = re.compile(
    r'\.assignment\(\s*lab="(?P<lab>.{1,200}?)",\s*student="(?P<student>[^"]{0,200})",'
    r'\s*ticket="(?P<ticket>\w{1,200})"'
)
_TYPED_ID = re.compile(r"""\.assignment\(\s*student\s*=\s*(["']?)(.{0,200}?)\1\s*,""")


@dataclass(frozen=True)
class Work:
    """What a saved notebook holds for the grader."""

    owner: Stamp | None
    answers: Answers
    written: dict[int, str]
    filled: set[tuple[int, str]]  # the exercise and part of each value in the text of a check
    failed: set[int]  # the exercises with a filled check whose cell ends in an error
    damaged: int  # records that could not be read
    others: set[Stamp]  # of the records that were made in another notebook, or for another id
    is_practice: bool

    @property
    def time(self) -> int:
        """When the latest answer was given, or 0 if there is none."""
        return time_of(self.answers)

    def values(self, number: int) -> dict[str, Any]:
        """Give the answer to an exercise, as `judge` takes it."""
        return {name: answer.value for name, answer in self.answers.get(number, {}).items()}

    def unrecorded(self, forms: Mapping[int, Mapping[str, Any]]) -> list[int]:
        """List the exercises in which a check is filled in, and yet has left no answer."""
        lacking = set()
        for number, name in self.filled:
            answered = self.answers.get(number, {})
            # A value with no name, or with a misspelt one, may have been meant for any part.
            if number in forms and name not in answered and (name in forms[number] or not answered):
                lacking.add(number)
        return sorted(lacking)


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
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    found = [record for cell in notebook["cells"] for record in _records(cell)]
    records = [record for record in found if record]
    owner = _owner(Stamp.from_json(_field(_field(notebook, "metadata"), STAMP_KEY)), code, records)
    return Work(
        owner,
        _answers(records, owner) if owner else {},
        written=written_answers(cells),
        filled={
            part
            for cell in cells
            for part in filled_parts(cell["source"], cell["cell_type"] == "code")
        },
        failed={
            number
            for cell in cells
            if cell["has_error"]
            for number, _ in filled_parts(cell["source"], is_code=True)
        },
        damaged=len(found) - len(records),
        others={one.stamp for one in records if owner and one.stamp.ticket != owner.ticket},
        is_practice=any("mlr.lab(" in source for source in code),
    )


def _records(cell: object) -> Iterator[Record | None]:
    """Yield the record of each output that has one, or None where it is damaged."""
    for output in _items(_field(cell, "outputs")):
        data = _field(output, "data")
        typed = _field(data, MEDIA_TYPE)
        if record := Record.from_json(typed):
            yield record
        elif TEXT_MARK in (text := _text(_field(data, "text/plain"))):
            yield Record.from_text(text)
        elif typed is not None:
            yield None


def _owner(issued: Stamp | None, code: Sequence[str], records: list[Record]) -> Stamp | None:
    """Trust the file's own stamp over pasted cells, unless the id in its first cell was edited."""
    opened = [Stamp(**call.groupdict()) for source in code for call in _OPENING.finditer(source)]
    if issued and issued.student:
        return next((stamp for stamp in opened if stamp.ticket == issued.ticket), issued)
    # The class's notebook is the work of the id that it was last opened with.
    typed = [stamp.student for stamp in opened]
    typed += [call[2] for source in code for call in _TYPED_ID.finditer(source)]
    ids = set(map(folded_id, typed[:1]))
    if records := [one for one in records if not issued or one.opened_with == issued.ticket]:
        return max(records, key=lambda one: (folded_id(one.stamp.student) in ids, one.time)).stamp
    if issued and typed:
        return Stamp(issued.lab, typed[0], issued.ticket)
    return next(iter(opened), issued)


def _answers(records: list[Record], owner: Stamp) -> Answers:
    """Keep the owner's answers. Version 1 also let pasted ones fill the gaps between those."""
    records = [record for record in records if record.stamp.lab == owner.lab]
    own = answers_in(one for one in records if one.stamp.ticket == owner.ticket)
    pasted = answers_in(
        one for one in records if one.stamp.ticket != owner.ticket and one.version == 1
    )
    return {number: pasted.get(number, {}) | own.get(number, {}) for number in pasted | own}


def _cell(cell: Cell) -> Cell:
    """Take what is needed of a cell, in known types. A file that fails the schema is still read."""
    tags = [tag for tag in _items(_field(cell.get("metadata"), "tags")) if isinstance(tag, str)]
    known = {name: _text(cell.get(name)) for name in ("source", "cell_type", "id")}
    has_error = any(_field(one, "output_type") == "error" for one in _items(cell.get("outputs")))
    return {**known, "metadata": {"tags": tags}, "has_error": has_error}


def _field(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    """Join a text that a notebook may hold as a list of lines."""
    lines = [value] if isinstance(value, str) else _items(value)
    return "".join(line for line in lines if isinstance(line, str))
