"""The forms that an answer can take. A form knows what an answer looks like, never its value."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers import shapes, spelling
from mlrlearn.exercises.answers.capture import MISSING, plain
from mlrlearn.exercises.answers.precision import (
    T_ERROR,
    Match,
    end_tolerance,
    match,
    match_end,
    tolerance,
)
from mlrlearn.exercises.answers.shapes import is_table, quoted, unwrap
from mlrlearn.exercises.answers.spelling import find, fold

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
        return MlrError(f"{self.request} {shapes.description(value)}")


@dataclass(frozen=True)
class Number(Form):
    """One number, which may come inside a list, an array or a Series.

    >>> Number().read({"H2S": "3.9"})
    3.9
    """

    request = "Give one number."

    def read(self, value: Any) -> float:
        value = unwrap(value)
        try:
            number = spelling.number(value) if isinstance(value, str) else float(value)
        except (TypeError, ValueError):
            raise self.refusal(value) from None
        if not math.isfinite(number):
            raise self.refusal(value)
        return number

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        return match(given, expected)

    def tolerance(self, expected: float, others: Parts) -> float:
        """Give the largest error that `compare` accepts, for a marker or a quiz to go by."""
        return tolerance(expected)


@dataclass(frozen=True)
class Count(Number):
    """A whole number, such as degrees of freedom, for which nearly right is wrong."""

    request = "Give a whole number."

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        same = math.isclose(spelling.meant(given, expected), expected)
        return Match.EQUAL if same else Match.DIFFERENT

    def tolerance(self, expected: float, others: Parts) -> float:
        return 0.0


@dataclass(frozen=True)
class FStatistic(Number):
    """An F, which may be as far off as the square of a printed t.

    >>> FStatistic().compare(0.073**2, 0.0054006, {}).name
    'ACCURATE'
    """

    def compare(self, given: float, expected: float, others: Parts) -> Match:
        return match(given, expected, slack=self._slack(expected))

    def tolerance(self, expected: float, others: Parts) -> float:
        return tolerance(expected, self._slack(expected))

    def _slack(self, expected: float) -> float:
        return 2 * math.sqrt(abs(expected)) * T_ERROR


@dataclass(frozen=True)
class Proportion(Number):
    """A number from 0 to 1. One above 1, or with a per cent sign, can only be a percentage.

    >>> [Proportion().read(value) for value in (0.25, 25, "0.5%")]
    [0.25, 0.25, 0.005]
    """

    request = "Give one number from 0 to 1, or a percentage."

    def read(self, value: Any) -> float:
        value = unwrap(value)
        if isinstance(value, str) and not set(value).isdisjoint("<>≤≥"):
            raise MlrError(
                "Give the number itself, and not a bound on it. For a p-value, use the printed "
                "test, or a tail area from scipy.stats."
            )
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

    def tolerance(self, expected: float, others: Parts) -> float:
        return end_tolerance(expected, width=abs(others[self.opposite] - expected))


@dataclass(frozen=True)
class Interval(Form):
    """Both ends of an interval: a pair, or a row with `lower` and `upper`.

    >>> Interval().read({"fit": 2, "lower": 1, "upper": 3})
    [1.0, 3.0]
    """

    request = "Give an interval, as (lower, upper)."

    def read(self, value: Any) -> list[float]:
        value = unwrap(value)
        ends = shapes.ends(value)
        if not isinstance(ends, list) or len(ends) != 2:
            raise self.refusal(value)
        return sorted(Number().read(end) for end in ends)

    def compare(self, given: list[float], expected: list[float], others: Parts) -> Match:
        width = expected[1] - expected[0]
        return min(match_end(*ends, width) for ends in zip(given, expected, strict=True))


@dataclass(frozen=True)
class Labelled(Form):
    """A number for each label: a Series or dict in any order, or a list in the labels' order.

    Rows that were not asked for are ignored, such as the intercept where slopes are wanted.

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
        value = shapes.by_label(value, self.labels)
        if not is_table(value):
            raise self.refusal(value)
        given = {}
        for label, item in value.items():
            try:
                given[fold(label)] = self.item.read(item)
            except MlrError:
                if label in self.labels:
                    fault = f"For {label}: {shapes.description(unwrap(item))}"
                    raise MlrError(f"{self.request} {fault}") from None
        if "intercept" not in map(fold, self.labels):
            given.pop("intercept", None)
        return given

    def confirm(self, given: dict[str, Any]) -> None:
        if lacking := [label for label in self.labels if fold(label) not in given]:
            raise MlrError(f"{self.request} This lacks {listing(lacking)}.")

    def compare(self, given: dict[str, Any], expected: dict[str, Any], others: Parts) -> Match:
        if not expected or expected.keys() - given.keys():
            return Match.DIFFERENT
        return min(self.item.compare(given[label], expected[label], {}) for label in expected)


