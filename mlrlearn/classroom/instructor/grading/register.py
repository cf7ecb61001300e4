"""Finding which students a platform's words, or a file's name, can stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlrlearn.classroom.instructor.key import Student
from mlrlearn.classroom.platforms.export import Person
from mlrlearn.classroom.platforms.recognition import uploader_of
from mlrlearn.text import unaccented

_SHORTEST_ID = 3  # to be sought inside a name; shorter ones also number copies, as in "lab (2)"


@dataclass(frozen=True)
class Uploader:
    """The platform's account from which a file came, if any, and whose that can be."""

    account: str
    candidates: Sequence[Student]

    @property
    def student(self) -> Student | None:
        """The uploader, if there is no doubt."""
        return self.candidates[0] if len(self.candidates) == 1 else None


class Register:
    """A key's students. `listed` are the people of the platform's gradebook, if one was given."""

    def __init__(self, students: Sequence[Student], listed: Sequence[Person] = ()) -> None:
        self._students = students
        self._listed = {person.account: person for person in listed}
        self._known: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in students:
            # A plain roster's id may be a number, an address or a user name.
            by_id = Person(number=student.id, email=student.id, username=student.id)
            for clue in {*_clues(student), *_clues(by_id)}:
                self._known[clue].append(student)
        self._accounts = {student.id: {student.account} for student in students}
        for person in listed:
            for student in self.candidates(person):
                self._accounts[student.id].add(person.account)

    def candidates(self, person: Person) -> list[Student]:
        """List whom the surest of a person's details fits. Namesakes can leave several."""
        for kind, word in _clues(person):
            found = self._known.get((kind, word), [])
            if kind in ("words", "letters") and person.number:
                number = person.number.lstrip("0")
                found = [one for one in found if one.number.lstrip("0") in ("", number)]
            if found:
                return found
        return []

    def uploader(self, root: str, path: str) -> Uploader:
        """Tell who uploaded a file: by the platform's name for it, or else by its folder's."""
        if person := uploader_of(root, path):
            listed = self._listed.get(person.account, person)
            return Uploader(person.account, self.candidates(listed) or self.candidates(person))
        for folder in path.split("/")[:-1]:
            if found := self.named_in(folder):
                return Uploader("", found)
        return Uploader("", [])

    def rules_out(self, uploader: Uploader, student: Student) -> bool:
        """Tell whether an uploader is known not to be this student."""
        if uploader.candidates or not uploader.account:
            return bool(uploader.candidates) and student not in uploader.candidates
        platform = uploader.account.split()[0]
        return any(account.startswith(platform) for account in self._accounts[student.id])

    def named_in(self, name: str) -> list[Student]:
        """List the students whom a file or folder is named after, or whose id is in its name."""
        stem = re.sub(r"\.(ipynb|zip)$", "", name, flags=re.IGNORECASE)
        whole = self.candidates(Person(number=stem)) or self._known.get(("words", _words(stem)))
        name = name.casefold()
        return whole or [
            student
            for student in self._students
            if len(student.id) >= _SHORTEST_ID
            and student.id.casefold() in name
            and re.search(rf"(?<![^\W_]){re.escape(student.id.casefold())}(?![^\W_])", name)
        ]


def _clues(person: Person) -> Iterator[tuple[str, str]]:
    """Yield a person's details, surest first, in a form that survives a platform's file names."""
    clues = {
        "account": person.account,
        "number": person.number.casefold(),
        "email": person.email.casefold(),
        "username": re.sub(r"\W", "_", person.username.casefold()),
        "words": _words(person.name),
        "letters": "".join(sorted(_words(person.name))).strip(),  # Canvas runs the words together
    }
    return ((kind, word) for kind, word in clues.items() if word)


def _words(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", unaccented(name).replace("'", ""))))
