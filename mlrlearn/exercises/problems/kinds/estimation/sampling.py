"""Problems on the laws of β̂ and σ̂², and on the Gauss–Markov theorem: lecture 5."""

import numpy as np

from mlrlearn.exercises import Count, known
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    linear,
    matrix,
    num,
    rounded,
)
from mlrlearn.exercises.problems.kinds.estimation.likelihood import SMALL_STUDIES
from mlrlearn.exercises.problems.kinds.estimation.normal import LINEAR_MAP

LAW_OF_ESTIMATOR = r"\hat\beta \sim N_p(\beta,\ \sigma^2(X^\top X)^{-1})"
LAW_OF_VARIANCE = (
    r"(n - p)\hat\sigma^2/\sigma^2 \sim \chi^2_{n-p}, \quad "
    r"\chi^2_r \text{ has mean } r \text{ and variance } 2r"
)
VARIANCE_OF_SLOPE = (
    r"\operatorname{Var}\hat\beta_1 = \sigma^2/\textstyle\sum_i (x_i - \bar x)^2 "
    r"\text{ for a straight line}"
)


@kind(
    "The law of a combination of estimates",
    "exact_distributions",
    minutes=8,
    formulas=[LAW_OF_ESTIMATOR, LINEAR_MAP],
)
def law_of_combination(draw: Draw) -> Question:
    """Go from σ and (XᵀX)⁻¹ to the chance of a large error in λᵀβ̂."""
    cases, response, first, second = draw.pick(SMALL_STUDIES)
    n, sigma, j = draw.pick([10, 20, 25]), draw.number(1.5, 3.5, 2), draw.whole(1, 2)
    c11, c22 = (rounded(draw.number(0.2, 0.7) / n, 2) for _ in range(2))
    c12 = rounded(draw.pick([-1, 1]) * draw.number(0.3, 0.7) * np.sqrt(c11 * c22), 2)
    inverse = np.array([[1 / n, 0, 0], [0, c11, c12], [0, c12, c22]])
    a, b = draw.pick([(2, 1), (1, 2), (2, -1), (1, -2), (3, 1), (1, -3)])
    apart, cross = a**2 * c11 + b**2 * c22, a * b * c12
    sd, variance = sigma * np.sqrt(inverse[j, j]), sigma**2 * (apart + 2 * cross)
    critical = draw.t(0.025)
    margin = rounded(draw.either_side(critical) * np.sqrt(variance), 2)
    score = margin / np.sqrt(variance)
    rare = draw.exceeds(score, critical)

    less, more = (f"It is {side} than 0.05." for side in ("less", "more"))
    target = linear({r"\beta_1": a, r"\beta_2": b})
    estimator = linear({r"\hat\beta_1": a, r"\hat\beta_2": b})
    return Question(
        rf"""For {n} {cases}, $y$ is {response}. It is regressed, with an intercept, on $x_1$,
{first}, and $x_2$, {second}, each less its mean. The errors are independent and normal, and it is
known that $\sigma = {num(sigma)}$. With the columns in that order,

$$(X^\top X)^{{-1}} = {matrix(inverse)}.$$

The estimator of $\theta = {target}$ is $\hat\theta = {estimator}$.""",
        [
            Part(
                "sd",
                2,
                rf"Find the standard deviation of $\hat\beta_{j}$.",
                rf"The intercept comes first, so take diagonal entry number {j + 1}. The variance "
                rf"is $\sigma^2$ times it, and its root is ${num(sigma)}"
                rf"\sqrt{{{num(inverse[j, j])}}}$.",
            ),
            Part(
                "variance",
                2,
                r"Find the variance of $\hat\theta$.",
                rf"The weights are squared, and the covariance enters twice: "
                rf"${a**2} \times {num(c11)} + {b**2} \times {num(c22)} + 2 \times "
                rf"{bracketed(a * b)} \times {bracketed(c12)} = {num(apart + 2 * cross)}$. "
                rf"Multiply that by $\sigma^2 = {num(sigma**2)}$.",
            ),
            Part(
                "reading",
                2,
                rf"What is the probability that $\hat\theta$ misses $\theta$ by more than "
                f"{num(margin)}, in either direction?",
                rf"$\hat\theta$ is normal, with mean $\theta$. Such a miss is ${num(margin)}/"
                rf"\sqrt{{{num(variance)}}} = {num(score, 3)}$ standard deviations, and the two "
                f"tails beyond $z_{{0.025}} = {num(critical)}$ hold 0.05 together.",
            ),
        ],
        by_hand(
            {"sd": sd, "variance": variance},
            known("diagonal_miscounted", {"sd": sigma * np.sqrt(inverse[j - 1, j - 1])}),
            known("root_not_taken", {"sd": sd**2}),
            known("sigma_left_out", {"sd": sd / sigma, "variance": variance / sigma**2}),
            known("covariance_ignored", {"variance": sigma**2 * apart}),
            known("covariance_counted_once", {"variance": sigma**2 * (apart + cross)}),
            hint="Var β̂ is σ² times this matrix, and a combination of estimates is a linear map.",
        )
        + draw.options(
            "reading",
            less if rare else more,
            {
                more if rare else less: "value_misplaced_in_its_law",
                r"It depends on the true $\beta$.": "error_depends_on_beta",
                "It is 0, by unbiasedness.": "unbiased_as_exact",
            },
        ),
    )


