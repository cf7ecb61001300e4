"""Plots that check a model's assumptions through its residuals (lecture 9)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import ndtr

from mlrlearn.errors import MlrError, unknown
from mlrlearn.figures import marks
from mlrlearn.figures.inputs import is_numeric, series
from mlrlearn.figures.picture import drop_legend, figure_of, finish, name_axes, panel, panels
from mlrlearn.figures.plots.remedies import autocorrelation
from mlrlearn.figures.style import GREY, RED, SKY, styled
from mlrlearn.figures.wording import decimals, percent, span
from mlrlearn.formula.per_row import for_rows_used
from mlrlearn.model.diagnostics import scaled_residuals
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.numerics.arrays import Array

KINDS = {
    "raw": "residual",
    "standardized": "standardised residual",
    "studentized": "studentised residual",
}
_DESCRIPTIONS = {
    "raw": "The residuals of {} against {}. They run from {}.",
    "standardized": "The standardised residuals of {} against {}. They run from {}.",
    "studentized": "The studentised residuals of {} against {}. They run from {}.",
}


@styled
def residuals(
    fit: Fit,
    against: Any = "fitted",
    *,
    kind: str = "standardized",
    line: bool = False,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot residuals, which show no pattern if the model is right.

    `against` is "fitted", "order", "response", a column's name, or one value for each row.
    `kind` is "raw" (eᵢ), "standardized" (eᵢ / (σ̂√(1 − pᵢᵢ))) or "studentized". With `line`, their
    least-squares line is drawn. Against the response it always slopes upwards, even if the model
    is right: corr(e, Y) = √(1 − R²). With weights or AR(1) errors, the last two kinds are made from
    the whitened residuals, and it is they that should show no pattern.

    >>> "correlation is 0.59" in mlr.plots.residuals(fit, "taste", kind="raw").alt
    True
    """
    y, along = _residuals(fit, kind), _along(fit, against)
    ax = panel(ax)
    x = marks.positions_along(ax, along)
    marks.zero_line(ax)
    marks.points(ax, x, y)
    if kind != "raw":
        for limit in (-2, 2):
            ax.axhline(limit, color=GREY, linestyle=":", linewidth=1)
    name_axes(ax, along.name, KINDS[kind], title)
    text = _DESCRIPTIONS[kind].format(fit.formula, along.name, span(y))
    if is_numeric(along):
        text += _correlation(x, y)
        if line:
            marks.trend(ax, x, y)
    return finish(ax, text)


@styled
def histogram(
    fit: Fit, *, bins: int | None = None, title: str = "", ax: Axes | None = None
) -> Figure:
    """Plot a histogram of the standardised residuals under the standard normal density.

    >>> mlr.plots.histogram(mlr.lm("taste ~ H2S", cheddar)).alt[:42]
    'Histogram of the 30 standardised residuals'
    """
    r = _sorted_residuals(fit)
    ax = panel(ax)
    edges = np.histogram_bin_edges(r, bins or int(np.clip(np.sqrt(len(r)) + 2, 5, 60)))
    marks.bars(ax, r, edges)
    marks.normal_curve(ax)
    ax.set_ylim(bottom=0)
    name_axes(ax, KINDS["standardized"], "density", title)
    return finish(
        ax,
        f"Histogram of the {len(r):,} standardised residuals of {fit.formula}, from {span(r)}, "
        "under the standard normal density.",
    )


@styled
def qq(fit: Fit, *, level: float = 0.95, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot the sorted standardised residuals against normal quantiles, with an envelope.

    The envelope is simulated from this design with normal errors. It holds each point separately
    with probability `level`, so a few points outside it are to be expected.

    >>> mlr.plots.qq(mlr.lm("taste ~ H2S", cheddar)).alt[:15]
    'Normal Q-Q plot'
    """
    n = len(_sorted_residuals(fit))
    table = fit.qq(level)
    x, y, lower, upper = table[["theoretical", "observed", "lower", "upper"]].to_numpy().T
    outside = (y < lower - 1e-9) | (y > upper + 1e-9)
    ax = panel(ax)
    ax.fill_between(x, lower, upper, color=SKY, alpha=0.3, lw=0, label=f"{percent(level)} envelope")
    ax.plot(x[[0, -1]], x[[0, -1]], color=GREY, linewidth=1)
    marks.points(ax, x[~outside], y[~outside], markersize=5 if len(x) <= 200 else 3)
    if outside.any():
        marks.points(ax, x[outside], y[outside], color=RED, marker="D", markersize=4.5)
    if len(x) < n:
        marks.note_thinning(ax)
    name_axes(ax, "normal quantile", KINDS["standardized"], title)
    return finish(
        ax,
        f"Normal Q-Q plot of the standardised residuals of {fit.formula}. Points outside the "
        f"simulated {percent(level)} envelope: {outside.sum():,} of {len(x):,}.",
    )


@styled
def pp(fit: Fit, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot (i − ½)/n against Φ(rᵢ) for the sorted standardised residuals.

    >>> mlr.plots.pp(mlr.lm("taste ~ H2S", cheddar)).alt[:15]
    'Normal P-P plot'
    """
    expected = ndtr(_sorted_residuals(fit))
    observed = (np.arange(len(expected)) + 0.5) / len(expected)
    ax = panel(ax)
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=1)
    marks.points(ax, expected, observed)
    name_axes(ax, "normal probability", "share of residuals below", title)
    return finish(
        ax,
        f"Normal P-P plot of the standardised residuals of {fit.formula}. No point is more than "
        f"{decimals(abs(observed - expected).max())} from the diagonal.",
    )


