"""Refusing a faulty lab before it reaches students. Each refusal names the exercise."""

import ast
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from mlrlearn import notebooks
from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.exercises.authoring.outline import calls, outline
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import Exercise, FaultyLab, Lab, Study
from mlrlearn.exercises.feedback.verdicts import Feedback
from mlrlearn.exercises.sections import LECTURES, Section
from mlrlearn.exercises.session import Session
from mlrlearn.paths import COURSE
from mlrlearn.text import anchor


def lab_of(solution: Mapping[str, Any], path: Path) -> Lab:
    """Load the lab that a solution notebook opens."""
    opened = [
        call.args[0] for cell in solution["cells"] for call in calls(cell, "lab") if call.args
    ]
    if not opened or not isinstance(opened[0], ast.Constant):
        raise MlrError(f'{path} must open its lab by name, as in: lab = mlr.lab("my_lab.py")')
    return find_lab(str(opened[0].value), path.resolve().parent)


def audit(lab: Lab, solution: Mapping[str, Any]) -> None:
    """Check all that can be checked without running the notebook."""
    stretches = {one.number: one for one in outline(solution) if one.number is not None}
    if odd := sorted(stretches.keys() ^ {exercise.number for exercise in lab.exercises}):
        raise FaultyLab(f"Exercise {listing(odd)} must be in both the lab's file and its solution.")
    tables = [lab.data(), *([lab.variant(np.random.default_rng(0))] if lab.vary else [])]
    studies = [Study(table) for table in tables]
    for exercise in lab.exercises:
        if set(stretches[exercise.number].parts) != exercise.parts.keys():
            raise FaultyLab(
                f"The last check of exercise {exercise.number} in the solution must name exactly "
                f"these parts: {listing(exercise.parts)}."
            )
        _check_headings(exercise)
        for study in studies:
            for mistake in (None, *exercise.mistakes):
                exercise.expected(study, mistake)


def confirm_worked(session: Session) -> None:
    """Check, in the kernel that has just run a solution, that the lab's key agrees with it."""
    for number, verdict in session.latest.items():
        if not verdict.correct:
            raise FaultyLab(
                f"The lab's file disagrees with the worked solution of exercise {number}. Mend "
                f"one of them.\n\n{Feedback(verdict)}"
            )


def _check_headings(exercise: Exercise) -> None:
    for section in {exercise.section, *(mistake.section for mistake in exercise.mistakes)}:
        if not isinstance(section, Section):
            continue
        headings = _headings(section.lecture)
        if anchor(section.heading) not in map(anchor, headings):
            error = unknown('The lecture has no heading "{name}".', section.heading, headings)
            raise FaultyLab(f"Exercise {exercise.number} cites lecture {section.lecture}. {error}")


@cache
def _headings(lecture: int) -> list[str]:
    cells = notebooks.read(COURSE / "lectures" / f"{LECTURES[lecture]}.ipynb").cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.findall(r"^##+ +(.*)", text, re.MULTILINE)
