"""Choosing the questions of a paper, so that they cover some lectures and fill a duration."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from numbers import Integral

from mlrlearn.errors import MlrError
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.definition import Kind
from mlrlearn.exercises.problems.problem import Problem, draw_problem, generator
from mlrlearn.exercises.problems.writing.critical_values import STANDARD, tables
from mlrlearn.exercises.problems.writing.draw import Draw

USUAL_MINUTES = 90
FULL = 0.9  # the least share of the duration that the questions must take
_TRIES = 300


@dataclass(frozen=True)
class Plan:
    """The kinds of question that every version has, in their order, and the time allowed."""

    kinds: Sequence[Kind]
    minutes: int
    formulas: Mapping[str, int]  # each with the first lecture that needs it

    def problems(self, *seed: object) -> list[Problem]:
        """Draw one version."""
        return [draw_problem(kind, *seed) for kind in self.kinds]

    def formula_sheet(self) -> str:
        """List the formulas of all the kinds that could have been set, and not just of these."""
        return "\n\n".join(
            f"**Lecture {lecture}**\n\n" + "\n\n".join(rf"- $\displaystyle {one}$" for one in group)
            for lecture, group in groupby(self.formulas, key=self.formulas.get)
        )


def plan_paper(
    kinds: Iterable[Kind], lectures: Sequence[int], minutes: int | None, *seed: object
) -> Plan:
    """Choose one proof, and other kinds from each lecture in turn. No kind is set twice.

    With no duration, a paper takes 90 minutes, or less if these lectures cannot fill them.
    """
    if minutes is not None and not isinstance(minutes, Integral):
        raise MlrError(f"Give the duration as a whole number of minutes, and not {minutes!r}.")
    taught = [kind for kind in kinds if kind.section.lecture <= max(lectures)]
    pool = [kind for kind in taught if kind.section.lecture in lectures and not kind.proof]
    proofs = [kind for kind in taught if kind.proof]
    proofs = [kind for kind in proofs if kind.section.lecture in lectures] or proofs[-1:]
    longest = _minutes(pool) + max(kind.minutes for kind in proofs)
    minutes = min(USUAL_MINUTES, longest) if minutes is None else minutes
    if FULL * minutes > longest:
        raise MlrError(
            f"The problems of these lectures fill {longest} minutes, and not {minutes}. "
            "Add lectures, or shorten the paper."
        )
    draw = Draw(generator("plan", *seed))
    for _ in range(_TRIES):
        proof = _own_first(draw.shuffled(proofs))[0]
        chosen = _fill(_in_turns(pool, draw), minutes - proof.minutes)
        if chosen and _minutes([*chosen, proof]) >= FULL * minutes:
            return Plan([*sorted(chosen, key=pool.index), proof], minutes, _formulas(taught))
    shortest = min(kind.minutes for kind in pool) + min(kind.minutes for kind in proofs)
    raise MlrError(
        f"No choice of problems from these lectures fits {minutes} minutes. A paper has a proof "
        f"and at least one other problem, so try another duration from {shortest} to {longest}."
    )


def statistical_tables(problems: Iterable[Problem]) -> list[str]:
    """Write the tables for a whole paper."""
    return tables([*STANDARD, *(one for problem in problems for one in problem.lookups)])


def _in_turns(pool: Sequence[Kind], draw: Draw) -> list[Kind]:
    """Shuffle the kinds so that no lecture has a second before each has had its first."""
    by_lecture: dict[int, list[Kind]] = {}
    for kind in _own_first(draw.shuffled(pool)):
        by_lecture.setdefault(kind.section.lecture, []).append(kind)
    return _own_first([kind for turn in zip_longest(*by_lecture.values()) for kind in turn if kind])


def _own_first(kinds: Sequence[Kind]) -> list[Kind]:
    """An instructor who wrote a kind wants to see it set."""
    return sorted(kinds, key=lambda kind: kind.id in bundled())


def _fill(kinds: Sequence[Kind], minutes: int) -> list[Kind]:
    chosen: list[Kind] = []
    for kind in kinds:
        if _minutes([*chosen, kind]) <= minutes:
            chosen.append(kind)
    return chosen


def _formulas(kinds: Iterable[Kind]) -> dict[str, int]:
    formulas: dict[str, int] = {}
    for kind in kinds:
        formulas |= {one: kind.section.lecture for one in kind.formulas if one not in formulas}
    return formulas


def _minutes(kinds: Iterable[Kind]) -> int:
    return sum(kind.minutes for kind in kinds)
