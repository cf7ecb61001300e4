"""Reading which exercises an option names."""

from mlrlearn.errors import MlrError
from mlrlearn.exercises.definition import Lab
from mlrlearn.text import ranges


def choose_exercises(text: str, lab: Lab) -> list[int]:
    """Read a list of numbers and ranges.

    >>> from mlrlearn.exercises.catalogue import find_lab
    >>> choose_exercises("13, 1-3", find_lab("cheddar"))
    [1, 2, 3, 13]
    """
    spans = ranges(text)
    if not spans:
        raise MlrError(f'Give exercises as numbers and ranges, like 1-6,13, not "{text}".')
    ends = [(lab.exercise(first).number, lab.exercise(last).number) for first, last in spans]
    numbers = sorted(one.number for one in lab.exercises)
    return [one for one in numbers if any(first <= one <= last for first, last in ends)]
