"""Reading words and ranges as people type them, and naming headings as JupyterLab does."""

import re
import unicodedata

_RANGE = re.compile(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?")


def unaccented(text: str) -> str:
    """Drop letter case and accents.

    >>> unaccented("Όχι") == unaccented("ΟΧΙ")
    True
    """
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def anchor(heading: str) -> str:
    """Give the name by which JupyterLab links to a heading.

    >>> anchor("The unbiased estimator")
    'The-unbiased-estimator'
    """
    return heading.replace(" ", "-")


def ranges(text: str) -> list[tuple[int, int]]:
    """Read numbers and rising ranges as pairs of ends. Any other text gives none.

    >>> ranges("13, 1-3"), ranges("3-1"), ranges("all")
    ([(13, 13), (1, 3)], [], [])
    """
    found = [_RANGE.fullmatch(piece) for piece in text.split(",")]
    spans = [(int(ends[1]), int(ends[2] or ends[1])) for ends in found if ends]
    return spans if len(spans) == len(found) and all(a <= b for a, b in spans) else []
