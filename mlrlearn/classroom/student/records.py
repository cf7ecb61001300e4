"""The record that `check` leaves in a cell's output, and the stamp that says whose it is."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.capture import is_blank, plain

MEDIA_TYPE = "application/vnd.mlrlearn.answer+json"
VERSION = 1


@dataclass(frozen=True)
class Stamp:
    """Whose copy of which lab. The ticket is a random word that only that copy and the key hold."""

    lab: str
    student: str
    ticket: str

    @staticmethod
    def from_json(value: object) -> "Stamp | None":
        """Read a stamp, or give None for anything else."""
        match value:
            case {"lab": str(lab), "student": str(student), "ticket": str(ticket)}:
                return Stamp(plain(lab), plain(student), plain(ticket))
        return None


@dataclass(frozen=True)
class Answer:
    """One part's value, and when it was given, in microseconds since 1970.

    The clock orders answers, since cells can be moved and their counts restart with the kernel.
    """

    value: Any
    time: int


@dataclass(frozen=True)
class Record:
    """The answered parts of one exercise.

    >>> record = Record(Stamp("cheddar", "007", "5e1f"), 7, {"sigma2": Answer(102.6, time=1)})
    >>> Record.from_json(record.to_json()) == record
    True
    """

    stamp: Stamp
    exercise: int
    parts: Mapping[str, Answer]

    def to_json(self) -> dict[str, Any]:
        """Describe the record as plain data."""
        return {"version": VERSION, **asdict(self)}

    @staticmethod
    def from_json(value: object) -> "Record | None":
        """Read a record, or give None for a damaged one."""
        match value:
            case {"version": int(version)} if version > VERSION:
                raise MlrError("Its answers were recorded by a newer mlrlearn. Upgrade to read it.")
            case {"version": 1, "stamp": whose, "exercise": int(number), "parts": dict(parts)}:
                stamp = Stamp.from_json(whose)
                if stamp and all(map(_is_answer, parts.values())):
                    return Record(stamp, number, _answers(parts))
        return None


def _is_answer(part: object) -> bool:
    return isinstance(part, dict) and "value" in part and isinstance(part.get("time"), int)


def _answers(parts: Mapping[str, Any]) -> dict[str, Answer]:
    answers = {name: Answer(plain(part["value"]), part["time"]) for name, part in parts.items()}
    return {name: answer for name, answer in answers.items() if not is_blank(answer.value)}
