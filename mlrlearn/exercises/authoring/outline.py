"""Reading a solution notebook: which cells are for students, and which exercise each is in."""

import ast
import re
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from mlrlearn.errors import MlrError, listing

STUDENT = "student"  # the tag of a cell that every student sees
PRACTICE = "practice"  # the tag of a cell that is in the student's copy, but in no assignment

_HEADING = re.compile(r"\s*##? ")
_EXERCISE = re.compile(r"^## +Exercise +(\d+)", re.MULTILINE)


@dataclass
class Stretch:
    """The cells from one heading to the next. Those of an exercise have its number.

    >>> Stretch(number=7).worked
    []
    """

    number: int | None = None
    cells: list[NotebookNode] = field(default_factory=list)

    @property
    def shown(self) -> list[NotebookNode]:
        """The cells that are tagged for students."""
        return [cell for cell in self.cells if _is_shown(cell)]

    @property
    def worked(self) -> list[NotebookNode]:
        """All the others: the worked code and the conclusions."""
        return [cell for cell in self.cells if not _is_shown(cell)]

    @property
    def parts(self) -> list[str]:
        """The names of the parts, from the exercise's last call of `lab.check`."""
        calls = [call for cell in self.worked for call in _checks(cell)]
        calls = [
            call for call in calls if call.args and ast.unparse(call.args[0]) == str(self.number)
        ]
        names = [keyword.arg for keyword in calls[-1].keywords] if calls else []
        if not names or None in names:
            raise MlrError(
                f"Exercise {self.number} of the solution needs an untagged code cell with "
                f"lab.check({self.number}, part=value, ...), naming each part."
            )
        return [str(name) for name in names]


def outline(solution: NotebookNode) -> list[Stretch]:
    """Split a solution at the `#` and `##` headings that start cells tagged for students.

    >>> from nbformat.v4 import new_markdown_cell, new_notebook
    >>> question = new_markdown_cell("## Exercise 7: σ²", metadata={"tags": ["student"]})
    >>> [stretch.number for stretch in outline(new_notebook(cells=[question]))]
    [None, 7]
    """
    stretches = [Stretch()]
    for position, cell in enumerate(solution.cells, start=1):
        if _is_shown(cell) and _checks(cell):
            raise MlrError(
                f"Cell {position} of the solution calls lab.check, so it holds an answer, but it "
                "is tagged for students. Remove its tag."
            )
        number = _exercise_number(cell)
        if number is not None or (_is_shown(cell) and _starts_with_heading(cell)):
            stretches.append(Stretch(number))
        stretches[-1].cells.append(cell)
    numbers = [stretch.number for stretch in stretches if stretch.number is not None]
    if not numbers or len(set(numbers)) < len(numbers):
        raise MlrError(
            'Start each question with a heading such as "## Exercise 1: its title", and use each '
            f"number once. The solution has: {listing(numbers) or 'none'}."
        )
    return stretches


def tags(cell: NotebookNode) -> list[str]:
    """List a cell's tags.

    >>> from nbformat.v4 import new_code_cell
    >>> tags(new_code_cell())
    []
    """
    return cell.metadata.get("tags", [])


def _is_shown(cell: NotebookNode) -> bool:
    return STUDENT in tags(cell) or PRACTICE in tags(cell)


def _starts_with_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and bool(_HEADING.match(cell.source))


def _exercise_number(cell: NotebookNode) -> int | None:
    numbers = _EXERCISE.findall(cell.source) if cell.cell_type == "markdown" else []
    if not numbers:
        return None
    if len(numbers) > 1 or STUDENT not in tags(cell):
        raise MlrError(
            f"Put the question of exercise {numbers[-1]} in a cell of its own, with none of its "
            f'answer, and give that cell the tag "{STUDENT}".'
        )
    return int(numbers[0])


def _checks(cell: NotebookNode) -> list[ast.Call]:
    if cell.cell_type != "code" or "lab.check" not in cell.source:
        return []
    try:
        tree = ast.parse(TransformerManager().transform_cell(cell.source))
    except SyntaxError as error:
        line = (error.text or "").strip()
        raise MlrError(f"The solution has a line that is not Python. Mend it: {line}") from error
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    checks = [call for call in calls if ast.unparse(call.func) == "lab.check"]
    return sorted(checks, key=lambda call: call.lineno)
