"""The course's plots. Each returns a matplotlib figure, which a notebook shows with alt text.

Save one with `.savefig("name.png")`. A plot with one panel takes `title=` and `ax=`, and
`panels` makes axes that stand side by side.
"""

# ruff: noqa: F401
from mlrlearn.figures.picture import panels
from mlrlearn.figures.plots.checks import diagnostics, histogram, influence, pp, qq, residuals
from mlrlearn.figures.plots.choosing import path, validation
from mlrlearn.figures.plots.data import curves, heatmap, pairs, scatter
from mlrlearn.figures.plots.estimates import added_variable, coefficients, ellipse, subsets
from mlrlearn.figures.plots.galleries import anscombe, violations
from mlrlearn.figures.plots.geometry import plane, projection
from mlrlearn.figures.plots.groups import means, pairwise
from mlrlearn.figures.plots.laws import contours, density, intervals, sampling
from mlrlearn.figures.plots.predictions import cloud, fitted_line
from mlrlearn.figures.plots.remedies import autocorrelation, box_cox, partial_residuals

__all__ = sorted(name for name, value in globals().items() if callable(value))
