"""Problems on the multivariate normal: lecture 2."""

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
from mlrlearn.theory.normal import MultivariateNormal

LINEAR_MAP = (
    r"\operatorname{E}[AZ] = A\mu, \quad \operatorname{Var}(AZ) = A\Sigma A^\top, \quad "
    r"\operatorname{Cov}(AZ, BZ) = A\Sigma B^\top"
)
CONDITIONAL = (
    r"Z_2 \mid Z_1 = z_1 \sim N(\mu_2 + \Sigma_{21}\Sigma_{11}^{-1}(z_1 - \mu_1),\ "
    r"\Sigma_{22} - \Sigma_{21}\Sigma_{11}^{-1}\Sigma_{12})"
)
MAHALANOBIS = (
    r"d^2 = (Z - \mu)^\top\Sigma^{-1}(Z - \mu) \sim \chi^2_r \text{ if } Z \sim N_r(\mu, \Sigma)"
)
INVERSE = (
    r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}^{-1} = "
    r"\frac{1}{ad - bc}\begin{pmatrix} d & -b \\ -c & a \end{pmatrix}"
)
_PAIRS = [
    "the yearly returns of two funds, in per cent",
    "the errors of two altimeters on one aircraft, in metres",
    "the weekly profits of two stalls, in hundreds of euros",
    "the yearly changes in the levels of two lakes, in cm",
]


def small_law(draw: Draw) -> tuple[MultivariateNormal, str]:
    """Draw a law of two correlated variables in small whole numbers, and say what they are."""
    v1, v2 = draw.whole(2, 9), draw.whole(2, 9)
    c = draw.pick([-1, 1]) * draw.whole(1, int(0.8 * np.sqrt(v1 * v2)))
    law = MultivariateNormal([draw.whole(1, 6), draw.whole(1, 6)], [[v1, c], [c, v2]])
    return law, f"$Z_1$ and $Z_2$ are {draw.pick(_PAIRS)}. {_stated(law)}"


def _measured_law(draw: Draw) -> tuple[MultivariateNormal, str]:
    setting = draw.setting(1)
    (x,), y = setting.predictors, setting.response
    v1, v2 = (rounded(draw.number(0.8, 1.2) * one.sd**2, 2) for one in (x, y))
    c = rounded(x.sign * draw.number(0.45, 0.8) * np.sqrt(v1 * v2), 2)
    law = MultivariateNormal([x.mean, y.mean], [[v1, c], [c, v2]])
    return law, f"Among {setting.cases}, $Z_1$ is {x} and $Z_2$ is {y}. {_stated(law)}"


def _stated(law: MultivariateNormal) -> str:
    return rf"""They are jointly normal, with mean and variance

$$\mu = {matrix(law.mean)}, \qquad \Sigma = {matrix(law.cov)}.$$"""


