"""Problems on dependent errors: lecture 13."""

import numpy as np
from scipy import special

from mlrlearn.exercises import Parts, known
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    num,
    rounded,
    table,
)
from mlrlearn.exercises.problems.kinds.remedies.variances import coverage

AUTOCORRELATION = r"r_h = \sum_t e_t e_{t-h} \big/ \sum_t e_t^2"
DURBIN_WATSON = (
    r"d = \sum_t (e_t - e_{t-1})^2/\mathrm{SSE} = 2(1 - r_1) - (e_1^2 + e_n^2)/\mathrm{SSE}"
)
AR1 = (
    r"\text{AR(1): } \varepsilon_t = \rho\,\varepsilon_{t-1} + u_t, \quad "
    r"\operatorname{Var} u_t = \sigma^2(1 - \rho^2)"
)
DESIGN_EFFECT = r"\text{design effect of clusters of } m \text{ rows} = 1 + (m - 1)\rho"
_YEARLY = [
    "an orchard's crop (tonnes)",
    "a port's catch of sardines (hundreds of tonnes)",
    "a town's spending on roads (hundred thousand euros)",
    "a forest's fall of acorns (g per square metre)",
]
_CLUSTERED = [
    ("reading score", "pupils", "schools"),
    ("blood pressure", "patients", "clinics"),
    ("weight", "lambs", "farms"),
    ("weekly spending on food", "households", "villages"),
]
_BELOW = (0.01, 0.025, 0.05, 0.1, 0.9, 0.95)


@kind(
    "Test for dependent errors",
    "durbin_watson",
    minutes=7,
    formulas=[AUTOCORRELATION, DURBIN_WATSON],
)
def durbin_watson_test(draw: Draw) -> Question:
    """Go from sums of residuals to r₁ and d, and test against positive correlation."""
    n, sigma, level = draw.whole(20, 36), draw.number(2, 6, 2), draw.pick([0.01, 0.05])
    quantiles = _durbin_watson_quantiles(n)
    critical, sse = quantiles[_BELOW.index(level)], (n - 2) * sigma**2
    first, last = (round(sigma * draw.pick([-1, 1]) * draw.number(0.7, 1.5), 1) for _ in range(2))
    ends = (first**2 + last**2) / sse
    aim = critical * draw.pick([draw.number(0.55, 0.88), draw.number(1.11, 1.25)])
    products = rounded(sse * (1 - (aim + ends) / 2), 3)
    r1 = products / sse
    d = 2 * (1 - r1) - ends
    rejects = draw.exceeds(critical, d)

    def using(squares: float) -> Parts:
        r1 = products / squares
        return {"r1": r1, "d": 2 * (1 - r1) - (first**2 + last**2) / squares}

    alike = "There is evidence that neighbouring errors are positively correlated."
    none = "There is too little evidence of positive correlation, though it may exist."
    return Question(
        rf"""A straight line in time is fitted to {draw.pick(_YEARLY)} over $n = {n}$ successive
years. The fit has $\hat\sigma = {num(sigma)}$. In order of time, its residuals begin with
$e_1 = {num(first)}$, end with $e_n = {num(last)}$, and have
$\sum_{{t=2}}^n e_t e_{{t-1}} = {num(products)}$. With independent normal errors, the Durbin-Watson
statistic $d$ of this design would have about this law.

{table(["$c$", *quantiles], [["Probability that $d < c$", *_BELOW]])}""",
        [
            Part(
                "r1",
                2,
                "Compute the residuals' autocorrelation at lag 1.",
                rf"A line has $p = 2$, so $\mathrm{{SSE}} = {n - 2} \times {num(sigma)}^2 = "
                f"{num(sse)}$, and $r_1 = {num(products)}/{num(sse)} = {num(r1)}$.",
            ),
            Part(
                "d",
                2,
                "Compute $d$ exactly, and not by its usual approximation.",
                "The first and last residuals have only one neighbour each, so "
                f"$d = 2(1 - {bracketed(r1)}) - ({bracketed(first)}^2 + {bracketed(last)}^2)/"
                f"{num(sse)} = {num(d)}$.",
            ),
            Part(
                "conclusion",
                2,
                f"What does the test against positive correlation conclude, at level {level}?",
                "Neighbours that are alike make $d$ small, so the test rejects in the lower tail "
                f"alone, below ${num(critical)}$. Here "
                f"$d = {num(d, 3)} {'<' if rejects else '>'} {num(critical)}$.",
            ),
        ],
        by_hand(
            using(sse),
            known("sse_from_n", using(n * sigma**2)),
            known("ends_left_out", {"d": 2 * (1 - r1)}),
            hint="Recover SSE first. Errors that resemble their neighbours have small differences.",
        )
        + draw.options(
            "conclusion",
            alike if rejects else none,
            {
                none if rejects else alike: "durbin_watson_misread",
                "There is evidence of correlation, and so the slope of the line is biased.": (
                    "errors_as_bias"
                ),
                "The data show that the errors are independent of each other.": "assumption_proved",
            },
        ),
    )


