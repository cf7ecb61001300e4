"""Which kinds of problem a student has met and got wrong, and so which to practise next."""

from collections.abc import Sequence

from mlrlearn.exercises.judge import Status
from mlrlearn.exercises.problems.definition import Kind
from mlrlearn.exercises.progress import sections_got_wrong
from mlrlearn.exercises.sections import Section
from mlrlearn.storage import Content, Store

VERSION = 1  # {kind: status}, with the kind that was last shown at the end
_REST = 2  # how many other problems come before one that went wrong returns


def record(kind: Kind, status: Status | None = None) -> None:
    """Note how a problem went or, with no status, just that it was shown."""

    def noted(history: Content) -> Content:
        earlier = history.pop(kind.id, Status.BLANK)
        return history | {kind.id: status or earlier}

    Store("practice", VERSION).update(noted)


def next_kind(kinds: Sequence[Kind]) -> Kind:
    """Pick a kind that went wrong here or in a lab, or else the one not met for longest.

    Those never met come in the order of the lectures.
    """
    history = Store("practice", VERSION).read()
    met = {id: place for place, id in enumerate(history)}
    resting = list(history)[-_REST:]
    weak = _weak_spots(kinds)

    def is_due(kind: Kind) -> bool:
        status = history.get(kind.id, Status.BLANK)
        wrong = status == Status.WRONG or (status == Status.BLANK and kind in weak)
        return wrong and kind.id not in resting

    return min(kinds, key=lambda kind: (not is_due(kind), met.get(kind.id, -1)))


def _weak_spots(kinds: Sequence[Kind]) -> list[Kind]:
    """List the kinds on the section of a lab exercise that went wrong, or else on its lecture."""
    weak = []
    for section in sections_got_wrong():
        if isinstance(section, Section):
            in_lecture = [kind for kind in kinds if kind.section.lecture == section.lecture]
            weak += [kind for kind in in_lecture if kind.section == section] or in_lecture
    return weak
