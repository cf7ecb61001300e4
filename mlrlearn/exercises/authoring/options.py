"""A choice as its author writes it: each option, whether it is right, and its rebuttal, together.

**`finding`**: what does the test show?

- [x] At least one slope is not zero.
- [ ] No slope is zero.
  > `not_all_as_all_not`
- [ ] Nothing, with so few rows.
  > **A small sample blamed.** The test is exact at any n. [Chapter 3](notes.pdf)
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import Recipe
from mlrlearn.exercises.sections import cited

LINK = r"(?<!!)\[([^\]]*)\]\(([^)\s]+)\)"

_BOX = re.compile(r"^[-*] +\[([ xX])\] +", re.MULTILINE)
_OPTION = re.compile(r"(?P<text>[^\n]+(?:\n +[^-*>\s][^\n]*)*)(?P<rebuttal>(?:\s*\n *>[^\n]*)*)\s*")
_REBUTTAL = re.compile(rf"(?:`(\w+)`|\*\*(.+?)\.?\*\*) *(.*?) *(?:{LINK})?")


@dataclass(frozen=True)
class Options:
    """A part's name, its prompt, its options, the place of the right one, and the rebuttals."""

    part: str
    prompt: str
    texts: list[str]
    right: int
    rebuttals: list[str]

    def recipe(self, number: int) -> Recipe:
        """Make the part, with a mistake for each wrong option."""
        letters = ascii_lowercase[: len(self.texts)]
        mistakes = [
            self._mistake(number, letter, rebuttal)
            for letter, rebuttal in zip(letters, self.rebuttals, strict=True)
            if rebuttal
        ]
        form = Choice(letters, tuple(self.texts))
        return Recipe({self.part: form}, {self.part: letters[self.right]}, mistakes)

    def _mistake(self, number: int, letter: str, rebuttal: str) -> Mistake:
        found = _REBUTTAL.fullmatch(rebuttal)
        if not found:
            raise MlrError(
                f"In exercise {number}, start the rebuttal of option ({letter}) with the mistake's "
                "name in **bold**, or with the id of a known one in `backticks`."
            )
        id, name, explanation, text, url = found.groups()
        gives = {self.part: letter}
        try:
            own = Mistake(name, explanation, gives, id=f"{number}.{self.part}.{letter}")
            mistake = known(id, gives, explanation) if id else own
        except MlrError as error:
            raise MlrError(f"Mend option ({letter}) of exercise {number}. {error}") from error
        return replace(mistake, section=cited(text, url)) if url else mistake


def read_options(source: str, number: int | None) -> Options:
    """Read a cell tagged `options`. Anything doubtful is refused, as it might reach students."""
    prompt, *pieces = _BOX.split(source)
    part = re.search(r"`([^\W\d]\w*)`", prompt)
    rights = [place for place, mark in enumerate(pieces[::2]) if mark != " "]
    items = [item for piece in pieces[1::2] if (item := _OPTION.fullmatch(piece))]
    if not part or len(rights) != 1 or not 2 <= len(items) == len(pieces) // 2 <= 26:
        raise MlrError(
            f"Mend the options of exercise {number}. The cell names its part in `backticks`, and "
            'ends with a list of two or more options: one starts with "- [x]", the others with '
            '"- [ ]", and each line of a rebuttal with ">".'
        )
    texts = [" ".join(item["text"].split()) for item in items]
    rebuttals = [" ".join(re.sub(r"\n *>", " ", item["rebuttal"]).split()) for item in items]
    rebuttals[rights[0]] = ""  # a remark on the right option is for the author alone
    return Options(part[1], prompt.strip(), texts, rights[0], rebuttals)


def lettered(texts: Sequence[str]) -> str:
    """List options as students see them.

    >>> print(lettered(["Yes.", "No."]))
    - **(a)** Yes.
    - **(b)** No.
    """
    letters = ascii_lowercase
    return "\n".join(
        f"- **({letter})** {text}" for letter, text in zip(letters, texts, strict=False)
    )
