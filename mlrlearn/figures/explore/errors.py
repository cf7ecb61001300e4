"""Explorers for lectures 12 and 13: errors with unequal variances, and errors that are related."""

import numpy as np
from matplotlib.axes import Axes

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import BLUE, GREEN, GREY, INK, RED, styled
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.inference import t_interval
from mlrlearn.theory.least_squares import LeastSquares, least_squares
from mlrlearn.theory.remedies.sandwich import Sandwich
from mlrlearn.theory.remedies.whitening import Series, Whitening
from mlrlearn.theory.simulation import generator

SAMPLES = 4000
EDGES = np.linspace(-8, 8, 49)


@styled
def unequal_variances() -> Explorer:
    """Change one group's size and spread, and watch the usual and robust intervals (lecture 12).

    >>> unequal_variances().set(spread=3, rows=50).readout
    '95% intervals for the difference cover: usual 95%, robust 95%.'
    """
    data, ratios = axes = stage(2, 3)
    marks.name_ticks(data, ["A", "B"])
    data.set(ylim=(-11, 11))
    name_axes(data, "group", "y in one sample")
    _prepare_ratios(ratios)
    noise = generator(3).standard_normal((100, SAMPLES))
    jitter = generator(1).uniform(-0.25, 0.25, 100)

    def draw(spread: float, rows: int) -> str:
        in_b = np.arange(100) < rows
        Y = np.where(in_b, spread, 1)[:, None] * noise  # so the true difference is 0
        fits = least_squares(np.c_[np.ones(100), in_b], Y)
        marks.points(data, in_b + jitter, Y[:, 0], color=GREEN, markersize=4)
        usual = _draw_ratios(ratios, fits, fits.se, RED, "usual")
        robust = _draw_ratios(ratios, fits, Sandwich.by_row(fits, "HC3").se(fits), BLUE, "robust")
        return f"95% intervals for the difference cover: usual {usual:.0%}, robust {robust:.0%}."

    return Explorer(
        axes,
        draw,
        "Two groups with one mean, beside histograms of their difference over its standard error.",
        spread=slider("standard deviation in B", 1, 0.5, 4, 0.25),
        rows=slider("rows in B", 10, 5, 50, 5),
    )


@styled
def dependent_errors() -> Explorer:
    """Correlate the errors of a flat series, and watch the intervals for its trend (lecture 13).

    Generalised least squares is given the true ρ, so its intervals are exact.

    >>> dependent_errors().set(rho=0.5).readout
    '95% intervals for the slope cover: usual 75%, generalised 95%.'
    """
    data, ratios = axes = stage(1, 1)
    data.set(xlim=(0, 1), ylim=(-4, 4))
    data.axhline(0, color=GREY, linestyle=":", label="truth")
    name_axes(data, "time, as a share of the record", "y in one sample")
    _prepare_ratios(ratios)
    shocks = generator(0).standard_normal((200, SAMPLES))

    def draw(rho: float, n: int) -> str:
        Y = shocks[:n].copy()  # so the true slope is 0
        for t in range(1, n):
            Y[t] = rho * Y[t - 1] + np.sqrt(1 - rho**2) * shocks[t]
        time = np.linspace(0, 1, n)
        X = np.c_[np.ones(n), time]
        plain = least_squares(X, Y)
        whitened = Whitening(series=Series.along(np.arange(float(n))), rho=rho).solve(X, Y)
        data.plot(time, Y[:, 0], color=GREEN, linewidth=1)
        data.plot(time, X @ plain.coef[:, 0], color=INK, linestyle="--", label="fit")
        usual = _draw_ratios(ratios, plain, plain.se, RED, "usual")
        general = _draw_ratios(ratios, whitened, whitened.se, BLUE, "generalised")
        return f"95% intervals for the slope cover: usual {usual:.0%}, generalised {general:.0%}."

    return Explorer(
        axes,
        draw,
        "A series with no trend, beside histograms of its fitted slope over its standard error.",
        rho=slider("correlation ρ", 0, -0.5, 0.9, 0.1),
        n=slider("rows n", 50, 25, 200, 25),
    )


def _prepare_ratios(ax: Axes) -> None:
    marks.normal_curve(ax, "N(0, 1)")
    ax.set(xlim=(EDGES[0], EDGES[-1]), ylim=(0, 0.85))
    name_axes(ax, "estimate / standard error", "density")


def _draw_ratios(ax: Axes, fits: LeastSquares, se: Array, color: str, label: str) -> float:
    """Draw the slopes over their standard errors, and give the share of intervals that cover 0."""
    marks.bars(ax, fits.coef[1] / se[1], EDGES, color, label)
    lower, upper = t_interval(fits.coef[1], se[1], fits.df_resid, 0.95)
    return float(np.mean((lower <= 0) & (upper >= 0)))
