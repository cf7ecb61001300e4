"""Telling a student what the grader will find in their saved notebook."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from mlrlearn.classroom.student.confirmation import BLANK, DOUBTFUL, HELD, fault_of, in_brief
from mlrlearn.classroom.student.records import Answer, Stamp
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES, Work, read_work
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.forms import Form
from mlrlearn.exercises.feedback.message_box import AMBER, GREEN, Line, Notice

_SAVE = "Save the notebook (Ctrl+S, or ⌘S on a Mac), then run this cell again."


def review(
    files: Iterable[Path],
    stamp: Stamp,
    forms: Mapping[int, Mapping[str, Form]],
    given: Mapping[int, Mapping[str, Answer]],
) -> Notice:
    """List what the student's saved copy holds, and what it lacks of the answers `given` since.

    >>> review([], Stamp("cheddar", "007", "5e1f"), forms={}, given={}).headline
    'Not saved yet: no saved copy of this assignment was found'
    """
    copies = saved_copies(files, stamp)
    if not copies:
        advice = 'If it is saved in another folder, say where: `lab.hand_in("path/to/it.ipynb")`.'
        headline = "Not saved yet: no saved copy of this assignment was found"
        return Notice(headline, [Line(body=f"{_SAVE} {advice}")], AMBER)
    path = max(copies, key=lambda path: (copies[path].time, path.stat().st_mtime))
    work = copies[path]
    if path.stat().st_size > MOST_BYTES:
        advice = "Clear the longest outputs, but not those of `lab.check`."
        headline = f"Too large to grade: {path.name} is over {MOST_BYTES // 10**6} MB"
        return Notice(headline, [Line(body=f"{advice} {_SAVE}")], AMBER)
    lines = [_exercise(number, parts, work) for number, parts in forms.items()]
    complete = sum(line.mark == HELD for line in lines)
    headline = f"{path.name} holds full answers to {complete} of {len(forms)} exercises"
    if unwritten := [number for number in forms if number not in work.written]:
        lines.append(Line(BLANK, "No written conclusion:", f"{listing(unwritten, most=30)}."))
    if others := [other.name for other in copies if other != path]:
        lines.append(Line(body=f"Older copies were not read: {listing(others)}."))
    if unsaved := [number for number in forms if _is_unsaved(given[number], work, number)]:
        lead = f"Your latest answers are not in the file. Exercises: {listing(unsaved, most=30)}."
        advice = f"{_SAVE} If you cleared or deleted a `lab.check`, run it again first."
        return Notice("Not saved yet", [Line(DOUBTFUL, lead, advice), *lines], AMBER)
    lines.append(Line(body=f"Only these answers will be graded. The file to send is {path.name}."))
    return Notice(headline, lines, GREEN if complete == len(forms) else AMBER)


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


def _exercise(number: int, forms: Mapping[str, Form], work: Work) -> Line:
    values = work.values(number)
    doubtful = [name for name in forms if name in values and fault_of(forms[name], values[name])]
    missing = [name for name in forms if name not in values]
    sound = [name for name in forms if name not in doubtful + missing]
    graded = [f"{name} = {in_brief(values[name])}" for name in sound]
    words = [f"Will be graded: {listing(graded)}."] if graded else []
    if doubtful:
        words.append(f"Not in the form asked for: {listing(doubtful)}.")
    if missing:
        words.append(f"Missing: {listing(missing)}.")
    if number in work.unrun:
        words.append("In the file its `lab.check` has no output.")
    mark = DOUBTFUL if doubtful else BLANK if missing else HELD
    return Line(mark, f"Exercise {number}.", " ".join(words))


def _is_unsaved(given: Mapping[str, Answer], work: Work, number: int) -> bool:
    saved = work.answers.get(number, {})
    return any(
        name not in saved or (saved[name].value != answer.value and saved[name].time < answer.time)
        for name, answer in given.items()
    )
