"""Deriving what students get from a solution. A cell reaches them only if it has a tag."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from mlrlearn.errors import unknown
from mlrlearn.exercises.authoring.conclusions import blank_conclusion
from mlrlearn.exercises.authoring.goals import read_goal, without_starter
from mlrlearn.exercises.authoring.options import Options, lettered, read_options
from mlrlearn.exercises.authoring.outline import (
    HINTS,
    OPTIONS,
    PRACTICE,
    PROOF,
    STUDENT,
    Stretch,
    outline,
    tags,
)

_NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
_LINE_LENGTH = 100
_YOUR_CODE = "# Your code"  # starter code with this comment takes the place of the empty cell
_LINK_UPWARDS = re.compile(r"(?<=\]\()\.\./")
_LINK_TO_NOTEBOOK = re.compile(r"\[([^\]]*)\]\((?!\w+:)[^)]*\.ipynb[^)]*\)")

Lister = Callable[[int | None, Options], str]  # what stands for the options of an exercise


def _as_written(number: int | None, options: Options) -> str:
    return lettered(options.texts)


def student_copy(solution: NotebookNode) -> NotebookNode:
    """Make the unexecuted copy for practice, which belongs one folder above its solution.

    Each exercise keeps its tagged cells, and gains cells for code, a check and a conclusion.

    >>> question = new_markdown_cell("## Exercise 7", metadata={"tags": ["student"]})
    >>> worked = new_code_cell("lab.check(7, sigma2=fit.sse / 26)")
    >>> [cell.source for cell in student_copy(new_notebook(cells=[question, worked])).cells[:3]]
    ['## Exercise 7', '# Your code for exercise 7', 'lab.check(7, sigma2=...)']
    """
    cells = [cell for stretch in outline(solution) for cell in _derive(stretch)]
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK_UPWARDS.sub("", cell.source)
    return _notebook(cells, solution)


def assignment_copy(
    solution: NotebookNode,
    numbers: Collection[int],
    opening: Sequence[NotebookNode],
    closing: Sequence[NotebookNode],
    lister: Lister = _as_written,
) -> NotebookNode:
    """Make an assignment of the chosen exercises, which stands alone, away from the course.

    It has no `practice` cell. `opening`, which must define `mlr` and `lab`, stands where the first
    one stood, or before the first code or exercise if that is sooner. `closing` comes last.

    >>> question = new_markdown_cell("## Exercise 7", metadata={"tags": ["student"]})
    >>> solution = new_notebook(cells=[question, new_code_cell("lab.check(7, sigma2=102.6)")])
    >>> len(assignment_copy(solution, [7], opening=[new_code_cell()], closing=[]).cells)
    5
    """
    stretches = outline(solution)
    known = [stretch.number for stretch in stretches if stretch.number is not None]
    for number in numbers:
        if number not in known:
            raise unknown('There is no exercise "{name}".', number, known)
    before: list[NotebookNode] = []
    after: list[NotebookNode] = []
    opened = False
    for stretch in stretches:
        if stretch.number is not None and stretch.number not in numbers:
            continue
        for cell in _derive(stretch, lister):
            practice = PRACTICE in tags(cell)
            opened |= practice or cell.cell_type == "code" or stretch.number is not None
            if cell.cell_type == "markdown":
                cell.source = _LINK_TO_NOTEBOOK.sub(r"\1", cell.source)
            if not practice:
                (after if opened else before).append(cell)
    return _notebook([*before, *opening, *after, *closing], solution)


def reader_copy(solution: NotebookNode) -> NotebookNode:
    """Give the worked solution as it is read: with lettered options, and without its hints."""
    cells = [
        _fresh(cell, stretch.number) if OPTIONS in tags(cell) else cell
        for stretch in outline(solution)
        for cell in stretch.cells
        if HINTS not in tags(cell)
    ]
    return from_dict({**solution, "cells": cells})


def check_call(number: int, answers: Mapping[str, str]) -> str:
    """Write a call of `lab.check`, with the code for each part."""
    arguments = [str(number), *(f"{part}={code}" for part, code in answers.items())]
    call = f"lab.check({', '.join(arguments)})"
    if len(call) > _LINE_LENGTH and "\n" not in call:
        call = "lab.check(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
    return call


def _derive(stretch: Stretch, lister: Lister = _as_written) -> list[NotebookNode]:
    cells = [_fresh(cell, stretch.number, lister) for cell in stretch.shown]
    if stretch.number is not None:
        goals = [read_goal(source, stretch.number) for source in stretch.tagged(PROOF)]
        # In a raw string, primes and backslashes are just text.
        starters = {part: f'r"""\n{form.starter}\n"""' for part, form in goals}
        blanks = dict.fromkeys(stretch.parts, "...") | starters
        needs_code = not goals or len(blanks) > len(goals) + len(stretch.tagged(OPTIONS))
        has_code = any(cell.cell_type == "code" and _YOUR_CODE in cell.source for cell in cells)
        # The check has a cell of its own, or it would hide a table or a plot on the line before.
        if needs_code and not has_code:
            cells.append(new_code_cell(f"{_YOUR_CODE} for exercise {stretch.number}"))
        cells.append(new_code_cell(check_call(stretch.number, blanks)))
        cells.append(new_markdown_cell(**blank_conclusion(stretch.number)))
    return cells


def _fresh(cell: NotebookNode, number: int | None, lister: Lister = _as_written) -> NotebookNode:
    """Copy a cell's source, tags and pasted pictures, and nothing that might hold an answer."""
    fresh = _NEW_CELL[cell.cell_type](cell.source)
    if OPTIONS in tags(cell):
        options = read_options(cell.source, number)
        fresh.source = f"{options.prompt}\n\n{lister(number, options)}"
    if PROOF in tags(cell):
        fresh.source = without_starter(cell.source)
    if kept := [tag for tag in tags(cell) if tag not in (STUDENT, OPTIONS, PROOF)]:
        fresh.metadata.tags = kept
    pictures = cell.get("attachments", {})
    if used := {name: pictures[name] for name in pictures if f"attachment:{name}" in fresh.source}:
        fresh.attachments = from_dict(used)
    return fresh


def _notebook(cells: list[NotebookNode], solution: NotebookNode) -> NotebookNode:
    kept = {"kernelspec", "language_info"} & solution.metadata.keys()
    notebook = new_notebook(metadata=from_dict({key: solution.metadata[key] for key in kept}))
    notebook.cells = [from_dict({**cell, "id": f"cell-{at}"}) for at, cell in enumerate(cells)]
    return notebook
