"""Problems on transformations and curves: lecture 14."""

import numpy as np

from mlrlearn.exercises import Parts, known
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    linear,
    num,
    rounded,
    table,
)
from mlrlearn.theory.inference import f_statistic
from mlrlearn.theory.least_squares import log_likelihood

PROFILE = (
    r"\ell(\lambda) = -\tfrac n2\log(2\pi\,\mathrm{SSE}_\lambda/n) - \tfrac n2 "
    r"+ (\lambda - 1)\sum_i \log Y_i"
)
POWER_LAW = (
    r"2\big(\ell(\hat\lambda) - \ell(\lambda)\big) \approx \chi^2_1 \text{ at the true power}"
)
LACK_OF_FIT = (
    r"F = \frac{(\mathrm{SSE} - \mathrm{SSE}_{\text{pure}})/(G - p)}"
    r"{\mathrm{SSE}_{\text{pure}}/(n - G)} \sim F_{G-p,\,n-G} \text{ for } G \text{ settings}"
)
_SKEWED = [
    ("pine trees", "the volume of timber", "the diameter and the height"),
    ("cars", "the braking distance", "the speed and the weight"),
    ("perch", "the weight", "the length and the width"),
    ("repair jobs", "the time taken", "the number of faults and the machine's age"),
]
_EXPERIMENTS = [
    ("the yield of a plot", "the dose of fertiliser"),
    ("the strength of a glued joint", "the drying time"),
    ("the purity of a dye", "the stirring time"),
    ("the height of a loaf", "the kneading time"),
]
_COSTS = [
    ("the running cost of a ferry", "the speed"),
    ("the waste of a cutting machine", "the rate of feed"),
    ("the time to assemble a cabinet", "the room's temperature"),
]
_POWERS = (0, 0.5, 1)
_HELD = {
    (True, True): "Both the logarithm and the square root.",
    (True, False): "The logarithm, but not the square root.",
    (False, True): "The square root, but not the logarithm.",
    (False, False): "Neither the logarithm nor the square root.",
}
_SHAPES = {
    (True, True): "It rises over the whole range.",
    (True, False): "It rises to a peak, and then falls.",
    (False, True): "It falls to a trough, and then rises.",
    (False, False): "It falls over the whole range.",
}


@kind("Choose a Box-Cox power", "box_cox", minutes=8, formulas=[PROFILE, POWER_LAW])
def box_cox_power(draw: Draw) -> Question:
    """Complete a table of profile log-likelihoods, and see which powers the interval holds."""
    cases, response, predictors = draw.pick(_SKEWED)
    n, blank, critical = draw.whole(20, 30), draw.whole(0, 1), draw.chi2(0.05, 1)
    logs = round(n * draw.number(2.8, 3.4), 2)
    centre, bend = draw.pick([(0, 20), (0.5, 20), (0.25, 8), (0.25, 90), (0, 30), (0.5, 30)])
    best = round(centre + draw.pick([-1, 1]) * draw.number(0.02, 0.07), 2)
    peak = round(-n * draw.number(2, 2.4), 2)
    powers = np.array(_POWERS)
    jacobians = (powers - 1) * logs
    aims = peak - bend * (powers - best) ** 2
    sse = [rounded(one, 4) for one in n / (2 * np.pi) * np.exp(2 * (jacobians - aims) / n - 1)]
    profile = log_likelihood(np.array(sse), n) + jacobians
    draw.require(profile.max() < peak)
    log, root = (draw.exceeds(critical / 2, peak - one) for one in profile[:2])
    loglik, jacobian, cutoff = profile[blank], jacobians[blank], peak - critical / 2

    cells = ["?" if place == blank else f"${one:.2f}$" for place, one in enumerate(profile)]
    rows = ((r"$\mathrm{SSE}_\lambda$", *sse), (r"$\ell(\lambda)$", *cells))
    heads = [r"$\lambda$", *_POWERS]
    inside = 2 * np.pi * sse[blank] / n
    return Question(
        rf"""For $n = {n}$ {cases}, $Y$ is {response}. Its Box-Cox transform $Y^{{(\lambda)}}$ is
regressed on {predictors}. All logarithms are natural, and $\sum \log Y_i = {num(logs)}$.
The profile log-likelihood is highest at $\hat\lambda = {num(best)}$, where
$\ell(\hat\lambda) = {peak:.2f}$.

{table(heads, rows)}""",
        [
            Part(
                "loglik",
                3,
                rf"Compute the missing $\ell({_POWERS[blank]})$.",
                rf"The transformed responses have the log-likelihood $-{num(n / 2)}\log(2\pi "
                rf"\times {num(sse[blank])}/{n}) - {num(n / 2)} = {num(loglik - jacobian)}$. To "
                rf"make it one of $Y$ itself, add the Jacobian's term $({_POWERS[blank]} - 1) "
                rf"\times {num(logs)} = {num(jacobian)}$.",
            ),
            Part(
                "cutoff",
                1,
                r"The 95% interval for $\lambda$ holds each power whose $\ell$ is above some "
                "value. Give that value.",
                rf"Twice the fall from the peak may be at most $\chi^2_{{1,\,0.05}} = "
                f"{num(critical)}$. So the value is ${peak:.2f} - {num(critical)}/2$.",
            ),
            Part(
                "powers",
                2,
                "Which of the two usual transformations does that interval hold?",
                rf"The logarithm has $\ell(0) = {profile[0]:.2f} {'>' if log else '<'} "
                rf"{cutoff:.2f}$, and the square root has $\ell(0.5) = {profile[1]:.2f} "
                f"{'>' if root else '<'} {cutoff:.2f}$.",
            ),
        ],
        by_hand(
            {"loglik": loglik, "cutoff": cutoff},
            known("jacobian_left_out", {"loglik": loglik - jacobian}),
            known("constant_dropped", {"loglik": loglik + n / 2 * np.log(2 * np.pi)}),
            known("log10_key", {"loglik": jacobian - n / 2 * (np.log10(inside) + 1)}),
            known("fall_not_halved", {"cutoff": peak - critical}),
            hint="Each power has units of its own, so compare likelihoods of Y, and not SSEs.",
        )
        + draw.options(
            "powers",
            _HELD[log, root],
            {text: "powers_misjudged" for held, text in _HELD.items() if held != (log, root)},
        ),
    )