@kind("Whiten a series", "gls", minutes=7, formulas=[AR1])
def ar1_whitening(draw: Draw) -> Question:
    """Whiten one row of a trend whose errors are AR(1)."""
    rho, lag = draw.pick([-1, 1]) * draw.whole(7, 16) / 20, draw.whole(2, 4)
    n, t = draw.whole(40, 70), draw.whole(2, 4)
    V = rho ** np.abs(np.subtract.outer(range(5), range(5)))
    y = np.round(draw.number(30, 70) + 4 * np.linalg.cholesky(V) @ draw.rng.normal(size=5), 1)
    now, before, root = y[t - 1], y[t - 2], np.sqrt(1 - rho**2)

    def row(carried: float, divisor: float) -> Parts:
        return {"response": (now - carried * before) / divisor, "ones": (1 - carried) / divisor}

    right = row(rho, root)
    return Question(
        rf"""For {n} successive years, {draw.pick(_YEARLY)} follows
$Y_t = \beta_0 + \beta_1 t + \varepsilon_t$. The errors are AR(1), with variance $\sigma^2$ and a
known $\rho = {num(rho)}$. The record begins as follows.

{table(["$t$", 1, 2, 3, 4, 5], [["$Y_t$", *y]])}

Generalised least squares keeps the first row. It combines each later row with the one before, and
scales the result, so that the new errors are uncorrelated and still have variance $\sigma^2$.""",
        [
            Part(
                "correlation",
                1,
                f"Before whitening, what is the correlation of two errors {lag} years apart?",
                rf"Each year passes on the share $\rho$, so it is ${bracketed(rho)}^{lag}$.",
            ),
            Part(
                "response",
                2,
                f"Compute the whitened response of the row $t = {t}$.",
                r"Subtracting $\rho$ times the row before leaves the shock $u_t$. To restore the "
                rf"variance, divide by $\sqrt{{1 - \rho^2}} = {num(root)}$. That gives "
                rf"$({num(now)} - {bracketed(rho)} \times {num(before)})/{num(root)} = "
                f"{num(right['response'])}$.",
            ),
            Part(
                "ones",
                2,
                "What is that row's entry in the intercept's column, after whitening?",
                "Every column of $X$ is treated like the response, the ones too: "
                f"$(1 - {bracketed(rho)})/{num(root)} = {num(right['ones'])}$.",
            ),
            Part(
                "coverage",
                1,
                "Suppose that we used ordinary least squares instead. What is true of its "
                r"estimate of $\beta_1$ and its usual 95% interval?",
                (
                    "Neighbours repeat each other's errors, so the usual interval is too short."
                    if rho > 0
                    else "Neighbouring errors tend to cancel, so the usual interval is too long."
                )
                + " Unbiasedness needs only the right mean.",
            ),
        ],
        by_hand(
            {"correlation": rho**lag, **right},
            known("lag_ignored", {"correlation": rho}),
            known("shock_not_rescaled", row(rho, 1)),
            known("shock_variance_as_divisor", row(rho, root**2)),
            known("previous_row_added", row(-rho, root)),
            known("ones_not_whitened", {"ones": 1}),
            hint="Take from each row what the row before foretold. What variance is left?",
        )
        + coverage(draw, too_short=rho > 0),
    )


