"""Plots of what a model predicts, and of where it has the data to do so (lecture 8)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError, unknown
from mlrlearn.figures import inputs, marks
from mlrlearn.figures.picture import finish, name_axes, panel
from mlrlearn.figures.style import BLUE, GREY, colour, marker, styled
from mlrlearn.figures.wording import decimals, number, percent, span
from mlrlearn.model.fit import Fit, require_fit
from mlrlearn.model.workings import error_notes
from mlrlearn.numerics.arrays import Array


@styled
def fitted_line(
    fit: Fit,
    x: str | None = None,
    *,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    bands: bool | None = None,
    level: float = 0.95,
    limits: tuple[float, float] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot the fit against one predictor, with bands for the mean and for a new response.

    The bands are Ŷ₀ ± t σ̂ √h₀ and Ŷ₀ ± t σ̂ √(1 + h₀). Other predictors are held `at` the values
    given, or else at their means or commonest levels. The points are adjusted to those values too:
    each is drawn at its own residual from the line. Each level of the factor `by` (the model's
    only factor, if you name none) has its own line, and bands only if you ask for them. A weighted,
    AR(1) or robust fit has only the band for the mean.

    >>> "Held fixed: Lactic = 1.44." in mlr.plots.fitted_line(fit, "H2S").alt
    True
    """
    x = _numeric_predictors(fit, None if x is None else [x], 1)[0]
    data, factors = fit.data, fit.factors
    if by is None and len(factors) == 1 and factors[0] not in (at or {}):
        by = factors[0] if data[factors[0]].nunique() <= 7 else None
    if by is not None and by not in factors:
        raise unknown('This model has no factor "{name}".', by, [*factors, None])
    held = _held(fit, [x, by], at or {})
    across, up = inputs.numbers(data[x], x), fit.y.to_numpy()
    if held:
        up = fit.predict(pd.DataFrame({**data, **held})).to_numpy() + fit.residuals.to_numpy()
    grid = np.linspace(*inputs.limits(limits or (across.min(), across.max())), 120)
    bands = by is None if bands is None else bands
    ax = panel(ax)
    for place, (label, rows) in enumerate(inputs.groups(data[by] if by else None).items()):
        group = {by: data[by][rows].iloc[0]} if by else {}
        new = pd.DataFrame({x: grid, **held, **group})
        marks.points(ax, across[rows], up[rows], color=colour(place), marker=marker(place))
        ax.plot(grid, fit.predict(new), color=colour(place), label=label or "fitted mean")
        if bands:
            _draw_bands(ax, grid, fit, new, level, colour(place))
    fixed = _spoken(held)
    if held and not title:
        title = (
            f"Points adjusted to {fixed}"
            if len(fixed) < 40
            else "Points adjusted for the other predictors"
        )
    name_axes(ax, x, f"{fit.response}, adjusted" if held else fit.response, title)
    text = f"The fit of {fit.formula} against {x} from {span(grid)}, over the data."
    if by:
        text += f" Each level of {by} has its own line."
    if bands and error_notes(fit):
        text += f" The {percent(level)} band is for the mean."
    elif bands:
        text += f" A narrow {percent(level)} band is for the mean, a wide one for a new response."
    if held:
        text += f" Held fixed: {fixed}. The points are adjusted to match."
    return finish(ax, text)


def _draw_bands(ax: Axes, x: Array, fit: Fit, new: pd.DataFrame, level: float, color: str) -> None:
    bands: list[Any] = [(fit.mean_interval, 0.25, f"{percent(level)} for the mean")]
    if not error_notes(fit):  # otherwise a new response has no one variance
        bands.append((fit.prediction_interval, 0.09, f"{percent(level)} for a new response"))
    for interval, alpha, label in bands:
        lower, upper = interval(new, level)[["lower", "upper"]].to_numpy().T
        ax.fill_between(x, lower, upper, color=color, alpha=alpha, lw=0, label=label)


