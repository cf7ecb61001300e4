"""Problems for a calculator, with fresh numbers each time. A kind imports its tools from here."""

from mlrlearn.exercises.problems.definition import Kind, Part, Question, by_hand, kind
from mlrlearn.exercises.problems.writing.draw import Draw
from mlrlearn.exercises.problems.writing.matching import matching
from mlrlearn.exercises.problems.writing.printing import (
    bracketed,
    linear,
    matrix,
    num,
    rounded,
    table,
)
from mlrlearn.exercises.problems.writing.scatter import Scatter
from mlrlearn.exercises.problems.writing.settings import Setting, Variable

__all__ = [
    "Draw",
    "Kind",
    "Part",
    "Question",
    "Scatter",
    "Setting",
    "Variable",
    "bracketed",
    "by_hand",
    "kind",
    "linear",
    "matching",
    "matrix",
    "num",
    "rounded",
    "table",
]
