"""Plots of plain numbers: points, curves and matrices."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError
from mlrlearn.figures import inputs, marks
from mlrlearn.figures.inputs import is_numeric, numbers
from mlrlearn.figures.picture import Picture, figure_of, finish, name_axes, panel
from mlrlearn.figures.style import DIVERGING, FAINT, GREY, INK, SMALL, colour, dash, marker, styled
from mlrlearn.figures.wording import decimals, number, short, span
from mlrlearn.numerics.arrays import Array

MOST_PAIRED = 12
MOST_WRITTEN = 12  # rows or columns of a heat map that have room for their numbers


@styled
def scatter(
    x: Any,
    y: Any,
    data: pd.DataFrame | None = None,
    *,
    by: Any = None,
    line: bool = False,
    lines: Mapping[str, Any] | None = None,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    alt: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot y against x. Each, like the groups `by`, is a column's name in `data` or its values.

    With `line`, each group gets its least-squares line. `lines` adds your own: a label for each
    (intercept, slope) pair or function of x.

    >>> mlr.plots.scatter("H2S", "taste", cheddar, line=True).alt
    'Scatter plot of taste (0.7 to 57.2) against H2S (3 to 10.2). Least-squares slope: 5.78.'
    """
    if isinstance(x, pd.DataFrame) and isinstance(y, str):
        raise MlrError('The table comes last: scatter("x column", "y column", table).')
    table = _side_by_side(data, x=x, y=y, **{} if by is None else {"by": by})
    xlabel, ylabel = xlabel or str(table["x"].name), ylabel or str(table["y"].name)
    up = numbers(table["y"], ylabel)
    ax = panel(ax)
    across = marks.positions_along(ax, table["x"])
    extent = f" ({span(across)})" if is_numeric(table["x"]) else ""
    text = f"Scatter plot of {ylabel} ({span(up)}) against {xlabel}{extent}."
    if by is not None:
        text += f" The points are grouped by {table['by'].name}."
    slopes = []
    for place, (label, rows) in enumerate(inputs.groups(table.get("by")).items()):
        look: dict[str, Any] = {"color": colour(place), "marker": marker(place), "label": label}
        marks.points(ax, across[rows], up[rows], **look)
        if line and is_numeric(table["x"]):
            slopes.append(marks.trend(ax, across[rows], up[rows], color=colour(place)))
    if any(slope is not None for slope in slopes):
        listed = ", ".join("none" if slope is None else number(slope) for slope in slopes)
        text += f" Least-squares slope: {listed}."
    if lines:
        _draw_lines(ax, np.linspace(np.nanmin(across), np.nanmax(across), 200), lines, by is None)
        text += f" Lines: {'; '.join(lines)}."
    name_axes(ax, xlabel, ylabel, title)
    return finish(ax, alt or text)


def _side_by_side(data: pd.DataFrame | None, **given: Any) -> dict[str, pd.Series]:
    """Look up the columns given by name, and pair Series of the same rows by their labels."""
    table = {
        role: inputs.column(data, values)
        if data is not None and np.isscalar(values)
        else inputs.series(values, role)
        for role, values in given.items()
    }
    inputs.require_same_length(**table)
    rows = table["x"].index
    for role, values in table.items():
        labelled = all(
            np.isscalar(v) or isinstance(v, pd.Series) for v in (given["x"], given[role])
        )
        if labelled and rows.is_unique and rows.isin(values.index).all():
            table[role] = values.loc[rows]
    return table


def _draw_lines(ax: Axes, x: Array, lines: Mapping[str, Any], one_group: bool) -> None:
    for place, (label, rule) in enumerate(lines.items()):
        y = rule(x) if callable(rule) else np.polynomial.polynomial.polyval(x, np.asarray(rule))
        ax.plot(x, y, color=colour(place + one_group), linestyle=dash(place), label=label)


