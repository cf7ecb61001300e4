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
    mlrlearn.errors.MlrError: The ids "0412" and "412" differ only in the zeros at their start,
    which a spreadsheet may have dropped. Use the roster as it was exported. If these are two
    students, change one id, or take the ids from another column with --id-column.
    """
    earlier = {student.id: student for student in students}
    unpadded = {student.id.lstrip("0"): student.id for student in students}
    unlisted = {
        word: one for one in students if one.id not in roster for word in _words(one, one.id)
    }
    newcomers, aliases = {}, {}
    for id, person in roster.items():
        if id not in earlier and (twin := unpadded.setdefault(id.lstrip("0"), id)) != id:
            raise MlrError(
                f'The ids "{twin}" and "{id}" differ only in the zeros at their start, which a '
                "spreadsheet may have dropped. Use the roster as it was exported. If these are two "
                "students, change one id, or take the ids from another column with --id-column."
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
