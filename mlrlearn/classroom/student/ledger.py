"""A student's answers, in a file that their ticket finds, whatever becomes of the notebook."""

import time
from collections.abc import Mapping
from typing import Any

from mlrlearn.classroom.student.records import (
    VERSION,
    Answer,
    Answers,
    Record,
    Stamp,
    answers_in,
    merged,
    time_of,
)
from mlrlearn.storage import Content, Store


class Ledger:
    """Each part's latest answer, shared by all the kernels on this computer.

    >>> stamp = Stamp("cheddar", "007", "5e1f")
    >>> Ledger(stamp).enter(7, {"sigma2": 102.6})
    >>> Ledger(stamp).values(7)
    {'sigma2': 102.6}
    """

    def __init__(self, stamp: Stamp, opened_with: str = "") -> None:
        self.stamp = stamp
        self.answers: Answers = {}
        self.is_stored = False  # if not, the answers are only in this kernel and in the outputs
        self._opened_with = opened_with
        self._store = Store(f"assignment-{stamp.ticket}", VERSION)
        self.take_up()

    def values(self, number: int) -> dict[str, Any]:
        """Give the answer to an exercise."""
        return {name: answer.value for name, answer in self.answers.get(number, {}).items()}

    def record(self) -> Record:
        """Give all the answers, dated after the latest of them even if the clock was set back."""
        now = max(time.time_ns() // 1000, time_of(self.answers) + 1)
        return Record(self.stamp, self.answers, now, self._opened_with)

    def enter(self, number: int, values: Mapping[str, Any]) -> None:
        """Make these the latest answers to some parts of an exercise."""
        self._merge(self._store.read())
        now = self.record().time
        self.take_up({number: {name: Answer(value, now) for name, value in values.items()}})

    def take_up(self, *found: Answers) -> None:
        """Add what other kernels have stored, and answers found elsewhere, where they are later."""
        self.answers = merged(self.answers, *found)
        self.is_stored = self._store.update(self._merge)
        if not self.is_stored:
            self._merge(self._store.read())

    def _merge(self, content: Content) -> Content:
        if stored := Record.from_json(content):
            self.answers = merged(answers_in([stored]), self.answers)
        return self.record().to_json()