@kind(
    "The law of the variance estimate",
    "exact_distributions",
    minutes=7,
    formulas=[LAW_OF_VARIANCE],
)
def law_of_variance_estimate(draw: Draw) -> Question:
    """Scale χ² to the spread and an upper point of σ̂²."""
    k, n, tail = draw.whole(2, 4), draw.whole(11, 24), draw.pick([0.05, 0.01])
    setting, df = draw.setting(k), n - k - 1
    sigma = rounded(setting.response.sd * draw.number(0.3, 0.5), 2)
    critical, variance = draw.chi2(tail, df), sigma**2
    sd, point = variance * np.sqrt(2 / df), variance * critical / df
    sse = rounded(df * draw.either_side(point), 3)
    rare = draw.exceeds(sse / df, point)

    less, more = (f"It is {side} than {tail}." for side in ("less", "more"))
    return Question(
        rf"""{setting.story(n)}

Suppose that the model is right, with independent normal errors and $\sigma = {num(sigma)}$. The
unbiased estimator of $\sigma^2$ is $\hat\sigma^2$.""",
        [
            Part(
                "df",
                1,
                r"How many degrees of freedom has the law of $\mathrm{SSE}/\sigma^2$?",
                f"With the intercept there are $p = {k + 1}$ coefficients, and $n - p = {df}$.",
            ),
            Part(
                "sd",
                2,
                r"Find the standard deviation of $\hat\sigma^2$.",
                rf"$\hat\sigma^2$ is $\sigma^2/{df}$ times a $\chi^2_{{{df}}}$ variable, whose "
                rf"variance is {2 * df}. So its standard deviation is ${num(variance)}"
                rf"\sqrt{{{2 * df}}}/{df}$.",
            ),
            Part(
                "point",
                2,
                rf"Find the value that $\hat\sigma^2$ exceeds with probability {tail}.",
                rf"Scale the point of $\chi^2$ in the same way: $\sigma^2\chi^2_{{{df},\,{tail}}}/"
                rf"{df} = {num(variance)} \times {num(critical)}/{df} = {num(point)}$.",
            ),
            Part(
                "reading",
                1,
                rf"The data give $\mathrm{{SSE}} = {num(sse)}$. What was the probability of a "
                "value at least as large?",
                rf"The estimate is $\hat\sigma^2 = {num(sse)}/{df} = {num(sse / df)}$, which is "
                f"{'above' if rare else 'below'} ${num(point)}$.",
            ),
        ],
        by_hand(
            {"df": df, "sd": sd, "point": point},
            known("n_minus_k", {"df": df + 1, "sd": variance * np.sqrt(2 / (df + 1))}),
            known("n_minus_1", {"df": n - 1, "sd": variance * np.sqrt(2 / (n - 1))}),
            known("root_not_taken", {"sd": sd**2}),
            known("sigma_not_squared", {"sd": sd / sigma, "point": point / sigma}),
            known("sum_for_mean_square", {"sd": sd * df, "point": point * df}),
            hint="Write σ̂² as a constant times a χ² variable.",
            df=Count(),
        )
        + draw.options(
            "reading",
            less if rare else more,
            {
                more if rare else less: "value_misplaced_in_its_law",
                r"It depends on the true $\beta$.": "sse_depends_on_beta",
            },
        ),
    )


