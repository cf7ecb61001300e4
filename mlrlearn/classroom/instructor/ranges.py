"""Reading which exercises an option names."""

import re

from mlrlearn.errors import MlrError
from mlrlearn.exercises.definition import Lab


def choose_exercises(text: str, lab: Lab) -> list[int]:
    """Read a list of numbers and ranges.

    >>> from mlrlearn.exercises.catalogue import find_lab
    >>> choose_exercises("13, 1-3", find_lab("cheddar"))
    [1, 2, 3, 13]
    """
    chosen: set[int] = set()
    for piece in text.split(","):
        ends = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", piece)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise MlrError(f'Give exercises as numbers and ranges, like 1-6,13, not "{text}".')
        first, last = (lab.exercise(int(end)).number for end in (ends[1], ends[2] or ends[1]))
        chosen.update(one.number for one in lab.exercises if first <= one.number <= last)
    return sorted(chosen)
