"""Recipes for sums of squares and F tests: lecture 7."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from mlrlearn.errors import unknown
from mlrlearn.exercises.answers.forms import Count, FStatistic, Number, Parts, Proportion
from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import (
    OfFit,
    Recipe,
    fitting,
    literal,
    of_fit,
    refitted,
    require_ordinary,
    slopes,
    through_origin,
    with_columns,
)
from mlrlearn.model.comparison import compare
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.model.results import HypothesisTest
from mlrlearn.theory.inference import f_p_value

_TEST = {"f": (FStatistic(), "test.statistic"), "p_value": (Proportion(), "test.p_value")}


def sums_of_squares(fit: Fit) -> Recipe:
    """Ask for `sst`, `ssr` and `sse`."""
    return of_fit(
        fit,
        "splitting_variation",
        "Each response's distance from the mean is the fit's distance from it, plus a residual.",
        {part: (Number(), f"fit.{part}") for part in ("sst", "ssr", "sse")},
        lambda fit: {"sst": fit.sst, "ssr": fit.ssr, "sse": fit.sse},
        [
            ("sse_ssr_swapped", lambda fit: {"ssr": fit.sse, "sse": fit.ssr}),
            ("squares_about_zero", lambda fit: {"sst": fit.y @ fit.y, "ssr": fit.fitted @ fit.y}),
        ],
    )


def r_squared(fit: Fit) -> Recipe:
    """Ask for `r2`, the share of the variation that the fit accounts for."""
    return of_fit(
        fit,
        "share_explained",
        "The total sum of squares splits into a part that the fit accounts for and a part that it "
        "leaves. You want the first as a share of the whole.",
        {"r2": (Proportion(), "fit.ssr / fit.sst")},
        lambda fit: {"r2": fit.r2},
        [
            ("adjusted_for_r2", lambda fit: {"r2": fit.r2_adj}),
            ("sse_ssr_swapped", lambda fit: {"r2": 1 - fit.r2}),
            ("correlation_for_r2", lambda fit: {"r2": np.sqrt(fit.r2)}),
            ("no_intercept", through_origin(lambda fit: {"r2": fit.r2})),
        ],
    )


def overall_f(fit: Fit) -> Recipe:
    """Ask for `f`, `df1`, `df2` and the `p_value` of the test that all the slopes are zero."""

    def right(fit: Fit) -> Parts:
        return {**_f_and_p(fit.f_test()), "df1": fit.p - fit.centred, "df2": fit.df_resid}

    def miscounted(id: str, counts: OfFit) -> list[tuple[str, OfFit]]:
        """Wrong degrees of freedom may be only reported, or go into the p-value, or into F too."""

        def gives(fit: Fit, in_f: bool) -> Parts:
            f, df1, df2 = (({**right(fit), **counts(fit)})[part] for part in ("f", "df1", "df2"))
            f = (fit.ssr / df1) / (fit.sse / df2) if in_f else f
            return {**counts(fit), "f": f, "p_value": f_p_value(f, df1, df2)}

        return [
            (id, counts),
            (id, lambda fit: gives(fit, False)),
            (id, lambda fit: gives(fit, True)),
        ]

    def by_terms(fit: Fit) -> Parts:
        return {"df1": len(fit.terms), "df2": fit.n - fit.centred - len(fit.terms)}

    several_columns = len(fit.terms) < fit.p - fit.centred
    by_term = [lambda fit: {"df1": len(fit.terms)}, by_terms] if several_columns else []
    return of_fit(
        fit,
        "overall_f",
        "F is the regression mean square over the residual mean square.",
        {
            "f": _TEST["f"],
            "df1": (Count(), "test.df[0]"),
            "df2": (Count(), "test.df[1]"),
            "p_value": _TEST["p_value"],
        },
        right,
        [
            ("sum_for_mean_square", lambda fit: {"f": fit.ssr / fit.sse}),
            ("no_intercept", through_origin(right)),
            ("incomplete_counted", lambda fit: {"df2": fit.df_resid + fit.n_missing}),
            *miscounted("intercept_as_slope", lambda fit: {"df1": fit.p}),
            *(way for counts in by_term for way in miscounted("terms_for_columns", counts)),
            *miscounted("df_swapped", lambda fit: {"df1": fit.df_resid, "df2": fit.p - 1}),
            *miscounted("n_minus_1", lambda fit: {"df2": fit.n - 1}),
            *miscounted("n_minus_k", lambda fit: {"df2": fit.df_resid + 1}),
        ],
        test="fit.f_test()",
    )


def partial_f(larger: Fit, smaller: Fit) -> Recipe:
    """Ask for `f` and the `p_value` of the test between nested models, on the larger one's rows."""
    require_ordinary(smaller)
    extra = [name for name in slopes(larger) if name not in smaller.coef.index]

    def small(fit: Fit) -> Fit:
        return lm(smaller.formula, fit.data)

    def right(fit: Fit) -> Parts:
        return _f_and_p(compare(small(fit), fit))

    def entered_first(fit: Fit) -> Parts:
        f = with_columns(fit, extra).ssr / len(extra) / fit.sigma2
        return {"f": f, "p_value": f_p_value(f, len(extra), fit.df_resid)}

    def from_printed_r2(fit: Fit) -> Parts:
        r2, r2_small = round(fit.r2, 4), round(small(fit).r2, 4)
        f = (r2 - r2_small) / (fit.p - smaller.p) / (max(1 - r2, 1e-4) / fit.df_resid)
        return {} if np.isclose(f, right(fit)["f"], rtol=0.02) else {"f": f}

    def overall(formula: str, model: Callable[[Fit], Fit]) -> Mistake:
        gives = refitted(larger, lambda fit: _f_and_p(model(fit).f_test()))
        return known("overall_for_partial", gives, given=formula)

    recipe = of_fit(
        larger,
        "partial_f",
        "One model is the other with some slopes set to zero. Ask whether SSE rises by more than "
        "chance would explain when you impose that.",
        _TEST,
        right,
        [("digits_lost", from_printed_r2)],
        test=f"mlr.compare({fitting(smaller, 'fit.data')}, fit)",
    )
    if not extra or len(extra) != larger.p - smaller.p or smaller.p == 1:
        return recipe
    turned = refitted(larger, lambda fit: _f_and_p(compare(with_columns(fit, extra), fit)))
    return recipe.plus(
        known("sequential_for_partial", refitted(larger, entered_first)),
        overall(larger.formula, lambda fit: fit),
        overall(smaller.formula, small),
        overall(f"{larger.response} ~ {' + '.join(extra)}", lambda fit: with_columns(fit, extra)),
        known("test_turned_round", turned, asked=smaller.formula),
        *_several(larger, right, dict.fromkeys(extra, 0)),
    )


