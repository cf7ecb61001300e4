"""The random choices from which a question is made."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import TypeVar

import numpy as np

from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.problems.writing.critical_values import Lookup, printed
from mlrlearn.exercises.problems.writing.printing import rounded
from mlrlearn.exercises.problems.writing.settings import Setting, settings
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import Recipe

KNIFE_EDGE = 0.08  # two things to compare differ by at least this share of the larger

Item = TypeVar("Item")


class Unfair(Exception):
    """These numbers would make a poor problem, so others are drawn."""


class Draw:
    """One try at a question. It notes each critical value that is used, for the tables."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.lookups: list[Lookup] = []

    def whole(self, low: int, high: int) -> int:
        """Draw a whole number from `low` to `high`, both included."""
        return int(self.rng.integers(low, high + 1))

    def number(self, low: float, high: float, digits: int = 3) -> float:
        """Draw a number, already rounded to the significant digits that will be shown."""
        return rounded(low + (high - low) * self.rng.random(), digits)

    def pick(self, items: Sequence[Item]) -> Item:
        """Draw one of some items."""
        return items[self.whole(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """Put items in a random order."""
        return [items[place] for place in self.rng.permutation(len(items))]

    def setting(self, k: int = 1) -> Setting:
        """Draw a study to speak of, with k of its five predictors."""
        setting = self.pick(settings())
        return replace(setting, predictors=self.shuffled(setting.predictors)[:k])

    def either_side(self, threshold: float) -> float:
        """Draw a statistic to aim for: as often well short of a threshold as well past it."""
        return threshold * self.pick([self.number(0.35, 0.85), self.number(1.2, 2.2)])

    def require(self, fair: object) -> None:
        """Start again with other numbers, unless this holds."""
        if not fair:
            raise Unfair("A requirement of the kind does not hold.")

    def exceeds(self, value: float, threshold: float) -> bool:
        """Make a comparison on which a conclusion rests, or start again if it is a near thing."""
        if abs(value - threshold) < KNIFE_EDGE * max(abs(value), abs(threshold)):
            raise Unfair("A conclusion rests on a knife edge.")
        return bool(value > threshold)

    def t(self, tail: float, df: float = math.inf) -> float:
        """Look up the t value with this probability above it or, with no df, the normal one."""
        return self._look_up(Lookup("t", round(tail, 9), df))

    def chi2(self, tail: float, df: int) -> float:
        """Look up the χ² value with this probability above it."""
        return self._look_up(Lookup("chi2", round(tail, 9), df))

    def f(self, tail: float, df1: int, df2: int) -> float:
        """Look up the F value with this probability above it."""
        return self._look_up(Lookup("f", round(tail, 9), df2, df1))

    def options(self, name: str, right: str, wrong: Mapping[str, str | Mistake]) -> Recipe:
        """Make a part with shuffled options. A wrong one has a mistake, or a known one's id."""
        self.require(right not in wrong)
        texts = self.shuffled([right, *wrong])
        letters = dict(zip(texts, ascii_lowercase, strict=False))
        mistakes = [
            replace(known(one, {}) if isinstance(one, str) else one, gives={name: letters[text]})
            for text, one in wrong.items()
        ]
        return Recipe({name: Choice([*letters.values()], texts)}, {name: letters[right]}, mistakes)

    def decision(self, rejects: bool, level: float = 0.05) -> Recipe:
        """Make the part `decision`: what a test at this level says of the null hypothesis."""
        reject = "Reject $H_0$: data like these would be rare if it were true."
        keep = "Do not reject $H_0$: the data are compatible with it, though it may be false."
        misread = {
            f"Reject $H_0$: the probability that it is true is below {level:g}.": (
                "p_value_as_probability"
            ),
            "Do not reject $H_0$: the data show that it is true.": "no_evidence_as_no_effect",
        }
        right, opposite = (reject, keep) if rejects else (keep, reject)
        return self.options("decision", right, {opposite: "decision_reversed", **misread})

    def _look_up(self, lookup: Lookup) -> float:
        self.lookups.append(lookup)
        return float(printed(lookup))
