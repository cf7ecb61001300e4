"""Telling a student what will be graded. The answers come from the ledger, not from a file."""

import json
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from mlrlearn.classroom.student.confirmation import BLANK, DOUBTFUL, HELD, Shown, as_read, fault_of
from mlrlearn.classroom.student.ledger import Ledger
from mlrlearn.classroom.student.records import Stamp
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES, Work, read_work
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.forms import Form, Parts
from mlrlearn.exercises.feedback.message_box import AMBER, GREEN, Line

_SAVE = Line(
    lead="Now save the notebook (Ctrl+S, or ⌘S on a Mac), and upload the saved file.",
    body="This cell's output carries your answers, so do not clear it. "
    "eClass refuses `.ipynb` files: for eClass, put the file in a zip and upload that.",
)


def review(
    forms: Mapping[int, Mapping[str, Form]], ledger: Ledger, copies: Mapping[Path, Work]
) -> Shown:
    """List the answers that will be graded, and what the latest saved copy lacks, if there is one.

    >>> review({}, Ledger(Stamp("cheddar", "007", "5e1f")), copies={}).headline
    'The id 007 has full answers to 0 of 0 exercises'
    """
    lines = [_exercise(number, parts, ledger.values(number)) for number, parts in forms.items()]
    complete = sum(line.mark == HELD for line in lines)
    if copies:
        path = max(copies, key=lambda path: path.stat().st_mtime_ns)
        lines += _remarks(path, copies[path], forms)
    ready = complete == len(forms) and all(line.mark != DOUBTFUL for line in lines)
    student = ledger.stamp.student
    headline = f"The id {student} has full answers to {complete} of {len(forms)} exercises"
    return Shown(headline, [*lines, _SAVE], GREEN if ready else AMBER)


def saved_copies(files: Iterable[Path], stamp: Stamp) -> dict[Path, Work]:
    """Know the notebook by what is in it, since a kernel is not told when its file is renamed."""
    copies = {}
    for path in files:
        try:
            content = path.read_bytes()
            if stamp.ticket.encode() in content and (work := read_work(content)).owner == stamp:
                copies[path] = work
        except (OSError, MlrError):
            continue
    return copies


def colab_copies(stamp: Stamp) -> list[Work]:
    """Ask Colab for the open notebook, which is on no disk of the machine that runs it."""
    if not (colab := sys.modules.get("google.colab._message")):
        return []
    try:
        reply = colab.blocking_request("get_ipynb") or {}  # None, if the page is closed
        work = read_work(json.dumps(reply.get("ipynb")).encode())
    except (colab.MessageError, MlrError):
        return []
    return [work] if work.owner == stamp else []


def _exercise(number: int, forms: Mapping[str, Form], values: Parts) -> Line:
    doubtful = [name for name in forms if name in values and fault_of(forms[name], values[name])]
    missing = [name for name in forms if name not in values]
    sound = [name for name in forms if name not in doubtful + missing]
    graded = [f"{name} = {as_read(forms[name], values[name])}" for name in sound]
    words = [f"Will be graded: {', '.join(graded)}."] if graded else []
    if doubtful:
        words.append(f"Not in the form asked for: {listing(doubtful)}.")
    if missing:
        words.append(f"Missing: {listing(missing)}.")
    mark = DOUBTFUL if doubtful else BLANK if missing else HELD
    return Line(mark, f"Exercise {number}.", " ".join(words))


def _remarks(path: Path, work: Work, numbers: Collection[int]) -> Iterator[Line]:
    if unwritten := [number for number in numbers if number not in work.written]:
        where = f"These exercises had none when {path.name} was last saved"
        yield Line(BLANK, "No written conclusion.", f"{where}: {listing(unwritten, most=30)}.")
    if path.stat().st_size > MOST_BYTES:
        lead = f"Too large to grade: {path.name} is over {MOST_BYTES // 10**6} MB."
        yield Line(DOUBTFUL, lead, "Clear the longest outputs, save, and run this cell again.")
