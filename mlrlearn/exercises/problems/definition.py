"""What the author of a kind of problem declares. All text is Markdown, with $formulas$."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlrlearn.errors import MlrError, unknown
from mlrlearn.exercises.answers.forms import Form, Number, Parts
from mlrlearn.exercises.definition import Mistake, Study
from mlrlearn.exercises.problems.writing.draw import Draw
from mlrlearn.exercises.problems.writing.scatter import Scatter
from mlrlearn.exercises.recipes.recipe import Recipe
from mlrlearn.exercises.sections import SECTIONS, Section


@dataclass(frozen=True)
class Part:
    """One thing to find: its name in the recipe, its marks, the request, and the working."""

    name: str
    marks: int
    ask: str
    working: str

    def __post_init__(self) -> None:
        if not isinstance(self.marks, int) or self.marks < 1:
            raise MlrError(f"Give the part {self.name} a whole number of marks, not {self.marks}.")


@dataclass(frozen=True)
class Question:
    """What is given and what is asked. The recipe has the answers, and may work on a `study`."""

    text: str
    parts: Sequence[Part]
    recipe: Recipe
    study: Study | None = None
    figure: Scatter | None = None


Maker = Callable[[Draw], Question]


@dataclass(frozen=True, eq=False)
class Kind:
    """A way to make questions. Whatever the seed, they have the same parts and marks."""

    id: str
    title: str
    section: Section
    minutes: int
    formulas: Sequence[str]
    make: Maker
    proof: bool = False


def kind(
    title: str,
    section: str | Section,
    *,
    minutes: int,
    formulas: Sequence[str] = (),
    proof: bool = False,
) -> Callable[[Maker], Kind]:
    """Turn a function that makes a question into a kind, whose id is the function's name.

    `formulas`, in LaTeX, go on an exam's formula sheet, and are the last hint in practice.
    `proof` marks a kind whose answer is a written proof: an exam has one, and a quiz none.
    """
    if isinstance(section, str) and section not in SECTIONS:
        advice = 'For any other heading, write Section(6, "The t test").'
        raise unknown('There is no section "{name}".', section, SECTIONS, advice)
    if not isinstance(minutes, int) or minutes < 1:
        raise MlrError(f'Give "{title}" a whole number of minutes, not {minutes}.')
    if isinstance(formulas, str):
        raise MlrError(f'Give the formulas of "{title}" as a list, even if there is only one.')
    cited = SECTIONS[section] if isinstance(section, str) else section
    return lambda make: Kind(make.__name__, title, cited, minutes, formulas, make, proof)


def by_hand(right: Parts, *mistakes: Mistake, hint: str, **forms: Form) -> Recipe:
    """Make a recipe from values that are already worked out. A part's form is Number by default."""
    return Recipe({name: Number() for name in right} | forms, right, mistakes, hints=[hint])
