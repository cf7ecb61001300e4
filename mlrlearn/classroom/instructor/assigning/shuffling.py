"""Giving each student the options of a choice in an order of their own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mlrlearn.classroom.instructor.key import Student
from mlrlearn.exercises.authoring.options import Options, lettered

_MARK = "\n\n<!-- options --> "  # then the exercise and part, and a line for each option
_FIXED = re.compile(r"(?<![\w\\])\([a-z]\)|attachment:")  # cites a letter, or has a pasted picture
_SHOW = '# Run this cell to see the options, in your own order.\nlab.options({}, "{}")'


def marked(number: int | None, options: Options) -> str:
    """Write what stands for a list of options until a student's order is known."""
    if any(map(_FIXED.search, options.texts)):
        return lettered(options.texts)
    return _MARK.lstrip() + "\n".join([f"{number} {options.part}", *options.texts])


class Choices:
    """The marked options of an assignment's cells, by "exercise part"."""

    def __init__(self, cells: Sequence[NotebookNode]) -> None:
        lists = [cell.source.partition(_MARK)[2].split("\n") for cell in cells]
        self._texts = {part: texts for part, *texts in lists if texts}

    def draw(self, rng: np.random.Generator) -> dict[str, list[str]]:
        """Draw one student's orders."""
        return {
            part: [ascii_lowercase[at] for at in rng.permutation(len(texts))]
            for part, texts in self._texts.items()
        }

    def seen_by(self, student: Student) -> dict[str, list[str]]:
        """List the options in a student's order. Whoever was given none has the lab's."""
        return {
            part: [texts[ascii_lowercase.index(letter)] for letter in student.orders[part]]
            if part in student.orders
            else texts
            for part, texts in self._texts.items()
        }


def with_options(
    cell: NotebookNode, seen: Mapping[str, list[str]] | None
) -> Iterator[NotebookNode]:
    """Yield a cell with one student's list or, for the class, with a code cell that shows it."""
    prompt, _, rest = cell.source.partition(_MARK)
    part = rest.partition("\n")[0]
    cell.source = f"{prompt}\n\n{lettered(seen[part])}" if part and seen else prompt
    yield cell
    if part and not seen:
        yield new_code_cell(_SHOW.format(*part.split()), id=f"{cell.id}-options")
