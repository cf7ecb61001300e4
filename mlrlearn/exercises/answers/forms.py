"""The forms that an answer can take. A form knows what an answer looks like, never its value."""

import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.capture import plain, why_unusable
from mlrlearn.exercises.answers.precision import Match, match, match_end

Parts = Mapping[str, Any]  # a value for each part of an exercise, by the part's name


class Form(ABC):
    """A kind of answer: how to read one, and how to compare two."""

    @property
    @abstractmethod
    def request(self) -> str:
        """A sentence that says what to pass."""

    def capture(self, value: object) -> Any:
        """Keep what will be judged of a live value: unless a form says otherwise, plain data."""
        return plain(value)

    @abstractmethod
    def read(self, value: Any) -> Any:
        """Put a captured value in the shape that `compare` takes, or raise `MlrError`."""

    def confirm(self, given: Any) -> None:  # noqa: B027
        """Refuse a value that could be read but cannot be right, such as one with other labels.

        This is apart from `read` because a known mistake often has the wrong labels.
        """

    def compare(self, given: Any, expected: Any, others: Parts) -> Match:
        """Compare two values that were read. `others` holds the expected value of every part."""
        return Match.EQUAL if given == expected else Match.DIFFERENT

    def assess(self, given: Any, expected: Any, match: Match) -> tuple[Match, str]:
        """Have the last word on how a value compared with the right one, and add any advice."""
        return match, ""

    def refusal(self, value: Any) -> MlrError:
        """Make the error for a value that is not of this form."""
        return MlrError(f"{self.request} {why_unusable(value) or _description(value)}")


@dataclass(frozen=True)
class Number(Form):
    """One number, which may come inside a list, an array or a Series.

    >>> Number().read({"H2S": "3.9"})
    3.9
    """

    request = "Give one number."

    def read(self, value: Any) -> float:
        value = _unwrap(value)
        try:
            number = float(value.replace("−", "-") if isinstance(value, str) else value)
        except (TypeError, ValueError):
            raise self.refusal(value) from None
        if not math.isfinite(number):
            raise self.refusal(value)
        return number

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        return match(given, expected)


@dataclass(frozen=True)
class Count(Number):
    """A whole number, such as degrees of freedom, for which nearly right is wrong."""

    request = "Give a whole number."

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        return Match.EQUAL if math.isclose(given, expected) else Match.DIFFERENT


@dataclass(frozen=True)
class Proportion(Number):
    """A number from 0 to 1. One above 1, or with a per cent sign, can only be a percentage.

    >>> [Proportion().read(value) for value in (0.25, 25, "0.5%")]
    [0.25, 0.25, 0.005]
    """

    request = "Give one number from 0 to 1, or a percentage."

    def read(self, value: Any) -> float:
        value = _unwrap(value)
        if isinstance(value, str) and value.strip().endswith("%"):
            return super().read(value.strip().removesuffix("%")) / 100
        number = super().read(value)
        return number / 100 if number > 1 + 1e-9 else number

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        printed_as_zero = given == 0 and 0 < expected < 0.005
        return Match.ROUGH if printed_as_zero else match(given, expected)


@dataclass(frozen=True)
class End(Number):
    """One end of an interval whose other end is the part named `opposite`.

    >>> End("upper").compare(-1.3, -1.289, {"upper": 49.33}).name
    'EQUAL'
    """

    opposite: str

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        return match_end(given, expected, width=abs(others[self.opposite] - expected))


@dataclass(frozen=True)
class Interval(Form):
    """Both ends of an interval: a pair, or a row with `lower` and `upper`.

    >>> Interval().read({"fit": 2, "lower": 1, "upper": 3})
    [1.0, 3.0]
    """

    request = "Give an interval, as (lower, upper)."

    def read(self, value: Any) -> list[float]:
        value = _unwrap(value)
        if isinstance(value, dict) and {"lower", "upper"} <= value.keys():
            value = [value["lower"], value["upper"]]
        elif isinstance(value, dict) and not why_unusable(value):
            value = list(value.values())
        if not isinstance(value, list) or len(value) != 2:
            raise self.refusal(value)
        return sorted(Number().read(end) for end in value)

    def compare(self, given: list[float], expected: list[float], others: Parts) -> Match:
        width = expected[1] - expected[0]
        return min(match_end(*ends, width) for ends in zip(given, expected, strict=True))


