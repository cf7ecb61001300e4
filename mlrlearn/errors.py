"""How mlrlearn refuses: every error says what is wrong, where, and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches


class MlrError(ValueError):
    """The base of every refusal."""

    def _render_traceback_(self) -> list[str]:
        """Have Jupyter show the message alone: the cause is in the input, not in the library."""
        return [f"{type(self).__name__}: {self}"]


class UnknownNameError(MlrError):
    """A name is not among the choices."""

    def __init__(self, message: str, name: object = None) -> None:
        super().__init__(message)
        self.name = name


class MlrWarning(UserWarning):
    """A result that is right, but not to be read in the usual way, such as a perfect fit."""


def listing(items: Iterable[object], most: int = 12, between: str = ", ") -> str:
    """List items for a message, cutting a long list short.

    >>> listing(range(1, 31), most=3)
    '1, 2, 3 and 27 more'
    """
    items = list(items)
    shown = between.join(str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def unknown(sentence: str, name: object, choices: Iterable[object], advice: str = "") -> MlrError:
    """Make the error for a name that is not among the choices, with the nearest one suggested.

    >>> print(unknown('There is no column "{name}".', "Latic", ["H2S", "Lactic"]))
    There is no column "Latic". Did you mean "Lactic"? The choices are: H2S, Lactic.
    """
    names = [str(choice) for choice in choices]
    folded = {choice.casefold(): choice for choice in names}
    near = get_close_matches(str(name).casefold(), folded, n=1)
    sentences = [
        sentence.format(name=name),
        *(f'Did you mean "{folded[one]}"?' for one in near),
        f"The choices are: {listing(names)}.",
        advice,
    ]
    return UnknownNameError(" ".join(sentences).rstrip(), name)
