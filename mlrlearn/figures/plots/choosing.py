"""Plots for choosing a penalty or a model by its errors at held-out rows."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from mlrlearn.errors import MlrError, listing
from mlrlearn.figures import marks
from mlrlearn.figures.picture import finish, name_axes, panel
from mlrlearn.figures.style import BLUE, COLOURS, GREEN, GREY, dash, styled
from mlrlearn.figures.wording import number
from mlrlearn.model.choosing.shrinkage import Shrunk
from mlrlearn.model.choosing.validation import CrossValidation

MOST_NAMED = 12
_COLOURS = COLOURS[:-1]  # the last is kept for the line at the penalty


@styled
def path(fit: Shrunk, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot each slope of a ridge or lasso fit against the penalty, and mark the fit's own.

    The slopes are those of standardised predictors, so their sizes can be compared.

    >>> mlr.plots.path(mlr.lasso("taste ~ .", cheddar, penalty=11)).alt[-46:]
    'At the penalty 11, 1 of 3 are not 0: H2S 1.08.'
    """
    if not isinstance(fit, Shrunk):
        raise MlrError(f"A path comes from mlr.ridge or mlr.lasso, not {type(fit).__name__}.")
    table = fit.standardized_path
    own = table.loc[fit.penalty]
    table = table[table.index > 0]
    order = own.abs().to_frame("own").assign(last=table.iloc[-1].abs())
    order = order.sort_values(["own", "last"], ascending=False).index
    ax = panel(ax)
    marks.zero_line(ax)
    if len(rest := order[MOST_NAMED:]):
        others = ax.plot(table.index, table[rest], color=GREY, linewidth=0.6, alpha=0.5)
        others[0].set_label(f"{len(rest):,} more")
    for place, name in enumerate(order[:MOST_NAMED]):
        round_, color = divmod(place, len(_COLOURS))
        look = {"color": _COLOURS[color], "linestyle": dash(round_), "linewidth": 1.5}
        ax.plot(table.index, table[name], label=name, **look)
    _penalty_axis(ax, fit)
    name_axes(ax, "penalty λ", "slope, of the standardised predictor", title)
    kept = [f"{name} {number(own[name])}" for name in order if own[name]]
    return finish(
        ax,
        f"{fit.method} slopes of standardised predictors, which shrink towards 0 as the penalty "
        f"grows. At the penalty {number(fit.penalty)}, {len(kept)} of {len(own)} are not 0: "
        f"{listing(kept, 5) or 'none'}.",
    )


@styled
def validation(
    results: Shrunk | Mapping[Any, CrossValidation],
    *,
    xlabel: str = "model",
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot the cross-validated RMSE ± its standard error, along the penalty or across models.

    Give a ridge or lasso fit that chose its penalty, or {label: result of `cross_validate`}.
    Labels that are numbers, such as degrees, make a curve. The training error is drawn beside it.

    >>> models = {x: mlr.cross_validate(f"taste ~ {x}", cheddar) for x in ("Acetic", "H2S")}
    >>> "lowest at H2S" in mlr.plots.validation(models).alt
    True
    """
    if isinstance(results, Shrunk):
        return _along_the_penalty(results, title, ax)
    cvs = list(results.values()) if isinstance(results, Mapping) else []
    if not cvs or not all(isinstance(cv, CrossValidation) for cv in cvs):
        raise MlrError("Give a ridge or lasso fit, or a dict of results of mlr.cross_validate.")
    if len({(cv.response, cv.n) for cv in cvs}) > 1:
        raise MlrError(
            "These errors cannot be compared, as they are not all of one response at the same "
            "rows. Use one response, and a table with no missing values."
        )
    labels, ax = list(results), panel(ax)
    if curve := all(isinstance(label, Real) for label in labels):
        labels.sort()
        if all(label == int(label) for label in labels):
            marks.whole_ticks(ax)
    x = np.array(labels, float) if curve else np.arange(len(labels))
    rmse, se, training = (
        np.array([getattr(results[label], name) for label in labels])
        for name in ("rmse", "se", "training_rmse")
    )
    held, seen = ("o-", "s--") if curve else ("o", "s")
    best = rmse.argmin()
    ax.vlines(x, rmse - se, rmse + se, color=BLUE, linewidth=1)
    ax.plot(x, rmse, held, color=BLUE, markersize=4, label="held-out rows, ± se")
    ax.plot(x, training, seen, color=GREEN, markersize=4, label="training rows")
    marks.highlight(ax, x[best], rmse[best], f"lowest: {labels[best]}")
    if not curve:
        marks.name_ticks(ax, labels)
    name_axes(ax, xlabel, f"RMSE of {cvs[0].response}", title)
    return finish(
        ax,
        f"Cross-validated RMSE by {xlabel}. It is lowest at {labels[best]}, with "
        f"{number(rmse[best])}. The training error is lowest at {labels[training.argmin()]}.",
    )


def _along_the_penalty(fit: Shrunk, title: str, ax: Axes | None) -> Figure:
    table = fit.validation
    rmse, se, ax = table["rmse"], table["se"], panel(ax)
    ax.fill_between(table.index, rmse - se, rmse + se, color=BLUE, alpha=0.15, linewidth=0)
    ax.plot(table.index, rmse, color=BLUE, label="held-out rows, ± se")
    marks.highlight(ax, rmse.idxmin(), rmse.min(), "lowest")
    _penalty_axis(ax, fit)
    name_axes(ax, "penalty λ", f"RMSE of {fit.design.formula.response.label}", title)
    return finish(
        ax,
        f"{fit.method}: cross-validated RMSE against the penalty. It is {number(rmse.iloc[-1])} at "
        f"the smallest penalty and {number(rmse.iloc[0])} at the largest, and lowest at "
        f"{number(rmse.idxmin())}, with {number(rmse.min())}.",
    )


def _penalty_axis(ax: Axes, fit: Shrunk) -> None:
    if fit.penalty:
        marks.verticals(ax, {f"λ = {number(fit.penalty)}": fit.penalty})
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(lambda value, _: f"{value:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())
