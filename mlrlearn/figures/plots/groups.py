"""Plots of the means of groups, and of their differences."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError, listing
from mlrlearn.figures import inputs, marks
from mlrlearn.figures.picture import Picture, finish, name_axes, panel
from mlrlearn.figures.style import BLUE, GREY, HEIGHT, RED, colour, dash, marker, styled
from mlrlearn.figures.wording import number, percent, short
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.model.groups.estimates import Estimates

MOST_PAIRS = 66
METHODS = {"tukey": "Tukey", "bonferroni": "Bonferroni", "scheffe": "Scheffé", "none": "unadjusted"}


@styled
def means(
    fit: Fit,
    factor: str,
    by: str | None = None,
    *,
    level: float = 0.95,
    at: Any = None,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot `fit.means` with their intervals. With `by` it is an interaction plot, a line a level.

    The lines are the model's: they are parallel if it has no interaction. Intervals that overlap
    do not show that two means agree; for that, see `pairwise`.

    >>> looms = mlr.lm("breaks ~ wool * tension", mlr.load("warpbreaks"))
    >>> "A, L 44.6 (37.2 to 51.9)" in mlr.plots.means(looms, "tension", by="wool").alt
    True
    """
    require_fit(fit)
    if not isinstance(factor, str) or not isinstance(by, str | None):
        raise MlrError("This plot takes the name of one factor, and at most one more as by=.")
    table = fit.means(factor, by, level=level, at=at)
    factor, levels = table.index.names[-1], table.index.unique(-1)
    lines = [f"{table.index.names[0]} = {one}" for one in table.index.unique(0)] if by else [""]
    if len(lines) > inputs.MOST_GROUPS:
        raise MlrError(
            f"{by} has {len(lines)} levels, and a plot can tell {inputs.MOST_GROUPS} lines apart. "
            "Exchange the two factors, or merge some levels."
        )
    ax = panel(ax)
    values = table[["estimate", "lower", "upper"]].to_numpy().reshape(len(lines), -1, 3)
    for place, (label, rows) in enumerate(zip(lines, values, strict=True)):
        x = np.arange(len(levels)) + (place - (len(lines) - 1) / 2) * 0.2 / len(lines)
        look: dict[str, Any] = {"color": colour(place), "linestyle": dash(place) if by else "none"}
        ax.vlines(x, rows[:, 1], rows[:, 2], color=colour(place), linewidth=2)
        ax.plot(x, rows[:, 0], marker=marker(place), linewidth=1.2, label=label, **look)
    marks.name_ticks(ax, levels)
    name_axes(
        ax, factor, f"mean {fit.response}, {percent(level)} interval", _with_caution(title, table)
    )
    heading = (
        f"Mean {fit.response} by {listing(table.index.names)}, with {percent(level)} intervals"
    )
    return finish(ax, f"{heading}: {_spoken(table)}.")


@styled
def pairwise(
    fit: Fit,
    factor: str,
    by: str | None = None,
    adjust: str = "tukey",
    *,
    level: float = 0.95,
    at: Any = None,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot the intervals of `fit.pairwise`, and mark those that leave out 0.

    >>> looms = mlr.lm("breaks ~ wool + tension", mlr.load("warpbreaks"))
    >>> mlr.plots.pairwise(looms, "tension").alt[-19:]
    '2 of 3 leave out 0.'
    """
    require_fit(fit)
    table = fit.pairwise(factor, by, adjust, level=level, at=at)
    if len(table) > MOST_PAIRS:
        raise MlrError(
            f"A plot has room for {MOST_PAIRS} pairs, not {len(table):,}. "
            "Read them from the table of fit.pairwise."
        )
    ax = panel(ax or Picture(max(HEIGHT, 0.8 + 0.18 * len(table))).add_subplot())
    ax.axvline(0, color=GREY, linewidth=1)
    clear = ((table["lower"] > 0) | (table["upper"] < 0)).to_numpy()
    method = f"{percent(level)} {METHODS[adjust]}"
    kinds = (clear, f"{method}: excludes 0", RED, "s"), (~clear, f"{method}: includes 0", BLUE, "o")
    for chosen, label, color, shape in kinds:
        if chosen.any():
            rows, y = table[chosen], np.flatnonzero(chosen)
            ax.hlines(y, rows["lower"], rows["upper"], color=color, linewidth=2)
            ax.plot(rows["estimate"], y, shape, color=color, label=label)
    ax.set_yticks(range(len(table)), [short(name, 32) for name in _row_names(table)])
    ax.set_ylim(len(table) - 0.5, -0.5)
    heading = f"difference in {fit.response}"
    name_axes(ax, heading, listing(table.index.names), _with_caution(title, table))
    count = f"{clear.sum()} of {len(table)} leave out 0."
    return finish(ax, f"Each {heading}, with {method} intervals: {_spoken(table)}. {count}")


def _row_names(table: Estimates) -> list[str]:
    return [", ".join(np.atleast_1d(row)) for row in table.index]


def _spoken(table: Estimates) -> str:
    rows = zip(_row_names(table), table["estimate"], table["lower"], table["upper"], strict=True)
    entries = (
        f"{name} {number(b)} ({number(low)} to {number(high)})" for name, b, low, high in rows
    )
    return listing(entries, between="; ")


def _with_caution(title: str, table: Estimates) -> str:
    """Add to the title, and so to the alt text, any interaction that the picture hides."""
    if hidden := table.attrs["interacts_with"]:
        return f"{title}\nThis hides the interaction with {listing(hidden)}".strip()
    return title
