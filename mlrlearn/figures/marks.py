"""The marks that plots and explorers are both drawn with."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from mlrlearn.figures.inputs import is_numeric, numbers
from mlrlearn.figures.style import BLUE, GREEN, GREY, INK, PURPLE, RED, SMALL, dash
from mlrlearn.figures.wording import THINNED, short
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.least_squares import least_squares
from mlrlearn.theory.normal import MultivariateNormal

MOST_POINTS = 3000
GRID = 60


def thin(x: Array, y: Array, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """Choose the points to draw: all that are finite, or if they are too many, a fair picture.

    That is a random sample, the extremes, and one point from each cell of a fine grid that the
    sample missed, so that no outlier disappears.

    >>> x = np.random.default_rng(0).normal(size=100_000)
    >>> kept = thin(x, x**2)
    >>> len(kept) < 4000, int(x.argmax()) in kept
    (True, True)
    """
    rows = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if len(rows) <= most:
        return rows
    x, y = x[rows], y[rows]
    cells = (GRID * unit(x)).astype(int) * (GRID + 1) + (GRID * unit(y)).astype(int)
    occupant = np.full((GRID + 1) ** 2, -1)
    occupant[cells] = np.arange(len(rows))
    sample = np.random.default_rng(0).choice(len(rows), most, replace=False)
    occupant[cells[sample]] = -1
    extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]
    return rows[np.unique(np.r_[sample, extremes, occupant[occupant >= 0]])]


def unit(values: Array) -> Array:
    """Rescale to run from 0 to 1. A constant goes in the middle."""
    usable = values[np.isfinite(values)]
    width = np.ptp(usable)
    return (values - usable.min()) / width if width else values * 0 + 0.5


def points(ax: Axes, x: ArrayLike, y: ArrayLike, most: int = MOST_POINTS, **look: Any) -> None:
    """Draw points, smaller when they are many, and say so if some are left out."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    kept = thin(x, y, most)
    size, alpha = (5.5, 0.85) if len(kept) <= 200 else (2.8, 0.45)
    usual: dict[str, Any] = {"marker": "o", "color": BLUE, "markersize": size, "alpha": alpha}
    ax.plot(x[kept], y[kept], linestyle="", markeredgewidth=0, **usual | look)
    if len(kept) < np.sum(np.isfinite(x) & np.isfinite(y)):
        note_thinning(ax)


def note_thinning(ax: Axes) -> None:
    """Say on a panel that it does not show every point."""
    ax.set_title(THINNED, loc="right", fontsize=8, color=GREY)


def highlight(ax: Axes, x: ArrayLike, y: ArrayLike, label: str = "", **look: Any) -> None:
    """Draw the point to look at."""
    usual: dict[str, Any] = {"marker": "D", "color": RED, "markersize": 8, "zorder": 5}
    ax.plot(x, y, linestyle="", label=label, markeredgecolor="white", **usual | look)


def name_points(ax: Axes, x: ArrayLike, y: ArrayLike, names: Iterable[object]) -> None:
    """Write names beside points, on the side that has more room."""
    middle = np.mean(ax.get_xlim())
    for across, up, name in zip(np.asarray(x), np.asarray(y), names, strict=True):
        offset, align = (-5, "right") if across > middle else (5, "left")
        ax.annotate(
            short(name, 20),
            (across, up),
            xytext=(offset, 0),
            textcoords="offset points",
            ha=align,
            va="center",
            fontsize=SMALL - 1,
            in_layout=False,
        )


def positions_along(ax: Axes, values: pd.Series) -> Array:
    """Place values on the horizontal axis: numbers as they are, a factor's levels in strips."""
    if is_numeric(values):
        return numbers(values, values.name)
    if pd.api.types.is_datetime64_any_dtype(values):
        ax.xaxis.update_units(values.to_numpy())
        ax.tick_params("x", labelrotation=30)
        return np.asarray(ax.convert_xunits(values.to_numpy()), dtype=float)
    factor = pd.Categorical(values).remove_unused_categories()
    name_ticks(ax, factor.categories)
    jitter = np.random.default_rng(0).uniform(-0.15, 0.15, len(values))
    return np.where(factor.codes < 0, np.nan, factor.codes + jitter)


