"""Setting a lab: a notebook for each student, and the key. Nothing is ever overwritten."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mlrlearn import notebooks
from mlrlearn.classroom.instructor.assigning.handout import Handout
from mlrlearn.classroom.instructor.assigning.roster import check_ids
from mlrlearn.classroom.instructor.key import FILE, Key, Student, read_key, ways_to, write_key
from mlrlearn.classroom.instructor.progress import progress
from mlrlearn.classroom.student.form_json import form_to_json
from mlrlearn.classroom.student.table_json import table_to_json
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import Lab

MOST_REPEATS = 20


def assign(
    name: str,
    roster: Mapping[str, str],
    out: Path,
    exercises: str | None = None,
    seed: int | None = None,
) -> tuple[Key, list[Student]]:
    """Write the notebooks that a roster still lacks; give the key, and whose were written.

    Without a seed the data come from the system's entropy, so nobody can work out another's.
    """
    lab = find_lab(name)
    if lab.vary is None:
        raise MlrError(f"The {lab.name} lab is for practice only: it has no data to vary.")
    key = _key_so_far(lab, name, out, exercises)
    known = [student.id for student in key.students]
    newcomers = [student for student in roster if student not in known]
    check_ids([*known, *newcomers])
    if taken := [str(_file(out, one)) for one in newcomers if _file(out, one).exists()]:
        raise MlrError(
            f"{out / FILE} has no data for {listing(taken, most=3)}, and nothing is overwritten. "
            "Put back the key that came with them, or choose another folder."
        )
    handout = Handout(lab, key)
    variants = _variants(lab, key, np.random.default_rng(seed))
    added = [
        Student(student, roster[student], secrets.token_hex(8), next(variants))
        for student in progress(newcomers, "Drawing data")
    ]
    key = replace(key, students=[*key.students, *added])

    # Nothing is refused from here on. The key comes first, so a second run can finish the rest.
    (out / "students").mkdir(parents=True, exist_ok=True)
    if added:
        write_key(key, out)
    lacking = [one for one in key.students if one.id in roster and not _file(out, one.id).exists()]
    for student in progress(lacking, "Writing notebooks"):
        notebooks.write(handout.copy_for(student), _file(out, student.id))
    return key, lacking


def choose_exercises(text: str, lab: Lab) -> list[int]:
    """Read a list of numbers and ranges.

    >>> choose_exercises("13, 1-3", find_lab("cheddar"))
    [1, 2, 3, 13]
    """
    chosen: set[int] = set()
    for piece in text.split(","):
        ends = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", piece)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise MlrError(f'Give --exercises as numbers and ranges, like 1-6,13, not "{text}".')
        first, last = (lab.exercise(int(end)).number for end in (ends[1], ends[2] or ends[1]))
        chosen.update(one.number for one in lab.exercises if first <= one.number <= last)
    return sorted(chosen)


def _key_so_far(lab: Lab, name: str, out: Path, exercises: str | None) -> Key:
    numbers = None if exercises is None else choose_exercises(exercises, lab)
    files = ways_to(Path(name), out) if name.endswith(".py") else []
    if (out / FILE).exists():
        key = read_key(out)
        key.confirm(lab)
        if bool(files) != bool(key.files):
            source = key.files[-1] if key.files else key.lab
            raise MlrError(f"{out} was set from {source}. Name that lab, or choose another folder.")
        if numbers and numbers != list(key.forms):
            raise MlrError(
                f"{out} sets the exercises {listing(key.forms, most=30)}. To add students, leave "
                "out --exercises. To set other exercises, choose another folder."
            )
        return key
    forms = {
        number: {part: form_to_json(form) for part, form in lab.exercise(number).parts.items()}
        for number in numbers or sorted(one.number for one in lab.exercises)
    }
    return Key(lab.name, files, forms, [])


def _variants(lab: Lab, key: Key, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    """Draw data that differ from the original and from every other student's."""
    used = {json.dumps(one.data) for one in key.students} | {json.dumps(table_to_json(lab.data()))}
    repeats = 0
    while repeats < MOST_REPEATS:
        data = table_to_json(lab.variant(rng))
        repeats += 1
        if (text := json.dumps(data)) not in used:
            used.add(text)
            repeats = 0
            yield data
    raise MlrError(
        f"The {lab.name} lab gave data already in use {MOST_REPEATS} times running. "
        "Make its `vary` draw from the generator that it is passed, and vary more."
    )


def _file(out: Path, student: str) -> Path:
    return out / "students" / f"{student}.ipynb"
