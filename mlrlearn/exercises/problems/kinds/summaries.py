"""A problem on the printed summary of a fit: lectures 6 and 7 together."""

import numpy as np

from mlrlearn.exercises import Count, FStatistic, Proportion, Recipe, known
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    matching,
    num,
    rounded,
    table,
)
from mlrlearn.exercises.problems.kinds.f_tests import OVERALL_F, SPLIT
from mlrlearn.exercises.problems.kinds.t_tests import T_STATISTIC
from mlrlearn.theory.inference import f_statistic

_HEADS = ["Coefficient", "Estimate", "Std. Error", "t value"]
_SIGNIFICANT = {
    (True, True): "Both of them.",
    (True, False): "Only that of $x_1$.",
    (False, True): "Only that of $x_2$.",
    (False, False): "Neither of them.",
}


@kind(
    "Fill the blanks in a summary", "overall_f", minutes=8, formulas=[T_STATISTIC, SPLIT, OVERALL_F]
)
def summary_blanks(draw: Draw) -> Question:
    """Restore a cell of the coefficients' table, the degrees of freedom, and R² or F."""
    k, n = draw.whole(2, 3), draw.whole(14, 30)
    setting, df = draw.setting(k), n - k - 1
    critical, xs, y = draw.t(0.025, df), setting.predictors, setting.response
    noise, link = draw.number(0.55, 0.8), draw.number(-0.3, 0.3)
    errors = np.array([setting.slope_error(x, n, noise) for x in xs])
    slopes = errors * [x.sign * draw.either_side(critical) for x in xs]
    sigma, means = noise * y.sd, [x.mean for x in xs]
    inverse = np.outer(errors, errors) * (link + (1 - link) * np.eye(k)) / sigma**2
    _, fit = matching(
        n, df * sigma**2, list(slopes), inverse, intercept=y.mean - slopes @ means, means=means
    )

    cells = [[rounded(one, 4) for one in row] for row in zip(fit.coef, fit.se, strict=True)]
    cells = [[estimate, se, round(estimate / se, 3)] for estimate, se in cells]
    significant = [draw.exceeds(abs(row[2]), critical) for row in cells[1:3]]
    j, column = draw.whole(1, 2), draw.whole(0, 2)
    entry, of_entry = _entry(cells[j], column)
    r2, f = round(fit.r2, 4), rounded(f_statistic(fit.ssr, k, fit.sigma2), 4)
    lost_f = draw.pick([True, False])
    overall, of_overall = _f_from_r2(r2, k, df) if lost_f else _r2_from_f(f, k, df)

    names = ["Intercept", *(f"$x_{i + 1}$" for i in range(k))]
    rows: list[list[object]] = [[name, *row] for name, row in zip(names, cells, strict=True)]
    rows[j][column + 1] = "?"
    right = _SIGNIFICANT[significant[0], significant[1]]
    wrong = {text: "decision_reversed" for text in _SIGNIFICANT.values() if text != right}
    return Question(
        f"""{setting.story(n)} In this summary of the fit, each ? stands for a lost number.

{table(_HEADS, rows)}

- Residual standard error: {num(sigma, 4)} on ? degrees of freedom
- Multiple R-squared: {num(r2) if lost_f else "?"}
- F-statistic: {"?" if lost_f else num(f)} on {k} and ? degrees of freedom""",
        [
            entry,
            Part(
                "df",
                1,
                "Give the residual degrees of freedom.",
                f"The table has $p = {k + 1}$ coefficients, so $n - p = {n} - {k + 1} = {df}$.",
            ),
            overall,
            Part(
                "significant",
                2,
                "Which of the slopes of $x_1$ and $x_2$ differ significantly from zero, each in "
                "its own two-sided test at level 0.05?",
                rf"A slope does so if $|t| > t_{{{df},\,0.025}} = {num(critical)}$. Here $|t|$ is "
                f"${num(abs(cells[1][2]))}$ for $x_1$, and ${num(abs(cells[2][2]))}$ for $x_2$.",
            ),
        ],
        of_entry
        + by_hand(
            {"df": df},
            known("n_minus_k", {"df": n - k}),
            known("n_minus_1", {"df": n - 1}),
            hint="Each row of the table costs the residuals one degree of freedom.",
            df=Count(),
        )
        + of_overall
        + draw.options("significant", right, wrong),
    )


def _entry(row: list[float], column: int) -> tuple[Part, Recipe]:
    """Ask for one of a row's estimate, standard error and t, from the other two."""
    estimate, se, t = row
    right, turned, calculation = [
        (t * se, t / se, rf"{num(t)} \times {num(se)}"),
        (estimate / t, t / estimate, f"{num(estimate)}/{bracketed(t)}"),
        (estimate / se, se / estimate, f"{num(estimate)}/{num(se)}"),
    ][column]
    part = Part(
        "entry",
        1,
        "Restore the lost entry of the table, with its sign.",
        "In each row, $t$ is the estimate over its standard error. So the lost entry is "
        f"${calculation} = {num(right)}$.",
    )
    hint = "Any two of a row's three numbers give the third."
    return part, by_hand({"entry": right}, known("t_ratio_turned", {"entry": turned}), hint=hint)


def _f_from_r2(r2: float, k: int, df: int) -> tuple[Part, Recipe]:
    def f(df1: int = k, df2: int = df, r2: float = r2) -> dict[str, float]:
        return {"overall": r2 / df1 / ((1 - r2) / df2)}

    part = Part(
        "overall",
        3,
        "Restore the F-statistic.",
        "As shares of SST, SSR is $R^2$ and SSE is $1 - R^2$. SST cancels in their ratio, so "
        f"$F = ({num(r2)}/{k})/({num(1 - r2)}/{df}) = {num(f()['overall'])}$.",
    )
    return part, by_hand(
        f(),
        known("sum_for_mean_square", f(1, 1)),
        known("n_minus_k", f(df2=df + 1)),
        known("n_minus_1", f(df2=df + k)),
        known("sse_ssr_swapped", f(r2=1 - r2)),
        hint="Divide the top and the bottom of F by SST.",
        overall=FStatistic(),
    )


def _r2_from_f(f: float, k: int, df: int) -> tuple[Part, Recipe]:
    def r2(df1: int = k, df2: int = df) -> dict[str, float]:
        return {"overall": df1 * f / (df1 * f + df2)}

    part = Part(
        "overall",
        3,
        "Restore R-squared, as a number between 0 and 1.",
        rf"In units of $\hat\sigma^2$, SSR is $kF = {k} \times {num(f)} = {num(k * f)}$, and SSE "
        f"is $n - p = {df}$. SST is their sum, so $R^2 = {num(k * f)}/{num(k * f + df)} = "
        f"{num(r2()['overall'])}$.",
    )
    return part, by_hand(
        r2(),
        known("sum_for_mean_square", r2(1, 1)),
        known("n_minus_k", r2(df2=df + 1)),
        known("sse_ssr_swapped", {"overall": 1 - r2()["overall"]}),
        hint="F and its degrees of freedom give the ratio of SSR to SSE.",
        overall=Proportion(),
    )
