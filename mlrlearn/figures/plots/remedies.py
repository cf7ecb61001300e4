"""Plots that suggest a remedy: a curve, a power of the response, or dependent errors."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError
from mlrlearn.figures import marks
from mlrlearn.figures.inputs import is_numeric
from mlrlearn.figures.picture import finish, name_axes, panel
from mlrlearn.figures.style import BLUE, GREY, INK, RED, SKY, styled
from mlrlearn.figures.wording import decimals, percent, span
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.model.remedies.partial_residuals import component
from mlrlearn.model.workings import refuse_perfect, time_order
from mlrlearn.numerics.arrays import Array, check_whole
from mlrlearn.theory.remedies import checks
from mlrlearn.theory.remedies.box_cox import allowed_fall

MOST_LAGS = 200


@styled
def partial_residuals(fit: Fit, x: str, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot eᵢ + β̂ⱼ(xᵢⱼ − x̄ⱼ) against one predictor, to see whether its effect is a curve.

    `x` is a predictor, whose terms are all added back, or one term such as "log(x)". If the model
    has the right form, the smooth of the points follows the model's own line.

    >>> mlr.plots.partial_residuals(fit, "H2S").alt[:54]
    'Partial residuals of taste ~ H2S + Lactic against H2S.'
    """
    require_fit(fit)
    along, effect = component(fit, x)
    e = fit.residuals.to_numpy()
    y = effect + e
    ax = panel(ax)
    across = marks.positions_along(ax, along)
    marks.points(ax, across, y)
    text = f"Partial residuals of {fit.formula} against {along.name}. They run from {span(y)}."
    if is_numeric(along):
        order = np.argsort(across)
        ax.plot(across[order], effect[order], "--", color=INK, linewidth=1.5, label="the model")
        grid = np.unique(np.quantile(across, np.linspace(0, 1, 60), method="nearest"))
        weights = np.ones(fit.n) if fit.weights is None else fit.weights.to_numpy()
        gaps = np.array([_local_line(across - at, e, weights) for at in grid])
        gaps[abs(gaps) < 1e-10 * np.ptp(y)] = 0
        smooth = np.interp(grid, across[order], effect[order]) + gaps
        ax.plot(grid, smooth, color=RED, label="smooth of the points")
        text += f" Their smooth differs from the model's line by {span(gaps)}."
    else:
        levels = pd.Series(effect).groupby(across.round()).first()
        marks.segments(ax, levels.index - 0.3, levels, levels.index + 0.3, levels, color=INK)
    name_axes(ax, along.name, "partial residual", title)
    return finish(ax, text)


def _local_line(x: Array, y: Array, weights: Array) -> float:
    """Give the height at x = 0 of a line through the nearest two thirds of the points."""
    reach = 1.001 * np.quantile(abs(x), 2 / 3, method="higher") or abs(x[x != 0]).min(initial=1)
    w = weights * np.maximum(1 - (abs(x) / reach) ** 3, 0) ** 3
    x_mean, y_mean = np.average(x, weights=w), np.average(y, weights=w)
    spread = w @ (x - x_mean) ** 2
    slope = w @ ((x - x_mean) * (y - y_mean)) / spread if spread else 0
    return float(y_mean - slope * x_mean)


@styled
def box_cox(fit: Fit, *, level: float = 0.95, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot the log-likelihood of each power λ of the response, with the interval for λ.

    >>> trees = mlr.lm("volume ~ diameter + height", mlr.load("trees"))
    >>> mlr.plots.box_cox(trees).alt[-46:]
    'peaks at 0.31, with 95% interval 0.12 to 0.49.'
    """
    require_fit(fit)
    found = fit.box_cox(level)
    shown = np.array([0, 1, found.power, found.lower, found.upper])
    shown = shown[np.isfinite(shown)]
    room = 0.3 * np.ptp(shown)
    powers = np.linspace(shown.min() - room, shown.max() + room, 121)
    peak = found.profile(found.power)["loglik"].item()
    ax = panel(ax)
    ends = np.clip([found.lower, found.upper], powers[0], powers[-1])
    ax.axvspan(*ends, color=SKY, alpha=0.3, lw=0, label=f"{percent(level)} interval")
    ax.axhline(peak - allowed_fall(level), color=GREY, linestyle=":", linewidth=1)
    ax.plot(powers, found.profile(powers)["loglik"], color=BLUE)
    marks.highlight(ax, found.power, peak, f"best: λ = {decimals(found.power)}")
    marks.verticals(ax, {"logarithm": 0, "no change": 1})
    name_axes(ax, f"power λ of {fit.response}", "log-likelihood", title)
    return finish(
        ax,
        f"The Box–Cox log-likelihood of {fit.formula} against the power. It peaks at "
        f"{decimals(found.power)}, with {percent(level)} interval {decimals(found.lower)} to "
        f"{decimals(found.upper)}.",
    )


@styled
def autocorrelation(
    fit: Fit, lags: int | None = None, *, title: str = "", ax: Axes | None = None
) -> Figure:
    """Plot the correlation of residuals that are 1, 2, … rows apart, as R's acf does.

    Under independent errors, about 19 bars in 20 stay within ±1.96/√n. For a fit with AR(1) errors
    these are the whitened residuals in order of time, so they show what AR(1) has not explained.

    >>> lake = mlr.lm("level ~ year", mlr.load("huron"))
    >>> "At lag 1 it is 0.76." in mlr.plots.autocorrelation(lake).alt
    True
    """
    require_fit(fit)
    refuse_perfect(fit)
    lags = min(int(10 * np.log10(fit.n)), fit.n - 1) if lags is None else check_whole(lags, "lags")
    if lags > (most := min(fit.n - 1, MOST_LAGS)):
        raise MlrError(f"For {fit.n:,} rows, lags can be at most {most}, not {lags:,}.")
    r = checks.autocorrelation(fit.solution.residuals[time_order(fit)], lags)
    steps, bound = np.arange(1, lags + 1), 1.96 / np.sqrt(fit.n)
    outside = abs(r) > bound
    ax = panel(ax)
    ax.axhspan(-bound, bound, color=SKY, alpha=0.3, lw=0, label="95% if independent")
    marks.zero_line(ax)
    ax.vlines(steps, 0, r, color=np.where(outside, RED, BLUE).tolist(), linewidth=2)
    marks.points(ax, steps[~outside], r[~outside], markersize=4.5, alpha=1)
    marks.points(ax, steps[outside], r[outside], color=RED, marker="D", markersize=4.5, alpha=1)
    marks.whole_ticks(ax)
    ax.set_ylim(min(r.min(), -1.5 * bound) - 0.05, max(r.max(), 1.5 * bound) + 0.05)
    name_axes(ax, "lag, in rows", "autocorrelation", title)
    text = "The autocorrelation of the residuals of {}."
    if fit.solution is not fit.ordinary:
        text = "The autocorrelation of the whitened residuals of {}."
    return finish(
        ax,
        f"{text.format(fit.formula)} At lag 1 it is {decimals(r[0])}. Lags outside the band for "
        f"independent errors: {outside.sum()} of {lags}.",
    )
