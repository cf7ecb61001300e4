"""The calculations, explanations and mistakes that recur from lab to lab."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from mlrlearn.exercises.answers.forms import Parts
from mlrlearn.exercises.definition import Mistake, Study
from mlrlearn.exercises.sections import Section
from mlrlearn.model.comparison import compare
from mlrlearn.model.fit import Fit
from mlrlearn.model.results import HypothesisTest
from mlrlearn.theory.normality import shapiro_wilk

NO_INTERCEPT = (
    "This fit is forced through the origin. Leave `0 +` and `- 1` out of the formula, or give "
    "your design matrix a column of ones."
)
N_MINUS_K = "Count the columns of X, not the predictors: the intercept is estimated too."
Z_FOR_T = (
    "You used a normal quantile, as if σ were known. It is estimated, so the quantile comes from "
    "the t distribution with n − p degrees of freedom, and the interval is wider."
)
SEQUENTIAL = (
    "A row of the sequential ANOVA table adjusts only for the terms above it, so it depends on "
    "their order. The question asks what a predictor adds to all of the others."
)
RAW = (
    "Raw residuals are in the units of the response, and their variances differ with leverage. "
    "Divide each by its own estimated standard deviation, σ̂√(1 − pᵢᵢ)."
)
NOT_ALL_ZERO = (
    "F weighs the slopes together. It does not say which of them, or how many, differ from zero."
)
F_IS_NO_CHECK = (
    "F assumes the model, and compares it only with a constant mean. A straight line fitted to a "
    "curve can have a huge F."
)
NOT_SHOWN_ZERO = (
    "Failing to reject zero does not establish zero. A slope's interval holds many other values, "
    "and the data fit those too."
)
FULL_RANK = (
    "Least squares fails only when one column is an exact combination of the others. Short of "
    "that, correlation widens the intervals but the fit is unique."
)
ROW_DELETED = (
    "You kept the full model's numbers and struck out the rows that you did not need. The "
    "predictors are correlated, so the other estimates change when one leaves."
)
COVARIANCE_IGNORED = (
    "The two slopes come from the same data and are correlated, so the variance of their "
    "difference has a covariance term."
)
COVARIANCE_FOR_R = (
    "A covariance carries the units of both variables. Divide by both standard deviations to get "
    "a number between −1 and 1."
)


def estimates(fit: Fit) -> Parts:
    """Give the parts `coef`, `sigma` and `df`.

    >>> estimates(fit)["df"]
    27
    """
    return {"coef": fit.coef, "sigma": fit.sigma, "df": fit.df_resid}


def estimate_mistakes(formula: str) -> list[Mistake]:
    """List the mistakes that are made in `estimates`.

    >>> estimate_mistakes("y ~ x")[0].name
    'a forgotten intercept'
    """
    return [
        Mistake(
            "a forgotten intercept",
            NO_INTERCEPT,
            lambda study: estimates(study.fit(f"{formula} - 1")),
            Section(1, "The design matrix"),
        ),
        Mistake(
            "σ̂² for σ̂",
            "This is the variance, in squared units. The residual standard error is in the units "
            "of the response.",
            lambda study: {"sigma": study.fit(formula).sigma2},
            Section(4, "The unbiased estimator"),
        ),
        Mistake(
            "SSE/n for SSE/(n − p)",
            "This is the root of the maximum likelihood estimate, which is too small on average "
            "because the fit was chosen to make the residuals small.",
            lambda study: {"sigma": np.sqrt(study.fit(formula).sigma2_mle)},
            Section(4, "The unbiased estimator"),
        ),
        Mistake(
            "n − k for n − p",
            N_MINUS_K,
            lambda study: {"df": study.fit(formula).df_resid + 1},
            Section(4, "The expected sum of squares"),
        ),
    ]


def significant(p_values: pd.Series, level: float) -> Parts:
    """Give the slopes' `p_values`, and as `significant` the names of those below the level.

    >>> significant(fit.p_values, 0.01)["significant"]
    ['H2S']
    """
    p_values = p_values.drop(["Intercept", "Residuals"], errors="ignore")
    return {"p_values": p_values, "significant": list(p_values.index[p_values < level])}


def t_test_mistakes(formula: str, level: float) -> list[Mistake]:
    """List the mistakes that are made in `significant`.

    >>> t_test_mistakes("y ~ x + z", 0.05)[-1].name
    'one tail for two'
    """

    def one_at_a_time(study: Study) -> Parts:
        fit = study.fit(formula)
        alone = {term: study.fit(f"{fit.response} ~ {term}").p_values[term] for term in fit.terms}
        return significant(pd.Series(alone), level)

    return [
        Mistake(
            "a sequential p-value for a partial one",
            SEQUENTIAL,
            lambda study: significant(study.fit(formula).anova()["p_value"], level),
            Section(7, "Sequential sums of squares"),
        ),
        Mistake(
            "one predictor at a time",
            "Simple regressions test each predictor while ignoring the others. Use the t tests of "
            "the one model that has them all.",
            one_at_a_time,
            Section(1, "Others held fixed"),
        ),
        Mistake(
            "one tail for two",
            "A slope far from zero in either direction counts against the hypothesis, so both "
            "tails of the t distribution go into the p-value.",
            lambda study: significant(study.fit(formula).p_values / 2, level),
            Section(6, "The t test"),
        ),
    ]


def f_and_p(test: HypothesisTest) -> Parts:
    """Give the parts `f` and `p_value`.

    >>> round(f_and_p(fit.f_test())["f"], 2)
    25.26
    """
    return {"f": test.statistic, "p_value": test.p_value}


def overall_test(fit: Fit) -> Parts:
    """Give the parts `f`, `p_value`, `df1` and `df2` of the test against a constant mean.

    >>> overall_test(fit)["df1"]
    2
    """
    return {**f_and_p(fit.f_test()), "df1": fit.p - fit.centred, "df2": fit.df_resid}


def partial_test(study: Study, smaller: str, larger: str) -> Parts:
    """Give the parts `f` and `p_value` of the test between two nested formulas.

    >>> round(partial_test(Study(cheddar), "taste ~ H2S + Lactic", "taste ~ .")["p_value"], 3)
    0.942
    """
    return f_and_p(compare(study.fit(smaller), study.fit(larger)))


def overall_test_mistakes(formula: str) -> list[Mistake]:
    """List the mistakes that are made in `overall_test`.

    >>> overall_test_mistakes("y ~ x")[0].name
    'sums of squares for mean squares'
    """
    return [
        Mistake(
            "sums of squares for mean squares",
            "This is SSR/SSE. Divide each sum of squares by its degrees of freedom first.",
            lambda study: {"f": study.fit(formula).ssr / study.fit(formula).sse},
            Section(7, "The overall F test"),
        ),
        Mistake(
            "the intercept counted as a slope",
            "The hypothesis leaves the intercept free. The numerator has one degree of freedom "
            "for each coefficient that it sets to zero.",
            lambda study: {"df1": study.fit(formula).p},
            Section(7, "The overall F test"),
        ),
        Mistake(
            "the degrees of freedom swapped",
            "The numerator's come first, and count the slopes tested. The denominator's are the "
            "residual ones.",
            lambda study: {"df1": study.fit(formula).df_resid, "df2": study.fit(formula).p - 1},
            Section(7, "The overall F test"),
        ),
        Mistake(
            "the total degrees of freedom for the residual ones",
            "n − 1 belongs to SST. The denominator of F is built from SSE.",
            lambda study: {"df2": study.fit(formula).n - 1},
            Section(7, "Splitting the variation"),
        ),
    ]


def residuals(study: Study, formula: str, kind: str = "standardized") -> pd.Series:
    """Give the standardised residuals, or another column of the fit's `influence()`.

    >>> print(residuals(Study(cheddar), "taste ~ H2S + Lactic").round(2)[1])
    1.14
    """
    return study.once(("influence", formula), study.fit(formula).influence)[kind]


def residual_mistakes(formula: str, answer: Callable[[pd.Series], Parts]) -> list[Mistake]:
    """List the wrong kinds of residual. `answer` turns a column of residuals into parts.

    >>> residual_mistakes("y ~ x", lambda values: {"largest": values.max()})[1].name
    'leverage ignored'
    """
    section = Section(9, "Standardised residuals")
    return [
        Mistake(
            "raw residuals for standardised",
            RAW,
            lambda study: answer(study.fit(formula).residuals),
            section,
        ),
        Mistake(
            "leverage ignored",
            "You divided every residual by σ̂. A row with high leverage pulls the fit towards "
            "itself, so its residual varies less than the others do.",
            lambda study: answer(study.fit(formula).residuals / study.fit(formula).sigma),
            section,
        ),
        Mistake(
            "studentised residuals for standardised",
            "These estimate σ anew with each row left out. The question asks for the kind that "
            "uses one σ̂ for all.",
            lambda study: answer(residuals(study, formula, "studentized")),
            section,
        ),
    ]


def shapiro(values: pd.Series) -> Parts:
    """Give the part `shapiro_p`, without the simulation that `fit.normality()` runs.

    >>> print(round(shapiro(fit.influence()["standardized"])["shapiro_p"], 2))
    0.85
    """
    return {"shapiro_p": shapiro_wilk(np.sort(values))[1]}


def normality_mistakes(formula: str, answer: Callable[[pd.Series], Parts]) -> list[Mistake]:
    """List the mistakes in testing normality. `answer` is `shapiro`, or adds parts to it.

    >>> normality_mistakes("y ~ x", shapiro)[-1].name
    'W for its p-value'
    """
    raw, *_ = residual_mistakes(formula, answer)
    return [
        raw,
        Mistake(
            "the response tested in place of the residuals",
            "The model gives each row its own mean, so the responses taken together need not look "
            "normal. The assumption is about the errors.",
            lambda study: answer(study.fit(formula).y),
            Section(9, "Checking normality"),
        ),
        Mistake(
            "W for its p-value",
            "This is the Shapiro–Wilk statistic, which is near 1 for almost any sample. Its "
            "p-value says whether it is near enough.",
            lambda study: {"shapiro_p": shapiro_wilk(np.sort(residuals(study, formula)))[0]},
            Section(9, "Checking normality"),
        ),
    ]


def prediction(table: pd.DataFrame, back: Callable[[float], float] = float) -> Parts:
    """Give the parts `point`, `lower` and `upper`. `back` undoes a transform of the response.

    >>> round(prediction(fit.prediction_interval({"H2S": 3, "Lactic": 2}))["upper"], 2)
    49.33
    """
    row = table.iloc[0]
    return {"point": back(row["fit"]), "lower": back(row["lower"]), "upper": back(row["upper"])}


def prediction_mistakes(
    formula: str, new: Any, case: str, back: Callable[[float], float] = float
) -> list[Mistake]:
    """List the wrong 95% intervals for one new `case`, which is the lab's word for a row.

    >>> prediction_mistakes("y ~ x", {"x": 1}, "day")[1].name
    'z for t'
    """
    response = formula.partition("~")[0].strip()
    section = Section(8, "An interval for a new response")

    def ends(study: Study, quantile: float, leverage: bool = True) -> Parts:
        fit = study.fit(formula)
        row = fit.mean_interval(new).iloc[0]
        margin = quantile * fit.sigma * np.sqrt(1 + leverage * row["leverage"])
        return {"lower": back(row["fit"] - margin), "upper": back(row["fit"] + margin)}

    return [
        Mistake(
            "the mean's interval for the prediction interval",
            f"This interval is for the mean {response} of all such {case}s. One {case} also has an "
            "error of its own, which adds σ² to the variance.",
            lambda study: prediction(study.fit(formula).mean_interval(new), back),
            section,
        ),
        Mistake("z for t", Z_FOR_T, lambda study: ends(study, special.ndtri(0.975)), section),
        Mistake(
            "the error of the fit ignored",
            f"You allowed for the new {case}'s own error, but took the coefficients as known. "
            "Their uncertainty adds σ²h₀ to the variance.",
            lambda study: ends(study, special.stdtrit(study.fit(formula).df_resid, 0.975), False),
            section,
        ),
        Mistake(
            "the wrong level",
            "This is a 90% interval. One of level 95% leaves 2.5% in each tail.",
            lambda study: prediction(study.fit(formula).prediction_interval(new, 0.90), back),
            section,
        ),
        Mistake(
            "the wrong level",
            "This is a 99% interval, which is wider than the one asked for.",
            lambda study: prediction(study.fit(formula).prediction_interval(new, 0.99), back),
            section,
        ),
    ]
