"""Which known mistake is behind an answer. It is better to name none than a wrong one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Choice, Count, Names
from mlrlearn.exercises.answers.precision import Match, is_nearer
from mlrlearn.exercises.definition import Exercise, Mistake, Study


@dataclass(frozen=True)
class Given:
    """One part of an answer as it was read, and how it compares with the right value."""

    value: Any
    match: Match


@dataclass(frozen=True)
class Suspect:
    """A mistake that fits an answer, with its match on each part that it explains."""

    mistake: Mistake
    explains: Mapping[str, Match]
    entries: int  # of the tables that it explains: a whole table says more than some of its rows

    @property
    def strength(self) -> tuple[int, Match, int]:
        """Explaining more parts counts first, and then explaining them more exactly."""
        return len(self.explains), min(self.explains.values()), self.entries


def diagnose(
    exercise: Exercise, study: Study, answer: Mapping[str, Given]
) -> dict[str, Mistake | None]:
    """Give each part that some mistake explains, with that mistake, or None if it is in doubt."""
    if all(part.match in (Match.EQUAL, Match.ROUGH) for part in answer.values()):
        return {}  # a rounding of the right answer is never blamed on a mistake
    suspects = []
    for mistake in exercise.mistakes:
        with suppress(MlrError):  # a fault in a mistake must not cost the student their verdict
            if suspect := _suspect(exercise, study, mistake, answer):
                suspects.append(suspect)
    explained = {name for suspect in suspects for name in suspect.explains}
    puzzling = any(
        part.match is Match.DIFFERENT and not isinstance(exercise.parts[name], Choice)
        for name, part in answer.items()
        if name not in explained
    )
    named = [
        suspect
        for suspect in suspects
        if not _has_rival(suspect, suspects)
        and not (puzzling and _may_be_chance(suspect, exercise))
    ]
    blamed: dict[str, Mistake | None] = dict.fromkeys(explained)
    for suspect in sorted(named, key=lambda one: one.strength, reverse=True):
        blamed |= {name: blamed[name] or suspect.mistake for name in suspect.explains}
    return blamed


def _suspect(
    exercise: Exercise, study: Study, mistake: Mistake, answer: Mapping[str, Given]
) -> Suspect | None:
    """Try a mistake on every answered part that it changes, the right ones too."""
    right, wrong = exercise.expected(study), exercise.expected(study, mistake)
    explains = {}
    for name in wrong.keys() & answer.keys():
        part = answer[name]
        match = exercise.parts[name].compare(part.value, wrong[name], {**right, **wrong})
        if match < min(max(part.match, Match.CLOSE), Match.ACCURATE):
            return None
        if part.match is Match.DIFFERENT or (
            part.match in (Match.CLOSE, Match.ACCURATE)
            and is_nearer(part.value, wrong[name], than=right[name])
        ):
            explains[name] = match
    if max(explains.values(), default=Match.DIFFERENT) < Match.ROUGH:
        return None
    entries = sum(len(wrong[name]) for name in explains if isinstance(wrong[name], dict))
    return Suspect(mistake, explains, entries)


def _has_rival(suspect: Suspect, suspects: list[Suspect]) -> bool:
    """Tell whether another kind of mistake accounts for one of the same parts at least as well."""
    return any(
        other.strength >= suspect.strength and other.explains.keys() & suspect.explains.keys()
        for other in suspects
        if other.mistake.id != suspect.mistake.id
    )


def _may_be_chance(suspect: Suspect, exercise: Exercise) -> bool:
    """Tell whether the only evidence is one count or list, to which many other slips lead too."""
    first, *others = suspect.explains
    return not others and isinstance(exercise.parts[first], Count | Names)
