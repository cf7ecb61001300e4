"""Problems on sums of squares and F tests: lecture 7."""

import numpy as np

from mlrlearn.exercises import Count, FStatistic, Recipe, known, recipes
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    Setting,
    by_hand,
    kind,
    matching,
    num,
    table,
)
from mlrlearn.theory.inference import f_statistic

SPLIT = r"\mathrm{SST} = \mathrm{SSR} + \mathrm{SSE}, \quad R^2 = \mathrm{SSR}/\mathrm{SST}"
OVERALL_F = (
    r"F = \dfrac{\mathrm{SSR}/k}{\mathrm{SSE}/(n - p)} \sim F_{k,\,n-p} "
    r"\text{ if all } k \text{ slopes are } 0"
)
PARTIAL_F = (
    r"F = \dfrac{(\mathrm{SSE}_{\text{small}} - \mathrm{SSE}_{\text{big}})/q}"
    r"{\mathrm{SSE}_{\text{big}}/(n - p)} \sim F_{q,\,n-p} "
    r"\text{ under } q \text{ true restrictions}"
)
_ORDERS = {(1, 3, 2): 1, (2, 1, 3): 3, (3, 2, 1): 0, (2, 3, 1): 0}  # the sum that stays, or 0


@kind("Complete an ANOVA table", "overall_f", minutes=7, formulas=[SPLIT, OVERALL_F])
def anova_table(draw: Draw) -> Question:
    """Go from two sums of squares to the overall F test."""
    k, n = draw.whole(2, 5), draw.whole(14, 30)
    setting, df = draw.setting(k), n - k - 1
    critical, sst = draw.f(0.05, k, df), total_ss(draw, setting, n)
    sse = round(sst / (1 + k * draw.either_side(critical) / df))
    ssr = sst - sse
    f = f_statistic(ssr, k, sse / df)
    rejects = draw.exceeds(f, critical)

    study, fit = matching(n, sse, [np.sqrt(ssr / k)] * k)
    heads, blank = ["Source", "df", "Sum of squares", "Mean square", "$F$"], draw.pick([ssr, sse])
    rows = [["Regression", k, ssr, ssr / k, f], ["Residual", df, sse, sse / df, ""]]
    gaps = [[row[0], "?", "?" if row[2] == blank else row[2], "?", row[4] and "?"] for row in rows]
    some = "There is evidence that at least one slope is not zero."
    none = "The data do not show that any slope differs from zero."
    return Question(
        f"""{setting.story(n)} Most of its analysis of variance table has been lost.

{table(heads, [*gaps, ["Total", "?", sst, "", ""]])}""",
        [
            Part(
                "df1",
                1,
                "Give the degrees of freedom in the row for the regression.",
                f"There is one for each slope, and none for the intercept: $k = {k}$.",
            ),
            Part(
                "df2",
                1,
                "Give those in the row for the residual.",
                f"Each coefficient costs one, the intercept too: $n - p = {n} - {k + 1} = {df}$.",
            ),
            Part(
                "f",
                3,
                "Fill in the rest of the table, and give $F$.",
                f"The missing sum of squares is ${sst} - {sst - blank} = {blank}$. A mean square "
                "is a sum of squares over its degrees of freedom, and $F$ is the first mean square "
                f"over the second.\n\n{table(heads, [*rows, ['Total', n - 1, sst, '', '']])}",
            ),
            Part(
                "conclusion",
                2,
                "What does the $F$ test say at level 0.05?",
                "Its null hypothesis is that all the slopes are zero. "
                + _against(f, k, df, critical),
            ),
        ],
        recipes.overall_f(fit)
        .knowing("sum_for_mean_square", "intercept_as_slope", "n_minus_1", "n_minus_k")
        .plus(known("sse_ssr_swapped", {"f": f_statistic(sse, k, ssr / df)}))
        + draw.options(
            "conclusion",
            some if rejects else none,
            {
                none if rejects else some: "decision_reversed",
                "There is evidence that each of the slopes is not zero.": "not_all_as_all_not",
                "The data show that all of the slopes are equal to zero.": (
                    "no_evidence_as_no_effect"
                ),
            },
        ),
        study,
    )


@kind("Compare two nested models", "partial_f", minutes=7, formulas=[PARTIAL_F])
def nested_models(draw: Draw) -> Question:
    """Make the partial F test from two SSEs."""
    k, q = draw.pick([(3, 2), (4, 3), (5, 2), (5, 4)])
    n, level = draw.whole(16, 32), draw.pick([0.05, 0.01])
    setting, df = draw.setting(k), n - k - 1
    critical, sst = draw.f(level, q, df), total_ss(draw, setting, n)
    small = round(sst * draw.number(0.4, 0.75))
    big = round(small / (1 + q * draw.either_side(critical) / df))
    f = f_statistic(small - big, q, big / df)

    symbols = [f"$x_{j}$" for j in range(1, k + 1)]
    kept = sorted(draw.shuffled(symbols)[q:])
    rows = [["small", ", ".join(kept), small], ["big", ", ".join(symbols), big]]
    return Question(
        rf"""{setting.story(n)} A smaller model, also with an intercept, is fitted to the same rows.
The total sum of squares is $\mathrm{{SST}} = {sst}$.

{table(["Model", "Predictors", "SSE"], rows)}

Test the hypothesis $H_0$ that the small model is enough, at level {level}.""",
        [
            Part(
                "df1",
                1,
                "How many degrees of freedom has the numerator of $F$?",
                f"The small model is the big one with $q = {q}$ slopes set to zero.",
            ),
            Part(
                "df2",
                1,
                "How many has its denominator?",
                f"They are the big model's: $n - p = {n} - {k + 1} = {df}$.",
            ),
            Part("f", 2, "Compute $F$.", _partial_working(small, big, q, df)),
            Part("decision", 2, "What do you conclude?", _against(f, q, df, critical, level)),
        ],
        by_hand(
            {"df1": q, "df2": df},
            known("all_slopes_counted", {"df1": k}),
            known("small_model_variance", {"df2": df + q}),
            known("n_minus_k", {"df2": df + 1}),
            known("df_swapped", {"df1": df, "df2": q}),
            hint="Count the slopes that the hypothesis fixes, and the big model's coefficients.",
            df1=Count(),
            df2=Count(),
        )
        + _partial_f(sst, small, big, k, q, df)
        + draw.decision(draw.exceeds(f, critical), level),
    )


