"""Numbers and names as students type them."""

import re
from collections.abc import Iterable

from mlrlearn.text import unaccented

_INTERCEPT = ("(intercept)", "const")  # as R and statsmodels call it
_RESCALED = re.compile(r"(?:scale|standardize|center)\((.+)\)")


class EitherComma(float):
    """A number typed like "3,912", which is 3.912 in Athens and 3912 in London."""


def number(text: str) -> float:
    """Read a number whose decimal mark is a point or a comma, or raise `ValueError`.

    >>> number("−3,28"), number("2.668,41"), number("2,668.41")
    (-3.28, 2668.41, 2668.41)
    """
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        return EitherComma(text.replace(",", "."))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(".", "")
    return float(text.replace(",", "."))


def meant(given: float, expected: float) -> float:
    """Settle a comma that can be read in two ways in the student's favour.

    >>> meant(number("3,912"), 3.9), meant(number("3,912"), 3900)
    (3.912, 3912)
    """
    if isinstance(given, EitherComma):
        return min(float(given), round(1000 * given), key=lambda one: abs(one - expected))
    return given


def fold(label: str) -> str:
    """Ignore case and spaces in a label, and give the intercept one name."""
    folded = "".join(label.casefold().split())
    return "intercept" if folded in _INTERCEPT else folded


def find(typed: str, among: Iterable[str]) -> str | None:
    """Find the one name that was meant. Accents and `scale(…)` count only to tell names apart.

    >>> find("ΟΧΙ", ["ναι", "όχι"]), find("scale(H2S)", ["H2S"]), find("log(H2S)", ["H2S"])
    ('όχι', 'H2S', None)
    """
    for simplify in (str, fold, _bare):
        found = [name for name in among if simplify(name) == simplify(typed)]
        if len(found) == 1:
            return found[0]
    return None


def _bare(label: str) -> str:
    label = unaccented(fold(label)).replace("`", "")
    rescaled = _RESCALED.fullmatch(label)
    return rescaled[1] if rescaled else label