@styled
def pairs(data: pd.DataFrame, columns: Sequence[str] | None = None) -> Figure:
    """Plot every pair of numeric columns above the diagonal, and their correlations below it.

    Each variable runs across its column and up its row, over the range written under its name.

    >>> "strongest correlation is 0.76" in mlr.plots.pairs(cheddar).alt
    True
    """
    if not isinstance(data, pd.DataFrame):
        raise MlrError("pairs needs a table. For a fitted model, use pairs(fit.data).")
    if columns is None:
        columns = [name for name, values in data.items() if is_numeric(values) and values.count()]
    k = len(columns)
    if not 2 <= k <= MOST_PAIRED:
        raise MlrError(f"pairs draws 2 to {MOST_PAIRED} numeric columns, not {k}. Give columns=.")
    values = [numbers(inputs.column(data, name), name) for name in columns]
    r = pd.DataFrame(np.column_stack(values)).corr().to_numpy()
    inset = [0.08 + 0.84 * marks.unit(column) for column in values]
    ax = Picture(height=max(3.6, 0.55 * k)).add_subplot(xlim=(0, k), ylim=(k, 0))
    ax.set_axis_off()
    ax.hlines(range(k + 1), 0, k, color=GREY, linewidth=0.6, clip_on=False)
    ax.vlines(range(k + 1), 0, k, color=GREY, linewidth=0.6, clip_on=False)
    size = min(11, 56 / k)
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    for j, name in enumerate(columns):
        ax.fill_between([j, j + 1], j, j + 1, color=FAINT, linewidth=0)
        name = short(name, max(13, 64 // k))
        ax.text(j + 0.5, j + 0.36, name, size=size, weight="bold", **centred)
        ax.text(j + 0.5, j + 0.68, span(values[j]), size=0.8 * size, **centred)
    dot = min(4, 20 / k) if len(data) <= 200 else 1.6
    for j, i in combinations(range(k), 2):
        marks.points(ax, i + inset[i], j + 1 - inset[j], most=6000 // k, markersize=dot)
        written = "" if np.isnan(r[i, j]) else f"r = {decimals(r[i, j])}"
        ax.text(j + 0.5, i + 0.5, written, size=size, **centred)
    text = f"Scatterplot matrix of {', '.join(map(str, columns))}."
    strength = np.nan_to_num(abs(np.triu(r, 1))).round(9)
    if strength.any():
        j, i = divmod(int(strength.argmax()), k)
        one, other = columns[j], columns[i]
        text += f" The strongest correlation is {decimals(r[i, j])}, of {one} with {other}."
    return finish(ax, text)


@styled
def curves(
    x: Any,
    y: Any,
    *,
    mark: Any = None,
    levels: Any = None,
    log: str = "",
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    alt: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot named curves against x: `y` is {label: values or function}, a table, or one curve.

    `mark` and `levels` are {label: value}, drawn as vertical and horizontal lines. `log` names
    the logarithmic axes: "x", "y" or "xy".

    >>> mlr.plots.curves([0, 1, 2], {"square": lambda x: x**2}, ylabel="area").alt
    'Curves of area against x (0 to 2). square goes from 0 to 4.'
    """
    xlabel = xlabel or str(inputs.series(x, "x").name)
    ylabel = ylabel or str(getattr(y, "name", None) or "value")
    across = numbers(x, xlabel)
    ax = panel(ax)
    courses = []
    for place, (label, rule) in enumerate(inputs.named(y).items()):
        up = numbers(rule(across) if callable(rule) else rule, label or ylabel)
        inputs.require_same_length(x=across, y=up)
        draw_curve(ax, across, up, place, label)
        courses.append(_course(label or ylabel, across, up, "y" in log))
    _draw_guides(ax, across, log, inputs.positions(mark), inputs.positions(levels))
    name_axes(ax, xlabel, ylabel, title)
    text = f"Curves of {ylabel} against {xlabel} ({span(across)}). {' '.join(courses)}"
    return finish(ax, alt or text)


def draw_curve(ax: Axes, x: Array, y: Array, place: int, label: str) -> None:
    """Draw one of several curves, with its points if they are few."""
    dots = marker(place) if len(x) <= 30 else ""
    ax.plot(x, y, color=colour(place), linestyle=dash(place), marker=dots, ms=4, label=label)


def _draw_guides(
    ax: Axes, x: Array, log: str, upright: dict[str, float], flat: dict[str, float]
) -> None:
    marks.verticals(ax, upright)
    marks.horizontals(ax, flat)
    if np.array_equal(x, x.round()):
        marks.whole_ticks(ax)
    for name, axis in {"x": ax.xaxis, "y": ax.yaxis}.items():
        if name in log:
            ax.set(**{f"{name}scale": "log"})
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")


def _course(name: str, x: Array, y: Array, logarithmic: bool) -> str:
    """Say where a curve starts and ends, and where it turns in between."""
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    scale = abs(y).max() or 1
    if logarithmic and abs(y).min() < 1e-12:
        return f"{name} is drawn on a logarithmic scale."  # tiny values differ between computers
    y = (y / scale).round(12) * scale if not logarithmic else y
    text = f"{name} goes from {number(y[0])} to {number(y[-1])}."
    for turn, at in [(" It is highest at {}.", y.argmax()), (" It is lowest at {}.", y.argmin())]:
        if y[at] not in (y[0], y[-1]):
            text += turn.format(number(round(x[at], 12)))
    return text


@styled
def heatmap(
    matrix: Any, *, label: str = "", title: str = "", alt: str = "", ax: Axes | None = None
) -> Figure:
    """Show a matrix as colours: blue above 0 and red below. `label` says what an entry is.

    >>> mlr.plots.heatmap([[1, -0.5], [-0.5, 1]], label="correlation").alt
    'Heat map of a 2 × 2 matrix, with correlation from −0.5 to 1.'
    """
    if np.ndim(matrix) != 2:
        raise MlrError("heatmap needs a matrix or a table, with rows and columns.")
    table = pd.DataFrame(matrix)
    if not isinstance(matrix, pd.DataFrame):
        table.index, table.columns = table.index + 1, table.columns + 1
    values = numbers(table.to_numpy().ravel(), "matrix").reshape(table.shape)
    reach = abs(values[np.isfinite(values)]).max() or 1
    rows, columns = table.shape
    ax = panel(ax)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    written = max(rows, columns) <= MOST_WRITTEN
    aspect: Any = "equal" if rows == columns and not written else "auto"
    image = ax.imshow(values, cmap=DIVERGING, vmin=-reach, vmax=reach, aspect=aspect)
    marks.name_ticks(ax, table.columns, most=MOST_WRITTEN)
    step = -(-rows // MOST_WRITTEN)
    ax.set_yticks(range(0, rows, step), [short(name, 16) for name in table.index[::step]])
    if written:
        _write_entries(ax, values, reach)
    bar = figure_of(ax).colorbar(image, cax=ax.inset_axes((1.04, 0, 0.035, 1)), label=label)
    bar.ax.tick_params(labelsize=SMALL)
    name_axes(ax, "", "", title)
    label = label or "entries"
    text = f"Heat map of a {rows} × {columns} matrix, with {label} from {span(values)}."
    return finish(ax, alt or text)


def _write_entries(ax: Axes, values: Array, reach: float) -> None:
    whole = np.array_equal(values, values.round(), equal_nan=True)
    places = 0 if whole else max(0, 2 - int(np.floor(np.log10(reach) + 0.5)))
    size = min(SMALL, 125 * ax.get_position().width / values.shape[1])
    for (i, j), value in np.ndenumerate(values):
        if np.isfinite(value):
            ink = "white" if abs(value) > 0.75 * reach else INK
            ax.text(j, i, decimals(value, places), ha="center", va="center", color=ink, size=size)
