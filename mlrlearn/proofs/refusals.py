"""Why a step is refused: it is false, it has no meaning, or no proof of it was found or given."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, ParamSpec, TypeVar

from mlrlearn.errors import MlrError

Verdict = Literal["accepted", "false", "ill-formed", "unproved", "unjustified", "incomplete"]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class ProofError(MlrError):
    """A refused step. Its `verdict` is "false", "ill-formed", "unproved" or "unjustified".

    A false step has a `counterexample`: exact values by name, with "left" and "right" for the
    two sides. An unproved step may still be true. In a typed proof, `line` counts from 1, and
    `mistake` is the id of a common mistake or of the kind of fact that is missing.

    >>> from mlrlearn.proofs import linear_model, verify
    >>> m = linear_model()
    >>> try:
    ...     verify(m.P, m.I)
    ... except ProofError as error:
    ...     error.verdict, error.counterexample["n"]
    ('false', 3)
    """

    def __init__(
        self,
        message: str,
        verdict: Verdict = "unproved",
        counterexample: dict[str, Any] | None = None,
        mistake: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.counterexample = counterexample
        self.mistake = mistake
        self.line = line

    def reworded(self, message: str, **changes: Any) -> "ProofError":
        """Give the same refusal with another message."""
        return ProofError(message, **(vars(self) | changes))


class Mistyped(ProofError, TypeError):
    """A step that Python cannot build, because it is written as for numpy or on paper."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "ill-formed")


class TooLarge(ProofError):
    """A step that takes more work than is allowed."""

    def __init__(self) -> None:
        message = "It is too large to multiply out. Split it into smaller steps."
        super().__init__(message, mistake="too_large")


def refusing_deep_nesting(check: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a check raise TooLarge where Python would run out of stack."""

    @wraps(check)
    def guarded(*args: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return check(*args, **options)
        except RecursionError:
            raise TooLarge from None

    return guarded


class Budget:
    """A bound on work. It counts terms and not seconds, so every computer gives one verdict."""

    def __init__(self, terms: int = 300_000, within: "Budget | None" = None) -> None:
        self.left, self._within = terms, within

    def spend(self, terms: int) -> None:
        """Count some work, and raise TooLarge once there has been too much."""
        self.left -= terms
        if self._within:
            self._within.spend(terms)
        if self.left < 0:
            raise TooLarge


def ill_formed(message: str, mistake: str | None = None) -> ProofError:
    """Make the error for an expression that has no meaning."""
    return ProofError(message, "ill-formed", mistake=mistake)
