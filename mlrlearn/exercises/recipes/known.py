"""The mistakes of mistakes.toml, by id."""

import tomllib
from functools import cache
from pathlib import Path

from mlrlearn.errors import unknown
from mlrlearn.exercises.definition import Mistake, Source
from mlrlearn.exercises.sections import SECTIONS


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Read each mistake's name, explanation and section."""
    return tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text("utf-8"))


def known(id: str, gives: Source, explanation: str = "", **slots: object) -> Mistake:
    """Say what a known mistake gives in one exercise, and fill the slots of its explanation.

    >>> known("wrong_model", {"df": 28}, given="y ~ x", asked="y ~ x + z").explanation
    'This comes from `y ~ x`. The question is about `y ~ x + z`.'
    """
    if id not in catalogue():
        raise unknown('There is no known mistake "{name}".', id, catalogue())
    entry = catalogue()[id]
    section = SECTIONS[entry["section"]] if "section" in entry else None
    explanation = explanation or entry["explanation"].format(**slots)
    return Mistake(entry["name"], explanation, gives, section, id)
