"""Keeping a key's letters true when a lab's options have been edited since it was set."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from string import ascii_lowercase

from mlrlearn.classroom.instructor.key import Key
from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.definition import Lab


def in_step_with(lab: Lab, key: Key) -> Key:
    """Give the key with the lab's present texts, and with each student's order in its letters."""
    texts = {
        f"{number} {name}": list(form.texts)
        for number in key.forms
        for name, form in lab.exercise(number).parts.items()
        if isinstance(form, Choice) and form.texts
    }
    students = key.students
    for part, before in key.texts.items():
        places = new_places(before, texts.get(part, []))
        if places == list(range(len(before))):
            continue
        if places is None or any(part not in student.orders for student in students):
            number, name = part.split()
            raise MlrError(
                f"The options of {name} in exercise {number} have changed since it was set, so "
                "students' letters cannot be matched to them. Put them back in their old order, "
                f'which began with "{before[0]}". The key lists them all.'
            )
        letters = {ascii_lowercase[old]: ascii_lowercase[new] for old, new in enumerate(places)}
        students = [
            replace(one, orders=one.orders | {part: [letters[old] for old in one.orders[part]]})
            for one in students
        ]
    return replace(key, students=students, texts=texts)


def new_places(before: Sequence[str], now: Sequence[str]) -> list[int] | None:
    """Find where each option stands now. One may have moved or been reworded, but not both.

    >>> new_places(["Yes.", "No.", "Perhaps."], ["No.", "Yes.", "Perhaps so."])
    [1, 0, 2]
    >>> new_places(["It rises.", "It is flat."], ["It is quite flat.", "It rises fast."]) is None
    True
    """
    if len(before) != len(now):
        return None
    reworded = [at for at, text in enumerate(now) if text not in before]
    places = []
    for at, text in enumerate(before):
        if text in now:
            places.append(at if now[at] == text else now.index(text))
        else:
            likeness = {new: SequenceMatcher(None, text, now[new]).ratio() for new in reworded}
            if likeness.get(at, -1) < max(likeness.values(), default=0):
                return None
            places.append(at)
    return places if len(set(places)) == len(places) else None
