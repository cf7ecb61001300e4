"""Recipes for comparing groups: lecture 16."""

from collections.abc import Sequence

import pandas as pd

from mlrlearn.exercises.answers.forms import Interval, Labelled, Number, Parts
from mlrlearn.exercises.recipes.recipe import OfFit, Recipe, literal, of_fit
from mlrlearn.model.fit import Fit

_ROW = {"estimate": (Number(), 'row["estimate"]'), "interval": (Interval(), "row")}


def tukey_interval(fit: Fit, factor: str, pair: str, within: Sequence[str] = ()) -> Recipe:
    """Ask for the `estimate` of a pair such as "B - A", and Tukey's 95% `interval` for it.

    `within` is another factor and one of its levels, at which the pairs are then compared.
    """
    by, label = (within[0], (within[1], pair)) if within else (None, pair)

    def adjusted(adjust: str) -> OfFit:
        return lambda fit: _parts(fit.pairwise(factor, by, adjust).loc[label])

    def reversed_pair(fit: Fit) -> Parts:
        return _parts(-fit.pairwise(factor, by).loc[label])

    mistakes: list[tuple[str, OfFit]] = [
        ("not_adjusted", adjusted("none")),
        ("other_adjustment", adjusted("bonferroni")),
        ("other_adjustment", adjusted("scheffe")),
        ("pair_reversed", reversed_pair),
    ]
    row = f"fit.pairwise({literal(factor)}).loc[{literal(pair)}]"
    if within:
        mistakes.append(("averaged_over", lambda fit: _parts(fit.pairwise(factor).loc[pair])))
        table = f"fit.pairwise({literal(factor)}, by={literal(by)})"
        row = f"{table}.loc[{literal(within[1])}].loc[{literal(pair)}]"
    hint = "Each pair has its own chance to miss, so the intervals of a family must be wider."
    return of_fit(
        fit, "many_comparisons", hint, _ROW, adjusted("tukey"), mistakes, any_errors=True, row=row
    )


def scheffe_interval(fit: Fit, contrast: str, groups: int) -> Recipe:
    """Ask for a contrast's `estimate`, and the 95% `interval` that allows for every contrast."""

    def of_rank(rank: int) -> OfFit:
        return lambda fit: _parts(fit.estimate(contrast, adjust="scheffe", rank=rank).iloc[0])

    return of_fit(
        fit,
        "many_comparisons",
        "To cover a contrast that the data suggested, cover all that they might have suggested.",
        _ROW,
        of_rank(groups - 1),
        [("one_contrast", of_rank(1)), ("groups_for_contrasts", of_rank(groups))],
        any_errors=True,
        row=f'fit.estimate({literal(contrast)}, adjust="scheffe", rank={groups - 1}).iloc[0]',
    )


def marginal_means(fit: Fit, factor: str) -> Recipe:
    """Ask for a factor's marginal `means`, which weight the other factors' levels equally."""

    def raw(fit: Fit) -> pd.Series:
        return fit.y.groupby(fit.data[factor]).mean()

    def in_observed_mix(fit: Fit) -> Parts:
        tables = {str(level): fit.data.assign(**{factor: level}) for level in raw(fit).index}
        return {"means": {level: fit.predict(table).mean() for level, table in tables.items()}}

    return of_fit(
        fit,
        "unequal_groups",
        "Give every group the same mix of the other factors, and average the model's means.",
        {
            "means": (
                Labelled(list(fit.means(factor).index)),
                f'fit.means({literal(factor)})["estimate"]',
            )
        },
        lambda fit: {"means": fit.means(factor)["estimate"]},
        [("raw_means", lambda fit: {"means": raw(fit)}), ("observed_mix", in_observed_mix)],
        any_errors=True,
    )


def _parts(row: pd.Series) -> Parts:
    return {"estimate": row["estimate"], "interval": (row["lower"], row["upper"])}