@dataclass(frozen=True)
class Proportions(Labelled):
    """A share for each label. If one is a percentage above 1, so are the others.

    >>> Proportions(["full", "reduced"]).read({"full": 25, "reduced": 0.5})
    {'full': 0.25, 'reduced': 0.005}
    """

    @property
    def item(self) -> Form:
        return Proportion()

    def read(self, value: Any) -> dict[str, Any]:
        shares = super().read(value)
        typed = {fold(label): item for label, item in shapes.by_label(value, self.labels).items()}
        bare = {
            label: Number().read(typed[label])
            for label in shares.keys() & map(fold, self.labels)
            if "%" not in str(typed[label])
        }
        if any(number != shares[label] for label, number in bare.items()):
            return shares | {label: number / 100 for label, number in bare.items()}
        return shares


@dataclass(frozen=True)
class Intervals(Labelled):
    """An interval for each label, as `fit.confint()` gives them, or a Series for each end.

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

    def read(self, value: Any) -> dict[str, Any]:
        return super().read(shapes.paired(value, self.labels))


@dataclass(frozen=True)
class Vector(Form):
    """Numbers in one unit, such as residuals. Digits are counted from the largest of them.

    >>> Vector().compare([0.04, 2.63], {"1": 0.0421, "2": 2.6312}, {}).name
    'EQUAL'
    """

    request = "Give a column of numbers, as a Series, an array or a list."

    def read(self, value: Any) -> dict[str, float] | list[float]:
        value = unwrap(value)
        rows = list(value.values()) if isinstance(value, dict) else value
        if isinstance(rows, list) and rows and isinstance(row := unwrap(rows[0]), dict):
            raise self.refusal(row)  # a table of several columns
        if is_table(value):  # the rows that a fit left out may still be there, empty
            return {label: Number().read(one) for label, one in value.items() if one != MISSING}
        if isinstance(value, list) and value:
            return [Number().read(one) for one in value if one != MISSING]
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
        return f"Give one of {listing(map(quoted, self.options))}."

    def read(self, value: Any) -> str:
        value = unwrap(value)
        if isinstance(value, str) and (option := find(value.strip("(). "), self.options)):
            return option
        raise self.refusal(value)


@dataclass(frozen=True)
class Names(Form):
    """Any number of the names in `among`, in any order: a list, a phrase or a filtered Series.

    >>> Names(["x1", "x2", "x3"]).read("X2 + x1")
    ['x1', 'x2']
    """

    among: Sequence[str]

    @property
    def request(self) -> str:
        return f"Give a list of names from {listing(self.among)}, or [] for none."

    def read(self, value: Any) -> list[str]:
        names = shapes.names(value)
        if not isinstance(names, list):
            raise self.refusal(value)
        found = set()
        for name in names:
            if isinstance(name, str) and (known := find(name, self.among)):
                found.add(known)
            elif not isinstance(name, str) or fold(name) != "intercept":
                raise MlrError(f"{self.request} This is a list that holds {quoted(name)}.")
        return sorted(found)