@kind("Test for lack of fit", "lack_of_fit", minutes=9, formulas=[LACK_OF_FIT])
def lack_of_fit_test(draw: Draw) -> Question:
    """Find pure error from the spread of repeats, and test a line or a parabola against it."""
    response, predictor = draw.pick(_EXPERIMENTS)
    p, G = draw.whole(2, 3), draw.whole(5, 6)
    m = np.array([draw.whole(3, 5) for _ in range(G)])
    s = np.array([draw.number(1.5, 3.5, 2) for _ in range(G)])
    n, pure = int(m.sum()), (m - 1) @ s**2
    critical = draw.f(0.05, G - p, n - G)
    sse = round(pure * (1 + draw.either_side(critical) * (G - p) / (n - G)), 1)

    def using(pure: float) -> Parts:
        return {"pure": pure, "f": f_statistic(sse - pure, G - p, pure / (n - G))}

    f = using(pure)["f"]
    rejects = draw.exceeds(f, critical)
    rows = [["Repeats", *m], ["Standard deviation", *s]]
    wrong = "There is evidence that the mean does not have the form that was fitted."
    none = "There is too little evidence against the fitted form, though it may be wrong."
    terms = " + ".join(f"{k - 1} \\times {num(sd)}^2" for k, sd in zip(m, s, strict=True))
    return Question(
        rf"""An experiment measures {response}, $y$, at several values of {predictor}, $x$. The
table gives the number of independent repeats at each, and their sample standard deviation.

{table(["$x$", *draw.pick([2, 5, 10]) * np.arange(2, G + 2)], rows)}

A {"straight line" if p == 2 else "parabola"} in $x$, fitted to all the rows with an intercept, has
$\mathrm{{SSE}} = {num(sse)}$. Test it for lack of fit, at level 0.05.""",
        [
            Part(
                "pure",
                2,
                "Compute the sum of squares of pure error.",
                "The squares of $m$ repeats about their own mean add up to $(m - 1)s^2$. So pure "
                f"error is ${terms} = {num(pure)}$.",
            ),
            Part(
                "f",
                3,
                "Compute the $F$ statistic.",
                f"There are $n = {n}$ rows, $G = {G}$ settings and $p = {p}$ coefficients. The "
                f"rest of SSE is lack of fit, on $G - p = {G - p}$ degrees of freedom, and pure "
                rf"error has $n - G = {n - G}$. So $$F = \frac{{({num(sse)} - {num(pure)})/"
                f"{G - p}}}{{{num(pure)}/{n - G}}} = {num(f)}.$$",
            ),
            Part(
                "conclusion",
                2,
                "What does this test let you conclude?",
                f"Here $F = {num(f, 3)} {'>' if rejects else '<'} "
                rf"F_{{{G - p},\,{n - G},\,0.05}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            using(pure),
            known("group_size_for_df", using(m @ s**2)),
            known("deviations_not_squared", using((m - 1) @ s)),
            known("sum_for_mean_square", {"f": (sse - pure) / pure}),
            known("model_error_for_pure", {"f": f_statistic(sse - pure, G - p, sse / (n - p))}),
            known("settings_less_one", {"f": f * (G - p) / (G - 1)}),
            hint="The largest model gives each setting its own mean. Compare the fit with that.",
        )
        + draw.options(
            "conclusion",
            wrong if rejects else none,
            {
                none if rejects else wrong: "decision_reversed",
                "The data show that the mean has just the form that was fitted.": (
                    "assumption_proved"
                ),
                "There is evidence that the fitted model explains part of the variation.": (
                    "lack_of_fit_as_overall"
                ),
            },
        ),
    )


@kind("Read a fitted parabola", "polynomials", minutes=5)
def parabola_turn(draw: Draw) -> Question:
    """Find a parabola's slope and turning point, and its shape among the data."""
    low = draw.pick([10, 15, 20])
    high = low + draw.pick([20, 25, 30])
    aim = draw.pick([low * 0.5, high * 1.3, low + 8, high - 8]) * draw.number(0.9, 1.1)
    b2 = draw.pick([-1, 1]) * draw.number(0.02, 0.06, 2)
    response, predictor = draw.pick(_EXPERIMENTS if b2 < 0 else _COSTS)
    b1, at = rounded(-2 * b2 * aim, 3), draw.whole(low + 1, high - 1)
    b0 = round(draw.number(20, 40) - min(b1 * x + b2 * x**2 for x in (low, aim, high)), 1)
    turn, slope = -b1 / (2 * b2), b1 + 2 * b2 * at
    draw.require(abs(at - turn) > 2)
    start, end = (draw.exceeds(turn, x) == (b2 < 0) for x in (low, high))

    return Question(
        rf"""An experiment measures {response}, $y$, at values of {predictor}, $x$, that run from
{low} to {high}. The fitted mean is

$$\hat y = {linear({"": b0, "x": b1, "x^2": b2})}.$$""",
        [
            Part(
                "slope",
                2,
                f"Compute the slope of the fitted curve at $x = {at}$, with its sign.",
                r"The square cannot be held fixed while $x$ moves. The derivative is $\hat\beta_1 "
                rf"+ 2\hat\beta_2 x = {num(b1)} + 2 \times {bracketed(b2)} \times {at} = "
                f"{num(slope)}$.",
            ),
            Part(
                "turn",
                2,
                "At what $x$, inside the data or outside, does the parabola turn?",
                r"The slope is 0 at $x = -\hat\beta_1/(2\hat\beta_2) = "
                f"{num(-b1)}/{bracketed(2 * b2)} = {num(turn)}$.",
            ),
            Part(
                "shape",
                1,
                f"What does the fitted mean do as $x$ goes from {low} to {high}?",
                f"The slope is ${num(b1 + 2 * b2 * low)}$ at $x = {low}$, and "
                f"${num(b1 + 2 * b2 * high)}$ at $x = {high}$. "
                + (
                    "The turn lies outside the data, which are no evidence that it exists."
                    if start == end
                    else "It changes sign at the turn, which lies among the data."
                ),
            ),
        ],
        by_hand(
            {"slope": slope, "turn": turn},
            known("linear_term_as_slope", {"slope": b1}),
            known("square_not_doubled", {"slope": b1 + b2 * at, "turn": 2 * turn}),
            known("turn_sign_lost", {"turn": -turn}),
            hint="Differentiate the fitted mean. A curve turns where its slope is zero.",
        )
        + draw.options(
            "shape",
            _SHAPES[start, end],
            {text: "parabola_misread" for key, text in _SHAPES.items() if key != (start, end)},
        ),
    )