@styled
def cloud(
    fit: Fit,
    new: Any = None,
    predictors: Sequence[str] | None = None,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot two predictors, with the edge past which leverage exceeds any in the data.

    `new` holds the points to predict at. One can be inside both ranges and still past that edge.
    For the edge, other predictors are held at the first new point's values, or at their means.

    >>> mlr.plots.cloud(fit, {"H2S": 3, "Lactic": 2}).alt[-34:]
    'leverage 0.54, so it extrapolates.'
    """
    pair = _numeric_predictors(fit, predictors, 2)
    ax = panel(ax)
    text = (
        f"The data's {pair[1]} against {pair[0]}, inside the box of their ranges and the curve "
        f"where leverage reaches its largest value in the data."
    )
    if new is None:
        draw_cloud(ax, fit, pair, {})
    else:
        found = fit.mean_interval(new)
        table = pd.DataFrame(
            {name: np.broadcast_to(new[name], len(found)) for name in fit.predictors}
        )
        draw_cloud(ax, fit, pair, {name: table[name].iloc[0] for name in fit.predictors})
        marks.highlight(ax, table[pair[0]], table[pair[1]], "new point")
        for leverage, outside in found[["leverage", "extrapolation"]].head(5).to_numpy():
            if outside:
                text += f" A new point has leverage {decimals(leverage)}, so it extrapolates."
            else:
                text += f" A new point has leverage {decimals(leverage)}."
    name_axes(ax, pair[0], pair[1], title)
    return finish(ax, text)


def draw_cloud(ax: Axes, fit: Fit, pair: list[str], at: Mapping[str, Any]) -> None:
    """Draw two predictors, the box of their ranges, and the contour of the largest leverage."""
    x, y = (inputs.numbers(fit.data[name], name) for name in pair)
    across, up = np.meshgrid(_around(x), _around(y))
    grid = pd.DataFrame({pair[0]: across.ravel(), pair[1]: up.ravel(), **_held(fit, pair, at)})
    leverage = fit.mean_interval(grid)["leverage"].to_numpy().reshape(across.shape)
    largest = fit.ordinary.leverage.max()
    marks.box(ax, (x.min(), x.max()), (y.min(), y.max()), GREY, "ranges of the data")
    marks.points(ax, x, y)
    for edge in contour_generator(across, up, leverage).lines(largest):
        ax.plot(*np.asarray(edge).T, color=BLUE, linewidth=1.3, label=f"leverage {number(largest)}")


def _around(values: Array) -> Array:
    """Lay a grid a little past the values, but not across 0, where a logarithm would fail."""
    low, high, room = values.min(), values.max(), 0.5 * np.ptp(values)
    return np.linspace(max(low - room, low / 10) if low >= 0 else low - room, high + room, 100)


def _numeric_predictors(fit: Fit, names: Sequence[str] | None, count: int) -> list[str]:
    require_fit(fit)
    numeric = [name for name in fit.predictors if name not in fit.factors]
    chosen = numeric[:count] if names is None else list(names)
    if len(set(chosen)) != count or len(numeric) < count:
        raise MlrError(
            f"This plot needs {count} of the numeric predictors; the model has {len(numeric)}. "
            "To compare the levels of a factor, use plots.scatter or plots.coefficients."
        )
    for name in chosen:
        if name not in numeric:
            raise unknown('This model has no numeric predictor "{name}".', name, numeric)
    return chosen


def _held(fit: Fit, moving: Sequence[str | None], at: Mapping[str, Any]) -> dict[str, Any]:
    """Choose a value for each predictor that the plot does not move."""
    for name in at:
        if name not in fit.predictors:
            raise unknown('This model has no predictor "{name}".', name, fit.predictors)
        if np.ndim(at[name]):
            raise MlrError(f"at= holds {name} at one value. For several, draw a plot for each.")
    typical = {
        name: values.mode().iloc[0] if name in fit.factors else values.mean()
        for name, values in fit.data[list(fit.predictors)].items()
    }
    return {name: value for name, value in (typical | dict(at)).items() if name not in moving}


def _spoken(held: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name} = {number(round(value, 12)) if isinstance(value, float) else value}"
        for name, value in held.items()
    )