@kind("Two combinations of normal variables", "linear_maps", minutes=7, formulas=[LINEAR_MAP])
def normal_combination(draw: Draw) -> Question:
    """Find the law of aᵀZ, and whether bᵀZ is independent of it."""
    law, story = small_law(draw)
    a = np.array([draw.whole(1, 3), -draw.whole(1, 3)])
    pulled = np.rint(law.cov @ a).astype(int)
    draw.require(pulled.all())
    b = np.array([-pulled[1], pulled[0]]) // np.gcd(*pulled) + [draw.pick([0, 0, 1, -1]), 0]
    draw.require(b.all() and abs(b).max() < 16)
    (v1, c), (_, v2) = law.cov
    variance, covariance, cross = a @ pulled, b @ pulled, a[0] * a[1] * c

    independent = "They are independent: they are jointly normal, and their covariance is 0."
    dependent = "They are dependent: they are jointly normal, and their covariance is not 0."
    u, v = (linear({"Z_1": one[0], "Z_2": one[1]}) for one in (a, b))
    return Question(
        f"{story}\n\nLet $U = {u}$ and $V = {v}$.",
        [
            Part(
                "mean",
                1,
                "Find the mean of $U$.",
                rf"The weights are $a = ({a[0]}, {a[1]})^\top$, and $a^\top\mu = {a[0]} \times "
                rf"{num(law.mean[0])} - {-a[1]} \times {num(law.mean[1])}$.",
            ),
            Part(
                "variance",
                2,
                "Find the variance of $U$.",
                rf"The covariance enters twice: $a^\top\Sigma a = {a[0] ** 2} \times {num(v1)} + "
                rf"{a[1] ** 2} \times {num(v2)} + 2 \times {bracketed(a[0] * a[1])} \times "
                f"{bracketed(c)} = {variance}$.",
            ),
            Part(
                "covariance",
                2,
                "Find the covariance of $U$ and $V$.",
                rf"Here $\Sigma a = ({pulled[0]}, {pulled[1]})^\top$. With the weights $b$ of $V$, "
                rf"$b^\top\Sigma a = {b[0]} \times {bracketed(pulled[0])} + {bracketed(b[1])} "
                rf"\times {bracketed(pulled[1])} = {covariance}$.",
            ),
            Part(
                "reading",
                1,
                "What can be said of $U$ and $V$?",
                "Linear maps of one normal vector are jointly normal, so they are independent "
                f"just when their covariance is 0. Here it is ${covariance}$.",
            ),
        ],
        recipes.linear_combination(law, a)
        .knowing("covariance_ignored", "weights_not_squared")
        .plus(
            known("minus_sign_lost", {"mean": abs(a) @ law.mean, "variance": variance - 4 * cross}),
            known("covariance_counted_once", {"variance": variance - cross}),
        )
        + by_hand(
            {"covariance": covariance},
            known("covariance_ignored", {"covariance": a * b @ np.diag(law.cov)}),
            hint="Cov(aᵀZ, bᵀZ) = aᵀΣb has four terms.",
        )
        + draw.options(
            "reading",
            dependent if covariance else independent,
            {
                independent if covariance else dependent: "independence_misjudged",
                "They are dependent, as any two combinations of the same variables must be.": (
                    "shared_variables_as_dependence"
                ),
                "Their covariance cannot settle whether they are independent, whatever it is.": (
                    "joint_normality_unused"
                ),
            },
        ),
    )


@kind("A conditional normal", "conditionals", minutes=7, formulas=[CONDITIONAL])
def conditional_normal(draw: Draw) -> Question:
    """Find the law of Z₂ given Z₁, and judge a value by it."""
    law, story = _measured_law(draw)
    (m1, m2), ((v1, c), (_, v2)) = law.mean, law.cov
    z1 = rounded(m1 + draw.pick([-1, 1]) * draw.number(0.9, 1.8) * np.sqrt(v1), 2)
    mean, variance, critical = m2 + c / v1 * (z1 - m1), v2 - c**2 / v1, draw.t(0.025)
    z2 = round(mean + draw.pick([-1, 1]) * draw.either_side(critical) * np.sqrt(variance))
    score = (z2 - mean) / np.sqrt(variance)
    draw.require(z2 > 0.3 * m2 and abs(z2 - m2) < 3.2 * np.sqrt(v2))
    outside = draw.exceeds(abs(score), critical)

    inside, high, low = (
        f"It lies {place} the central 95% of that law." for place in ("within", "above", "below")
    )
    right = inside if not outside else high if score > 0 else low
    return Question(
        f"{story}\n\nOne case has $Z_1 = {num(z1)}$.",
        [
            Part(
                "mean",
                2,
                "Find the mean of $Z_2$, given this value of $Z_1$.",
                rf"The slope is $\Sigma_{{21}}/\Sigma_{{11}} = {num(c)}/{num(v1)} = {num(c / v1)}$."
                rf" It multiplies the surprise in $Z_1$: ${num(m2)} + {bracketed(c / v1)} \times "
                f"({num(z1)} - {num(m1)}) = {num(mean)}$.",
            ),
            Part(
                "variance",
                2,
                "Find the variance of $Z_2$, given this value of $Z_1$.",
                f"Take away what $Z_1$ accounts for: ${num(v2)} - {bracketed(c)}^2/{num(v1)} = "
                f"{num(variance)}$.",
            ),
            Part(
                "reading",
                2,
                f"The case turns out to have $Z_2 = {z2}$. Where is that in the conditional law?",
                rf"The law is normal, and its central 95% lies within $z_{{0.025}} = "
                rf"{num(critical)}$ standard deviations of the mean. This value is at $({z2} - "
                rf"{num(mean)})/\sqrt{{{num(variance)}}} = {num(score, 3)}$.",
            ),
        ],
        recipes.conditional(law, {0: z1}).plus(
            known("divided_by_the_other_variance", {"mean": m2 + c / v2 * (z1 - m1)}),
            known("mean_not_subtracted", {"mean": m2 + c / v1 * z1}),
        )
        + draw.options(
            "reading",
            right,
            {one: "value_misplaced_in_its_law" for one in (inside, high, low) if one != right},
        ),
    )


