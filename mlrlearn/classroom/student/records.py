"""The record of all answers that an assignment leaves in its outputs, and whose it is."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.capture import is_blank, plain, whole

MEDIA_TYPE = "application/vnd.mlrlearn.answer+json"
TEXT_MARK = "\nmlrlearn-record: "  # in the plain text, for editors that drop unknown media types
VERSION = 2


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


Answers = dict[int, dict[str, Answer]]  # by exercise and part; a blank check leaves no parts


@dataclass(frozen=True)
class Record:
    """All that a student had answered at some time. Version 1 held one exercise only.

    >>> record = Record(Stamp("cheddar", "007", "5e1f"), {7: {"sigma2": Answer(102.6, 1)}}, time=2)
    >>> Record.from_json(record.to_json()) == record
    True
    """

    stamp: Stamp
    answers: Answers
    time: int = 0
    opened_with: str = ""  # the ticket in the opening cell, which is the class's since version 2
    version: int = VERSION

    def to_json(self) -> dict[str, Any]:
        """Describe the record as plain data."""
        answers = {
            str(number): {name: vars(answer) for name, answer in parts.items()}
            for number, parts in self.answers.items()
        }
        return {
            "version": VERSION,
            "stamp": vars(self.stamp),
            "time": self.time,
            "opened_with": self.opened_with,
            "answers": answers,
        }

    def to_text(self) -> str:
        """Write the record as the last line of an output's plain text."""
        return TEXT_MARK + json.dumps(self.to_json(), separators=(",", ":"))

    @staticmethod
    def from_json(value: object) -> "Record | None":
        """Read a record, or give None for a damaged one."""
        match value:
            case {"version": int(version)} if version > VERSION:
                raise MlrError("Its answers were recorded by a newer mlrlearn. Upgrade to read it.")
            case {"version": 1, "stamp": whose, "exercise": int(number), "parts": parts}:
                return _record(whose, {number: parts}, version=1)
            case {
                "version": 2,
                "stamp": whose,
                "time": int(time),
                "answers": dict(answers),
                **rest,
            }:
                return _record(whose, answers, time=time, opened_with=str(rest.get("opened_with")))
        return None

    @staticmethod
    def from_text(text: str) -> "Record | None":
        """Read the record that ends an output's plain text, or give None for a damaged one."""
        try:
            value = json.loads(text.rpartition(TEXT_MARK)[2])
        except (ValueError, RecursionError):
            return None
        return Record.from_json(value)


def merged(*sources: Answers) -> Answers:
    """Keep each part's latest answer.

    >>> merged({7: {"a": Answer(1, time=5)}}, {7: {"a": Answer(2, time=3)}, 8: {}})
    {7: {'a': Answer(value=1, time=5)}, 8: {}}
    """
    latest: Answers = {}
    for answers in sources:
        for number, parts in answers.items():
            held = latest.setdefault(number, {})
            for name, answer in parts.items():
                if name not in held or answer.time >= held[name].time:
                    held[name] = answer
    return latest


def answers_in(records: Iterable[Record]) -> Answers:
    """Merge records that came from a file, whose values may be of any size and shape."""
    latest = merged(*(record.answers for record in records))
    return {
        number: {
            name: Answer(value, answer.time)
            for name, answer in parts.items()
            if not is_blank(value := whole(answer.value))
        }
        for number, parts in latest.items()
    }


def time_of(answers: Answers) -> int:
    """Tell when the latest answer was given, or give 0 if there is none."""
    return max((answer.time for parts in answers.values() for answer in parts.values()), default=0)


def _record(whose: object, described: Mapping[Any, Any], **rest: Any) -> Record | None:
    try:
        answers = {
            int(number): {
                name: Answer(one["value"], int(one["time"])) for name, one in parts.items()
            }
            for number, parts in described.items()
        }
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return None
    stamp = Stamp.from_json(whose)
    return Record(stamp, answers, **rest) if stamp else None
