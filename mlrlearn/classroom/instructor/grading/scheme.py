"""From verdicts to a score: weights, a maximum, and the marks that the instructor enters."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mlrlearn.classroom.instructor.ranges import choose_exercises
from mlrlearn.classroom.spreadsheets import read_text_table
from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.exercises.definition import Lab
from mlrlearn.exercises.judge import Verdict

ENTRY_COLUMNS = ["id", "name", "status", "conclusions", "override", "out_of", "use_file", "note"]


@dataclass(frozen=True)
class Entry:
    """What the instructor entered for a student: points for prose, a score, a file to grade."""

    conclusions: float | None = None
    override: float | None = None
    file: str = ""
    note: str = ""


@dataclass(frozen=True)
class Scheme:
    """The points of each exercise and of all the conclusions, and the mark that they scale to.

    >>> Scheme({7: 1, 8: 3}, conclusions=1).out_of, Scheme({7: 1, 8: 3}, maximum=10).out_of
    (5, 10)
    """

    weights: Mapping[int, float]
    conclusions: float = 0
    maximum: float | None = None

    @property
    def points(self) -> float:
        """All the points that can be earned."""
        return sum(self.weights.values()) + self.conclusions

    @property
    def out_of(self) -> float:
        """The highest score."""
        return self.maximum or self.points

    def score(self, verdicts: Sequence[Verdict], conclusions: float) -> float:
        """Add up and scale a student's points."""
        earned = sum(self.weights[one.exercise.number] * one.score for one in verdicts)
        return (earned + conclusions) * self.out_of / self.points


def read_weights(text: str | None, lab: Lab, numbers: Collection[int]) -> dict[int, float]:
    """Read the points of some exercises. Each of the others is worth one.

    >>> from mlrlearn.exercises.catalogue import find_lab
    >>> read_weights("7-8=0.5, 13=3", find_lab("cheddar"), [1, 7, 8, 13])
    {1: 1.0, 7: 0.5, 8: 0.5, 13: 3.0}
    """
    weights = dict.fromkeys(numbers, 1.0)
    for piece in text.split(",") if text is not None else []:
        which, _, points = piece.partition("=")
        if (weight := _number(points, most=math.inf)) is None:
            raise MlrError(
                f'Give --weights as exercises and points, like 1-6=0.5,13=2, not "{text}".'
            )
        if not (chosen := set(choose_exercises(which, lab)) & weights.keys()):
            raise MlrError(
                f'--weights has "{piece}", but the exercises set are {listing(numbers, most=30)}.'
            )
        weights.update(dict.fromkeys(chosen, weight))
    return weights


def read_entries(
    path: Path, encoding: str, ids: Collection[str], scheme: Scheme
) -> dict[str, Entry]:
    """Read the instructor's marks, by id. Whatever cannot be used is refused, and never skipped."""
    table = read_text_table(path, encoding).rename(columns=str.casefold)
    prose = [name for name in table.columns if name.startswith("conclusion")]
    for name in table.columns:
        if name not in [*ENTRY_COLUMNS, *prose]:
            raise unknown('A file of marks has no column "{name}".', name, ENTRY_COLUMNS)
    if "id" not in table.columns:
        raise MlrError(f'{path} needs a column "id". Start from the marks.xlsx of a report.')
    entries: dict[str, Entry] = {}
    for row in table.to_dict("records"):
        if row["id"] not in ids:
            raise MlrError(f'{path} has the id "{row["id"]}", which is not on the roster.')
        if row["id"] in entries:
            raise MlrError(f'{path} has the id "{row["id"]}" twice. Keep one row.')
        entries[row["id"]] = _entry(row, [row[name] for name in prose if row[name]], scheme)
    return entries


def _entry(row: Mapping[str, str], prose: Sequence[str], scheme: Scheme) -> Entry:
    student, override = row["id"], row.get("override", "")
    if prose and not scheme.conclusions:
        raise MlrError("Say what the marked conclusions are worth in all, as in --conclusions 5.")
    points = [_number(text, scheme.conclusions) for text in prose]
    total = sum(filter(None, points))
    if None in points or round(total, 4) > scheme.conclusions:
        raise MlrError(
            f'The conclusions of {student} have "{" + ".join(prose)}". '
            f"Give a number from 0 to {scheme.conclusions:g}."
        )
    if (
        override
        and row.get("out_of")
        and _number(row["out_of"], math.inf) != round(scheme.out_of, 4)
    ):
        raise MlrError(
            f"The override for {student} is out of {row['out_of']}, but scores are now out of "
            f"{scheme.out_of:g}. Give the options that you gave before, or change both cells."
        )
    score = _number(override, scheme.out_of)
    if override and score is None:
        raise MlrError(
            f'The override for {student} is "{override}". '
            f"Give a number from 0 to {scheme.out_of:g}."
        )
    return Entry(total if prose else None, score, row.get("use_file", ""), row.get("note", ""))


def _number(text: str, most: float) -> float | None:
    """Read a number from 0 to `most`, with either decimal mark, or give None."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and 0 <= number <= most else None
