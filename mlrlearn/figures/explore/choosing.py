"""Explorers for lectures 17 and 18: a choice that leaks into its own test, and two penalties."""

import numpy as np
from matplotlib.axes import Axes

from mlrlearn.figures import marks
from mlrlearn.figures.explore.designs import N, correlated_fit
from mlrlearn.figures.explore.explorer import Explorer, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import BLUE, GREEN, GREY, INK, RED, styled
from mlrlearn.model.choosing.shrinkage import lasso, ridge
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.least_squares import least_squares
from mlrlearn.theory.simulation import generator

STUDIES, ROWS, FOLDS = 20, 50, 5
WAYS = {"chosen before": RED, "chosen within": BLUE, "new rows": GREEN}

SLOPES = np.array([2, 0.6])  # by least squares, whatever the correlation
_ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]


@styled
def leakage() -> Explorer:
    """Keep the best few of many columns of noise, and cross-validate in two ways (lecture 17).

    >>> leakage().set(candidates=500).readout
    'RMSE: chosen before 0.74, chosen within 1.17, new rows 1.20.'
    """
    (ax,) = axes = stage(1)
    marks.name_ticks(ax, WAYS)
    marks.horizontals(ax, {"σ, the least possible": 1})
    ax.set(ylim=(0.3, 1.8))
    name_axes(ax, "", "RMSE in each study")
    noise = generator(0).standard_normal((STUDIES, ROWS, 501))
    jitter = np.linspace(-0.2, 0.2, STUDIES)

    def draw(candidates: int, kept: int) -> str:
        mse = np.array([_screened(rows[:, 1 : candidates + 1], rows[:, 0], kept) for rows in noise])
        for place, color in enumerate(WAYS.values()):
            marks.points(ax, place + jitter, np.sqrt(mse[:, place]), color=color, markersize=4)
        before, within, new = np.sqrt(mse.mean(axis=0))
        return f"RMSE: chosen before {before:.2f}, chosen within {within:.2f}, new rows {new:.2f}."

    return Explorer(
        axes,
        draw,
        f"Two cross-validated errors and the true error, in each of {STUDIES} studies of noise.",
        candidates=slider("candidates", 10, 10, 500, 10),
        kept=slider("predictors kept", 10, 2, 10, 4),
    )


def _screened(X: Array, y: Array, kept: int) -> tuple[float, float, float]:
    """Give the mean squared error in each of the three `WAYS`, for standard normal noise."""
    chosen = _most_correlated(X, y, kept)
    errors = np.empty((2, ROWS))
    for fold in range(FOLDS):
        held = np.arange(ROWS) % FOLDS == fold
        for way, columns in enumerate([chosen, _most_correlated(X[~held], y[~held], kept)]):
            design = np.c_[np.ones(ROWS), X[:, columns]]
            errors[way, held] = y[held] - design[held] @ least_squares(design[~held], y[~held]).coef
    before, within = np.mean(errors**2, axis=1)
    coef = least_squares(np.c_[np.ones(ROWS), X[:, chosen]], y).coef
    return before, within, 1 + coef @ coef


def _most_correlated(X: Array, y: Array, kept: int) -> Array:
    return np.argsort(-np.abs((y - y.mean()) @ X) / X.std(axis=0))[:kept]


@styled
def penalties() -> Explorer:
    """Raise the penalty on two slopes, and watch ridge and the lasso shrink them (lecture 18).

    The penalty is the lasso's λ and ridge's λ/n, which puts the two on one scale.

    >>> penalties().set(penalty=1).readout
    'Slopes: ridge 1.00 and 0.30; lasso 1.00 and 0.00.'
    """
    left, right = axes = stage(1, 1)
    for ax, title in zip(axes, ["Ridge", "Lasso"], strict=True):
        marks.zero_line(ax)
        ax.axvline(0, color=GREY, linewidth=0.8)
        ax.plot(*SLOPES, "+", color=INK, markersize=9, label="least squares")
        ax.set(xlim=(-3, 5.4), ylim=(-2.7, 2.9), aspect="equal")
        name_axes(ax, "first slope", "second slope", title)

    def draw(penalty: float, correlation: float) -> str:
        made_up = correlated_fit(correlation, slope=0)
        Z = made_up.data[["x1", "x2"]] / made_up.data["x1"].std(ddof=0)
        data = Z.assign(y=Z @ SLOPES + made_up.residuals)
        by_ridge = ridge("y ~ x1 + x2", data, N * penalty).coef.to_numpy()[1:]
        by_lasso = lasso("y ~ x1 + x2", data, penalty).coef.to_numpy()[1:]
        _draw_touching(left, by_ridge, correlation, norm=2)
        _draw_touching(right, by_lasso, correlation, norm=1)
        return "Slopes: ridge {:.2f} and {:.2f}; lasso {:.2f} and {:.2f}.".format(
            *by_ridge, *by_lasso
        )

    return Explorer(
        axes,
        draw,
        "An ellipse of equal SSE touches a disc at the ridge fit, and a diamond at the lasso fit.",
        penalty=slider("penalty", 0.3, 0.1, 2.7, 0.1),
        correlation=slider("correlation", 0, 0, 0.9, 0.3),
    )


def _draw_touching(ax: Axes, b: Array, correlation: float, norm: int) -> None:
    """Draw the slopes that are no larger than b in this norm, and those that fit no worse."""
    ball = CIRCLE / np.linalg.norm(CIRCLE, norm, axis=1, keepdims=True)
    marks.region(ax, np.linalg.norm(b, norm) * ball, BLUE, "charged less")
    root = np.linalg.cholesky([[1, correlation], [correlation, 1]])
    radius = np.linalg.norm((b - SLOPES) @ root)
    marks.region(ax, SLOPES + radius * CIRCLE @ np.linalg.inv(root), GREEN, "fits better")
    marks.highlight(ax, b[0], b[1], "penalised fit")
