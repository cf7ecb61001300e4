"""The proof checker's refusals as a lab's mistakes, which a class report counts by id."""

from typing import TYPE_CHECKING

from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.sections import SECTIONS

if TYPE_CHECKING:
    from mlrlearn.proofs import Judgement

UNREADABLE = ("syntax", "name", "reason_in_words", "too_large", "gap", "empty")
NAMES = {
    "commuting": "matrices taken to commute",
    "inverting_x": "an inverse of a matrix that is not square",
    "forgotten_transpose": "a forgotten transpose",
    "order_not_reversed": "a product's order not reversed",
    "variance_of_map": "A Var(Y) for Var(AY)",
    "variance_of_difference": "variances subtracted",
    "forgotten_covariance": "a forgotten covariance",
    "mean_of_product": "a product of means for the mean of a product",
    "trace_of_product": "a product of traces for the trace of a product",
    "inverse_of_sum": "a sum inverted term by term",
    "missing_symmetry": "symmetry used but not cited",
    "missing_idempotence": "idempotence used but not cited",
    "missing_definition": "a definition used but not cited",
    "missing_variance": "a variance used but not cited",
    "missing_mean": "a mean used but not cited",
    "missing_fact": "a fact used but not cited",
    "cites_goal": "the goal cited as a reason",
    "fact_not_given": "a fact cited before it is proved",
    "too_many_facts": "too many facts in one step",
    "assumes": "an extra assumption",
    "goal_not_reached": "a proof that stops short",
    "too_few_steps": "the algebra skipped",
}
_SECTIONS = dict.fromkeys(
    ["variance_of_map", "variance_of_difference", "forgotten_covariance"],
    SECTIONS["random_vectors"],
)


def pointed(judgement: "Judgement", text: str) -> str:
    """Quote the line at fault, unless the checker's message does so itself, and give that."""
    if judgement.line is None or judgement.mistake in ("syntax", "reason_in_words", "too_large"):
        return judgement.message
    line = text.splitlines()[judgement.line - 1].strip()
    return f"\n  {judgement.line} ▸ {line}\n{judgement.message}"


def mistake_of(judgement: "Judgement", text: str) -> Mistake | None:
    """Name the mistake in a refused proof, if the checker knows it."""
    id = judgement.mistake or ""
    if id not in NAMES:
        return None
    return Mistake(NAMES[id], pointed(judgement, text), {}, _SECTIONS.get(id), id)