@kind("The design effect of clusters", "clusters", minutes=9, formulas=[DESIGN_EFFECT])
def design_effect(draw: Draw) -> Question:
    """Find the error of a mean of clustered rows, and choose among plans for the next study."""
    measure, rows, clusters = draw.pick(_CLUSTERED)
    G, m, own = draw.whole(12, 30), draw.whole(6, 15), draw.whole(30, 90)
    shared = round(own * draw.number(0.12, 0.4))
    total = shared + own
    rho = shared / total
    effect = 1 + (m - 1) * rho

    sizes = np.array([draw.whole(3, 5), draw.whole(8, 12), draw.pick([20, 25, 30])])
    aims = draw.number(60, 100) * np.array(draw.shuffled([1, 1.15, 1.4]))
    counts = np.round(aims * (1 + (sizes - 1) * rho) / sizes)
    variances = (shared + own / sizes) / counts
    best, second, _ = np.argsort(variances)
    draw.require(draw.exceeds(variances[second], variances[best]))
    plans = [
        f"{num(g)} {clusters} with {k} {rows} each" for g, k in zip(counts, sizes, strict=True)
    ]

    def using(rho: float, effect: float) -> Parts:
        return {"rho": rho, "effect": effect, "se": np.sqrt(total * effect / (G * m))}

    right = using(rho, effect)
    return Question(
        rf"""A survey estimates the mean {measure} from {G} {clusters}, with {m} {rows} in each.
Every error is the sum of a part that its whole cluster shares, with variance $\tau^2 = {shared}$,
and a part of its own, with variance $\omega^2 = {own}$. All these parts are independent.

The next survey could take {plans[0]}, or {plans[1]}, or {plans[2]}.""",
        [
            Part(
                "rho",
                1,
                "Compute the correlation of two errors in one cluster.",
                rf"Their covariance is $\tau^2$, and each has variance $\sigma^2 = \tau^2 + "
                rf"\omega^2 = {total}$. So $\rho = {shared}/{total} = {num(rho)}$.",
            ),
            Part(
                "effect",
                1,
                "Compute the design effect of the first survey.",
                f"Each row shares its cluster with {m - 1} others, so it is "
                rf"$1 + {m - 1} \times {num(rho)} = {num(effect)}$.",
            ),
            Part(
                "se",
                2,
                f"Compute the standard error of the mean of all {G * m} {rows}.",
                "The design effect multiplies the variance that independent rows would give: "
                rf"$\sqrt{{{num(effect)} \times {total}/{G * m}}} = {num(right['se'])}$.",
            ),
            Part(
                "plan",
                2,
                "Which plan for the next survey gives the most precise mean?",
                r"With $G$ clusters of $m$ rows, the mean has variance $(\tau^2 + \omega^2/m)/G$. "
                f"For clusters of ${', '.join(map(num, sizes))}$ rows, the plans give "
                f"${', '.join(num(one, 3) for one in variances)}$. The least is best.",
            ),
        ],
        by_hand(
            right,
            known("shared_over_own", using(shared / own, 1 + (m - 1) * shared / own)),
            known("design_effect_miscounted", using(rho, 1 + (G - 1) * rho)),
            known("clusters_ignored", {"se": np.sqrt(total / (G * m))}),
            known("design_effect_on_se", {"se": effect * np.sqrt(total / (G * m))}),
            hint="A cluster's shared part does not average away, however many rows it has.",
        )
        + draw.options(
            "plan",
            f"{plans[best]}.",
            {f"{one}.": "plan_misjudged" for one in plans if one != plans[best]},
        ),
    )


def _durbin_watson_quantiles(n: int) -> list[float]:
    """For a line in time, d is nearly normal, with moments from the eigenvalues 2 − 2cos(πj/n)."""
    values = 2 - 2 * np.cos(np.pi * np.arange(2, n) / n)
    return np.round(
        values.mean() + np.sqrt(2 * values.var() / n) * special.ndtri(_BELOW), 2
    ).tolist()
