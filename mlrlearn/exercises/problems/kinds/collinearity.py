"""Problems on correlated predictors: lecture 11."""

import numpy as np

from mlrlearn.exercises import known, recipes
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
from mlrlearn.exercises.problems.kinds.estimation.model import LEFT_OUT
from mlrlearn.exercises.problems.kinds.t_tests import INTERVAL

INFLATION = (
    r"\operatorname{Var}\hat\beta_j = \dfrac{\sigma^2}{S_j}\,\mathrm{VIF}_j, \quad "
    r"\mathrm{VIF}_j = \dfrac{1}{1 - R_j^2}, \quad S_j = \textstyle\sum_i (X_{ij} - \bar X_j)^2"
)
SIMPLE_SLOPE = r"\text{slope of } v \text{ on } u = r_{uv}\,s_v/s_u"
_HOLDS_ZERO = {
    (True, True): "Both intervals hold 0.",
    (True, False): "Only the actual interval holds 0.",
    (False, True): "Only the imagined interval holds 0.",
    (False, False): "Neither interval holds 0.",
}
# The rows, y, x₁ and x₂; the spreads of the three; and the signs of x₂'s slope and of r.
_PROXIES = [
    ("children", "a reading score", "the shoe size", "the age in years", (12, 2.5, 1.7), 1, 1),
    (
        "flats",
        "the price in thousand euros",
        "the number of rooms",
        "the floor area in square metres",
        (35, 1.1, 18),
        1,
        1,
    ),
    (
        "summer days",
        "the ozone in ppb",
        "the wind in km per hour",
        "the temperature in degrees Celsius",
        (25, 5.5, 4.5),
        1,
        -1,
    ),
    (
        "used cars",
        "the price in hundred euros",
        "the age in years",
        "the distance driven in thousand km",
        (40, 3, 42),
        -1,
        1,
    ),
]


@kind("Variance inflation", "variance_inflation", minutes=9, formulas=[INFLATION, INTERVAL])
def inflated_interval(draw: Draw) -> Question:
    """Find a VIF, and what it does to a slope's interval."""
    k, n = draw.whole(3, 4), draw.whole(18, 32)
    setting, df = draw.setting(k), n - k - 1
    critical, x = draw.t(0.025, df), setting.predictors[0]
    r2, r2_x = draw.number(0.62, 0.85, 2), draw.number(0.72, 0.95, 2)
    pair = round(np.sqrt(r2_x) * draw.number(0.7, 0.9), 2)
    sigma = rounded(setting.response.sd * np.sqrt(1 - r2), 3)
    spread = rounded((n - 1) * x.sd**2 * draw.number(0.8, 1.2), 3)
    vif, plain = 1 / (1 - r2_x), sigma / np.sqrt(spread)
    se = plain * np.sqrt(vif)
    size = draw.pick(
        [plain * draw.number(0.4, 0.8), np.sqrt(plain * se), se * draw.number(1.2, 1.6)]
    )
    estimate = rounded(x.sign * critical * size, 3)
    holds = [draw.exceeds(critical * one, abs(estimate)) for one in (se, plain)]

    def answers(vif: float, power: float = 0.5) -> dict[str, float]:
        return {"vif": vif, "widening": vif**power, "se": plain * vif**power}

    right = _HOLDS_ZERO[holds[0], holds[1]]
    wrong = {text: "zero_misplaced" for text in _HOLDS_ZERO.values() if text != right}
    return Question(
        rf"""{setting.story(n)}

The fit has $R^2 = {num(r2)}$, $\hat\sigma = {num(sigma)}$ and $\hat\beta_1 = {num(estimate)}$. The
sum of squares of $x_1$ about its mean is $S_1 = {num(spread)}$. Its strongest correlation with
another predictor is ${num(pair)}$, and its regression on all the other predictors accounts for the
share ${num(r2_x)}$ of $S_1$.

Imagine also a study in which $x_1$ is uncorrelated with the other predictors, but which has the
same $n$, $S_1$, $\hat\sigma$ and $\hat\beta_1$.""",
        [
            Part(
                "vif",
                2,
                "Compute the variance inflation factor of $x_1$ in the actual study.",
                "It rests on the regression of $x_1$ on all the other predictors, and the response "
                f"plays no part: $1/(1 - {num(r2_x)}) = {num(vif)}$.",
            ),
            Part(
                "widening",
                1,
                r"How many times as wide is the actual confidence interval for $\beta_1$ as the "
                "imagined one?",
                "The width goes with the standard error, which is the root of the variance: "
                rf"$\sqrt{{{num(vif)}}} = {num(np.sqrt(vif))}$.",
            ),
            Part(
                "se",
                2,
                r"Compute the actual standard error of $\hat\beta_1$.",
                rf"With no correlation it would be ${num(sigma)}/\sqrt{{{num(spread)}}} = "
                rf"{num(plain)}$. It is ${num(plain)} \times {num(np.sqrt(vif))} = {num(se)}$.",
            ),
            Part(
                "zero",
                2,
                r"Which of the two studies' 95% confidence intervals for $\beta_1$ hold 0?",
                rf"With $t_{{{df},\,0.025}} = {num(critical)}$, the actual interval is "
                rf"${num(estimate)} \pm {num(critical * se, 3)}$, and the imagined one is "
                rf"${num(estimate)} \pm {num(critical * plain, 3)}$.",
            ),
        ],
        by_hand(
            answers(vif),
            known("only_pairs", answers(1 / (1 - pair**2))),
            known("response_in_vif", answers(1 / (1 - r2))),
            known("r2_squared_again", answers(1 / (1 - r2_x**2))),
            known("variance_for_se", answers(vif, power=1)),
            known("inflation_left_out", {"se": plain}),
            hint="A slope is estimated only from the part of its predictor that the others leave.",
        )
        + draw.options("zero", right, wrong),
    )