def joint_test(fit: Fit, values: Mapping[str, float]) -> Recipe:
    """Ask for `f` and the `p_value` that say whether a point is inside the confidence ellipse."""

    def hypothesis(values: Mapping[str, float]) -> str:
        return ", ".join(f"`{name}` = {value}" for name, value in values.items())

    def test(fit: Fit, values: Mapping[str, float] = values) -> Parts:
        return _f_and_p(fit.f_test(hypothesis(values)))

    return of_fit(
        fit,
        "ellipse",
        "The ellipse holds just the values that the F test would not reject.",
        _TEST,
        test,
        [("tested_against_zero", lambda fit: test(fit, dict.fromkeys(values, 0)))],
        test=f"fit.f_test({literal(hypothesis(values))})",
    ).plus(*_several(fit, test, values))


def sequential(fit: Fit, term: str) -> Recipe:
    """Ask for a term's sequential sum of squares `ss`, and its `f`."""
    if term not in fit.terms:
        raise unknown('The model has no term "{name}".', term, fit.terms)

    def row(fit: Fit, kind: str = "sequential") -> Parts:
        return fit.anova(kind).loc[term, ["ss", "f"]].to_dict()

    return of_fit(
        fit,
        "sequential_ss",
        "A sequential sum of squares is the fall in SSE when a term joins those before it.",
        {"ss": (Number(), 'row["ss"]'), "f": (FStatistic(), 'row["f"]')},
        row,
        [("partial_for_sequential", lambda fit: row(fit, "partial"))],
        row=f"fit.anova().loc[{literal(term)}]",
    )


def _several(fit: Fit, right: OfFit, values: Mapping[str, float]) -> list[Mistake]:
    """List the wrong ways to make one F from several restrictions."""

    def from_t(fit: Fit) -> Parts:
        return {"f": (((fit.coef - pd.Series(values)) / fit.se) ** 2).mean()}

    undivided = refitted(fit, lambda fit: {"f": len(values) * right(fit)["f"]})
    return [known("restrictions_forgotten", undivided), known("f_from_t", refitted(fit, from_t))]


def _f_and_p(test: HypothesisTest) -> Parts:
    return {"f": test.statistic, "p_value": test.p_value}
