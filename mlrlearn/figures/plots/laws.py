"""Plots of probability laws, and of simulations held up against them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError
from mlrlearn.figures import inputs, marks
from mlrlearn.figures.picture import figure_of, finish, name_axes, panel, panels, shared_legend
from mlrlearn.figures.plots.data import draw_curve
from mlrlearn.figures.style import BLUE, INK, RED, colour, dash, styled
from mlrlearn.figures.wording import decimals, number, percent, span
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.normal import MultivariateNormal

MOST_INTERVALS = 500
Limits = tuple[float, float]


@styled
def sampling(
    samples: Any,
    law: Any = None,
    *,
    mark: Any = None,
    means: bool = False,
    apart: bool = False,
    limits: Limits | None = None,
    bins: int = 50,
    xlabel: str = "",
    title: str = "",
    alt: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot simulated values as a histogram, under the density that theory gives them.

    `samples` is one sample or {label: sample}. `law` is a scipy distribution, a density function,
    or {label: law}. `mark` is {label: value}, and `means` marks each sample's mean. With `apart`,
    each sample has its own panel, and a law labelled like a sample goes to that panel only.

    >>> mlr.plots.sampling([1, 2, 6], mark={"truth": 2}, xlabel="slope").alt
    'Histogram of slope: 3 values with mean 3. Marked: truth at 2.'
    """
    xlabel = xlabel or str(getattr(samples, "name", None) or "value")
    drawn = {name: inputs.numbers(v, name or xlabel) for name, v in inputs.named(samples).items()}
    drawn = {name: values[np.isfinite(values)] for name, values in drawn.items()}
    laws = {} if law is None else inputs.named(law, "theory")
    marked = inputs.positions(mark)
    edges = np.linspace(*inputs.limits(limits or _bulk(drawn, marked)), bins + 1)
    if not apart:
        ax = panel(ax)
        text = _draw_samples(ax, drawn, laws, marked, edges, means)
        name_axes(ax, xlabel, "density", title)
        return finish(ax, alt or f"Histogram of {xlabel}: {text}")
    if ax is not None:
        raise MlrError("apart=True makes its own panels, so it cannot be drawn on ax.")
    axes = panels(len(drawn), alt=alt)
    for own, (name, values) in zip(axes, drawn.items(), strict=True):
        own_laws = {
            "theory" if key == name else key: value
            for key, value in laws.items()
            if key == name or key not in drawn
        }
        text = _draw_samples(own, {"": values}, own_laws, marked, edges, means)
        name_axes(own, xlabel, "density" if own is axes[0] else "", name)
        finish(own, f"Histogram of {xlabel}: {text}", legend=means)
    if not means:
        shared_legend(axes)
    for own in axes:
        own.set_ylim(0, max(other.get_ylim()[1] for other in axes))
    if title:
        figure_of(axes[0]).suptitle(title)
    return figure_of(axes[0])


def _bulk(samples: Mapping[str, Array], marked: Mapping[str, float]) -> Limits:
    """Find a range that holds the marks and all but the farthest 0.2% at each end of a sample."""
    ends = [np.quantile(values, [0.002, 0.998], method="nearest") for values in samples.values()]
    inside = np.r_[np.ravel(ends), list(marked.values())]
    low, high = inside.min(), inside.max()
    return (low, high) if high - low > 1e-12 * abs(high) else (low - 0.5, high + 0.5)


def _draw_samples(
    ax: Axes,
    samples: Mapping[str, Array],
    laws: Mapping[str, Any],
    marked: Mapping[str, float],
    edges: Array,
    means: bool,
) -> str:
    summaries = []
    for place, (name, values) in enumerate(samples.items()):
        mean = number(values.mean() if abs(values.mean()) > 1e-12 * abs(values).max() else 0)
        if means:
            label = f"mean of {name}: {mean}" if name else f"mean: {mean}"
            ax.axvline(values.mean(), color=colour(place), label=label)
        marks.bars(ax, values, edges, colour(place), name)
        entry = "{:,} values of {name} with mean {}" if name else "{:,} values with mean {}"
        summaries.append(entry.format(len(values), mean, name=name))
    tallest = ax.dataLim.y1
    x = np.linspace(edges[0], edges[-1], 401)
    for place, (name, law) in enumerate(laws.items()):
        ax.plot(x, _density(law, x), color=INK, linestyle=dash(place), linewidth=1.5, label=name)
    marks.verticals(ax, marked)
    ax.set_ylim(0, 1.08 * min(ax.dataLim.y1, 2 * tallest) or 1)
    text = "; ".join(summaries) + "."
    return text + (f" Density curves: {', '.join(laws)}." if laws else "") + _marked(marked)


