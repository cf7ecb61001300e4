"""When a number that a student gives counts as the number that we computed."""

from decimal import Decimal
from enum import IntEnum

DIGITS = 3  # the fewest significant digits that an answer may be rounded to
NOISE = 1e-6  # two sound methods, even in single precision, agree to this share
NEARBY = 0.01  # rounding on the way seldom moves a result by more than this share


class Match(IntEnum):
    """How well two values agree. Several values agree as well as the worst of them."""

    DIFFERENT = 0
    CLOSE = 1
    ROUGH = 2  # the same value, rounded to too few digits
    EQUAL = 3


def match(given: float, expected: float, scale: float = 0.0) -> Match:
    """Compare two numbers, allowing for rounding and for nothing else.

    Digits are counted from the leading one of `expected`, or of `scale` if that is larger.

    >>> [match(given, 102.6312).name for given in (102.63, 103, 100, 102.6169, 88.9)]
    ['EQUAL', 'EQUAL', 'ROUGH', 'CLOSE', 'DIFFERENT']
    """
    scale = max(abs(expected), scale)
    error = abs(given - expected)
    if error <= NOISE * scale:
        return Match.EQUAL
    coarsest = 10.0 ** (Decimal(scale).adjusted() - DIGITS + 1)
    written = _last_place(given) if given else coarsest
    if _rounds_away(error, min(written, coarsest)):
        return Match.EQUAL
    if _rounds_away(error, written) and error <= scale / 3:  # 1 is no rounding of 0.6
        return Match.ROUGH
    return Match.CLOSE if error <= NEARBY * scale else Match.DIFFERENT


def match_end(given: float, expected: float, width: float) -> Match:
    """Compare an end of an interval, whose width says how many digits matter.

    >>> match_end(-1.3, -1.289, width=50.6).name, match_end(1010, 1012.3, width=4).name
    ('EQUAL', 'ROUGH')
    """
    result = match(given, expected, scale=width)
    error = abs(given - expected)
    if result is Match.EQUAL and error > max(NEARBY * width, NOISE * abs(expected)):
        return Match.ROUGH
    if result is Match.CLOSE and error > NEARBY * width:
        return Match.DIFFERENT
    return result


def _last_place(number: float) -> float:
    """The place of the last digit that is not zero: 0.01 for 102.63, and for 102.630000001."""
    digits = Decimal(f"{number:.7g}").normalize()
    return 10.0 ** int(digits.as_tuple().exponent)


def _rounds_away(error: float, place: float) -> bool:
    return error <= place / 2 * (1 + NOISE)
