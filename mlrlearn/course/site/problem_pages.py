"""Pages of problems: a few of each kind in the bank, with their solutions folded away."""

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.definition import Kind
from mlrlearn.exercises.problems.paper import statistical_tables
from mlrlearn.exercises.problems.problem import Problem, draw_problem
from mlrlearn.exercises.sections import LECTURES

EXAMPLES = 3
FOLDER = "problems"
_TABLES = "tables.ipynb"
_MOST_DRAWS = 30


def problem_pages() -> dict[str, NotebookNode]:
    """Make a page for each lecture, and one with the tables of all, by their paths on the site."""
    examples = {kind: _examples(kind) for kind in bundled().values()}
    pages = {
        f"{name}.ipynb": _lecture(
            number, {kind: few for kind, few in examples.items() if kind.section.lecture == number}
        )
        for number, name in LECTURES.items()
    }
    tables = statistical_tables(problem for few in examples.values() for problem in few)
    pages[_TABLES] = ["# Tables of critical values", *tables]
    return {
        f"{FOLDER}/{file}": new_notebook(cells=[*map(new_markdown_cell, cells)])
        for file, cells in pages.items()
    }


def _examples(kind: Kind) -> list[Problem]:
    """Draw problems that differ, which those of a small pool of proofs need not."""
    found: dict[str, Problem] = {}
    for seed in range(_MOST_DRAWS):
        problem = draw_problem(kind, "site", seed)
        found.setdefault(wording.question(problem), problem)
        if len(found) == EXAMPLES:
            break
    return list(found.values())


def _lecture(number: int, examples: dict[Kind, list[Problem]]) -> list[str]:
    cells = [
        f"# Problems for lecture {number}\n\nWork these with a calculator and "
        f"[the tables]({_TABLES}). {wording.ACCURACY} The numbers are made up. In the installed "
        f"course, `mlr.practice({number})` draws fresh ones and checks your answers."
    ]
    for kind, few in examples.items():
        reading = f"[{kind.section}]({kind.section.address('../lectures')})"
        cells.append(f"## {kind.title}\n\nEach takes about {kind.minutes} minutes. See {reading}.")
        cells += [
            f"**Problem {place}.** {wording.question(problem)}\n\n"
            f"<details><summary>Solution</summary>\n\n{wording.solution(problem)}\n\n</details>"
            for place, problem in enumerate(few, start=1)
        ]
    return cells
