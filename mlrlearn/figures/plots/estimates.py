"""Plots of estimated coefficients, and of the choice between models."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlrlearn.errors import MlrError, unknown
from mlrlearn.figures import inputs, marks
from mlrlearn.figures.picture import Picture, finish, name_axes, panel
from mlrlearn.figures.style import BLUE, GREY, HEIGHT, INK, RED, colour, marker, styled
from mlrlearn.figures.wording import number, percent, short
from mlrlearn.model.fit import Fit, require_fit

MOST_COEFFICIENTS = 40
CRITERIA = {
    "r2": "R²",
    "r2_adj": "adjusted R²",
    "sse": "SSE",
    "aic": "AIC",
    "bic": "BIC",
    "cp": "Mallows' Cp",
}


@styled
def coefficients(
    fit: Fit | Mapping[str, Fit],
    terms: Sequence[str] | None = None,
    *,
    level: float = 0.95,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot each slope with its interval β̂ⱼ ± t se, for one fit or for {label: fit}.

    Each slope is in its own predictor's units, so a larger one need not matter more.

    >>> mlr.plots.coefficients(mlr.lm("taste ~ H2S", cheddar)).alt
    'Estimates with 95% confidence intervals: H2S 5.78 (3.84 to 7.71).'
    """
    tables = {}
    for name, each in inputs.named(fit).items():
        require_fit(each)
        tables[name] = each.confint(level).assign(estimate=each.coef).dropna()
    terms = _chosen(terms, list(dict.fromkeys(t for table in tables.values() for t in table.index)))
    ax = panel(ax or Picture(max(HEIGHT, 0.2 * len(terms))).add_subplot())
    ax.axvline(0, color=GREY, linewidth=1)
    spoken = []
    for place, (name, table) in enumerate(tables.items()):
        rows = table.reindex(terms)
        y = np.arange(len(terms)) + (place - (len(tables) - 1) / 2) * 0.5 / len(tables)
        ax.hlines(y, rows["lower"], rows["upper"], color=colour(place), linewidth=2)
        ax.plot(rows["estimate"], y, marker(place), color=colour(place), label=name)
        entry = "{term} in {name} {} ({} to {})" if name else "{term} {} ({} to {})"
        spoken += [
            entry.format(number(b), number(lower), number(upper), term=term, name=name)
            for term, lower, upper, b in rows.dropna().itertuples()
        ]
    ax.set_yticks(range(len(terms)), [short(term, 28) for term in terms])
    ax.set_ylim(len(terms) - 0.5, -0.5)
    name_axes(ax, f"coefficient, with {percent(level)} interval", "", title)
    return finish(ax, f"Estimates with {percent(level)} confidence intervals: {'; '.join(spoken)}.")


def _chosen(terms: Sequence[str] | None, known: list[str]) -> list[str]:
    if terms is None:
        terms = [term for term in known if term != "Intercept"] or known
    terms = [terms] if isinstance(terms, str) else list(terms)
    for term in terms:
        if term not in known:
            raise unknown('No coefficient "{name}" was estimated.', term, known)
    if not 1 <= len(terms) <= MOST_COEFFICIENTS:
        raise MlrError(
            f"A plot has room for 1 to {MOST_COEFFICIENTS} coefficients, not {len(terms)}. "
            "Choose them with terms=."
        )
    return terms


