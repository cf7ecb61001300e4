"""Problems on t tests and confidence intervals: lecture 6."""

import numpy as np

from mlrlearn.exercises import Count, Number, known, recipes
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    matching,
    matrix,
    num,
    rounded,
    table,
)

STANDARD_ERROR = r"\operatorname{se}_j = \hat\sigma\sqrt{c_{jj}}, \quad (c_{ij}) = (X^\top X)^{-1}"
T_STATISTIC = r"t = (\hat\beta_j - b)/\operatorname{se}_j \sim t_{n-p} \text{ if } \beta_j = b"
INTERVAL = r"\hat\beta_j \pm t_{n-p,\,\alpha/2}\operatorname{se}_j"
COMBINATION = (
    r"\operatorname{se}(\lambda^\top\hat\beta) = "
    r"\hat\sigma\sqrt{\lambda^\top(X^\top X)^{-1}\lambda}"
)
_IN_ONE_UNIT = [
    "For {n} shops, sales $y$ are regressed on the spending on radio advertisements $x_1$ and on "
    "posters $x_2$, all in thousands of euros.",
    "For {n} students, an exam mark $y$ is regressed on the weekly hours of solving problems $x_1$ "
    "and of reading $x_2$.",
    "For {n} vineyards, the yield $y$ is regressed on the rainfall in winter $x_1$ and in spring "
    "$x_2$, both in cm.",
    "For {n} calves, the gain in weight $y$ is regressed on the daily barley $x_1$ and maize $x_2$ "
    "that they ate, all in kg.",
]


@kind("Test a slope against a value", "t_test", minutes=6, formulas=[T_STATISTIC])
def slope_test(draw: Draw) -> Question:
    """Test βⱼ = b from the rows of a summary."""
    k, n = draw.whole(2, 3), draw.whole(12, 30)
    setting, df, j = draw.setting(k), n - k - 1, draw.whole(1, k)
    level = draw.pick([0.05, 0.01])
    critical = draw.t(level / 2, df)
    errors = [setting.slope_error(one, n, draw.number(0.5, 0.8)) for one in setting.predictors]
    signs = [one.sign for one in setting.predictors]
    slopes = [rounded(s * se * draw.number(1, 4), 3) for s, se in zip(signs, errors, strict=True)]
    se, sign = errors[j - 1], signs[j - 1]
    claim = rounded(sign * se * draw.number(3, 6), 1)
    slopes[j - 1] = estimate = rounded(claim + draw.pick([-se, se]) * draw.either_side(critical), 3)
    draw.require(sign * estimate > 0)
    t = (estimate - claim) / se
    rejects = draw.exceeds(abs(t), critical)

    study, fit = matching(n, df, slopes, np.diag(errors) ** 2)  # so that σ̂ = 1
    rows = [[f"$x_{i + 1}$", slopes[i], errors[i]] for i in range(k)]
    return Question(
        rf"""{setting.story(n)}

{table(["Predictor", "Estimate", "Standard error"], rows)}

An earlier study put the slope of $x_{j}$ at ${num(claim)}$. Test
$H_0: \beta_{j} = {num(claim)}$ against $\beta_{j} \ne {num(claim)}$ at level {level}.""",
        [
            Part(
                "df",
                1,
                "How many degrees of freedom has the test?",
                f"With the intercept there are $p = {k + 1}$ coefficients, and "
                f"$n - p = {n} - {k + 1} = {df}$.",
            ),
            Part(
                "t",
                2,
                "Compute the $t$ statistic, with its sign.",
                f"Count the standard errors from the hypothesis to the estimate: "
                f"$t = ({num(estimate)} - {bracketed(claim)})/{num(se)} = {num(t)}$.",
            ),
            Part(
                "decision",
                2,
                "What do you conclude?",
                rf"The test has two tails, so the critical value is $t_{{{df},\,{level / 2}}}$. "
                f"Here $|t| = {num(abs(t), 3)} {'>' if rejects else '<'} {num(critical)}$.",
            ),
        ],
        recipes.t_test(fit, f"x{j}", claim).knowing("tested_against_zero", "variance_for_se")
        + by_hand(
            {"df": df},
            known("n_minus_k", {"df": n - k}),
            known("n_minus_1", {"df": n - 1}),
            hint="Each coefficient, the intercept too, costs one degree of freedom.",
            df=Count(),
        )
        + draw.decision(rejects, level),
        study,
    )


