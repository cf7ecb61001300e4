"""Multiple linear regression, for learning.

>>> import mlrlearn as mlr
>>> fit = mlr.lm("taste ~ H2S + Lactic", mlr.load("cheddar"))
>>> round(fit.r2, 4)
0.6517
"""

from importlib import import_module
from typing import Any

from mlrlearn.errors import MlrError, MlrWarning

# Each name is imported on first use, so that a fit never waits for sympy or matplotlib.
_HOMES = {
    "load": "mlrlearn.tables.bundled",
    "read_table": "mlrlearn.tables.reader",
    "lm": "mlrlearn.model.lm",
    "Fit": "mlrlearn.model.fit",
    "compare": "mlrlearn.model.comparison",
    "all_subsets": "mlrlearn.model.subsets",
    "cross_validate": "mlrlearn.model.choosing.validation",
    "stepwise": "mlrlearn.model.choosing.stepwise",
    "ridge": "mlrlearn.model.choosing.shrinkage",
    "lasso": "mlrlearn.model.choosing.shrinkage",
    "simulate": "mlrlearn.model.simulation",
    "least_squares": "mlrlearn.theory.least_squares",
    "MultivariateNormal": "mlrlearn.theory.normal",
    "lab": "mlrlearn.exercises.session",
    "progress": "mlrlearn.exercises.progress",
    "practice": "mlrlearn.exercises.problems.sitting.practice",
    "mock_exam": "mlrlearn.exercises.problems.sitting.mock_exam",
    "assignment": "mlrlearn.classroom.student.assignment",
}
_MODULES = {
    "plots": "mlrlearn.figures.plots",
    "explore": "mlrlearn.figures.explore",
    "proofs": "mlrlearn.proofs",
}
__all__ = ["MlrError", "MlrWarning"]
__all__ += [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        globals()[name] = getattr(import_module(_HOMES[name]), name)
    elif name in _MODULES:
        globals()[name] = import_module(_MODULES[name])
    else:
        raise AttributeError(f"module 'mlrlearn' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
