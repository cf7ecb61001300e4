"""Problems on unequal variances: lecture 12."""

import numpy as np

from mlrlearn.exercises import Count, Parts, Recipe, known
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind, num, rounded, table
from mlrlearn.exercises.problems.kinds.t_tests import T_STATISTIC

BREUSCH_PAGAN = r"\text{Breusch-Pagan: } nR^2 \approx \chi^2_k \text{ if the variances are equal}"
WEIGHTED = (
    r"\hat\beta_W = (X^\top WX)^{-1}X^\top WY, \quad "
    r"\operatorname{Var}\hat\beta_W = \sigma^2(X^\top WX)^{-1}"
)
SANDWICH = (
    r"\text{HC3: } \operatorname{se}_j^2 = \sum_i a_i^2 e_i^2/(1 - p_{ii})^2 "
    r"\text{ if } \hat\beta_j = \sum_i a_i Y_i"
)
_PROPORTIONAL = [
    "Four trips of a van give the distance $x$ (hundreds of km) and the fuel used $y$ (litres).",
    "Four springs of one make give the load $x$ (kg) and the stretch $y$ (mm).",
    "Four solar roofs give the area $x$ (tens of square metres) and a day's output $y$ (kWh).",
    "Four runs of a pump give the time $x$ (hours) and the water moved $y$ (cubic metres).",
]


def coverage(draw: Draw, too_short: bool) -> Recipe:
    """Make the part `coverage`: what errors of the wrong kind do to the usual interval."""
    seldom = "The estimate is unbiased, and the interval covers less often than 95%."
    often = "The estimate is unbiased, and the interval covers more often than 95%."
    return draw.options(
        "coverage",
        seldom if too_short else often,
        {
            often if too_short else seldom: "coverage_reversed",
            "The estimate is biased, and so the interval is centred wrongly.": "errors_as_bias",
            "With many more rows of the same kind, its coverage would be 95%.": "rows_as_remedy",
        },
    )


