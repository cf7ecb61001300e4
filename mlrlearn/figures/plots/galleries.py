"""Examples to train the eye on."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mlrlearn.figures import marks
from mlrlearn.figures.picture import drop_legend, figure_of, name_axes, panels
from mlrlearn.figures.plots.checks import qq, residuals
from mlrlearn.figures.style import RED, styled
from mlrlearn.model.lm import lm
from mlrlearn.numerics.arrays import Array
from mlrlearn.tables.bundled import load


@styled
def anscombe() -> Figure:
    """Plot Anscombe's quartet: four data sets with one fitted line and one R².

    >>> len(mlr.plots.anscombe().axes)
    4
    """
    data = load("anscombe")
    alt = (
        "Anscombe's four data sets, each with the same fitted line. The first scatters about the "
        "line, the second is a smooth curve, the third is a straight line with one outlier, and in "
        "the fourth one far point alone sets the slope."
    )
    axes = panels(4, height=2.5, alt=alt)
    ends = np.array([2, 20])
    for place, ax in enumerate(axes, start=1):
        x, y = f"x{place}", f"y{place}"
        fit = lm(f"{y} ~ {x}", data)
        ax.plot(ends, fit.predict({x: ends}), color=RED)
        marks.points(ax, data[x], data[y])
        ax.set(xlim=ends, ylim=(2, 14))
        name_axes(ax, x, y, f"R² = {fit.r2:.2f}")
    return figure_of(axes[0])


@styled
def violations(seed: int = 0) -> Figure:
    """Plot the residuals of six simulated fits: a sound one, and five that break an assumption.

    >>> len(mlr.plots.violations().axes)
    6
    """
    rng, n = np.random.default_rng(seed), 80
    x, noise = rng.uniform(0, 10, n), rng.normal(size=n)
    waves = np.convolve(rng.normal(size=n + 11), np.ones(12) / 3, "valid")
    examples: list[tuple[str, Array, Callable[..., Figure]]] = [
        ("Nothing wrong", noise, residuals),
        ("A curved mean", noise + 0.25 * (x - 5) ** 2, residuals),
        ("Growing variance", noise * (0.1 + 0.3 * x), residuals),
        ("An outlier", noise + 8 * (np.arange(n) == 0), residuals),
        ("Dependent errors", waves, partial(residuals, against="order")),
        ("Skewed errors", rng.exponential(size=n) ** 1.5, qq),
    ]
    alt = (
        "Residual plots of six simulated fits. With nothing wrong they form an even band. A curved "
        "mean gives a U, growing variance a funnel, and an outlier one point far from the rest. "
        "Dependent errors give waves in row order, and skewed errors a bent Q-Q plot."
    )
    axes = panels(3, 2, height=3.8, alt=alt)
    for place, (ax, (title, error, plot)) in enumerate(zip(axes, examples, strict=True)):
        plot(lm("y ~ x", pd.DataFrame({"x": x, "y": 2 * x + error})), title=title, ax=ax)
        drop_legend(ax)
        ax.set_ylabel("" if place % 3 else "std. residual")
        for line in ax.lines:
            line.set_markersize(3.5)
    return figure_of(axes[0])
