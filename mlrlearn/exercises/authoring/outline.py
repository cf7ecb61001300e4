"""Reading a solution notebook: which cells are for students, and which exercise each is in."""

import ast
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlrlearn.errors import MlrError

STUDENT = "student"  # the tag of a cell that every student sees
PRACTICE = "practice"  # the tag of a cell that is in the student's copy, but in no assignment
OPTIONS = "options"  # the tag of a choice, which students see without its marks and rebuttals
PROOF = "proof"  # the tag of a goal to prove, with the facts that may be cited
HINTS = "hints"  # the tag of an exercise's hints, which `lab.hint` shows one at a time

Cell = Any  # a dict from the file, or nbformat's node

_HEADING = re.compile(r"\s*##? ")
_NUMBERED = re.compile(r"^## +([^\d\n]*?) *(\d+)(.*)$", re.MULTILINE)


@dataclass
class Stretch:
    """The cells from one heading to the next. Those of an exercise have its number and title."""

    number: int | None = None
    title: str = ""
    cells: list[Cell] = field(default_factory=list)

    @property
    def shown(self) -> list[Cell]:
        """The cells that students get."""
        return [cell for cell in self.cells if _is_shown(cell)]

    @property
    def worked(self) -> list[Cell]:
        """The worked code and the conclusions."""
        return [cell for cell in self.cells if not _is_shown(cell) and HINTS not in tags(cell)]

    @property
    def parts(self) -> list[str]:
        """The names of the parts."""
        return list(self.last_check)

    @property
    def last_check(self) -> dict[str, ast.expr]:
        """The code for each part, from the exercise's last call of `lab.check`."""
        checks = [call for cell in self.worked for call in calls(cell, "lab.check")]
        checks = [
            one for one in checks if one.args and ast.unparse(one.args[0]) == str(self.number)
        ]
        values = {one.arg: one.value for one in checks[-1].keywords} if checks else {}
        if not values or None in values:
            raise MlrError(
                f"Exercise {self.number} of the solution needs an untagged code cell with "
                f"lab.check({self.number}, part=value, ...), naming each part."
            )
        return {str(name): value for name, value in values.items()}

    def tagged(self, tag: str) -> list[str]:
        """Give the sources of the cells with a tag."""
        return [cell["source"] for cell in self.cells if tag in tags(cell)]


def read_outline(path: Path) -> list[Stretch]:
    """Outline a solution's file, without the wait for nbformat's import."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError, KeyError) as error:
        raise MlrError(f"The lab needs its solution notebook, and cannot read {path}.") from error
    return outline({"cells": [cell | {"source": "".join(cell["source"])} for cell in cells]})


def outline(solution: Mapping[str, Any]) -> list[Stretch]:
    """Split a solution at the `#` and `##` headings that start cells tagged for students.

    >>> from nbformat.v4 import new_markdown_cell, new_notebook
    >>> question = new_markdown_cell("## Άσκηση 7: σ²", metadata={"tags": ["student"]})
    >>> [(one.number, one.title) for one in outline(new_notebook(cells=[question]))]
    [(None, ''), (7, 'σ²')]
    """
    word = _word_for_exercise(solution["cells"])
    stretches = [Stretch()]
    for position, cell in enumerate(solution["cells"], start=1):
        if _is_shown(cell) and calls(cell, "lab.check"):
            raise MlrError(
                f"Cell {position} of the solution calls lab.check, so it holds an answer, but it "
                "is tagged for students. Remove its tag."
            )
        headings = [heading for heading in _numbered(cell) if heading[0] == word]
        if len(headings) > 1 or (headings and STUDENT not in tags(cell)):
            raise MlrError(
                f"Put the question of exercise {headings[-1][1]} in a cell of its own, with none "
                f'of its answer, and give that cell the tag "{STUDENT}".'
            )
        if headings:
            stretches.append(Stretch(int(headings[0][1]), headings[0][2].lstrip(" :.)–—-").strip()))
        elif _is_shown(cell) and _is_markdown(cell) and _HEADING.match(cell["source"]):
            stretches.append(Stretch())
        stretches[-1].cells.append(cell)
    numbers = [stretch.number for stretch in stretches if stretch.number is not None]
    if not numbers or len(set(numbers)) < len(numbers):
        raise MlrError(
            'Start each question with a heading such as "## Exercise 1: its title", and use each '
            f"number once. The solution's numbers are {numbers}."
        )
    return stretches


def tags(cell: Cell) -> list[str]:
    """List a cell's tags."""
    return cell["metadata"].get("tags", [])


def calls(cell: Cell, function: str) -> list[ast.Call]:
    """List a code cell's calls of a function, in order."""
    if cell["cell_type"] != "code" or f"{function}(" not in cell["source"]:
        return []
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        tree = ast.parse(TransformerManager().transform_cell(cell["source"]))
    except SyntaxError as error:
        line = (error.text or "").strip()
        raise MlrError(f"The solution has a line that is not Python. Mend it: {line}") from error
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    found = [call for call in found if f".{ast.unparse(call.func)}".endswith(f".{function}")]
    return sorted(found, key=lambda call: call.lineno)


def _word_for_exercise(cells: list[Cell]) -> str | None:
    """Find what stands before the number in the headings: "Exercise", or else the commonest."""
    counts = Counter(word for cell in cells for word, _, _ in _numbered(cell))
    return max(counts, key=lambda word: (word == "Exercise", counts[word]), default=None)


def _numbered(cell: Cell) -> list[tuple[str, str, str]]:
    return _NUMBERED.findall(cell["source"]) if _is_markdown(cell) else []


def _is_shown(cell: Cell) -> bool:
    shown = {STUDENT, PRACTICE, OPTIONS, PROOF}
    return HINTS not in tags(cell) and not shown.isdisjoint(tags(cell))


def _is_markdown(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown"