@kind("The slope of a proxy", "proxies", minutes=7, formulas=[SIMPLE_SLOPE, LEFT_OUT])
def proxy_slope(draw: Draw) -> Question:
    """Find what a predictor's slope becomes when a correlated one is left out."""
    cases, y, kept, gone, spreads, sign, direction = draw.pick(_PROXIES)
    sy, s1, s2 = (rounded(one * draw.number(0.85, 1.15), 2) for one in spreads)
    n, r = draw.whole(30, 80), direction * draw.number(0.55, 0.85, 2)
    first = rounded(sy / s1 * draw.pick([-1, 1]) * draw.number(0.05, 0.2), 2)
    second = rounded(sign * sy / s2 * draw.number(0.6, 0.8), 3)
    link, fixed = r * s2 / s1, draw.pick([True, False])

    squares = (n - 1) * np.array([[s1**2, r * s1 * s2], [r * s1 * s2, s2**2]])
    study, fit = matching(n, 1, [first, second], np.linalg.inv(squares))
    heads = ["Predictor", "Slope", "Standard deviation of the predictor"]
    both = "Its slope in the fit with both predictors."
    alone = "Its slope in the fit on $x_1$ alone."
    either = {"Either slope, since both estimate the same thing.": "slopes_taken_as_one"}
    other = "They have the same $x_2$." if fixed else "Nothing is known of their $x_2$."
    return Question(
        f"""For $n = {n}$ {cases}, $y$ is {y}, $x_1$ is {kept}, and $x_2$ is {gone}. The response
$y$ is regressed on both predictors, with an intercept. Their sample correlation is $r = {num(r)}$.

{table(heads, [["$x_1$", first, s1], ["$x_2$", second, s2]])}

Then $x_2$ is left out, and $y$ is regressed on $x_1$ alone, with an intercept and the same
rows.""",
        [
            Part(
                "link",
                2,
                "Compute the slope of the line that regresses $x_2$ on $x_1$.",
                "A simple slope is the correlation, times the spread of what is predicted, over "
                rf"that of what predicts it: ${num(r)} \times {num(s2)}/{num(s1)} = {num(link)}$.",
            ),
            Part(
                "slope",
                3,
                "Compute the slope of $y$ on $x_1$ alone.",
                f"One more unit of $x_1$ comes with a change of ${num(link)}$ in $x_2$, on "
                "average. With $x_2$ gone, $x_1$ is credited with that too: "
                rf"${num(first)} + {bracketed(second)} \times {bracketed(link)} = "
                f"{num(first + second * link)}$.",
            ),
            Part(
                "use",
                1,
                f"Two such {cases} differ by one unit in $x_1$. {other} Which slope of "
                "$x_1$ estimates the difference in $y$ to expect?",
                "Only the fit that has $x_2$ in it holds $x_2$ fixed."
                if fixed
                else "They probably differ in $x_2$ too, and the fit without it allows for that.",
            ),
        ],
        recipes.proxy(fit, "x1", "x2")
        .renamed(gamma="link")
        .plus(
            known("correlation_for_link", {"link": r, "slope": first + second * r}),
            known("bias_for_proxy_slope", {"slope": second * link}),
        )
        + draw.options(
            "use",
            both if fixed else alone,
            either | ({alone: "marginal_as_partial"} if fixed else {both: "partial_as_marginal"}),
        ),
        study,
    )
