"""An exercise in which the student finds the errors in a write-up of numbered sentences."""

from collections.abc import Mapping
from itertools import combinations

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.forms import Names
from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.recipes.recipe import Recipe


def write_up(faulty: Mapping[int, str], sound: Mapping[int, str]) -> Recipe:
    """Ask for the numbers of the faulty sentences, as `errors`.

    Each sentence comes with what to tell a student who misjudges it. An answer that misjudges two
    is told of the earlier one.

    >>> recipe = write_up(faulty={2: "See the interval."}, sound={1: "It claims no cause."})
    >>> sorted({mistake.name for mistake in recipe.mistakes})
    ['sentence 1 wrongly accused', 'the error in sentence 2 missed']
    """
    if both := faulty.keys() & sound.keys():
        raise MlrError(f"Sentence {listing(both)} of the write-up is both faulty and sound.")
    sentences = sorted({*faulty, *sound})

    def misjudged(first: int, *others: int) -> Mistake:
        gives = {"errors": sorted({*faulty} ^ {first, *others})}
        if first in faulty:
            name = f"the error in sentence {first} missed"
            return Mistake(name, faulty[first], gives, id=f"missed.{first}")
        name = f"sentence {first} wrongly accused"
        return Mistake(name, sound[first], gives, id=f"accused.{first}")

    return Recipe(
        {"errors": Names([str(number) for number in sentences])},
        {"errors": sorted(faulty)},
        [misjudged(*slips) for count in (1, 2) for slips in combinations(sentences, count)],
        hints=["Take one sentence at a time, and find the output that would support it."],
        code=[("errors", str(sorted(faulty)))],
    )
