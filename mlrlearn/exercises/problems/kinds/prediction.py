"""Problems on prediction: lecture 8."""

import numpy as np

from mlrlearn.exercises import Number, Study, known, recipes
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    Variable,
    bracketed,
    by_hand,
    kind,
    linear,
    matching,
    matrix,
    num,
    rounded,
    table,
)
from mlrlearn.model.fit import Fit
from mlrlearn.theory.least_squares import least_squares

LEVERAGE = r"\hat Y_0 = x_0^\top\hat\beta, \quad h_0 = x_0^\top(X^\top X)^{-1}x_0"
VARIANCES = (
    r"\operatorname{Var}\hat Y_0 = \sigma^2 h_0, \quad "
    r"\operatorname{Var}(Y_0 - \hat Y_0) = \sigma^2(1 + h_0)"
)
INTERVALS = (
    r"\hat Y_0 \pm t_{n-p,\,\alpha/2}\,\hat\sigma\sqrt{h_0}, \quad "
    r"\hat Y_0 \pm t_{n-p,\,\alpha/2}\,\hat\sigma\sqrt{1 + h_0}"
)
LOG_NORMAL = r"\operatorname{E} Y = e^{\mu + \sigma^2/2} \text{ if } \log Y \sim N(\mu, \sigma^2)"
_ABOUT_ONE = [
    "One more such {case} will be measured tomorrow. We want a range for what will be found.",
    "An inspector will pick one such {case} at random, and wants limits beyond which the {y} "
    "would be a surprise.",
    "The {y} of a particular {case} with these values, not among the {n}, was never written "
    "down. We want a range for the missing figure.",
]
_ABOUT_ALL = [
    "A report is to give a range for the average {y} of all such {cases}.",
    "A planner will deal with many thousands of such {cases}, and wants a range for the {y} "
    "per {case}, taken over them all.",
    "A researcher wants a range for the height of the true regression plane at these values.",
]
# The response's mean and standard deviation are those of its logarithm.
_SKEWED = [
    ("rivers", Variable("the sediment", "mg per litre", 3.6, 0.8), ("the flow", "cm/s", 60, 15)),
    ("days", Variable("the ozone", "ppb", 3.4, 0.7), ("the temperature", "degrees Celsius", 25, 4)),
    ("trees", Variable("the timber", "cubic feet", 3.3, 0.6), ("the girth", "inches", 40, 9)),
    ("patients", Variable("the stay in hospital", "days", 2.3, 0.7), ("the age", "years", 60, 12)),
]


@kind("Choose between two intervals", "new_response", minutes=8, formulas=[LEVERAGE, INTERVALS])
def which_interval(draw: Draw) -> Question:
    """Tell a question about one case from one about the mean, and compute its interval."""
    n, setting, one = draw.whole(10, 15), draw.setting(2), draw.pick([True, False])
    xs, y, df = setting.predictors, setting.response, n - 3
    critical, sigma = draw.t(0.025, df), rounded(y.sd * draw.number(0.5, 0.8), 3)
    slopes = [rounded(x.sign * y.sd / x.sd * draw.number(0.3, 0.6), 3) for x in xs]
    intercept = round(y.mean - np.dot(slopes, [x.mean for x in xs]), 1)
    new = [rounded(x.mean + x.sd * draw.number(-1.5, 1.5), 2) for x in xs]
    h0, point = draw.number(0.12, 0.35, 2), intercept + np.dot(slopes, new)
    margin = critical * sigma * np.sqrt(one + h0)

    study, fit, at = _with_leverage(n, sigma, intercept, slopes, new, h0)
    slips = "mean_for_prediction", "z_for_t", "no_leading_one"
    recipe = (
        recipes.prediction_interval(fit, at).knowing(*slips)
        if one
        else recipes.mean_interval(fit, at)
        .knowing("prediction_for_mean", "z_for_t")
        .plus(known("no_leading_one", {"point": point - intercept}))
    )
    situation = draw.pick(_ABOUT_ONE if one else _ABOUT_ALL).format(
        case=setting.case, cases=setting.cases, y=y.name.removeprefix("the "), n=n
    )
    for_one = "The prediction interval for a new response."
    for_all = "The confidence interval for the mean response."
    return Question(
        rf"""{setting.story(n)} The fit is

$$\hat Y = {linear({"": intercept, "x_1": slopes[0], "x_2": slopes[1]})},$$

with $\hat\sigma = {num(sigma)}$. Consider {setting.cases} with $x_1 = {num(new[0])}$ and
$x_2 = {num(new[1])}$, a point whose leverage is $h_0 = {num(h0)}$. {situation}""",
        [
            Part(
                "interval",
                2,
                "Which interval is wanted?",
                "The question is about one case, which has an error of its own besides the fit's."
                if one
                else "The question is about the mean of all such cases. Their own errors average "
                "out, and only the error of the fit is left.",
            ),
            Part(
                "point",
                1,
                "Give the centre of that interval.",
                f"Either interval has the centre {_fitted(intercept, slopes, new)}.",
            ),
            Part(
                "lower",
                2,
                "Give its lower end, at the level of 95%.",
                rf"With $n - p = {df}$, $t_{{{df},\,0.025}} = {num(critical)}$. The margin is "
                rf"${num(critical)} \times {num(sigma)}\sqrt{{{'1 + ' * one}{num(h0)}}} = "
                f"{num(margin)}$, and the lower end is ${num(point)} - {num(margin)}$.",
            ),
            Part(
                "upper",
                1,
                "Give its upper end.",
                f"The upper end is ${num(point)} + {num(margin)}$.",
            ),
        ],
        draw.options(
            "interval",
            for_one if one else for_all,
            {for_all: "mean_for_prediction"} if one else {for_one: "prediction_for_mean"},
        )
        + recipe,
        study,
    )


