"""The mistakes that recipes, labs, options and problems share, by id, from the folder mistakes/.

An `explanation` must hold on any data, and keep the right answer back. If it speaks of code,
`by_hand` says the same for a calculation on paper. `section` is an id from sections.py; without
one, a mistake points to what its exercise cites.
"""

import tomllib
from functools import cache
from pathlib import Path

from mlrlearn.errors import unknown
from mlrlearn.exercises.definition import Mistake, Source
from mlrlearn.exercises.sections import SECTIONS


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Read each mistake's name, explanation and section."""
    files = sorted(Path(__file__).with_name("mistakes").glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in files))


def known(id: str, gives: Source, explanation: str = "", **slots: object) -> Mistake:
    """Say what a known mistake gives in one exercise, and fill the slots of its explanation.

    >>> known("wrong_model", {"df": 28}, given="y ~ x", asked="y ~ x + z").explanation
    'This comes from `y ~ x`. The question is about `y ~ x + z`.'
    """
    if id not in catalogue():
        raise unknown('There is no known mistake "{name}".', id, catalogue())
    entry = catalogue()[id]
    section = SECTIONS[entry["section"]] if "section" in entry else None
    by_hand = "" if explanation else entry.get("by_hand", "").format(**slots)
    explanation = explanation or entry["explanation"].format(**slots)
    return Mistake(entry["name"], explanation, gives, section, id, by_hand)