@styled
def density(
    law: Any,
    *,
    below: float | None = None,
    above: float | None = None,
    shaded: str = "",
    mark: Any = None,
    limits: Limits | None = None,
    xlabel: str = "value",
    title: str = "",
    alt: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot densities, and shade the first one's tails `below` and `above` the given values.

    `law` is a scipy distribution, a density function (which needs `limits`), or {label: law}.
    `shaded` labels the tails, and `mark` is {label: value}.

    >>> from scipy import stats
    >>> mlr.plots.density(stats.t(27), above=2.05, limits=(-4, 4), xlabel="t").alt
    'Density of t from −4 to 4. Shaded: above 2.05.'
    """
    laws, marked = inputs.named(law), inputs.positions(mark)
    tails = {side: cut for side, cut in enumerate([below, above]) if cut is not None}
    low, high = inputs.limits(limits or _support(laws, [*marked.values(), *tails.values()]))
    ax = panel(ax)
    x = np.linspace(low, high, 601)
    heights = [_density(each, x) for each in laws.values()]
    for place, name in enumerate(laws):
        draw_curve(ax, x, heights[place], place, name)
    for side, cut in tails.items():
        tail = np.linspace((low, high)[side], np.clip(cut, low, high), 200)
        height = _density(next(iter(laws.values())), tail)
        ax.fill_between(tail, height, color=RED, alpha=0.55, linewidth=0, label=shaded)
    marks.verticals(ax, marked)
    # A density such as χ² with one degree of freedom has no top, so the ends do not set the scale.
    ax.set(xlim=(low, high), ylim=(0, 1.08 * np.nanmax(np.array(heights)[:, 6:-6]) or 1))
    name_axes(ax, xlabel, "density", title)
    text = f"Density of {xlabel} from {span(x)}{': ' if any(laws) else ''}{', '.join(laws)}."
    for side, cut in tails.items():
        text += (" Shaded: below {}.", " Shaded: above {}.")[side].format(number(cut))
    return finish(ax, alt or text + _marked(marked))


def _density(law: Any, x: Array) -> Array:
    function = getattr(law, "pdf", law)
    if not callable(function):
        raise MlrError("A law is a scipy distribution, such as stats.t(27), or a density function.")
    heights = np.broadcast_to(np.asarray(function(x), dtype=float), x.shape)
    return np.where(np.isfinite(heights), heights, np.nan)


def _support(laws: Mapping[str, Any], marked: Sequence[float]) -> Limits:
    if not all(hasattr(law, "ppf") for law in laws.values()):
        raise MlrError("Say where to draw this density, with limits=(low, high).")
    ends = np.ravel([law.ppf([0.001, 0.999]) for law in laws.values()])
    room = 0.04 * np.ptp(ends)
    ends = np.r_[ends, np.subtract(marked, room), np.add(marked, room)]
    return ends.min(), ends.max()


def _marked(marked: Mapping[str, float]) -> str:
    places = [f"{name} at {number(at)}" if name else number(at) for name, at in marked.items()]
    return f" Marked: {', '.join(places)}." if places else ""


@styled
def intervals(
    table: pd.DataFrame,
    truth: float,
    *,
    first: int = 100,
    ylabel: str = "coefficient",
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot the `first` intervals in a table's `lower` and `upper`, and pick out those that miss.

    >>> import pandas as pd
    >>> mlr.plots.intervals(pd.DataFrame({"lower": [0, 2], "upper": [2, 3]}), truth=1).alt
    'Intervals for coefficient from 2 samples: 1 cover the true value, 1, and 1 miss it.'
    """
    if not 1 <= first <= MOST_INTERVALS:
        raise MlrError(f"A plot has room for 1 to {MOST_INTERVALS} intervals, not {first:,}.")
    table = table.head(first)
    ax = panel(ax)
    covering = draw_intervals(ax, table, truth)
    name_axes(ax, "sample", ylabel, title)
    return finish(
        ax,
        f"Intervals for {ylabel} from {len(table)} samples: {covering} cover the true value, "
        f"{number(truth)}, and {len(table) - covering} miss it.",
    )


def draw_intervals(ax: Axes, table: pd.DataFrame, truth: float) -> int:
    """Draw intervals side by side, and count those that cover the truth."""
    lower, upper = (inputs.numbers(inputs.column(table, end), end) for end in ("lower", "upper"))
    x = np.arange(1, len(table) + 1)
    hit = (lower <= truth) & (truth <= upper)
    marks.segments(ax, x[hit], lower[hit], x[hit], upper[hit], color=BLUE, lw=1.2, label="covers")
    miss = ~hit
    marks.segments(ax, x[miss], lower[miss], x[miss], upper[miss], color=RED, lw=3, label="misses")
    ax.axhline(truth, color=INK, linewidth=1.2, label="true value")
    return int(hit.sum())


@styled
def contours(
    normal: MultivariateNormal,
    sample: Any = None,
    *,
    levels: Sequence[float] = (0.5, 0.95),
    equal: bool = True,
    xlabel: str = "z₁",
    ylabel: str = "z₂",
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot the ellipses that hold given shares of a bivariate normal, over a sample (rows × 2).

    With `equal`, both axes have the same scale, so that a circle looks like one.

    >>> mlr.plots.contours(mlr.MultivariateNormal([0, 0], [[4, 1], [1, 1]])).alt[-17:]
    'correlation 0.50.'
    """
    if sample is not None and np.shape(sample)[1:] != (2,):
        raise MlrError("The sample must have two columns, one for each axis.")
    ax = panel(ax)
    draw_contours(ax, normal, sample, levels)
    if equal:
        ax.set_aspect("equal", adjustable="datalim")
    name_axes(ax, xlabel, ylabel, title)
    sd = np.sqrt(np.diag(normal.cov))
    over = "" if sample is None else f" They are drawn over {len(sample):,} points."
    return finish(
        ax,
        f"Contours of a normal density of {xlabel} and {ylabel}, with standard deviations "
        f"{number(sd[0])} and {number(sd[1])} and correlation "
        f"{decimals(normal.cov[0, 1] / sd.prod())}.{over}",
    )


def draw_contours(
    ax: Axes, normal: MultivariateNormal, sample: Any, levels: Sequence[float] = (0.5, 0.95)
) -> None:
    """Draw a bivariate normal's contours over a sample."""
    if sample is not None:
        marks.points(ax, *np.asarray(sample).T)
    for place, level in enumerate(levels):
        x, y = normal.contour(level).T
        ax.plot(x, y, color=RED, linestyle=dash(place), label=f"holds {percent(level)}")
