"""Problems on estimating σ², and on the means of quadratic forms: lecture 4."""

import numpy as np

from mlrlearn.exercises import known, recipes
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
from mlrlearn.exercises.problems.kinds.estimation.normal import small_law
from mlrlearn.theory.least_squares import sigma2_mle, sigma2_unbiased

SSE_FROM_SUMS = r"\mathrm{SSE} = Y^\top(I - P)Y = Y^\top Y - \hat\beta^\top X^\top Y"
QUADRATIC_FORM = r"\operatorname{E}[Z^\top AZ] = \operatorname{tr}(A\Sigma) + \mu^\top A\mu"
_TOO_SMALL, _TOO_LARGE, _UNBIASED = _BIASES = [
    r"On average it is smaller than $\sigma^2$.",
    r"On average it is larger than $\sigma^2$.",
    r"On average it is equal to $\sigma^2$.",
]


@kind("Two estimates of the variance", "unbiased_estimator", minutes=7, formulas=[SSE_FROM_SUMS])
def variance_from_sums(draw: Draw) -> Question:
    """Go from YᵀY, β̂ and XᵀY to SSE, σ̃² and σ̂²."""
    cases, response, first, second = draw.pick(SMALL_STUDIES)
    n, p = draw.whole(9, 18), 3
    beta = np.array([draw.whole(10, 16), draw.whole(5, 15) / 10, draw.whole(5, 15) / 10])
    totals = np.rint(n * beta * [1, draw.number(2, 5), draw.number(2, 5)])
    explained = beta @ totals
    squares = round(explained + (n - p) * draw.number(2, 7))
    sse = squares - explained
    divisor = n - p + draw.pick([-2, -1, 0, 0, 1, 2])
    right = _UNBIASED if divisor == n - p else _TOO_SMALL if divisor > n - p else _TOO_LARGE

    def from_sse(sse: float) -> dict[str, float]:
        return {"sse": sse, "mle": sigma2_mle(sse, n), "unbiased": sigma2_unbiased(sse, n, p)}

    products = " + ".join(rf"{num(b)} \times {num(t)}" for b, t in zip(beta, totals, strict=True))
    return Question(
        rf"""For $n = {n}$ {cases}, $y$ is {response}. It is regressed, with an intercept, on
{first} and {second}, each less its mean. The errors are normal, and

$$\hat\beta = {matrix(beta)}, \qquad X^\top Y = {matrix(totals)}, \qquad Y^\top Y = {squares}.$$""",
        [
            Part(
                "sse",
                2,
                "Find the residual sum of squares.",
                rf"The fitted values have squared length $\hat\beta^\top X^\top Y = {products} = "
                f"{num(explained)}$. The residuals are orthogonal to them, and have the rest of "
                f"$Y^\\top Y$: ${squares} - {num(explained)} = {num(sse)}$.",
            ),
            Part(
                "mle",
                1,
                r"Find the maximum likelihood estimate of $\sigma^2$.",
                rf"It is $\tilde\sigma^2 = \mathrm{{SSE}}/n = {num(sse)}/{n}$.",
            ),
            Part(
                "unbiased",
                2,
                r"Find the usual unbiased estimate of $\sigma^2$.",
                rf"With the intercept there are $p = {p}$ coefficients, so $\hat\sigma^2 = "
                rf"\mathrm{{SSE}}/(n - p) = {num(sse)}/{n - p}$.",
            ),
            Part(
                "reading",
                1,
                rf"Which is true of the estimator $\mathrm{{SSE}}/{divisor}$ in this model?",
                rf"Whatever $\beta$ is, $\operatorname{{E}}[\mathrm{{SSE}}] = {n - p}\sigma^2$. So "
                rf"this estimator has the mean ${n - p}\sigma^2/{divisor}$.",
            ),
        ],
        by_hand(
            from_sse(sse),
            known("intercept_term_left_out", from_sse(sse + beta[0] * totals[0])),
            known("slope_terms_left_out", from_sse(squares - beta[0] * totals[0])),
            known("df_for_n", {"mle": sse / (n - p)}),
            known("n_for_df", {"unbiased": sse / n}),
            known("n_minus_k", {"unbiased": sse / (n - p + 1)}),
            known("n_minus_1", {"unbiased": sse / (n - 1)}),
            hint="YᵀY is the squared length of the fitted values plus that of the residuals.",
        )
        + draw.options(
            "reading",
            right,
            {one: "bias_misjudged" for one in _BIASES if one != right}
            | {r"Its bias depends on the true $\beta$.": "sse_depends_on_beta"},
        ),
    )