@kind("Read sequential sums of squares", "sequential_ss", minutes=8, formulas=[SPLIT, PARTIAL_F])
def sequential_sums(draw: Draw) -> Question:
    """Recover a smaller model from a sequential table, and say what a new order would change."""
    n, setting, order = draw.whole(14, 30), draw.setting(3), draw.pick(list(_ORDERS))
    df, sst = n - 4, total_ss(draw, setting, n)
    critical, small = draw.f(0.05, 2, df), round(sst * draw.number(0.4, 0.75))
    sse = round(small / (1 + 2 * draw.either_side(critical) / df))
    second = round((small - sse) * draw.number(0.2, 0.8))
    sums = [sst - small, second, small - sse - second]
    f = f_statistic(small - sse, 2, sse / df)

    rows = [[f"$x_{j}$", 1, one] for j, one in enumerate(sums, 1)]
    stays = ["None of the three.", *(f"That of $x_{j}$ only." for j in (1, 2, 3)), "All three."]
    right = stays.pop(_ORDERS[order])
    return Question(
        f"""{setting.story(n)} The predictors are correlated. They enter in the order of this table,
which gives their sequential sums of squares.

{table(["Source", "df", "Sum of squares"], [*rows, ["Residual", df, sse]])}""",
        [
            Part(
                "sse",
                2,
                "Find the SSE of the model that has only the intercept and $x_1$.",
                "Each sum is the fall in SSE as its term joins those above it. Undo the last two "
                f"falls: ${sse} + {sums[2]} + {sums[1]} = {small}$.",
            ),
            Part(
                "f",
                2,
                r"Compute $F$ for $H_0: \beta_2 = \beta_3 = 0$, with $x_1$ kept in the model.",
                _partial_working(small, sse, 2, df),
            ),
            Part(
                "decision", 1, "What do you conclude at level 0.05?", _against(f, 2, df, critical)
            ),
            Part(
                "order",
                2,
                f"The table is made again in the order {', '.join(f'$x_{j}$' for j in order)}. "
                "Which of the predictors' sums of squares are sure to stay as they are?",
                "A sum depends on which terms are above it, though not on their order. "
                + (
                    f"Only $x_{_ORDERS[order]}$ has the same ones above it in both tables."
                    if _ORDERS[order]
                    else "No predictor has the same ones above it in both tables."
                ),
            ),
        ],
        by_hand(
            {"sse": small},
            known("dropped_sums_lost", {"sse": sse}),
            known("sse_ssr_swapped", {"sse": sums[0]}),
            hint="A sequential sum of squares is the fall in SSE when a term joins those above it.",
        )
        + _partial_f(sst, small, sse, 3, 2, df)
        + draw.decision(draw.exceeds(f, critical))
        + draw.options("order", right, dict.fromkeys(stays, "order_misjudged")),
    )


def total_ss(draw: Draw, setting: Setting, n: int) -> int:
    """Draw a whole number that could be the SST of n responses."""
    return round((n - 1) * setting.response.sd**2 * draw.number(0.8, 1.25))


def _partial_f(sst: int, small: int, big: int, k: int, q: int, df: int) -> Recipe:
    rise, sigma2 = small - big, big / df
    return by_hand(
        {"f": f_statistic(rise, q, sigma2)},
        known("restrictions_forgotten", {"f": rise / sigma2}),
        known("small_model_variance", {"f": f_statistic(rise, q, small / (df + q))}),
        known("all_slopes_counted", {"f": f_statistic(rise, k, sigma2)}),
        known("n_minus_k", {"f": f_statistic(rise, q, big / (df + 1))}),
        known("overall_for_partial", {"f": f_statistic(sst - big, k, sigma2)}, given=""),
        hint="Ask whether SSE rises by more than chance would explain when the slopes are dropped.",
        f=FStatistic(),
    )


def _partial_working(small: int, big: int, q: int, df: int) -> str:
    return (
        f"Dropping {q} slopes raises SSE by ${small} - {big} = {small - big}$. Set the rise for "
        rf"each slope against the big model's $\hat\sigma^2 = {big}/{df} = {num(big / df)}$: "
        f"$F = ({small - big}/{q})/{num(big / df)} = {num((small - big) / q / (big / df))}$."
    )


def _against(f: float, df1: int, df2: int, critical: float, level: float = 0.05) -> str:
    return (
        f"Only a large $F$ counts against $H_0$, and here $F = {num(f, 3)} "
        rf"{'>' if f > critical else '<'} F_{{{df1},\,{df2},\,{level}}} = {critical:.2f}$."
    )
