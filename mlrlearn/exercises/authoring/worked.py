"""Working out, from its recipe, an exercise that has only its question."""

import re

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.authoring.outline import calls, outline
from mlrlearn.exercises.authoring.student_copy import check_call
from mlrlearn.exercises.definition import Lab, Study
from mlrlearn.exercises.recipes.recipe import Recipe, literal

_IMPORTS = {"np": "import numpy as np", "stats": "from scipy import stats"}


def with_worked_code(lab: Lab, solution: NotebookNode) -> NotebookNode:
    """Add a code cell to each exercise that has a recipe but no `lab.check` yet."""
    recipes: dict[int | None, Recipe] = {
        one.number: one for one in lab.exercises if isinstance(one, Recipe)
    }
    study = Study(lab.data())
    cells = []
    for stretch in outline(solution):
        checked = any(calls(cell, "lab.check") for cell in stretch.cells)
        recipe = None if checked else recipes.get(stretch.number)
        if recipe and (code := worked_code(recipe, study)):
            stretch.cells.insert(stretch.cells.index(stretch.shown[-1]) + 1, new_code_cell(code))
        cells += stretch.cells
    return from_dict({**solution, "cells": cells})


def worked_code(recipe: Recipe, study: Study) -> str:
    """Write code that finds every part and checks it, or nothing if the recipe lacks a step."""
    answers = {
        part: literal(recipe.expected(study)[part]) if isinstance(form, Choice) else part
        for part, form in recipe.parts.items()
        if isinstance(form, Choice) or part in dict(recipe.code)
    }
    if len(answers) < len(recipe.parts):
        return ""
    code = recipe.worked()
    imports = [line for name, line in _IMPORTS.items() if re.search(rf"\b{name}\.", code)]
    return "\n".join([*imports, code, check_call(recipe.number, answers)]).strip()
