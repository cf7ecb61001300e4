"""Why a step is refused: it is false, it has no meaning, or no proof was found."""

from typing import Any

from mlrlearn.errors import MlrError


class ProofError(MlrError):
    """A refused step. Its `verdict` is "false", "ill-formed" or "unproved".

    A false step has a `counterexample`: exact values by name, with "left" and "right" for the
    two sides. An unproved step may still be true.

    >>> from mlrlearn.proofs import linear_model, verify
    >>> m = linear_model()
    >>> try:
    ...     verify(m.P, m.I)
    ... except ProofError as error:
    ...     error.verdict, error.counterexample["n"]
    ('false', 3)
    """

    def __init__(
        self, message: str, verdict: str = "unproved", counterexample: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.counterexample = counterexample


class Mistyped(ProofError, TypeError):
    """A step that Python cannot build, because it is written as for numpy or on paper."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "ill-formed")


def ill_formed(message: str) -> ProofError:
    """Make the error for an expression that has no meaning."""
    return ProofError(message, "ill-formed")
