"""Setting a roster beside the students who already have data, so that nobody is enrolled twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from mlrlearn.classroom.instructor.assigning.roster import check_ids
from mlrlearn.classroom.instructor.key import Student
from mlrlearn.classroom.platforms.export import Person
from mlrlearn.errors import MlrError


@dataclass(frozen=True)
class Enrolment:
    """The `earlier` students, with their details brought up to date, and the people to add."""

    earlier: list[Student]
    newcomers: dict[str, Person]
    renamed: list[Student]
    aliases: dict[str, Student]  # those whom the roster lists under another id, by that id


def enrol(students: Sequence[Student], roster: Mapping[str, Person]) -> Enrolment:
    """Find each person of a roster among the students by id, e-mail or user name, or else add them.

    >>> enrol([Student(id="0412", ticket="5e1f", data={})], {"412": Person()})
    Traceback (most recent call last):
    mlrlearn.errors.MlrError: The id "412" is "0412", who is enrolled, but for the zeros at its
    start. A spreadsheet may have dropped them. Use the roster as it was exported.
    """
    earlier = {student.id: student for student in students}
    unpadded = {student.id.lstrip("0"): student.id for student in students}
    unlisted = {
        word: one for one in students if one.id not in roster for word in _words(one, one.id)
    }
    newcomers, aliases = {}, {}
    for id, person in roster.items():
        if id not in earlier and id.lstrip("0") in unpadded:
            raise MlrError(
                f'The id "{id}" is "{unpadded[id.lstrip("0")]}", who is enrolled, but for the '
                "zeros at its start. A spreadsheet may have dropped them. Use the roster as it was "
                "exported."
            )
        same = (unlisted[word] for word in _words(person) if word in unlisted)
        if not (known := earlier.get(id) or next(same, None)):
            newcomers[id] = person
            continue
        details = {field: value for field, value in vars(person).items() if value}
        earlier[known.id] = replace(known, **details)
        if known.id != id:
            aliases[id] = earlier[known.id]
    check_ids([*earlier, *newcomers])
    renamed = [earlier[one.id] for one in students if earlier[one.id].name != one.name]
    return Enrolment(list(earlier.values()), newcomers, renamed, aliases)


def _words(person: Person, id: str = "") -> list[str]:
    """List what belongs to one person only. A name does not."""
    words = [person.email, person.username, person.account, id]
    return [word.casefold() for word in words if word]