@kind(
    "An interval for a slope",
    "confidence_intervals",
    minutes=8,
    formulas=[STANDARD_ERROR, INTERVAL],
)
def slope_interval(draw: Draw) -> Question:
    """Go from SSE and cⱼⱼ to an interval, and read it."""
    k, n = draw.whole(2, 4), draw.whole(11, 22)
    setting, df = draw.setting(k), n - k - 1
    level = draw.pick([0.9, 0.95, 0.99])
    critical, x = draw.t((1 - level) / 2, df), setting.predictors[0]
    sse = rounded(df * (setting.response.sd * draw.number(0.4, 0.7)) ** 2, 3)
    c = rounded(draw.number(1, 2) / (n * x.sd**2), 2)
    sigma = np.sqrt(sse / df)
    se = sigma * np.sqrt(c)
    estimate = rounded(x.sign * se * draw.either_side(critical), 3)
    excluded, margin = draw.exceeds(abs(estimate), critical * se), critical * se

    study, fit = matching(n, sse, [estimate] * k, c * np.eye(k))
    evidence = (
        f"At level {1 - level:.2g}, there is evidence that $x_1$ adds to the other predictors."
    )
    none = (
        f"At level {1 - level:.2g}, the data do not show that $x_1$ adds to the other predictors."
    )
    return Question(
        rf"""{setting.story(n)}

The fit has $\hat\beta_1 = {num(estimate)}$ and $\mathrm{{SSE}} = {num(sse)}$. The diagonal entry of
$(X^\top X)^{{-1}}$ for $x_1$ is $c_{{11}} = {num(c)}$.""",
        [
            Part(
                "se",
                2,
                r"Compute the standard error of $\hat\beta_1$.",
                rf"Here $n - p = {df}$, so $\hat\sigma = \sqrt{{{num(sse)}/{df}}} = {num(sigma)}$, "
                rf"and $\operatorname{{se}}_1 = {num(sigma)}\sqrt{{{num(c)}}} = {num(se)}$.",
            ),
            Part(
                "lower",
                2,
                rf"Give the lower end of the {level:.0%} confidence interval for $\beta_1$.",
                rf"The margin is $t_{{{df},\,{(1 - level) / 2:.2g}}}\operatorname{{se}}_1 = "
                rf"{num(critical)} \times {num(se)} = {num(margin)}$, and the lower end is "
                f"${num(estimate)} - {num(margin)}$.",
            ),
            Part(
                "upper",
                1,
                "Give its upper end.",
                f"The upper end is ${num(estimate)} + {num(margin)}$.",
            ),
            Part(
                "reading",
                1,
                "Which statement does the interval support?",
                "An interval holds just the values that a two-sided test would not reject. "
                + ("This one leaves out 0." if excluded else "This one holds 0, and other values."),
            ),
        ],
        recipes.standard_errors(fit).entries("se", se="x1")
        + recipes.interval(fit, "x1", level).entries("interval", lower="lower", upper="upper")
        + draw.options(
            "reading",
            evidence if excluded else none,
            {
                none if excluded else evidence: "zero_misplaced",
                "The data show that the slope of $x_1$ is zero.": "no_evidence_as_no_effect",
                "The data show that changing $x_1$ would change $y$.": "association_as_cause",
            },
        ),
        study,
    )


@kind("Test a difference of slopes", "comparing_slopes", minutes=9, formulas=[COMBINATION])
def contrast_test(draw: Draw) -> Question:
    """Test that two slopes are equal, from their block of (XᵀX)⁻¹."""
    n, sigma = draw.whole(14, 30), draw.number(1.5, 9, 2)
    story, df = draw.pick(_IN_ONE_UNIT), n - 3
    c11, c22 = draw.number(0.02, 0.09, 2), draw.number(0.02, 0.09, 2)
    c12 = rounded(draw.pick([-1, 1]) * draw.number(0.3, 0.7) * np.sqrt(c11 * c22), 2)
    c = c11 + c22 - 2 * c12
    se, critical = sigma * np.sqrt(c), draw.t(0.025, df)
    smaller = round(se * draw.number(1, 3), 2)
    first, second = draw.shuffled([smaller, round(smaller + se * draw.either_side(critical), 2)])
    gap = first - second
    rejects = draw.exceeds(abs(gap / se), critical)

    inverse = [[c11, c12], [c12, c22]]
    study, fit = matching(n, df * sigma**2, [first, second], inverse)
    difference = recipes.difference(fit, "x1", "x2")
    return Question(
        rf"""{story.format(n=n)} The model has an intercept. The fit has
$\hat\beta_1 = {num(first)}$, $\hat\beta_2 = {num(second)}$ and $\hat\sigma = {num(sigma)}$, and the
block of $(X^\top X)^{{-1}}$ for $x_1$ and $x_2$ is

$${matrix(inverse)}.$$

Test $H_0: \beta_1 = \beta_2$ against $\beta_1 \ne \beta_2$ at level 0.05.""",
        [
            Part(
                "se",
                3,
                r"Compute the standard error of $\hat\beta_1 - \hat\beta_2$.",
                rf"The weights are 1 and $-1$, so $c_{{11}} + c_{{22}} - 2c_{{12}} = {num(c11)} + "
                rf"{num(c22)} - 2 \times {bracketed(c12)} = {num(c)}$. The standard error is "
                rf"${num(sigma)}\sqrt{{{num(c)}}} = {num(se)}$.",
            ),
            Part(
                "t",
                1,
                r"Compute the $t$ statistic of $\hat\beta_1 - \hat\beta_2$, with its sign.",
                f"$t = ({num(first)} - {num(second)})/{num(se)} = {num(gap / se)}$.",
            ),
            Part(
                "decision",
                2,
                "What do you conclude?",
                rf"There are $n - p = {df}$ degrees of freedom, and $|t| = {num(abs(gap / se), 3)} "
                rf"{'>' if rejects else '<'} t_{{{df},\,0.025}} = {num(critical)}$.",
            ),
        ],
        difference.deriving("t", Number(), lambda parts: gap / parts["se"])
        + draw.decision(rejects),
        study,
    )