@kind("Find a hidden extrapolation", "extrapolation", minutes=9, formulas=[LEVERAGE, VARIANCES])
def hidden_extrapolation(draw: Draw) -> Question:
    """Compute h₀ from (XᵀX)⁻¹, and set it against the largest leverage in the data."""
    n, setting = draw.pick([20, 25, 40]), draw.setting(2)
    sigma = rounded(setting.response.sd * draw.number(0.4, 0.7), 3)
    means, sds = np.transpose([(x.mean, x.sd) for x in setting.predictors])
    r, sign = draw.number(0.7, 0.85), draw.pick([-1, 1])
    cloud = draw.rng.uniform(-1.7, 1.7, (n, 2)) @ [[1, sign * r], [0, np.sqrt(1 - r**2)]]
    centred = (cloud - cloud.mean(axis=0)) * sds
    largest = rounded(1 / n + least_squares(centred, np.zeros(n)).leverage.max(), 3)
    (c11, c12), (_, c22) = np.vectorize(rounded)(np.linalg.inv(centred.T @ centred), 3)
    step = [draw.number(0.7, 1.3), draw.pick([-1, 1]) * draw.number(0.7, 1.3)]
    u, v = gaps = np.round(draw.pick([-1, 1]) * sds * step, 1)
    low, high = np.round([centred.min(axis=0), centred.max(axis=0)], 1)
    draw.require(all(low < gaps) and all(gaps < high))
    squares, cross = c11 * u**2 + c22 * v**2, 2 * c12 * u * v
    h0 = 1 / n + squares + cross
    beyond = draw.exceeds(h0, largest)

    study, fit = matching(n, 1, [1, 1], [[c11, c12], [c12, c22]])
    rows = list(
        zip(["$x_1$", "$x_2$"], means, means + low, means + high, means + gaps, strict=True)
    )
    outside = "It is sure to lie outside the hull, because of its leverage."
    unsure = "Neither its leverage nor the ranges show it to be outside."
    return Question(
        rf"""{setting.story(n)} We want to predict $y$ for a new {setting.case}.

{table(["Predictor", "Mean", "Least", "Greatest", "New"], rows)}

Each predictor's mean was subtracted before the fit, so a row of $X$ is
$(1,\ x_1 - \bar x_1,\ x_2 - \bar x_2)$. Then $\hat\sigma = {num(sigma)}$, the largest leverage in
the data is ${num(largest)}$, and

$$(X^\top X)^{{-1}} = {matrix([[1 / n, 0, 0], [0, c11, c12], [0, c12, c22]])}.$$""",
        [
            Part(
                "h0",
                3,
                "Compute the leverage $h_0$ of the new point.",
                rf"Subtract the means: $x_0 = (1, {num(u)}, {num(v)})^\top$. The diagonal gives "
                rf"${num(1 / n)} + {num(c11)} \times {bracketed(u)}^2 + {num(c22)} \times "
                rf"{bracketed(v)}^2 = {num(1 / n + squares)}$. The entry off it counts twice, and "
                rf"adds $2 \times {bracketed(c12)} \times {bracketed(u)} \times {bracketed(v)} = "
                f"{num(cross)}$.",
            ),
            Part(
                "se",
                1,
                r"Compute the standard error of $\hat Y_0$, as an estimate of the mean response.",
                rf"Its variance is $\sigma^2 h_0$, so the standard error is "
                rf"${num(sigma)}\sqrt{{{num(h0)}}} = {num(sigma * np.sqrt(h0))}$.",
            ),
            Part(
                "hull",
                2,
                "Where is the new point, in relation to the convex hull of the data's predictors?",
                "Each predictor is within its own range, which settles nothing. No point of the "
                f"hull has more leverage than ${num(largest)}$, and $h_0 = {num(h0, 3)}$. "
                + (
                    "So this is a hidden extrapolation."
                    if beyond
                    else "So the point passes the check, though that does not prove it inside."
                ),
            ),
        ],
        recipes.extrapolation(fit, {"x1": u, "x2": v})
        .only("h0")
        .plus(
            known("no_leading_one", {"h0": squares + cross}),
            known("cross_terms_miscounted", {"h0": h0 - cross}),
            known("cross_terms_miscounted", {"h0": h0 - cross / 2}),
        )
        .deriving("se", Number(), lambda parts: sigma * np.sqrt(parts["h0"]))
        + draw.options(
            "hull",
            outside if beyond else unsure,
            {
                unsure if beyond else outside: "leverages_miscompared",
                "It is sure to lie inside the hull, because of its leverage.": "leverage_as_proof",
                "It is sure to lie inside the hull, because of the ranges.": "ranges_as_hull",
            },
        ),
        study,
    )