@kind(
    "A rival to least squares",
    "gauss_markov",
    minutes=8,
    formulas=[LINEAR_MAP, VARIANCE_OF_SLOPE],
)
def rival_estimator(draw: Draw) -> Question:
    """Compare a linear estimator of a slope with least squares."""
    cases, response, predictor, _ = draw.pick(SMALL_STUDIES)
    x, sigma = np.sort(draw.shuffled(range(1, 11))[:5]), draw.whole(2, 4)
    signs = np.array(draw.pick([(-1, 0, 0, 0, 1), (-1, -1, 0, 1, 1), (-2, -1, 0, 1, 2)]))
    rise, squares, sxx = signs @ x, signs @ signs, 5 * x.var()
    divisor = rise + draw.pick([0, draw.whole(2, 5)])
    variance, best = sigma**2 * squares / divisor**2, sigma**2 / sxx
    draw.require(not np.isclose(variance, best, rtol=0.03))

    covered = "$T$ is linear and unbiased, so the theorem says that it cannot have less variance."
    exempt = "$T$ is linear but biased, so the theorem does not say which has less variance."
    numerator = linear({f"Y_{i + 1}": signs[i] for i in reversed(range(5))})
    return Question(
        rf"""For five {cases}, $Y_i$ is {response} and $x_i$ is {predictor}. The model is
$Y_i = \beta_0 + \beta_1 x_i + \varepsilon_i$, with $x = ({", ".join(map(str, x))})$. The errors are
uncorrelated, with mean 0 and $\sigma = {sigma}$, but need not be normal. Someone estimates the
slope by

$$T = \frac{{{numerator}}}{{{divisor}}}.$$""",
        [
            Part(
                "factor",
                2,
                r"The mean of $T$ is $c\beta_1$. Find $c$.",
                r"Put $\beta_0 + \beta_1 x_i$ for each $Y_i$. The weights add up to 0, so "
                rf"$\beta_0$ cancels, and the numerator has the mean ${rise}\beta_1$. So "
                f"$c = {rise}/{divisor}$.",
            ),
            Part(
                "variance",
                2,
                "Find the variance of $T$.",
                "The responses are uncorrelated, so their variances add, each times its squared "
                rf"weight: ${sigma}^2 \times {squares}/{divisor}^2 = {num(variance)}$.",
            ),
            Part(
                "best",
                2,
                r"Find the variance of the least-squares slope $\hat\beta_1$.",
                rf"Here $\bar x = {num(x.mean())}$ and $\sum_i (x_i - \bar x)^2 = {num(sxx)}$, so "
                f"the variance is ${sigma}^2/{num(sxx)} = {num(best)}$.",
            ),
            Part(
                "reading",
                1,
                r"What does the Gauss-Markov theorem say of $T$, compared with $\hat\beta_1$?",
                "The theorem covers every linear unbiased estimator and no other, and does not "
                rf"need normality. $T$ is unbiased just when $c = 1$, and here $c = "
                f"{num(rise / divisor, 3)}$.",
            ),
        ],
        by_hand(
            {"factor": rise / divisor, "variance": variance, "best": best},
            known("positions_for_values", {"factor": signs @ np.arange(5) / divisor}),
            known("divisor_not_squared", {"variance": variance * divisor}),
            known("sums_not_centred", {"best": sigma**2 / (x @ x)}),
            known("sigma_not_squared", {"variance": variance / sigma, "best": best / sigma}),
            hint="T is a weighted sum of the responses. Write down its five weights.",
        )
        + draw.options(
            "reading",
            covered if divisor == rise else exempt,
            {
                exempt if divisor == rise else covered: "unbiasedness_misjudged",
                "$T$ is linear, and the theorem says that no linear estimator has less variance.": (
                    "best_of_all_linear"
                ),
                "The errors may not be normal, so the theorem says nothing of either estimator.": (
                    "gauss_markov_needs_normality"
                ),
            },
        ),
    )
