"""Setting a lab: a notebook for the class, one for each student, and the key."""

import json
import re
import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from nbformat import NotebookNode

from mlrlearn import notebooks
from mlrlearn.classroom.instructor.assigning.enrolment import Enrolment, enrol
from mlrlearn.classroom.instructor.assigning.handout import Handout, renew
from mlrlearn.classroom.instructor.key import FILE, Key, Student, read_key, ways_to, write_key
from mlrlearn.classroom.instructor.progress import progress
from mlrlearn.classroom.instructor.ranges import choose_exercises
from mlrlearn.classroom.instructor.reordering import in_step_with
from mlrlearn.classroom.platforms.export import Person
from mlrlearn.classroom.student.form_json import form_to_json
from mlrlearn.classroom.student.table_json import table_to_json
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import Lab

MOST_REPEATS = 20


@dataclass(frozen=True)
class Assigned:
    """What a run did. There is no `for_the_class` if the data are too large for one notebook."""

    key: Key
    enrolment: Enrolment
    written: list[Student]
    for_the_class: Path | None


def assign(
    name: str,
    roster: Mapping[str, Person],
    out: Path,
    exercises: str | None = None,
    seed: int | None = None,
) -> Assigned:
    """Write the notebooks that a roster still lacks, and bring the class's notebook up to date.

    Without a seed the data come from the system's entropy, so nobody can work out another's.
    """
    lab = find_lab(name)
    if lab.vary is None and lab.has_data:
        raise MlrError(f"The {lab.name} lab is for practice only: it cannot vary its data.")
    key = in_step_with(lab, _titled(_key_so_far(lab, name, out, exercises), out))
    enrolment = enrol(key.students, roster)
    if taken := [str(_file(out, one)) for one in enrolment.newcomers if _file(out, one).exists()]:
        raise MlrError(
            f"{out / FILE} has no data for {listing(taken, most=3)}, and nothing is overwritten. "
            "Put back the key that came with them, or choose another folder."
        )
    handout = Handout(lab, key)
    rng = np.random.default_rng(seed)
    variants, [shuffler] = _variants(lab, key, rng), rng.spawn(1)
    added = [
        Student(
            **vars(person),
            id=student,
            ticket=secrets.token_hex(8),
            data=next(variants),
            orders=handout.choices.draw(shuffler),
        )
        for student, person in progress(enrolment.newcomers.items(), "Drawing data")
    ]
    key = replace(key, students=[*enrolment.earlier, *added])

    # Nothing is refused from here on. The key comes first, so a second run can finish the rest.
    (out / "students").mkdir(parents=True, exist_ok=True)
    write_key(key, out)
    lacking = [one for one in key.students if one.id in roster and not _file(out, one.id).exists()]
    for student in progress(lacking, "Writing notebooks"):
        notebooks.write(handout.copy_for(student), _file(out, student.id))
    for student in enrolment.renamed:
        with suppress(MlrError, FileNotFoundError):
            _renew(handout.copy_for(student), _file(out, student.id))
    path = out / f"{key.title}.ipynb"
    if for_all := handout.copy_for_all(key.students):
        (_renew if path.exists() else notebooks.write)(for_all, path)
    return Assigned(key, enrolment, lacking, path if for_all else None)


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
    if not lab.has_data:
        yield from repeat(table_to_json(lab.data()))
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


def _titled(key: Key, out: Path) -> Key:
    """Name the assignment after its folder, with a code that sets it apart from any namesake."""
    if key.ticket:
        return key
    ticket = secrets.token_hex(8)
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", out.resolve().name)[:60])
    return replace(key, title="-".join([*words, ticket[:4]]), ticket=ticket)


def _renew(fresh: NotebookNode, path: Path) -> None:
    """Bring a notebook's students up to date, and keep whatever else the instructor has edited."""
    notebook = notebooks.read(path)
    if renew(notebook, fresh):
        notebooks.write(notebook, path)
