"""Calling a student's function so that nothing it does can break the checker or a later check."""

import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

import numpy as np

from mlrlearn.errors import listing
from mlrlearn.exercises.answers.capture import plain
from mlrlearn.numerics.arrays import Array

# Words in an error, and what usually lies behind them in a beginner's numpy.
_CAUSES = {
    "broadcast": "`*` multiplies entry by entry, and `@` is the matrix product. Check each shape.",
    "matmul": "In `A @ B`, A needs as many columns as B has rows. Check the order and each `.T`.",
    "not aligned": "In a matrix product, check the order of the factors and each `.T`.",
    "must be square": "Only a square matrix has an inverse, and X is not square.",
    "Singular matrix": "That matrix has no inverse. Check its factors, and their columns.",
    "NoneType": "Does it call a function that you have skipped, or one that lacks `return`?",
    "NameError": "Check the spelling, and run the cell that defines or imports that name.",
    "positional argument": "Keep the arguments of each function as its starter code has them.",
    "bitwise_xor": "A power is written `**` in Python.",
    "KeyboardInterrupt": "It was stopped before it finished. Does it have a loop that never ends?",
}


@dataclass(frozen=True)
class Trial:
    """The arguments of one call, in order, and a few words on them such as "n = 12 and p = 2".

    >>> list(Trial({"X": np.eye(2)}, "n = 2").arguments)
    ['X']
    """

    arguments: Mapping[str, Any]
    about: str


@dataclass
class Outcome:
    """What a call returned, as arrays without axes of length one, or else why it gave nothing.

    >>> Outcome(failure="returned nothing.").values
    []
    """

    values: list[Array] = field(default_factory=list)
    failure: str = ""
    changed: list[str] = field(default_factory=list)  # the arguments that it wrote into
    printed: bool = False
    warning: str = ""


def attempt(function: Callable[..., Any], trial: Trial, returns: Sequence[str]) -> Outcome:
    """Call a function on copies of the arguments, and expect a result for each name in `returns`.

    >>> attempt(lambda x: [[2 * x]], Trial({"x": 4}, "x = 4"), ["double"]).values
    [array(8.)]
    """
    arguments = deepcopy(trial.arguments)
    printed = StringIO()
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        warnings.catch_warnings(record=True, action="always") as caught,
        np.errstate(all="warn", under="ignore"),
    ):
        try:
            result = function(*arguments.values())
        except BaseException as error:  # even sys.exit() must not end the notebook's cell
            return Outcome(failure=_raised(error))
        outcome = _read(result, returns)
        outcome.printed = not printed.closed and printed.tell() > 0
    if result is None and outcome.printed:
        outcome.failure += " Printing a value shows it, but does not hand it back."
    outcome.changed = [
        name for name in arguments if not np.array_equal(arguments[name], trial.arguments[name])
    ]
    outcome.warning = _last_line(caught[0].message) if caught else ""
    return outcome


def _read(result: Any, returns: Sequence[str]) -> Outcome:
    if result is None or result is ...:
        return Outcome(failure="returned nothing. End it with `return` and the result.")
    with suppress(Exception):  # any object can be returned, and its methods can raise anything
        items: Any = [result]
        if len(returns) > 1:
            items = result if isinstance(result, tuple | list) else np.squeeze(result)
        arrays = [np.asarray(item).astype(float, casting="same_kind") for item in items]
        if len(arrays) == len(returns):
            return Outcome([array.squeeze() for array in arrays])
    wanted = "numbers" if len(returns) == 1 else f"the {len(returns)} results"
    return Outcome(
        failure=f"returned an object of type {type(result).__name__} that could not be read as "
        f"{wanted}. Return `{listing(returns)}` and nothing else."
    )


def _raised(error: BaseException) -> str:
    message = _last_line(error)
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is `attempt` itself
    place = f" at `{plain(frames[0].line)}`" if frames and frames[0].line else ""
    cause = next((cause for words, cause in _CAUSES.items() if words in message), "")
    return f"stopped{place} with “{message}”. {cause}".strip()


def _last_line(error: Any) -> str:
    """Word an error as a traceback would end, which is safe even if its own `str` fails."""
    return plain(" ".join("".join(traceback.format_exception_only(error)).split()))