def name_ticks(ax: Axes, names: Iterable[object], most: int = 30) -> None:
    """Write names at 0, 1, 2, … on the horizontal axis, or at some of them if they are many."""
    texts = [short(name, 16) for name in names]
    step = max(1, ceil(len(texts) / most))
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    crowded = max(map(len, texts), default=0) * len(texts[::step]) > 80 * ax.get_position().width
    ax.set_xticks(range(0, len(texts), step), texts[::step], **slant if crowded else {})
    ax.set_xlim(-0.5, len(texts) - 0.5)


def whole_ticks(ax: Axes) -> None:
    """Mark only whole numbers on the horizontal axis."""
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def segments(
    ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **look: Any
) -> None:
    """Draw straight lines from (x0, y0) to (x1, y1)."""
    ends = np.stack(np.broadcast_arrays(x0, y0, x1, y1), axis=-1).reshape(-1, 2, 2)
    ax.add_collection(LineCollection(list(ends), **look))
    ax.autoscale_view()


def region(ax: Axes, outline: ArrayLike, color: str, label: str = "", **look: Any) -> None:
    """Draw an outline (points × 2) and tint what it encloses."""
    usual: dict[str, Any] = {"facecolor": (color, 0.12), "edgecolor": color, "linewidth": 1.5}
    ax.add_patch(Polygon(np.asarray(outline), label=label, **usual | look))
    ax.autoscale_view()


def box(ax: Axes, across: Any, up: Any, color: str, label: str = "", **look: Any) -> None:
    """Draw the rectangle between two (low, high) ranges."""
    (left, right), (bottom, top) = across, up
    outline = [(left, bottom), (right, bottom), (right, top), (left, top)]
    usual: dict[str, Any] = {"facecolor": "none", "linestyle": "--", "linewidth": 1}
    region(ax, outline, color, label, **usual | look)


def bars(ax: Axes, values: Array, edges: Array, color: str = BLUE, label: str = "") -> None:
    """Draw a histogram as a density. Values beyond the edges still count towards the total."""
    heights = np.histogram(values, edges)[0] / (len(values) * np.diff(edges))
    outline = np.c_[np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0]]
    region(ax, outline, color, label, facecolor=(color, 0.3), linewidth=1)


def verticals(ax: Axes, marks: Mapping[str, float]) -> None:
    """Mark values on the horizontal axis, each with its own dash."""
    for place, (label, value) in enumerate(marks.items()):
        color = (INK, RED, GREEN, PURPLE)[place % 4]
        ax.axvline(value, color=color, linestyle=dash(place + 1), linewidth=1.5, label=label)


def horizontals(ax: Axes, marks: Mapping[str, float]) -> None:
    """Mark values on the vertical axis, each with its own dash."""
    for place, (label, value) in enumerate(marks.items()):
        ax.axhline(value, color=GREY, linestyle=dash(place + 1), linewidth=1.2, label=label)


def zero_line(ax: Axes) -> None:
    """Draw the horizontal line through 0."""
    ax.axhline(0, color=GREY, linewidth=1, zorder=1)


def trend(ax: Axes, x: Array, y: Array, color: str = RED) -> float | None:
    """Draw the least-squares line through the complete points and give its slope, if it has one."""
    complete = np.isfinite(x) & np.isfinite(y)
    x, y = x[complete], y[complete]
    if len(x) < 3 or not np.ptp(x):
        return None
    height, slope = least_squares(np.c_[np.ones(len(x)), x - x.mean()], y).coef
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, height + slope * (ends - x.mean()), color=color)
    return float(slope)


def normal_curve(ax: Axes, label: str = "standard normal") -> None:
    """Draw the standard normal density."""
    z = np.linspace(-4, 4, 161)
    ax.plot(z, MultivariateNormal([0], [[1]]).density(z[:, None]), color=INK, label=label)
