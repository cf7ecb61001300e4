"""When a number that a student gives counts as the number that we computed."""

from decimal import Decimal
from enum import IntEnum
from typing import Any

from mlrlearn.exercises.answers.spelling import meant

DIGITS = 3  # the fewest significant digits that an answer may be rounded to
NOISE = 1e-6  # two sound methods, even in single precision, agree to this share
NEARBY = 0.02  # rounding on the way seldom moves a result by more than this share
# Of an interval's width: how far a t quantile of three digits moves an end, and the most allowed.
TABLE_ERROR, END_ERROR = 0.0025, 0.01
T_ERROR = 0.0005  # a summary prints t to three decimal places
TWICE_ROUNDED = 1.1  # 15.648 is printed as 15.65, which a student then rounds to 15.7


class Match(IntEnum):
    """How well two values agree. Several values agree as well as the worst of them."""

    DIFFERENT = 0
    CLOSE = 1
    ROUGH = 2  # the same value, rounded to too few digits
    ACCURATE = 3  # as near as a rounding to enough digits could be
    EQUAL = 4  # the same value, or its rounding to enough digits


def match(given: float, expected: float, scale: float = 0.0, slack: float = 0.0) -> Match:
    """Compare two numbers, allowing for rounding and for a further error of `slack`.

    Digits are counted from the leading one of `expected`, or of `scale` if that is larger.

    >>> [match(given, 102.6312).name for given in (102.63, 103, 10.13**2, 100, 102.01, 88.9)]
    ['EQUAL', 'EQUAL', 'ACCURATE', 'ROUGH', 'CLOSE', 'DIFFERENT']
    """
    given = meant(given, expected)
    scale = max(abs(expected), scale)
    error = abs(given - expected)
    if error <= NOISE * scale:
        return Match.EQUAL
    coarsest = _coarsest_place(scale)
    written = _last_place(given) if given else coarsest
    if _rounds_away(error, min(written, coarsest)):
        return Match.EQUAL
    if error <= tolerance(scale, slack) * (1 + NOISE):
        return Match.ACCURATE
    if _rounds_away(error, written) and error <= scale / 3:  # 1 is no rounding of 0.6
        return Match.ROUGH
    return Match.CLOSE if error <= NEARBY * scale else Match.DIFFERENT


def match_end(given: float, expected: float, width: float) -> Match:
    """Compare an end of an interval, whose width says how many digits matter.

    >>> match_end(-1.3, -1.289, width=50.6).name, match_end(1010, 1012.3, width=4).name
    ('EQUAL', 'ROUGH')
    """
    result = match(given, expected, scale=width, slack=TABLE_ERROR * width)
    error = abs(meant(given, expected) - expected)
    if error <= _most_at_end(expected, width):
        return result
    if result is not Match.DIFFERENT and _rounds_away(error, _last_place(given)):
        return Match.ROUGH
    return Match.CLOSE if error <= NEARBY * width else Match.DIFFERENT


def tolerance(scale: float, slack: float = 0.0) -> float:
    """Give the largest error with which `match` accepts a number of this size.

    >>> round(tolerance(102.6312), 6)
    0.55
    """
    return TWICE_ROUNDED * _coarsest_place(abs(scale)) / 2 + slack


def end_tolerance(expected: float, width: float) -> float:
    """Give the largest error with which `match_end` accepts an end of an interval."""
    by_digits = tolerance(max(abs(expected), width), TABLE_ERROR * width)
    return min(by_digits, _most_at_end(expected, width))


def has_few_digits(given: float) -> bool:
    """Tell whether a number is written with too few digits, unless the next ones are zeros.

    >>> [has_few_digits(given) for given in (0.95, 0.951, 1200, 102, 0)]
    [True, False, True, False, True]
    """
    return len(Decimal(f"{given:.7g}").normalize().as_tuple().digits) < DIGITS


def is_nearer(given: Any, value: Any, than: Any) -> bool:
    """Tell whether numbers, alone or in lists and dicts, are nearer to one value than to another.

    >>> is_nearer([1.0, 2.4], [1.0, 2.5], than=[1.0, 2.0])
    True
    """
    return _distance(given, value) < _distance(given, than) * (1 - NOISE)


def _distance(given: Any, expected: Any) -> float:
    if isinstance(expected, dict):
        if isinstance(given, dict):
            given = [given.get(label) for label in expected]
        expected = list(expected.values())
    if isinstance(given, dict):
        given = list(given.values())
    if isinstance(given, list) and isinstance(expected, list):
        return sum(map(_distance, given, expected))
    if isinstance(given, int | float) and isinstance(expected, int | float):
        return abs(meant(given, expected) - expected)
    return float("inf")


def _most_at_end(expected: float, width: float) -> float:
    return max(END_ERROR * width, NOISE * abs(expected))


def _coarsest_place(scale: float) -> float:
    """The place of the last digit that an answer must have: 1 for 102.63."""
    return 10.0 ** (Decimal(scale).adjusted() - DIGITS + 1) if scale else 0.0


def _last_place(number: float) -> float:
    """The place of the last digit that is not zero: 0.01 for 102.63, and for 102.630000001."""
    digits = Decimal(f"{number:.7g}").normalize()
    return 10.0 ** int(digits.as_tuple().exponent)


def _rounds_away(error: float, place: float) -> bool:
    return error <= place / 2 * (1 + NOISE)
