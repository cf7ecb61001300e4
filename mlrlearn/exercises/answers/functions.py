"""Answers that are functions. They are judged by what they return on data that are new to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from mlrlearn.errors import listing
from mlrlearn.exercises.answers.capture import plain
from mlrlearn.exercises.answers.forms import Form, Parts
from mlrlearn.exercises.answers.guarded_call import Outcome, Trial, attempt
from mlrlearn.exercises.answers.precision import NOISE, Match
from mlrlearn.numerics.arrays import Array

TINY = 1e-12  # a p-value found as 1 − cdf is no more accurate than this
FALSE_ALARM = 1e-7  # the most often that a right simulation may fail one trial by chance


@dataclass(frozen=True)
class Function(Form):
    """A function, which is called on each trial and returns the results named in `returns`.

    The first trial is the notebook's own data, and the second is other data of the same size. The
    point at which a function first goes wrong then shows what it took from outside its arguments.

    >>> form = Function(lambda: [Trial({"x": x}, f"x = {x}") for x in (2, 3)], ["square"])
    >>> form.compare(form.read(lambda x: x + x), form.read(lambda x: x * x), {}).name
    'DIFFERENT'
    """

    trials: Callable[[], Sequence[Trial]]
    returns: Sequence[str]
    optional: int = 0  # how many of the last results may be left out

    request = "Give the function itself: its name, with no brackets after it."

    def capture(self, value: object) -> Any:
        return value if callable(value) else plain(value)

    def read(self, value: Any) -> list[Outcome]:
        if not callable(value):
            raise self.refusal(value)
        outcomes = []
        for trial in self.trials():
            outcomes.append(attempt(value, trial, self.returns, self.optional))
            if outcomes[-1].failure:
                break
        return outcomes

    def compare(self, given: list[Outcome], expected: list[Outcome], others: Parts) -> Match:
        return Match.EQUAL if self._first_miss(given, expected) is None else Match.DIFFERENT

    def assess(
        self, given: list[Outcome], expected: list[Outcome], match: Match
    ) -> tuple[Match, str]:
        if changed := next((one.changed for one in given if one.changed), None):
            return Match.DIFFERENT, (
                f"Your function changes its argument `{changed[0]}`, which would spoil the "
                "caller's data. `a -= b` and `a[0] = b` write into a; `a = a - b` does not."
            )
        at = self._first_miss(given, expected)
        remarks = [] if at is None else self._explain(at, given[at], expected[at])
        if warning := next((one.warning for one in given if one.warning), None):
            remarks.append(f"Your function gave a warning: “{warning}”.")
        if at is None and any(one.printed for one in given):
            remarks.append("It also prints, which was hidden here. Take out `print` when done.")
        return match, " ".join(remarks)

    def _first_miss(self, given: list[Outcome], expected: list[Outcome]) -> int | None:
        for at, (trial, ours, theirs) in enumerate(
            zip(self.trials(), given, expected, strict=False)
        ):
            if ours.failure or theirs.failure or self._missed(trial, ours, theirs):
                return at
        return None

    def _missed(self, trial: Trial, given: Outcome, expected: Outcome) -> list[str]:
        """Name the results that differ."""
        results = zip(self.returns, given.values, expected.values, strict=False)
        return [
            name
            for name, value, right in results
            if value.shape != right.shape or not self._agrees(trial, value, right)
        ]

    def _agrees(self, trial: Trial, value: Array, right: Array) -> bool:
        return bool(np.all(abs(value - right) <= NOISE * abs(right).max() + TINY))

    def _explain(self, at: int, given: Outcome, expected: Outcome) -> list[str]:
        trial = self.trials()[at]
        fault = given.failure or self._fault(trial, given, expected)
        suspicion = self._suspicion(at, given, expected)
        return [f"Your function was tried on {trial.about}.", fault, *suspicion]

    def _fault(self, trial: Trial, given: Outcome, expected: Outcome) -> str:
        missed = self._missed(trial, given, expected)
        name, at = missed[0], self.returns.index(missed[0])
        value, right = given.values[at], expected.values[at]
        if value.shape != right.shape:
            return _wrong_shape(name, value, right)
        if not np.isfinite(value).all():
            return f"It returned nan or inf in `{name}`. Look at each division and square root."
        if _is_rounded(value, right):
            return f"It rounded `{name}`. Return every digit, and round only what you show."
        if sound := [f"`{name}`" for name in self.returns if name not in missed]:
            return f"It got `{name}` wrong, but {listing(sound)} right."
        return f"It got `{name}` wrong."

    def _suspicion(self, at: int, given: Outcome, expected: Outcome) -> list[str]:
        """Say what is suggested by the trials that passed before this one."""
        if at == 0 or any(map(_is_rounded, given.values, expected.values)):
            return []
        if at == 1:
            return [
                "It is right on the notebook's own data, so it probably uses one of the "
                "notebook's variables, or calls a function that does. Compute everything from the "
                "function's arguments."
            ]
        return [
            "It is right on data of the notebook's size, so look for a number, such as n or p, "
            "that is typed in or taken from the notebook, here or in a function that it calls."
        ]


@dataclass(frozen=True)
class SimulatedShare(Function):
    """A function that returns the share of its `draws` in which something happened.

    The right answer and the mistakes return exact probabilities. Whatever its seed, a right
    simulation has a binomial count, so it fails only if that count is far out in a tail.

    >>> form = SimulatedShare(lambda: [Trial({"draws": 1000}, "1000 draws")], ["heads"])
    >>> fair = form.read(lambda draws: 0.5)
    >>> [form.compare(form.read(lambda draws: x), fair, {}).name for x in (0.53, 0.6)]
    ['EQUAL', 'DIFFERENT']
    """

    def _agrees(self, trial: Trial, value: Array, right: Array) -> bool:
        if not np.all((value >= 0) & (value <= 1)):
            return False
        draws = trial.arguments["draws"]
        count = np.rint(value * draws).astype(int)
        tails = special.bdtr(count, draws, right), special.bdtr(draws - count, draws, 1 - right)
        return bool(np.min(tails) > FALSE_ALARM / 2)

    def _fault(self, trial: Trial, given: Outcome, expected: Outcome) -> str:
        at = self.returns.index(self._missed(trial, given, expected)[0])
        share, right = given.values[at], expected.values[at]
        if at > 0 or share.shape != right.shape or not np.isfinite(share).all():
            return super()._fault(trial, given, expected)
        if share.max() > 1:
            return "It returned more than 1. Give a share: the count divided by `draws`."
        if np.minimum(share, 1 - share).max() <= 1 / trial.arguments["draws"]:
            return (
                "It scored a hit in every draw, or in almost none. Make the generator before the "
                "loop, draw new errors of the given size inside it, and put `return` after it. "
                "Estimate from the new data alone, and use the true value only to keep score."
            )
        return "It returned a share that is too far from the truth to be put down to chance."

    def _suspicion(self, at: int, given: Outcome, expected: Outcome) -> list[str]:
        return []  # a wrong simulation can pass a trial, so that shows nothing


def _wrong_shape(name: str, value: Array, right: Array) -> str:
    if not value.ndim:
        return f"It returned one number for `{name}`, not an array of shape {right.shape}."
    if not right.ndim:
        return f"It returned an array of shape {value.shape} for `{name}`, not one number."
    return f"It returned an array of shape {value.shape} for `{name}`, not of shape {right.shape}."


def _is_rounded(value: Array, right: Array) -> bool:
    """Tell whether a value is the right one, cut short at some decimal place."""
    roundings = (right.round(places) for places in range(1, 12))
    return any(np.array_equal(value, one) and (one != right).any() for one in roundings)