@kind("Test for unequal variances", "breusch_pagan", minutes=6, formulas=[BREUSCH_PAGAN])
def breusch_pagan_test(draw: Draw) -> Question:
    """Pick the right one of three regressions, and test by its nR²."""
    k, n = draw.whole(2, 4), draw.whole(50, 120)
    setting, critical = draw.setting(k), draw.chi2(0.05, k)
    variance = (setting.response.sd * draw.number(0.5, 0.7)) ** 2
    fit_sse = rounded(n * variance, 3)
    fit_ssr = rounded(fit_sse * draw.number(0.8, 2.5), 3)
    total = rounded(n * variance**2 * draw.number(1.8, 3), 3)
    ssr = rounded(total * draw.either_side(critical) / n, 2)
    on_fitted = rounded(ssr * draw.number(0.3, 0.8), 2)
    statistic = n * ssr / total
    rejects = draw.exceeds(statistic, critical)

    rows = [
        ["$y$ on the predictors", fit_ssr, fit_ssr + fit_sse],
        [r"$e^2$ on the fitted values $\hat y$", on_fitted, total],
        ["$e^2$ on the predictors", ssr, total],
    ]
    differ = "There is evidence of unequal variances, so the usual standard errors are in doubt."
    none = "There is too little evidence of unequal variances, though they may still differ."
    return Question(
        f"""{setting.story(n)} The residuals are $e$. Three regressions, each with an intercept,
have these regression and total sums of squares.

{table(["Regression", "SSR", "SST"], draw.shuffled(rows))}

Make the Breusch-Pagan test, in the form that uses all the predictors, at level 0.05.""",
        [
            Part(
                "statistic",
                2,
                "Compute the test statistic.",
                "If the variance changes with the predictors, they predict the squared residuals. "
                f"That regression has $R^2 = {num(ssr)}/{num(total)} = {num(ssr / total)}$, so "
                rf"$nR^2 = {n} \times {num(ssr / total)} = {num(statistic)}$.",
            ),
            Part(
                "df",
                1,
                "How many degrees of freedom has the test?",
                f"There is one for each of the $k = {k}$ predictors, and none for the intercept.",
            ),
            Part(
                "conclusion",
                2,
                "What do you conclude?",
                f"Only a large statistic counts against equal variances, and ${num(statistic, 3)} "
                rf"{'>' if rejects else '<'} \chi^2_{{{k},\,0.05}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            {"statistic": statistic, "df": k},
            known("r2_without_n", {"statistic": ssr / total}),
            known("squares_on_fitted", {"statistic": n * on_fitted / total, "df": 1}),
            known("response_for_squares", {"statistic": n * fit_ssr / (fit_ssr + fit_sse)}),
            known("intercept_in_breusch_pagan", {"df": k + 1}),
            hint="A squared residual is a rough measure of its row's variance. What predicts it?",
            df=Count(),
        )
        + draw.options(
            "conclusion",
            differ if rejects else none,
            {
                none if rejects else differ: "decision_reversed",
                "There is evidence of unequal variances, so the estimated slopes are biased.": (
                    "errors_as_bias"
                ),
                "The data show that the variances are equal, so the standard errors are right.": (
                    "assumption_proved"
                ),
            },
        ),
    )


@kind("A weighted slope", "weighted", minutes=10, formulas=[WEIGHTED, T_STATISTIC])
def weighted_slope(draw: Draw) -> Question:
    """Fit a line through the origin to four rows of unequal precision, and test its slope."""
    x = np.sort(draw.shuffled(range(2, 10))[:4])
    s = np.array(draw.shuffled([1, 2, draw.pick([1, 2]), draw.pick([4, 5])]))
    y = np.round(draw.number(5, 9) * x + draw.number(1, 2) * s * draw.rng.normal(size=4), 1)
    w = 1 / s**2
    sxx, sxy = w @ x**2, w @ (x * y)
    slope = sxy / sxx
    sigma = rounded(np.sqrt(w @ (y - slope * x) ** 2 / 3), 3)
    se, critical = sigma / np.sqrt(sxx), draw.t(0.025, 3)
    claim = round(slope + draw.pick([-se, se]) * draw.either_side(critical), 1)
    draw.require(y.min() > 0 and claim > 0 and sigma > 0)
    t = (slope - claim) / se
    rejects = draw.exceeds(abs(t), critical)

    def using(weights: np.ndarray) -> Parts:
        squares = weights @ x**2
        return {"slope": weights @ (x * y) / squares, "se": sigma / np.sqrt(squares)}

    return Question(
        rf"""{draw.pick(_PROPORTIONAL)} The model is a line through the origin,
$Y_i = \beta x_i + \varepsilon_i$, with independent normal errors. The meters that measured $y$
differ in precision: $\varepsilon_i$ has standard deviation $\sigma s_i$, where $s_i$ is known.

{table(["Row", 1, 2, 3, 4], [["$x_i$", *x], ["$y_i$", *y], ["$s_i$", *s]])}

Weighted least squares estimates $\sigma$ by $\hat\sigma = {num(sigma)}$.""",
        [
            Part(
                "slope",
                3,
                r"Compute the weighted least-squares estimate of $\beta$.",
                f"A weight is one over a variance, so the $w_i = 1/s_i^2$ are "
                rf"${', '.join(map(num, w))}$. With one column, $X^\top WX = \sum w_i x_i^2 = "
                rf"{num(sxx)}$ and $X^\top WY = \sum w_i x_i y_i = {num(sxy)}$. The estimate is "
                f"${num(sxy)}/{num(sxx)} = {num(slope)}$.",
            ),
            Part(
                "se",
                2,
                "Compute its standard error.",
                rf"Its variance is $\sigma^2/\sum w_i x_i^2$, so the standard error is "
                rf"${num(sigma)}/\sqrt{{{num(sxx)}}} = {num(se)}$.",
            ),
            Part(
                "decision",
                2,
                rf"The maker claims $H_0: \beta = {num(claim)}$. What does a two-sided test "
                "at level 0.05 conclude?",
                f"One coefficient leaves $4 - 1 = 3$ degrees of freedom. Here $|t| = "
                f"|{num(slope)} - {num(claim)}|/{num(se)} = {num(abs(t), 3)} "
                rf"{'>' if rejects else '<'} t_{{3,\,0.025}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            using(w),
            known("weights_unused", using(np.ones(4))),
            known("variance_as_weight", using(s**2)),
            known("weights_from_sd", using(1 / s)),
            hint="Divide each row by what makes its error's variance the same as the others'.",
        )
        + draw.decision(rejects),
    )


@kind("A robust standard error", "sandwich", minutes=8, formulas=[SANDWICH])
def sandwich_error(draw: Draw) -> Question:
    """Set the HC3 error of a difference between two unequal groups beside the usual one."""
    setting, too_short = draw.setting(), draw.pick([True, False])
    names = draw.shuffled(setting.levels)[:2]
    m = np.array([draw.whole(28, 40), draw.whole(9, 13)])
    ratio = draw.number(1.8, 2.6)
    spreads = setting.response.sd * 0.5 * np.array([1, ratio] if too_short else [ratio, 1])
    ss = np.array([rounded(one, 3) for one in (m - 1) * spreads**2])
    df, share = m.sum() - 2, np.sum(1 / m)
    usual = np.sqrt(ss.sum() / df * share)

    def sandwich(power: int) -> float:
        return np.sqrt(np.sum(ss / m**2 / (1 - 1 / m) ** power))

    heads = [setting.factor.capitalize(), "Rows", "Sum of squared residuals"]
    return Question(
        rf"""For ${m.sum()}$ {setting.cases}, {setting.response} is regressed on an intercept and
an indicator of the second group below. So the slope is $\bar Y_2 - \bar Y_1 = \sum a_i Y_i$. In a
group of $m$ rows, each row has $a_i = \pm 1/m$ and leverage $p_{{ii}} = 1/m$.

{table(heads, list(zip(names, m, ss, strict=True)))}""",
        [
            Part(
                "usual",
                2,
                "Compute the slope's usual standard error, which assumes one variance.",
                rf"Pool the groups: $\hat\sigma^2 = {num(ss.sum())}/{df} = {num(ss.sum() / df)}$. "
                rf"Since $\sum a_i^2 = 1/{m[0]} + 1/{m[1]} = {num(share)}$, the standard error is "
                rf"$\sqrt{{{num(ss.sum() / df)} \times {num(share)}}} = {num(usual)}$.",
            ),
            Part(
                "robust",
                3,
                "Compute its robust standard error, of the kind HC3.",
                "Each row keeps its own squared residual, times $a_i^2/(1 - p_{ii})^2 = "
                rf"1/(m - 1)^2$. So the standard error is $\sqrt{{{num(ss[0])}/{m[0] - 1}^2 + "
                f"{num(ss[1])}/{m[1] - 1}^2}} = {num(sandwich(2))}$.",
            ),
            Part(
                "coverage",
                1,
                "Suppose that the errors' variances differ as the residuals suggest. What is true "
                "of the slope's estimate and its usual 95% interval?",
                f"The groups' variances are about ${num(ss[0] / (m[0] - 1), 3)}$ and "
                f"${num(ss[1] / (m[1] - 1), 3)}$. The small group counts most for the slope, but "
                r"the large one decides $\hat\sigma$. So the usual standard error is too "
                f"{'small' if too_short else 'large'}. Unbiasedness needs only the right mean.",
            ),
        ],
        by_hand(
            {"usual": usual, "robust": sandwich(2)},
            known("variance_for_se", {"usual": usual**2, "robust": sandwich(2) ** 2}),
            known("all_rows_as_one_mean", {"usual": np.sqrt(ss.sum() / df / m.sum())}),
            known("usual_for_robust", {"robust": usual}),
            known("other_sandwich", {"robust": sandwich(0)}),
            known("other_sandwich", {"robust": sandwich(1)}),
            hint="Both are sums over the rows. They differ in the variance that each row is given.",
        )
        + coverage(draw, too_short),
    )