@kind(
    "Predict from a log scale",
    "log_prediction",
    minutes=8,
    formulas=[LEVERAGE, INTERVALS, LOG_NORMAL],
)
def log_prediction(draw: Draw) -> Question:
    """Take a prediction and its interval back to the original units."""
    n, (cases, y, described) = draw.whole(12, 26), draw.pick(_SKEWED)
    x, df = Variable(*described), n - 2
    critical, sigma = draw.t(0.025, df), draw.number(0.3, 0.5, 2)
    slope = rounded(y.sd / x.sd * draw.number(0.6, 0.9), 3)
    intercept, new = round(y.mean - slope * x.mean, 2), round(x.mean + x.sd * draw.number(-2, 2))
    h0 = rounded(1 / n + ((new - x.mean) / x.sd) ** 2 / (n - 1) + 0.001, 2)
    point, margin = intercept + slope * new, critical * sigma * np.sqrt(1 + h0)

    study, fit, at = _with_leverage(n, sigma, intercept, [slope], [new], h0)
    slips = "mean_for_prediction", "left_on_log_scale", "margin_transformed", "mean_correction"
    return Question(
        rf"""For $n = {n}$ {cases}, $y$ is {y} and $x$ is {x}. The natural logarithm of $y$ is
regressed on $x$, and the errors are taken to be normal. The fitted value of $\log y$ is

$${linear({"": intercept, "x": slope})},$$

and $\hat\sigma = {num(sigma)}$. Consider {cases} with $x = {new}$, a point whose leverage is
$h_0 = {num(h0)}$. Give every answer in the units of $y$ itself.""",
        [
            Part(
                "median",
                2,
                "Estimate the median of $y$ there.",
                f"On the log scale, {_fitted(intercept, [slope], [new])}. This is the median of "
                f"the logarithm, and the exponential keeps order, so take $e^{{{num(point)}}}$.",
            ),
            Part(
                "mean",
                1,
                "Estimate the mean of $y$ there.",
                r"The long upper tail lifts the mean above the median. Add $\hat\sigma^2/2 = "
                f"{num(sigma**2 / 2)}$ first, and take $e^{{{num(point + sigma**2 / 2)}}}$.",
            ),
            Part(
                "lower",
                3,
                "Give the lower end of the 95% prediction interval for one new $y$.",
                rf"On the log scale the margin is $t_{{{df},\,0.025}}\,\hat\sigma\sqrt{{1 + h_0}} "
                rf"= {num(critical)} \times {num(sigma)}\sqrt{{{num(1 + h0)}}} = {num(margin)}$. "
                f"Find the end first, and then undo the log: $e^{{{num(point)} - {num(margin)}}}$.",
            ),
            Part(
                "upper",
                1,
                "Give its upper end.",
                f"The upper end is $e^{{{num(point)} + {num(margin)}}}$.",
            ),
        ],
        recipes.log_prediction(fit, at).knowing(*slips).renamed(point="median")
        + by_hand(
            {"mean": np.exp(point + sigma**2 / 2)},
            known("median_for_mean", {"mean": np.exp(point)}),
            known("correction_miscopied", {"mean": np.exp(point + sigma / 2)}),
            known("correction_miscopied", {"mean": np.exp(point + sigma**2)}),
            known("left_on_log_scale", {"mean": point}),
            hint="The exponential keeps order, so it keeps medians and ends, but not means.",
        ),
        study,
    )


def _with_leverage(
    n: int, sigma: float, intercept: float, slopes: list[float], new: list[float], h0: float
) -> tuple[Study, Fit, dict[str, float]]:
    """Match a fit whose means are just far enough from the new point to give it this leverage."""
    k = len(slopes)
    means = np.subtract(new, np.sqrt((h0 - 1 / n) / k))
    study, fit = matching(n, (n - k - 1) * sigma**2, slopes, intercept=intercept, means=means)
    return study, fit, dict(zip(fit.terms, new, strict=True))


def _fitted(intercept: float, slopes: list[float], new: list[float]) -> str:
    terms = (rf"{bracketed(b)} \times {num(x)}" for b, x in zip(slopes, new, strict=True))
    total = intercept + np.dot(slopes, new)
    return rf"$\hat Y_0 = {num(intercept)} + {' + '.join(terms)} = {num(total)}$"