@kind("The Mahalanobis distance", "quadratic_forms", minutes=8, formulas=[MAHALANOBIS, INVERSE])
def mahalanobis_distance(draw: Draw) -> Question:
    """Find how far a point is from the mean, and whether an ellipse holds it."""
    law, story = _measured_law(draw)
    (v1, c), (_, v2) = law.cov
    level, angle = draw.pick([0.9, 0.95, 0.99]), draw.number(0, 2 * np.pi)
    critical = draw.chi2(1 - level, 2)
    step = np.sqrt(draw.either_side(critical)) * np.array([np.cos(angle), np.sin(angle)])
    point = np.array([rounded(one, 3) for one in law.mean + np.linalg.cholesky(law.cov) @ step])
    g1, g2 = point - law.mean
    draw.require(g1 * g2 != 0 and all(point > 0.2 * law.mean))
    determinant, squared = v1 * v2 - c**2, float(law.mahalanobis(point)) ** 2
    outside = draw.exceeds(squared, critical)
    flipped = (v2 * g1**2 + 2 * c * g1 * g2 + v1 * g2**2) / determinant

    within, beyond = (f"The case lies {side} the ellipse." for side in ("inside", "outside"))
    return Question(
        f"{story}\n\nOne case has $Z_1 = {num(point[0])}$ and $Z_2 = {num(point[1])}$.",
        [
            Part(
                "determinant",
                1,
                r"Find the determinant of $\Sigma$.",
                rf"$\det\Sigma = {num(v1)} \times {num(v2)} - {bracketed(c)}^2$.",
            ),
            Part(
                "distance",
                3,
                "Find the Mahalanobis distance $d$ (not $d^2$) of this case from the mean.",
                rf"""The case is $({num(g1)}, {num(g2)})^\top$ from the mean. The inverse swaps the
two variances, changes the sign of the covariance, and divides by the determinant. So

$$d^2 = \frac{{{num(v2)} \times {bracketed(g1)}^2 + {num(v1)} \times {bracketed(g2)}^2 -
2 \times {bracketed(c)} \times {bracketed(g1 * g2)}}}{{{num(determinant)}}} = {num(squared)},$$

and $d$ is its root.""",
            ),
            Part(
                "reading",
                2,
                f"An ellipse of constant density holds {level:.0%} of the probability. Where does "
                "the case lie?",
                rf"With two variables, $d^2$ has the law $\chi^2_2$. Here $d^2 = {num(squared, 3)} "
                rf"{'>' if outside else '<'} \chi^2_{{2,\,{1 - level:.2g}}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            {"determinant": determinant},
            known("covariance_not_squared", {"determinant": v1 * v2 - c}),
            known("covariance_ignored", {"determinant": v1 * v2}),
            hint="Invert Σ first: its determinant is the divisor.",
        )
        + recipes.density(law, point)
        .only("distance")
        .plus(known("inverse_keeps_signs", {"distance": np.sqrt(flipped)}))
        + draw.options(
            "reading",
            beyond if outside else within,
            {
                within if outside else beyond: "ellipse_misjudged",
                "That cannot be told for correlated variables.": "correlation_as_obstacle",
            },
        ),
    )