@kind("The mean of a quadratic form", "expected_sse", minutes=7, formulas=[QUADRATIC_FORM])
def mean_of_quadratic_form(draw: Draw) -> Question:
    """Write a polynomial as ZᵀAZ, and apply the lemma."""
    law, story = small_law(draw)
    a11, a22, a12 = draw.whole(1, 4), draw.whole(1, 4), draw.pick([-3, -2, -1, 1, 2, 3])
    A = np.array([[a11, a12], [a12, a22]])
    (m1, m2), ((v1, c), (_, v2)) = law.mean, law.cov
    trace, of_mean = np.trace(A @ law.cov), law.mean @ A @ law.mean
    diagonal = a11 * v1 + a22 * v2
    doubled = {"entry": 2 * a12, "trace": trace + 2 * a12 * c}
    doubled["expected"] = doubled["trace"] + of_mean + 2 * a12 * m1 * m2
    form = linear({"Z_1^2": a11, "Z_1 Z_2": 2 * a12, "Z_2^2": a22})
    return Question(
        f"{story}\n\nLet $Q = {form}$. It can be written as $Z^\\top AZ$, with $A$ symmetric.",
        [
            Part(
                "entry",
                1,
                "Find the entry $a_{12}$ of $A$.",
                "The product $Z_1 Z_2$ comes from both $a_{12}$ and $a_{21}$, so each is half of "
                f"its coefficient: $A = {matrix(A)}$.",
            ),
            Part(
                "trace",
                2,
                r"Find the mean that $Q$ would have with the same $\Sigma$, if $\mu$ were 0.",
                rf"Only the trace is left: $\operatorname{{tr}}(A\Sigma) = {a11} \times {num(v1)} "
                rf"+ 2 \times {bracketed(a12)} \times {bracketed(c)} + {a22} \times {num(v2)}$.",
            ),
            Part(
                "expected",
                2,
                r"Find the mean of $Q$, with the given $\mu$.",
                rf"The value of $Q$ at the mean is $\mu^\top A\mu = {a11} \times {num(m1)}^2 + "
                rf"{bracketed(2 * a12)} \times {num(m1)} \times {num(m2)} + {a22} \times "
                f"{num(m2)}^2 = {num(of_mean)}$. Add the trace, ${num(trace)}$.",
            ),
        ],
        by_hand(
            {"entry": a12, "trace": trace},
            known("cross_term_not_halved", doubled),
            known("covariance_ignored", {"trace": diagonal, "expected": diagonal + of_mean}),
            hint="Multiply out ZᵀAZ for a 2 × 2 matrix, and match the terms.",
        )
        + recipes.quadratic_form(law, A),
    )


@kind("The variance when the mean is wrong", "expected_sse", minutes=7, formulas=[QUADRATIC_FORM])
def variance_with_wrong_mean(draw: Draw) -> Question:
    """Apply the full lemma to SSE, when the true mean is not in the column space of X."""
    k, n = draw.whole(2, 4), draw.whole(12, 25)
    setting, p = draw.setting(k), k + 1
    sigma = rounded(setting.response.sd * draw.number(0.4, 0.7), 2)
    missed = rounded(draw.either_side(p * sigma**2), 2)
    noise = sigma**2 * (n - p)
    expected = noise + missed
    right = _TOO_LARGE if draw.exceeds(missed, p * sigma**2) else _TOO_SMALL

    def from_sse(sse: float) -> dict[str, float]:
        return {"sse": sse, "estimate": sigma2_unbiased(sse, n, p)}

    return Question(
        rf"""{setting.story(n)}

The responses are uncorrelated, each with standard deviation $\sigma = {num(sigma)}$. But their true
mean $\mu$ bends in a way that this model cannot follow: with its hat matrix $P$,
$\mu^\top(I - P)\mu = {num(missed)}$.""",
        [
            Part(
                "sse",
                3,
                "Find the expected value of the residual sum of squares.",
                r"Apply the lemma to $\mathrm{SSE} = Y^\top(I - P)Y$, with $\Sigma = \sigma^2 I$ "
                rf"and $\operatorname{{tr}}(I - P) = n - p = {n - p}$. It gives ${num(sigma)}^2 "
                rf"\times {n - p} + {num(missed)} = {num(expected)}$.",
            ),
            Part(
                "estimate",
                1,
                r"Find the expected value of $\hat\sigma^2$, the usual estimator of $\sigma^2$.",
                f"Divide by $n - p$: ${num(expected)}/{n - p}$. What the model misses is counted "
                "as noise.",
            ),
            Part(
                "reading",
                2,
                r"Which is true here of $\tilde\sigma^2 = \mathrm{SSE}/n$?",
                rf"Its mean is ${num(expected)}/{n} = {num(expected / n)}$, and $\sigma^2 = "
                f"{num(sigma**2)}$. The divisor pulls it down, and the wrong mean pushes it up.",
            ),
        ],
        by_hand(
            from_sse(expected),
            known("mean_term_dropped", from_sse(noise)),
            known("errors_for_residuals", from_sse(n * sigma**2 + missed)),
            known("n_minus_k", {"sse": expected + sigma**2}),
            known("sigma_not_squared", from_sse(sigma * (n - p) + missed)),
            known("n_for_df", {"estimate": expected / n}),
            hint="SSE is a quadratic form in Y. Its mean has one term from the variance of Y, and "
            "one from the mean of Y.",
        )
        + draw.options(
            "reading", right, {one: "bias_misjudged" for one in _BIASES if one != right}
        ),
    )
