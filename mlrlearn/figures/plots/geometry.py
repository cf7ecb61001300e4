"""Two views of least squares in three dimensions, drawn flat as on a blackboard."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mlrlearn.errors import MlrError
from mlrlearn.figures import marks
from mlrlearn.figures.picture import finish, name_axes, panel
from mlrlearn.figures.style import BLUE, GREEN, GREY, INK, RED, SKY, SMALL, styled
from mlrlearn.figures.wording import number, short
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.numerics.arrays import Array

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
VIEW = np.array([(1, -0.16), (0.62, 0.3), (0, 1)])  # where each axis of the unit cube points


class Box:
    """The box that holds two predictors and a response, seen from above and to one side."""

    def __init__(self, fit: Fit) -> None:
        require_fit(fit)
        slopes = [name for name in fit.coef.dropna().index if name != "Intercept"]
        if len(slopes) != 2 or "Intercept" not in fit.coef:
            raise MlrError("A plane needs a model with an intercept and exactly two slopes.")
        self.names = [*slopes, fit.response]
        self.data = np.c_[fit.X[slopes], fit.y]
        self.low, self.size = self.data.min(axis=0), np.ptp(self.data, axis=0)

    def flatten(self, points: ArrayLike) -> Array:
        """Find where points (rows × 3) fall on the page."""
        return (points - self.low) / np.where(self.size, self.size, 1) @ VIEW

    def draw_frame(self, ax: Axes) -> None:
        """Draw the floor and the upright axis, named with their ranges."""
        ax.set_axis_off()
        marks.region(ax, CORNERS @ VIEW[:2], GREY, linewidth=0.8, facecolor=(GREY, 0.06))
        ax.plot([0, 0], [0, 1], color=GREY, linewidth=0.8)
        places = [(0.42, -0.13, "right", "top"), (1.33, -0.05, "left", "top")]
        places.append((-0.03, 0.6, "right", "center"))
        for name, values, (x, y, ha, va) in zip(self.names, self.data.T, places, strict=True):
            text = f"{short(name, 16)}\n{number(values.min())} to {number(values.max())}"
            ax.text(x, y, text, ha=ha, va=va, fontsize=SMALL)
        ax.update_datalim([(-0.35, -0.4), (1.8, 1.1)])

    def draw_plane(self, ax: Axes, beta: Array) -> None:
        """Draw the plane with coefficients β, the data, and the residuals that join them."""

        def on_plane(x: Array) -> Array:
            return self.flatten(np.c_[x, beta[0] + x @ beta[1:]])

        corners = on_plane(self.low[:2] + CORNERS * self.size[:2])
        marks.region(ax, corners, SKY, facecolor=(SKY, 0.25))
        across, up = self.flatten(self.data).T
        data = self.data[marks.thin(across, up, most=300)]
        seen, feet = self.flatten(data), on_plane(data[:, :2])
        above = seen[:, 1] >= feet[:, 1]
        sides = [(above, BLUE, "^", "above the plane"), (~above, RED, "v", "below the plane")]
        for rows, color, shape, label in sides:
            marks.segments(ax, *seen[rows].T, *feet[rows].T, color=color, linewidth=0.9)
            marks.points(ax, *seen[rows].T, color=color, marker=shape, label=label)
        if len(data) < len(self.data):
            marks.note_thinning(ax)


@styled
def plane(fit: Fit, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot the fitted plane of a model with two slopes, with each point joined to it.

    >>> mlr.plots.plane(fit).alt[:46]
    'The fitted plane of taste over H2S and Lactic,'
    """
    box = Box(fit)
    ax = panel(ax)
    box.draw_frame(ax)
    box.draw_plane(ax, fit.coef.dropna().to_numpy())
    name_axes(ax, "", "", title)
    first, second, response = box.names
    squares = (fit.residuals**2).sum()
    return finish(
        ax,
        f"The fitted plane of {response} over {first} and {second}, with a vertical line from "
        f"each point to the plane. The squares of their lengths add up to {number(squares)}.",
    )


@styled
def projection(*, other: bool = False, mean: bool = False, ax: Axes | None = None) -> Figure:
    """Sketch Ŷ = PY as the foot of the perpendicular from Y to the column space of X.

    `other` adds another point Xb of that space, which is farther from Y. `mean` adds Ȳ1, which
    makes the right-angled triangle of SST = SSR + SSE.

    >>> "right angle" in mlr.plots.projection().alt
    True
    """
    origin, foot, top = np.array([(0, 0), (3.6, 0.35), (3.6, 2.7)])
    ax = panel(ax)
    ax.set(xlim=(-1.4, 6.7), ylim=(-1.15, 3.05), aspect="equal")
    ax.set_axis_off()
    marks.region(ax, [(-1.3, -1.05), (5, -1.05), (6.6, 0.95), (0.3, 0.95)], SKY, linewidth=1)
    ax.text(4.85, -0.92, "column space of X", ha="right", color=BLUE)
    ax.text(-0.1, 0, "0", ha="right", va="center")
    _arrow(ax, origin, top, INK, "Y", (3.25, 2.85))
    _arrow(ax, origin, foot, BLUE, "Ŷ = PY", (3.75, 0.3))
    _arrow(ax, foot, top, RED, "e = Y − Ŷ" + ("\n‖e‖² = SSE" if mean else ""), (3.72, 1.7))
    ax.plot([3.35, 3.35, 3.6], [0.326, 0.576, 0.6], color=INK, linewidth=1)
    text = (
        "The vector Y rises out of a plane, the column space of X. The fitted vector Ŷ lies in the "
        "plane directly below it, and the residual vector e joins them at a right angle."
    )
    if other:
        ax.plot([3.6, 2.7, 3.6], [0.35, -0.4, 2.7], "o--", color=GREY, lw=1.2, markevery=[1])
        ax.text(2.85, -0.55, "another Xb", color=GREY)
        text += " Any other point Xb of the plane is farther from Y."
    if mean:
        _arrow(ax, origin, (1.3, -0.55), GREEN, "Ȳ1", (0.95, -0.85))
        ax.plot([3.6, 1.3, 3.6], [0.35, -0.55, 2.7], "--", color=GREEN, linewidth=1.4)
        ax.text(2.62, 1.08, "SST", color=GREEN)
        ax.text(1.95, -0.55, "SSR", color=GREEN)
        text += " With Ȳ1 they make a triangle whose squared sides are SST, SSR and SSE."
    return finish(ax, text)


def _arrow(ax: Axes, start: Any, end: Any, color: str, label: str, at: tuple[float, float]) -> None:
    head = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=head | {"mutation_scale": 16})
    ax.text(*at, label, color=color, fontsize=12, va="center")
