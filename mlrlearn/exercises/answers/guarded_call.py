"""Calling a student's function so that nothing it does can break the checker or a later check."""

import dis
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

_SKIPPED = "Does it call a function that you have skipped, or one that lacks `return`?"
# What usually lies behind an error in a beginner's numpy, by its type and the operator that failed.
_CAUSES: dict[tuple[type, str | None], str] = {
    (np.linalg.LinAlgError, None): "Only a square matrix of full rank has an inverse. Check the "
    "factors and their columns, and remember that X is not square.",
    (ValueError, "@"): "In `A @ B`, A needs as many columns as B has rows. Check the order and "
    "each `.T`.",
    (ValueError, None): "`*` multiplies entry by entry, and `@` is the matrix product. Check each "
    "shape.",
    (TypeError, "^"): "A power is written `**` in Python.",
    (
        TypeError,
        "",
    ): f"Keep the arguments of each function as its starter code has them. {_SKIPPED}",
    (TypeError, None): _SKIPPED,
    (AttributeError, None): f"Check the spelling. {_SKIPPED}",
    (NameError, None): "Check the spelling, and run the cell that defines or imports that name.",
    (KeyboardInterrupt, None): "It was stopped before it finished. Does it have a loop that never "
    "ends?",
}


@dataclass(frozen=True)
class Trial:
    """The arguments of one call, in order, and a few words on them such as "n = 12 and p = 2"."""

    arguments: Mapping[str, Any]
    about: str


@dataclass
class Outcome:
    """What a call returned, as arrays without axes of length one, or else why it gave nothing."""

    values: list[Array] = field(default_factory=list)
    failure: str = ""
    changed: list[str] = field(default_factory=list)  # the arguments that it wrote into
    printed: bool = False
    warning: str = ""


def attempt(
    function: Callable[..., Any], trial: Trial, returns: Sequence[str], optional: int = 0
) -> Outcome:
    """Call a function on copies of the arguments, and expect a result for each name in `returns`.

    The last `optional` results may be left out.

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
            return Outcome(failure=_raised(error).strip())
        outcome = _read(result, returns, optional)
        outcome.printed = not printed.closed and printed.tell() > 0
    if result is None and outcome.printed:
        outcome.failure += " Printing a value shows it, but does not hand it back."
    outcome.changed = [
        name for name in arguments if not np.array_equal(arguments[name], trial.arguments[name])
    ]
    outcome.warning = _last_line(caught[0].message) if caught else ""
    return outcome


def _read(result: Any, returns: Sequence[str], optional: int) -> Outcome:
    if result is None or result is ...:
        return Outcome(failure="It returned nothing. End it with `return` and the result.")
    with suppress(Exception):  # any object can be returned, and its methods can raise anything
        items: Any = [result]
        if len(returns) > 1:
            items = (
                result if isinstance(result, tuple | list) else np.atleast_1d(np.squeeze(result))
            )
        arrays = [np.asarray(item).astype(float, casting="same_kind") for item in items]
        if 0 <= len(returns) - len(arrays) <= optional:
            return Outcome([array.squeeze() for array in arrays])
    return Outcome(
        failure=f"It returned an object of type {type(result).__name__} that could not be read as "
        f"the numbers asked for. Return `{listing(returns)}` and nothing else."
    )


def _raised(error: BaseException) -> str:
    message, failed = _last_line(error), _failed_operator(error.__traceback__)
    causes = (
        cause
        for (kind, operator), cause in _CAUSES.items()
        if isinstance(error, kind) and operator in (None, failed)
    )
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is `attempt` itself
    if frames and frames[0].line:
        return f"It stopped at `{plain(frames[0].line)}` with “{message}”. {next(causes, '')}"
    return f"It stopped with “{message}”. {next(causes, '')}"


def _failed_operator(trace: Any) -> str:
    """Give the operator, such as "@", at which a traceback ends, or "" if it ends elsewhere."""
    while trace.tb_next:
        trace = trace.tb_next
    steps = dis.get_instructions(trace.tb_frame.f_code)
    operators = {step.offset: step.argrepr for step in steps if step.opname == "BINARY_OP"}
    return operators.get(trace.tb_lasti, "")


def _last_line(error: Any) -> str:
    """Word an error as a traceback would end, which is safe even if its own `str` fails."""
    return plain(" ".join("".join(traceback.format_exception_only(error)).split()))
