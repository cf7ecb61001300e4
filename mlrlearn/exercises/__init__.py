"""Labs that answer back. A lab's file imports all that it needs from here."""

from mlrlearn.exercises.answers.forms import (
    Choice,
    Count,
    End,
    Form,
    FStatistic,
    Interval,
    Intervals,
    Labelled,
    Names,
    Number,
    Parts,
    Proportion,
    Proportions,
    Vector,
)
from mlrlearn.exercises.answers.functions import Function
from mlrlearn.exercises.answers.functions import SimulatedShare as Simulation
from mlrlearn.exercises.answers.guarded_call import Trial
from mlrlearn.exercises.answers.proof_lines import Step
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.authoring.assembly import from_notebook
from mlrlearn.exercises.authoring.variation import jitter
from mlrlearn.exercises.authoring.write_up import write_up
from mlrlearn.exercises.definition import Exercise, Lab, Mistake, Study
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import Recipe
from mlrlearn.exercises.sections import Reading, Section

__all__ = [
    "Choice",
    "Count",
    "End",
    "Exercise",
    "FStatistic",
    "Form",
    "Function",
    "Interval",
    "Intervals",
    "Lab",
    "Labelled",
    "Mistake",
    "Names",
    "Number",
    "Parts",
    "Proof",
    "Proportion",
    "Proportions",
    "Reading",
    "Recipe",
    "Section",
    "Simulation",
    "Step",
    "Study",
    "Trial",
    "Vector",
    "from_notebook",
    "jitter",
    "known",
    "write_up",
]