@styled
def influence(fit: Fit, *, named: int = 3, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot standardised residuals against leverage, naming the rows of largest Cook's distance.

    The curves join the points where Cook's distance, Dᵢ = rᵢ² pᵢᵢ / (p (1 − pᵢᵢ)), is 0.5. A row
    with leverage 1 has no standardised residual, and is drawn as a vertical line.

    >>> "Row 12 has the largest" in mlr.plots.influence(fit).alt
    True
    """
    r = _residuals(fit, "standardized")
    leverage, cook = fit.influence()[["leverage", "cooks_distance"]].to_numpy().T
    worst = np.argsort(-cook.round(9), kind="stable")[: np.isfinite(cook).sum()]
    ax = panel(ax)
    marks.zero_line(ax)
    marks.points(ax, leverage, r)
    text = (
        f"Standardised residuals of {fit.formula} against leverage, which runs from "
        f"{span(leverage)}. Row {fit.y.index[worst[0]]} has the largest Cook's distance, "
        f"{decimals(cook[worst[0]])}."
    )
    if np.isnan(r).any():
        ax.axvline(1, color=RED, label="leverage 1")
        text += f" Rows with leverage 1, which the fit must pass through: {np.isnan(r).sum():,}."
    reach = 1.15 * max(np.nanmax(abs(r)), 2)
    ax.set(xlim=(0, 1.08 * leverage.max()), ylim=(-reach, reach))
    cook_curves(ax, fit.p)
    worst = worst[:named]
    marks.name_points(ax, leverage[worst], r[worst], fit.y.index[worst])
    name_axes(ax, "leverage", KINDS["standardized"], title)
    return finish(ax, text)


def cook_curves(ax: Axes, p: int) -> None:
    """Draw where Cook's distance is 0.5, if that is within the panel's limits."""
    leverage = np.linspace(0, min(ax.get_xlim()[1], 1), 200)[1:]
    r = np.sqrt(0.5 * p * (1 - leverage) / leverage)
    if r[-1] < ax.get_ylim()[1]:
        ax.plot(leverage, r, "--", color=RED, linewidth=1, label="Cook's distance 0.5")
        ax.plot(leverage, -r, "--", color=RED, linewidth=1)


@styled
def diagnostics(fit: Fit) -> Figure:
    """Draw four checks of a model: of its form, normality, constant variance and influence.

    With AR(1) errors, the last is of the dependence that they leave.

    >>> len(mlr.plots.diagnostics(mlr.lm("taste ~ H2S", cheddar)).axes)
    4
    """
    spread = np.sqrt(abs(_residuals(fit, "standardized")))
    form, normality, variance, last = panels(2, 2)
    residuals(fit, fit.fitted.rename("fitted value"), kind="raw", title="Form", ax=form)
    qq(fit, title="Normality (95% envelope)", ax=normality)
    marks.points(variance, fit.fitted, spread)
    marks.trend(variance, fit.fitted.to_numpy(), spread)
    name_axes(variance, "fitted value", "√|std. residual|", "Constant variance")
    text = "The square root of each standardised residual's size against its fitted value."
    finish(variance, text + _correlation(fit.fitted.to_numpy(), spread))
    if fit.rho is None:
        influence(fit, title="Influence", ax=last)
        if any(line.get_linestyle() == "--" for line in last.lines):
            name_axes(last, "leverage", "", "Influence (dashed: Cook's 0.5)")
        last.set_ylabel("std. residual")
    else:
        autocorrelation(fit, title="Dependence left by AR(1)", ax=last)
    normality.set_ylabel("std. residual")
    for ax in (normality, last):
        drop_legend(ax)
    return figure_of(form)


def _residuals(fit: Fit, kind: str) -> Array:
    require_fit(fit)
    if kind not in KINDS:
        raise unknown('"{name}" is not a kind of residual.', kind, KINDS)
    values = fit.residuals.to_numpy() if kind == "raw" else scaled_residuals(fit.solution)[kind]
    if not np.isfinite(values).any():
        raise MlrError(
            "This fit leaves too little error to estimate σ from, so its residuals have no scale. "
            'Plot residuals(fit, kind="raw") instead.'
        )
    return values


def _sorted_residuals(fit: Fit) -> Array:
    r = _residuals(fit, "standardized")
    return np.sort(r[np.isfinite(r)])


def _along(fit: Fit, against: Any) -> pd.Series:
    """Find the horizontal axis. A column of the data wins over a keyword of the same name."""
    if not isinstance(against, str):
        return series(for_rows_used("against", against, fit.design.frame), "x")
    choices = {
        "fitted": fit.fitted.rename(f"fitted {fit.response}"),
        "order": pd.Series(np.flatnonzero(fit.design.frame.used) + 1, name="row order"),
        "response": fit.y.rename(fit.response),
        fit.response: fit.y.rename(fit.response),
        **dict(fit.X.items()),
        **dict(fit.data.items()),
    }
    if against not in choices:
        advice = f"For another column, pass the column itself: data[{against!r}]."
        raise unknown('This model has no column "{name}".', against, choices, advice)
    return choices[against]


def _correlation(x: Array, y: Array) -> str:
    both = pd.DataFrame({"x": x, "y": y})
    if not (both.std() > 1e-12 * both.abs().max()).all():
        return ""
    return f" The correlation is {decimals(both.corr().iloc[0, 1])}."
