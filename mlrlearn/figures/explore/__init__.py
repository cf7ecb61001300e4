"""Figures that move, one for each lecture.

Each is a picture in a notebook that is only opened, and has live sliders once its cell is run.
"""

from mlrlearn.figures.explore.checking import collinearity, noise_predictors, one_point
from mlrlearn.figures.explore.choosing import leakage, penalties
from mlrlearn.figures.explore.errors import dependent_errors, unequal_variances
from mlrlearn.figures.explore.estimation import likelihood, normal, plane, variance
from mlrlearn.figures.explore.explorer import Explorer
from mlrlearn.figures.explore.groups import comparisons
from mlrlearn.figures.explore.inference import ellipse, error_law, intervals, prediction
from mlrlearn.figures.explore.powers import box_cox
from mlrlearn.figures.explore.resampling import bootstrap
from mlrlearn.figures.explore.simple import line

__all__ = [
    "Explorer",
    "bootstrap",
    "box_cox",
    "collinearity",
    "comparisons",
    "dependent_errors",
    "ellipse",
    "error_law",
    "intervals",
    "leakage",
    "likelihood",
    "line",
    "noise_predictors",
    "normal",
    "one_point",
    "penalties",
    "plane",
    "prediction",
    "unequal_variances",
    "variance",
]