@styled
def ellipse(
    fit: Fit,
    terms: Sequence[str] | None = None,
    *,
    level: float = 0.95,
    mark: Mapping[str, Any] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Plot two coefficients' joint confidence ellipse against the box of their own intervals.

    `terms` can be left out if the model has just two slopes. `mark` is {label: (b₁, b₂)}.

    >>> "zero is outside the ellipse" in mlr.plots.ellipse(fit, mark={"zero": (0, 0)}).alt
    True
    """
    require_fit(fit)
    known = list(fit.coef.dropna().index)
    pair = known if terms is None and len(known) == 2 else _chosen(terms, known)
    if len(set(pair)) != 2:
        raise MlrError(f"An ellipse is for two coefficients. Name two, as in terms={known[-2:]}.")
    ax = panel(ax)
    region = draw_ellipse(ax, fit, pair, level)
    text = (
        f"The {percent(level)} confidence ellipse for the coefficients of {pair[0]} and {pair[1]}, "
        f"centred at ({', '.join(map(number, region.center))}), and the box of their intervals."
    )
    for place, (label, (b1, b2)) in enumerate((mark or {}).items()):
        marks.highlight(ax, b1, b2, label, color=colour(place + 1), marker=marker(place + 3))
        if region.contains([b1, b2]):
            text += f" The point {label} is inside the ellipse."
        else:
            text += f" The point {label} is outside the ellipse."
    name_axes(ax, f"coefficient of {pair[0]}", f"coefficient of {pair[1]}", title)
    return finish(ax, text)


def draw_ellipse(ax: Axes, fit: Fit, pair: list[str], level: float) -> Any:
    """Draw the ellipse, the box and the estimate, and return the confidence region."""
    region = fit.confidence_region(pair, level)
    across, up = fit.confint(level).loc[pair].to_numpy()
    marks.region(ax, region.boundary()[pair], BLUE, "joint region")
    marks.box(ax, across, up, INK, "separate intervals")
    ax.plot(*region.center[pair], "o", color=BLUE, label="estimate")
    return region


@styled
def added_variable(fit: Fit, column: str, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Plot the response against one column of X, after taking the other columns out of both.

    The slope of the line is that column's coefficient: this is what "others held fixed" means.
    With weights or AR(1) errors, the points are those of the whitened rows.

    >>> mlr.plots.added_variable(fit, "Lactic").alt[-11:]
    'slope 19.9.'
    """
    require_fit(fit)
    column = fit.aliases.kept_names[fit.aliases.place(column)]
    table, slope = fit.added_variable(column), fit.coef[column]
    ends = np.array([table["x"].min(), table["x"].max()])
    ax = panel(ax)
    marks.points(ax, table["x"], table["y"])
    ax.plot(ends, slope * ends, color=RED, label=f"slope {number(slope)}")
    label = (
        "{}, given the others" if fit.solution is fit.ordinary else "whitened {}, given the others"
    )
    name_axes(ax, label.format(column), label.format(fit.response), title)
    return finish(
        ax,
        f"Added-variable plot of {fit.response} against {column}, each with the other columns "
        f"taken out. The line has slope {number(slope)}.",
    )


@styled
def subsets(
    table: pd.DataFrame, criterion: str = "r2_adj", *, title: str = "", ax: Axes | None = None
) -> Figure:
    """Plot a criterion for every model in `all_subsets`, joining the best of each size.

    >>> table = mlr.all_subsets("taste ~ .", cheddar)
    >>> mlr.plots.subsets(table, "bic").alt[-35:]
    'The best is H2S + Lactic, with 233.'
    """
    if criterion not in CRITERIA:
        raise unknown('"{name}" is not a criterion that all_subsets gives.', criterion, CRITERIA)
    p, value = (inputs.numbers(inputs.column(table, name), name) for name in ("p", criterion))
    loss = pd.Series(-value if criterion.startswith("r2") else value).dropna()
    leaders, best = loss.groupby(p[loss.index]).idxmin().to_numpy(), loss.idxmin()
    winner, name = table["terms"].iloc[best], CRITERIA[criterion]
    ax = panel(ax)
    marks.points(ax, p, value)
    ax.plot(p[leaders], value[leaders], color=BLUE, linewidth=1)
    marks.highlight(ax, p[best], value[best], f"best: {winner}")
    marks.whole_ticks(ax)
    name_axes(ax, "p, the number of coefficients", name, title)
    return finish(
        ax,
        f"{name} of {len(table):,} models against their size. "
        f"The best is {winner}, with {number(value[best])}.",
    )
