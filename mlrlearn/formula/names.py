"""Matching a name that a user typed to a name that exists."""

import unicodedata
from collections.abc import Sequence

from mlrlearn.errors import MlrError, listing, unknown

BACKTICKS = "Put a column name that has spaces or signs in backticks: `crop yield`."
NO_COLUMN = 'There is no column "{name}".'
NO_COEFFICIENT = 'There is no coefficient "{name}".'


def fold(name: str) -> str:
    """Remove the differences that are hard to see: letter case, spacing, and µ against μ."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find(name: str, names: Sequence[str], refusal: str = NO_COLUMN) -> int:
    """Give the position of the one name that matches exactly or, failing that, apart from case.

    >>> find("h2s", ["taste", "H2S"])
    1
    """
    matches = [i for i, other in enumerate(names) if other == name]
    matches = matches or [i for i, other in enumerate(names) if fold(other) == fold(name)]
    if not matches:
        raise unknown(refusal, name, names)
    if len(matches) > 1:
        raise MlrError(
            f'"{name}" could mean more than one of these: {listing(names[i] for i in matches)}. '
            "Type the name exactly, or rename one of them."
        )
    return matches[0]
