"""Showing each figure that a notebook's cell draws, once.

A figure waits for the end of its cell, since later lines may add to it. If the cell shows it
before then, it waits no longer. Outside a notebook nothing waits, and nothing is shown.
"""

import sys
from functools import cache
from typing import Any
from weakref import WeakSet

from matplotlib.figure import Figure

_waiting: dict[Figure, object] = {}  # in the order of drawing, each with what to show for it
_borrowed: WeakSet[Figure] = WeakSet()


def offer(figure: Figure, shown_as: object) -> None:
    """Have a figure shown when the running cell ends."""
    if shell := _notebook_shell():
        _listen(shell)
        _waiting[figure] = shown_as


def withdraw(figure: Figure) -> None:
    """Take an offer back."""
    _waiting.pop(figure, None)


def about_to_show(figure: Figure) -> None:
    """Take note that a figure is being shown. If it is the cell's value, earlier ones go first."""
    if figure in _waiting and _showing_the_cells_value():
        waiting = list(_waiting)
        _show(waiting[: waiting.index(figure)])
    withdraw(figure)


def leave_to_pyplot(figure: Figure) -> None:
    """Let pyplot show a figure of its own, but not a second time if that is the cell's value."""
    if figure.canvas.manager and (shell := _notebook_shell()):
        _borrowed.add(figure)
        shell.display_formatter.mimebundle_formatter.for_type(Figure, _bundle)


def _bundle(figure: Figure) -> Any:
    if figure in _borrowed and _showing_the_cells_value():
        sys.modules["matplotlib.pyplot"].close(figure)
    return figure._repr_mimebundle_() if hasattr(figure, "_repr_mimebundle_") else None


def _notebook_shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def _showing_the_cells_value() -> bool:
    """The kernel holds its `Out[…]` message open while it formats the value."""
    return bool(getattr(_notebook_shell().displayhook, "msg", None))


@cache
def _listen(shell: Any) -> None:
    shell.events.register("post_execute", lambda: _show(list(_waiting)))


def _show(figures: list[Figure]) -> None:
    from IPython.display import display

    display(*[_waiting.pop(figure) for figure in figures])
