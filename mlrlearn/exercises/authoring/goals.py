"""A proof as its author sets it. What students read is also what the checker is given.

**`proof`**: with `let A be n×n`, show that `tr(A - P) = tr(A) - p`. You may cite `tr(P) = p`.
"""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Parts
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.authoring.outline import PROOF, Stretch
from mlrlearn.exercises.recipes.recipe import Recipe

_STARTER = re.compile(r"^```.*\n((?:.*\n)*?)```", re.MULTILINE)
_DECLARATION = re.compile(r"(let|assume) ", re.IGNORECASE)


def without_starter(source: str) -> str:
    """Give a cell tagged `proof` as students read it: its starter goes into their check."""
    return _STARTER.sub("", source).strip()


def read_goal(source: str, number: int | None) -> tuple[str, Proof]:
    """Read a cell tagged `proof`: the name of its part, and the form.

    >>> read_goal("**`proof`**: show that `PP = P`. You may cite `PX = X`.", 3)[1].facts
    ('PX = X',)
    """
    spans = [" ".join(one.split()) for one in re.findall(r"`([^`]+)`", without_starter(source))]
    given = [span for span in spans if _DECLARATION.match(span)]
    equations = [span for span in spans if "=" in span and span not in given]
    if not equations or not spans[0].isidentifier():
        raise MlrError(
            f"Mend the proof of exercise {number}. Its cell gives, each in `backticks`, the name "
            "of its part, then the equation to prove, and then any that may be cited."
        )
    goal, *facts = equations
    written = _STARTER.search(source)
    starter = written[1].strip() if written else f"{goal.split('=')[0].strip()}\n= ...    by ..."
    fewest_steps = max((int(span) for span in spans if span.isdecimal()), default=1)
    return spans[0], Proof(goal, facts, "\n".join(given), starter, fewest_steps)


def results_of(stretch: Stretch) -> list[str]:
    """List what later exercises may cite: each goal and fact that needs no declaration."""
    forms = [read_goal(source, stretch.number)[1] for source in stretch.tagged(PROOF)]
    return [result for form in forms if not form.given for result in (*form.facts, form.goal)]


def proof_recipe(source: str, stretch: Stretch, earlier: Sequence[str]) -> Recipe:
    """Make the part, whose right answer is the proof in the exercise's last check."""
    part, form = read_goal(source, stretch.number)
    form = replace(form, facts=list(dict.fromkeys([*form.facts, *earlier])))

    @cache
    def right() -> Parts:
        form.task  # noqa: B018  # a false goal or fact is the author's fault, so it is raised here
        worked = stretch.last_check.get(part)
        if not isinstance(worked, ast.Constant):
            raise MlrError(f"Type the worked proof in the last check itself, as its {part}.")
        return {part: worked.value}

    return Recipe({part: form}, lambda study: right())