@dataclass(frozen=True)
class Labelled(Form):
    """A number for each label: a Series or dict in any order, or a list in the labels' order.

    >>> Labelled(["Intercept", "H2S"]).read({"h2s": 5.8, "(Intercept)": -9.8})
    {'h2s': 5.8, 'intercept': -9.8}
    """

    labels: Sequence[str]

    @property
    def item(self) -> Form:
        """The form of each label's value."""
        return Number()

    @property
    def request(self) -> str:
        return f"Give a number for each of {listing(self.labels)}, as a Series, a dict or a list."

    def read(self, value: Any) -> dict[str, Any]:
        inside = _unwrap(value)  # a table of one row, or an array of shape (1, p)
        if isinstance(inside, list | dict) and len(inside) == len(self.labels):
            value = inside
        if isinstance(value, list) and len(value) == len(self.labels):
            value = dict(zip(self.labels, value, strict=True))
        if not isinstance(value, dict) or why_unusable(value):
            raise self.refusal(value)
        try:
            given = {_fold(label): self.item.read(item) for label, item in value.items()}
        except MlrError:
            fault = "This is something else, such as a wider table: pick what is asked."
            raise MlrError(f"{self.request} {fault}") from None
        if "intercept" not in map(_fold, self.labels):  # as in fit.coef, where slopes are asked for
            given.pop("intercept", None)
        return given

    def confirm(self, given: dict[str, Any]) -> None:
        if lacking := [label for label in self.labels if _fold(label) not in given]:
            raise MlrError(f"{self.request} This lacks {listing(lacking)}.")
        if extra := given.keys() - map(_fold, self.labels):
            raise MlrError(f"{self.request} Leave out {listing(sorted(extra))}.")

    def compare(self, given: dict[str, Any], expected: dict[str, Any], others: Parts) -> Match:
        if given.keys() != expected.keys():
            return Match.DIFFERENT
        return min(self.item.compare(given[label], expected[label], {}) for label in given)


@dataclass(frozen=True)
class Intervals(Labelled):
    """An interval for each label, as `fit.confint()` gives them.

    >>> Intervals(["H2S", "Lactic"]).read([[1.6, 6.3], [3.6, 36.2]])
    {'h2s': [1.6, 6.3], 'lactic': [3.6, 36.2]}
    """

    @property
    def item(self) -> Form:
        return Interval()

    @property
    def request(self) -> str:
        return (
            f"Give an interval for each of {listing(self.labels)}, as a table or a dict of pairs."
        )


@dataclass(frozen=True)
class Vector(Form):
    """Numbers in one unit, such as residuals. Digits are counted from the largest of them.

    >>> Vector().compare([0.04, 2.63], {"1": 0.0421, "2": 2.6312}, {}).name
    'EQUAL'
    """

    request = "Give a column of numbers, as a Series, an array or a list."

    def read(self, value: Any) -> dict[str, float] | list[float]:
        value = _unwrap(value)
        rows = list(value.values()) if isinstance(value, dict) else value
        if isinstance(rows, list) and rows and isinstance(row := _unwrap(rows[0]), dict):
            raise self.refusal(row)  # a table of several columns
        if isinstance(value, dict) and value and not why_unusable(value):
            return {label: Number().read(item) for label, item in value.items()}
        if isinstance(value, list) and value:
            return [Number().read(item) for item in value]
        raise self.refusal(value)

    def compare(self, given: Any, expected: Any, others: Parts) -> Match:
        if isinstance(expected, list):
            expected = {str(position): item for position, item in enumerate(expected)}
        if isinstance(given, list) and len(given) == len(expected):
            given = dict(zip(expected, given, strict=True))
        if isinstance(given, list) or given.keys() != expected.keys():
            return Match.DIFFERENT
        scale = max(abs(item) for item in expected.values())
        return min(match(given[label], expected[label], scale) for label in expected)


@dataclass(frozen=True)
class Choice(Form):
    """One of the options that the question lists, by default the letters a to d.

    With `texts`, each option's Markdown, an assignment can shuffle the options.

    >>> Choice().read(" (B) ")
    'b'
    """

    options: Sequence[str] = "abcd"
    texts: Sequence[str] = ()

    @property
    def request(self) -> str:
        return f"Give one of {listing(map(_quoted, self.options))}."

    def read(self, value: Any) -> str:
        value = _unwrap(value)
        for option in self.options:
            if isinstance(value, str) and _fold(value.strip("(). ")) == _fold(option):
                return option
        raise self.refusal(value)


@dataclass(frozen=True)
class Names(Form):
    """Any number of the names in `among`, in any order.

    >>> Names(["x1", "x2", "x3"]).read("X2 + x1")
    ['x1', 'x2']
    """

    among: Sequence[str]

    @property
    def request(self) -> str:
        return f"Give a list of names from {listing(self.among)}, or [] for none."

    def read(self, value: Any) -> list[str]:
        if isinstance(value, str):
            value = [] if _fold(value) == "none" else re.split(r"[,+]|\band\b", value)
        if not isinstance(value, list):
            raise self.refusal(value)
        known = {_fold(name): name for name in self.among}
        for name in value:
            if not isinstance(name, str) or _fold(name) not in known:
                raise MlrError(f"{self.request} This is a list that holds {_quoted(name)}.")
        return sorted({known[_fold(name)] for name in value})


def _description(value: Any) -> str:
    if isinstance(value, dict) and value:
        labels = listing(value, most=6)
        return f"This is a table or Series with the labels {labels}: pick what is asked."
    if isinstance(value, list | dict):
        return f"This is a list of length {len(value)}."
    return "This is partly blank." if value is None else f"This is {_quoted(value)}."


def _quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _unwrap(value: Any) -> Any:
    """Take a value out of any lists and tables that hold nothing else."""
    while isinstance(value, list | dict) and len(value) == 1:
        (value,) = value.values() if isinstance(value, dict) else value
    return value


def _fold(label: str) -> str:
    """Ignore case and spaces in a label, and accept R's and statsmodels' word for the intercept."""
    folded = "".join(label.casefold().split())
    return "intercept" if folded in ("(intercept)", "const") else folded
