"""Making a lab's exercises: the words come from its solution notebook, the numbers from recipes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import add
from pathlib import Path

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.authoring.goals import proof_recipe, results_of
from mlrlearn.exercises.authoring.options import LINK, read_options
from mlrlearn.exercises.authoring.outline import HINTS, OPTIONS, PROOF, Stretch, read_outline
from mlrlearn.exercises.recipes.recipe import Recipe
from mlrlearn.exercises.sections import Citation, Section, cited

_HINT = re.compile(r"^\d+[.)] +", re.MULTILINE)


def from_notebook(
    solution: Path, recipes: Mapping[int, Recipe], cite_lectures: bool = True
) -> list[Recipe]:
    """Give each exercise of a solution its title, reading, options and hints, and its recipe.

    An exercise cites the first link in its question. With `cite_lectures=False`, neither it nor
    its mistakes point to this course's lectures, unless that link does.
    """
    stretches = {one.number: one for one in read_outline(solution) if one.number is not None}
    if missing := sorted(recipes.keys() - stretches.keys()):
        raise MlrError(
            f"{solution} has no question for exercise {listing(missing)}. Add a cell tagged "
            f'"student" that starts with a heading such as "## Exercise {missing[0]}".'
        )
    exercises, results = [], list[str]()
    for number, stretch in stretches.items():
        exercises.append(_exercise(number, stretch, recipes.get(number), results, cite_lectures))
        results += results_of(stretch)
    return exercises


def _exercise(
    number: int, stretch: Stretch, recipe: Recipe | None, earlier: list[str], cite_lectures: bool
) -> Recipe:
    pieces = [recipe] if recipe else []
    pieces += [read_options(source, number).recipe(number) for source in stretch.tagged(OPTIONS)]
    pieces += [proof_recipe(source, stretch, earlier) for source in stretch.tagged(PROOF)]
    if not pieces:
        raise MlrError(f"Exercise {number} has no recipe in the lab's file, and no options.")
    try:
        whole = reduce(add, pieces)
    except MlrError as error:
        raise MlrError(f"Mend exercise {number}. {error}") from error
    link = re.search(LINK, stretch.cells[0]["source"])

    def allowed(section: Citation) -> Citation:
        return section if cite_lectures or not isinstance(section, Section) else None

    return replace(
        whole,
        number=number,
        title=stretch.title,
        section=cited(link[1], link[2]) if link else allowed(whole.section),
        hints=_written_hints(stretch) or _recipe_hints(whole),
        mistakes=[replace(one, section=allowed(one.section)) for one in whole.mistakes],
    )


def _written_hints(stretch: Stretch) -> list[str]:
    """Read the items of a numbered list, or else the whole cell as one hint."""
    cells = stretch.tagged(HINTS)
    return [" ".join(hint.split()) for cell in cells for hint in _HINT.split(cell)[1:] or [cell]]


def _recipe_hints(recipe: Recipe) -> list[str]:
    """Give first the idea, and then the code."""
    steps = ", ".join(f"`{line}`" for line in recipe.worked().splitlines() if "`" not in line)
    return [hint for hint in (" ".join(dict.fromkeys(recipe.hints)), steps) if hint]
