"""Recipes for t tests and confidence intervals: lecture 6."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import special

from mlrlearn.exercises.answers.forms import (
    Interval,
    Intervals,
    Labelled,
    Names,
    Number,
    Parts,
    Proportion,
    Proportions,
)
from mlrlearn.exercises.definition import Mistake
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import (
    OfFit,
    Recipe,
    literal,
    of_fit,
    refitted,
    require_coefficients,
    slopes,
    through_origin,
    with_columns,
)
from mlrlearn.model.fit import Fit
from mlrlearn.theory.inference import t_critical, t_p_value

_INTERVAL = "An interval is the estimate ± a t quantile × its standard error."


def slope(fit: Fit, term: str) -> Recipe:
    """Ask for one `slope` and the `p_value` of its test against zero."""
    require_coefficients(fit, term)

    def row(fit: Fit, name: str = term) -> Parts:
        return {"slope": fit.coef[name], "p_value": fit.p_values[name]}

    def swapped(fit: Fit) -> Parts:
        return {"slope": fit.y.cov(fit.X[term]) / fit.y.var()}

    return of_fit(
        fit,
        "t_test",
        "Evidence of a link is evidence that the slope is not zero. Look at the slope's row of the "
        "summary.",
        {
            "slope": (Number(), f"fit.coef[{literal(term)}]"),
            "p_value": (Proportion(), f"fit.p_values[{literal(term)}]"),
        },
        row,
        [
            ("intercept_row", lambda fit: row(fit, fit.coef.index[0])),
            ("sides_swapped", swapped),
            ("no_intercept", through_origin(row)),
            ("one_tail", lambda fit: {"p_value": fit.p_values[term] / 2}),
        ],
        any_errors=True,
    )


def t_test(fit: Fit, term: str, value: float) -> Recipe:
    """Ask for `t` and the two-sided `p_value` of the hypothesis that a coefficient has a value."""
    require_coefficients(fit, term)

    def test(fit: Fit, value: float = value, power: int = 1) -> Parts:
        t = (fit.coef[term] - value) / fit.se[term] ** power
        return {"t": t, "p_value": t_p_value(t, fit.covariance.df)}

    return of_fit(
        fit,
        "t_test",
        "t counts the standard errors between the estimate and the value in the hypothesis.",
        {"t": (Number(), "test.statistic"), "p_value": (Proportion(), "test.p_value")},
        test,
        [
            ("tested_against_zero", lambda fit: test(fit, value=0)),
            ("variance_for_se", lambda fit: test(fit, power=2)),
            ("one_tail", lambda fit: {"p_value": test(fit)["p_value"] / 2}),
            ("z_for_t", lambda fit: {"p_value": _normal_tails(test(fit)["t"])}),
        ],
        any_errors=True,
        test=f"fit.t_test({literal(f'`{term}` = {value}')})",
    )


def significant(fit: Fit, level: float = 0.05) -> Recipe:
    """Ask for the slopes' `p_values`, and the names of those that are `significant`."""
    names = slopes(fit)

    def tests(p_values: pd.Series) -> Parts:
        return {"p_values": p_values[names], **below(p_values, level)}

    def below(p_values: pd.Series, level: float) -> Parts:
        return {"significant": [name for name in names if p_values[name] < level]}

    def alone(fit: Fit) -> Parts:
        return tests(
            pd.Series({name: with_columns(fit, [name]).p_values.iloc[1] for name in names})
        )

    def at(other: float) -> Mistake:
        gives = refitted(fit, lambda fit: below(fit.p_values, other))
        return known("wrong_threshold", gives, given=_percent(other), asked=_percent(level))

    mistakes: list[tuple[str, OfFit]] = [
        ("one_at_a_time", alone),
        ("one_tail", lambda fit: tests(fit.p_values / 2)),
        ("z_for_t", lambda fit: tests(_normal_tails(fit.t_values))),
    ]
    if names == list(fit.terms):
        mistakes.append(("sequential_for_partial", lambda fit: tests(fit.anova()["p_value"])))
    return of_fit(
        fit,
        "p_value",
        "Each t test asks whether one predictor adds anything when the others stay in the model.",
        {
            "p_values": (Proportions(names), "p"),
            "significant": (Names(names), f"list(p.index[p < {level}])"),
        },
        lambda fit: tests(fit.p_values),
        mistakes,
        p='fit.p_values.drop("Intercept", errors="ignore")',
    ).plus(at(0.10 if level == 0.05 else 0.05))


def intervals(fit: Fit, level: float = 0.95) -> Recipe:
    """Ask for the confidence `intervals` of all the coefficients."""
    parts = {"intervals": (Intervals(list(fit.coef.index)), f"fit.confint({level})")}
    return _confidence(fit, level, parts, lambda table: {"intervals": table})


def interval(fit: Fit, term: str, level: float = 0.95) -> Recipe:
    """Ask for the confidence `interval` of one coefficient."""
    require_coefficients(fit, term)
    parts = {"interval": (Interval(), f"fit.confint({level}).loc[{literal(term)}]")}
    return _confidence(fit, level, parts, lambda table: {"interval": table.loc[term]})


