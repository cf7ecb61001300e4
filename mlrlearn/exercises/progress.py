"""How far a student has got, kept on their own computer: the status of each part, and no answer."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.definition import Lab
from mlrlearn.exercises.feedback import overviews
from mlrlearn.exercises.feedback.message_box import Notice
from mlrlearn.exercises.judge import Result, Status, Verdict
from mlrlearn.exercises.sections import Citation
from mlrlearn.storage import Content, Store

VERSION = 1  # {lab: {"exercise.part": status}}, with the lab that was last worked on at the end
FIRST_LAB = "scratch"  # it starts from lecture 3, and the others need lecture 9
_FRONT_PAGE = "00_start_here"


class Progress:
    """The latest status of each part of one lab. Without a key, it lasts as long as the kernel."""

    def __init__(self, lab: Lab, key: str | None = None) -> None:
        self._lab = lab
        self._key = key
        self._store = Store("progress", VERSION)
        self._unsaved: dict[str, str] = {}

    @property
    def kept(self) -> bool:
        """Whether all of it will be there after a restart."""
        return self._key is not None and not self._unsaved

    def record(self, number: int, parts: Mapping[str, Result]) -> None:
        """Note the results of some parts of an exercise."""
        self._unsaved |= {f"{number}.{name}": result.status for name, result in parts.items()}
        if self._key is None:
            return
        stored = _statuses(self._store.read(), self._key)
        if self._unsaved.items() <= stored.items() or self._store.update(self._added_to):
            self._unsaved = {}

    def verdicts(self) -> list[Verdict]:
        """Give a verdict for each exercise as the lab has it today."""
        known = _statuses(self._store.read(), self._key) | self._unsaved

        def result(number: int, name: str) -> Result:
            stored = known.get(f"{number}.{name}")
            return Result(next((one for one in Status if one == stored), Status.BLANK))

        return [
            Verdict(exercise, {name: result(exercise.number, name) for name in exercise.parts})
            for exercise in self._lab.exercises
        ]

    def _added_to(self, content: Content) -> Content:
        statuses = _statuses(content, self._key) | self._unsaved
        return _without(content, self._key) | {str(self._key): statuses}


def progress() -> Notice:
    """Show how far you are in each of the course's labs, and what to do next.

    >>> progress().headline
    'Your progress: no exercise checked yet'
    """
    recent = list(Store("progress", VERSION).read())
    labs = {name: find_lab(name) for name in bundled_names()}
    names = sorted(labs, key=lambda name: labs[name].solution.name)
    verdicts = {labs[name]: Progress(labs[name], name).verdicts() for name in names}
    order = [*(name for name in reversed(recent) if name in labs), FIRST_LAB, *names]
    return overviews.of_course(verdicts, [labs[name] for name in order])


def sections_got_wrong() -> list[Citation]:
    """List what the exercises cite whose latest answer, in any of the course's labs, is wrong."""
    content = Store("progress", VERSION).read()
    names = [name for name in bundled_names() if Status.WRONG in _statuses(content, name).values()]
    return [
        verdict.exercise.section
        for name in names
        for verdict in Progress(find_lab(name), name).verdicts()
        if any(part.status is Status.WRONG for part in verdict.parts.values())
    ]


def forget(notebook: Path) -> bool:
    """Reset the lab that has this notebook, such as labs/01_cheddar.ipynb. Tell if it had begun."""
    store = Store("progress", VERSION)
    begun = store.read().keys() & bundled_names()
    names = [name for name in begun if notebook == Path("labs", find_lab(name).solution.name)]
    return bool(names) and store.update(lambda content: _without(content, names[0]))


def key_for(name: str | Path, lab: Lab) -> str | None:
    """Give the key for a lab opened under this name, or None if the checks are not a student's.

    The checks in a worked solution and on the front page are there to be watched.
    """
    in_vs_code = getattr(sys.modules["__main__"], "__vsc_ipynb_file__", None)
    told = in_vs_code or os.environ.get("JPY_SESSION_NAME")
    notebook = Path(told or f"{_FRONT_PAGE}.ipynb")
    on_front_page = notebook.name.startswith(_FRONT_PAGE) and (told or notebook.exists())
    if on_front_page or "solutions" in (Path.cwd().name, notebook.parent.name):
        return None
    bundled = str(name).casefold()
    return bundled if bundled in bundled_names() else f"{Path(name).name}: {lab.name}"


def _statuses(content: Content, key: str | None) -> Content:
    statuses = content.get(key) if key else None
    return statuses if isinstance(statuses, dict) else {}


def _without(content: Content, key: str | None) -> Content:
    return {name: statuses for name, statuses in content.items() if name != key}