def difference(fit: Fit, first: str, second: str) -> Recipe:
    """Ask for the `difference` of two slopes, and its standard error `se`."""
    require_coefficients(fit, first, second)

    def se(fit: Fit, covariances: int = -2) -> float:
        variances = fit.se[first] ** 2 + fit.se[second] ** 2
        return np.sqrt(variances + covariances * fit.cov.loc[first, second])

    return of_fit(
        fit,
        "comparing_slopes",
        "Var(A − B) = Var A + Var B − 2 Cov(A, B).",
        {
            "difference": (Number(), "fit.coef[pair] @ [1, -1]"),
            "se": (Number(), "np.sqrt(fit.cov.loc[pair, pair] @ [1, -1] @ [1, -1])"),
        },
        lambda fit: {"difference": fit.coef[first] - fit.coef[second], "se": se(fit)},
        [
            ("covariance_ignored", lambda fit: {"se": se(fit, covariances=0)}),
            ("sum_for_difference", lambda fit: {"se": se(fit, covariances=2)}),
            ("variance_for_se", lambda fit: {"se": se(fit) ** 2}),
        ],
        any_errors=True,
        pair=literal([first, second]),
    )


def standardized_slopes(fit: Fit, first: str, second: str) -> Recipe:
    """Ask for two standardised `slopes`, and the `p_value` of the test that they are equal."""
    require_coefficients(fit, first, second)
    pair = [first, second]

    def p_value(fit: Fit, scaled: bool = True, correlated: bool = True) -> float:
        weights = np.array([1, -1]) * (fit.X[pair].std().to_numpy() if scaled else 1)
        cov = fit.cov.loc[pair, pair].to_numpy()
        variance = weights @ (cov if correlated else np.diag(np.diag(cov))) @ weights
        return t_p_value(weights @ fit.coef[pair].to_numpy() / np.sqrt(variance), fit.df_resid)

    return of_fit(
        fit,
        "comparing_slopes",
        "A slope changes with the units of its predictor. Measure every variable in standard "
        "deviations, and remember that a difference of two estimates has an error too.",
        {
            "slopes": (Labelled(pair), f"fit.standardized_coef()[{literal(pair)}]"),
            "p_value": (Proportion(), "fit.t_test(equal).p_value"),
        },
        lambda fit: {"slopes": fit.standardized_coef()[pair], "p_value": p_value(fit)},
        [
            ("raw_slopes", lambda fit: {"slopes": fit.coef[pair]}),
            ("raw_slopes", lambda fit: {"p_value": p_value(fit, scaled=False)}),
            ("response_unscaled", lambda fit: {"slopes": fit.coef[pair] * fit.X[pair].std()}),
            ("correlations_for_slopes", lambda fit: {"slopes": fit.X[pair].corrwith(fit.y)}),
            ("covariance_ignored", lambda fit: {"p_value": p_value(fit, correlated=False)}),
        ],
        sd=f"fit.X[{literal(pair)}].std()",
        equal='" = ".join(f"{one} * `{name}`" for name, one in sd.items())',
    )


def power(fit: Fit, term: str, slope: float, level: float = 0.05) -> Recipe:
    """Ask for the `power` of a slope's two-sided test, were it `slope` and σ equal to σ̂."""
    require_coefficients(fit, term)

    def missed(fit: Fit) -> float:
        shift, df = slope / fit.se[term], fit.df_resid
        return special.ncfdtr(1, df, shift**2, t_critical(1 - level, df) ** 2)

    def normal(fit: Fit) -> float:
        shift, z = slope / fit.se[term], special.ndtri(level / 2)
        return special.ndtr(z + shift) + special.ndtr(z - shift)

    return of_fit(
        fit,
        "power",
        "With this slope, t is centred not on zero but on the slope over its standard error. How "
        "much of that noncentral t lies beyond the critical values?",
        {"power": (Proportion(), "law.cdf(-critical) + law.sf(critical)")},
        lambda fit: {"power": 1 - missed(fit)},
        [
            ("miss_for_power", lambda fit: {"power": missed(fit)}),
            ("z_for_t", lambda fit: {"power": normal(fit)}),
        ],
        law=f"stats.nct(fit.df_resid, {slope} / fit.se[{literal(term)}])",
        critical=f"stats.t.isf({level} / 2, fit.df_resid)",
    )


def other_levels(fit: Fit, level: float, at: Callable[[Fit, float], Parts]) -> list[Mistake]:
    """List the mistakes of taking a customary level, or of leaving all of α in each tail."""

    def mistake(other: float) -> Mistake:
        gives = refitted(fit, lambda fit: at(fit, other))
        return known("wrong_level", gives, given=_percent(other), asked=_percent(level))

    others = {0.90, 0.95, 0.99, round(2 * level - 1, 6)} - {level}
    return [mistake(other) for other in sorted(others) if other > 0]


def _confidence(
    fit: Fit, level: float, parts: Parts, pick: Callable[[pd.DataFrame], Parts]
) -> Recipe:
    def with_z(fit: Fit) -> Parts:
        margin = special.ndtri((1 + level) / 2) * fit.se
        return pick(pd.DataFrame({"lower": fit.coef - margin, "upper": fit.coef + margin}))

    def at(fit: Fit, level: float = level) -> Parts:
        return pick(fit.confint(level))

    recipe = of_fit(
        fit, "confidence_intervals", _INTERVAL, parts, at, [("z_for_t", with_z)], any_errors=True
    )
    return recipe.plus(*other_levels(fit, level, at))


def _normal_tails(z: float | pd.Series) -> float | pd.Series:
    return 2 * special.ndtr(-abs(z))


def _percent(share: float) -> str:
    return f"{100 * share:g}%"
