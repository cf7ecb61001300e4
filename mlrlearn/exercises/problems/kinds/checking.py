"""Problems on reading the plots that check a model: lecture 9."""

import numpy as np
from scipy import special

from mlrlearn.exercises import Recipe, known
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    Scatter,
    by_hand,
    kind,
    num,
)
from mlrlearn.theory.diagnostics import standardized
from mlrlearn.theory.least_squares import least_squares

QUANTILE = r"\text{Q-Q plot: the } i \text{th smallest against } \Phi^{-1}\big((i - 1/2)/n\big)"

_RUN = 10  # each run of this many neighbours gets small, middling and large errors alike
# For each pattern, the options: what is seen, the harm, and the remedy.
_PATTERNS = {
    "sound": [
        "A level band of even width, with no point far from the rest.",
        "Nothing that this plot can show.",
        "Keep the fit as it is, and go on to the other checks.",
    ],
    "curved": [
        "A bend: the middle lies to one side of zero, and both ends to the other.",
        "The fitted mean is biased at most values of $x$.",
        "Add the square of $x$ to the model, and check again.",
    ],
    "fanning": [
        "A funnel: the points centre on zero, but their spread changes steadily.",
        "The variance changes with $x$, so the standard errors are off.",
        "Keep the straight line, with robust standard errors or weights.",
    ],
    "outlier": [
        "An outlier: one point lies far from an otherwise even band.",
        r"A single row inflates $\hat\sigma$, and may shift the line.",
        "Check one row's record, and report the fit with it and without it.",
    ],
}
# The working of those three.
_READINGS = {
    "sound": [
        "From left to right, neither the centre nor the spread changes, and no point stands apart.",
        r"A sound model gives such a band, with about one point in twenty beyond $\pm 2$.",
        "There is nothing to mend here. One plot does not prove the model right, so check on.",
    ],
    "curved": [
        "From left to right, the centre of the points crosses zero twice, and their spread stays.",
        "The errors do not have mean 0 in every row, so the line is too high or too low by turns.",
        "The mean must be allowed to curve. Robust standard errors would not straighten a bend.",
    ],
    "fanning": [
        "The centre stays at zero, but the spread at one end is several times that at the other.",
        "The mean is right, so there is no bias. The usual standard errors assume one variance.",
        "The line needs no mending. What needs it is the assumption of one variance.",
    ],
    "outlier": [
        "One point is over 4 standard deviations from zero, and the others form an even band.",
        "Least squares squares each residual, so this row makes up a large share of SSE.",
        "It may be a slip in the records. If it is sound, it must not simply be deleted.",
    ],
}
# For each shape: its option, what the plot looks like, and its place in _MISSES.
_SHAPES = {
    "normal": ("They are close to normal.", "The points keep to the line from end to end.", 0),
    "right": (
        "They are skewed, with a long upper tail.",
        "The points form a bow, with both ends above the line: the largest residuals are too far "
        "from zero, and the smallest are too near it.",
        1,
    ),
    "left": (
        "They are skewed, with a long lower tail.",
        "The points form a bow, with both ends below the line: the smallest residuals are too far "
        "from zero, and the largest are too near it.",
        2,
    ),
    "heavy": (
        "They are symmetric, with two heavy tails.",
        "The points form an S, which starts below the line and ends above it: the residuals "
        "at both ends are too far from zero.",
        0,
    ),
}
_MISSES = ["About as often above it as below it.", "Mostly above it.", "Mostly below it."]
_RANKS = [(50, 3), (55, 6), (60, 2), (65, 7), (70, 4), (75, 8), (90, 5)]  # (i − ½)/n is tabled
_ORDINALS = {2: "2nd", 3: "3rd"}


@kind("Read a residual plot", "residual_plots", minutes=5)
def residual_plot(draw: Draw) -> Question:
    """Name the pattern, its harm and its remedy."""
    n, setting = _RUN * draw.whole(7, 9), draw.setting()
    pattern, sign = draw.pick(list(_PATTERNS)), draw.pick([-1, 1])
    x = 2 * (np.arange(n) + draw.rng.random(n)) / n - 1
    places = np.concatenate([draw.rng.permutation(_RUN) for _ in range(n // _RUN)])
    errors = special.ndtri((places + draw.rng.uniform(0.1, 0.9, n)) / _RUN)
    if pattern == "curved":
        errors += sign * draw.number(6, 8) * x**2
    elif pattern == "fanning":
        errors = np.clip(errors, -1.5, 1.5) * (1.15 + draw.pick([1, 1, -1]) * x)
    elif pattern == "outlier":
        errors[draw.whole(_RUN, n - _RUN)] = sign * draw.number(7, 9)
    fit = least_squares(np.column_stack([np.ones(n), x]), errors)
    r = standardized(fit.residuals, fit.leverage, fit.sigma2)
    following, largest = np.sort(np.abs(r))[-2:]
    draw.require(pattern == "outlier" or largest < min(2.9, following + 0.6))
    fitted = setting.response.mean + 1.4 * setting.response.sd * x

    def choice(name: str, place: int, mistake: str) -> Recipe:
        wrong = {texts[place]: mistake for one, texts in _PATTERNS.items() if one != pattern}
        return draw.options(name, _PATTERNS[pattern][place], wrong)

    seen, harm, remedy = _READINGS[pattern]
    return Question(
        f"{setting.story(n)} The plot shows the standardised residuals against the fitted values.",
        [
            Part("pattern", 2, "Which describes the plot best?", seen),
            Part("harm", 1, "What is wrong with the fit, to judge from the plot?", harm),
            Part("remedy", 1, "Which step does the plot call for?", remedy),
        ],
        by_hand({}, hint="Follow the centre of the points from left to right, then their spread.")
        + choice("pattern", 0, "residual_plot_misread")
        + choice("harm", 1, "another_patterns_harm")
        + choice("remedy", 2, "another_patterns_remedy"),
        figure=Scatter(
            fitted,
            r,
            "Fitted value",
            "Standardised residual",
            f"The {n} standardised residuals against the fitted values, with a line at zero.",
        ),
    )


@kind("Read a normal Q-Q plot", "normality", minutes=5, formulas=[QUANTILE])
def qq_plot(draw: Draw) -> Question:
    """Place one point of the plot, name its shape, and say what that does to predictions."""
    (n, i), setting = draw.pick(_RANKS), draw.setting(2)
    shape, sign = draw.pick(list(_SHAPES)), draw.pick([-1, 1])
    tail, end = (i - 0.5) / n, "largest" if sign > 0 else "smallest"
    z = sign * draw.t(tail)
    quantiles = special.ndtri((np.arange(n) + 0.5) / n)
    normal = 0.7 * quantiles + 0.3 * np.sort(draw.rng.standard_normal(n))  # chance, toned down
    draw.require(np.abs(normal - quantiles).max() < 0.2)
    errors = {
        "normal": normal,
        "right": np.exp(0.7 * normal),
        "left": -np.exp(-0.7 * normal),
        "heavy": normal + 0.1 * quantiles**5,
    }[shape]

    right, looks, side = _SHAPES[shape]
    shapes = {text: "qq_plot_misread" for text, _, _ in _SHAPES.values() if text != right}
    misses = {text: "misses_misplaced" for text in _MISSES if text != _MISSES[side]}
    return Question(
        f"{setting.story(n)} This is the normal Q-Q plot of the standardised residuals. The line "
        "is where they would equal their normal quantiles.",
        [
            Part(
                "quantile",
                2,
                f"Against which normal quantile is the {_ORDINALS.get(i, f'{i}th')} {end} residual "
                "plotted? Give it from the tables, with its sign.",
                f"The quantile has probability $({i} - 0.5)/{n} = {num(tail)}$ "
                f"{'above' if sign > 0 else 'below'} it. The normal law is symmetric about 0, "
                f"and $z_{{{num(tail)}}} = {num(abs(z))}$.",
            ),
            Part("shape", 2, "What does the plot suggest about the errors?", looks),
            Part(
                "misses",
                1,
                "When a new response falls outside its usual 95% prediction interval, where will "
                "it be?",
                "The interval reaches equally far on both sides of the prediction. "
                + (
                    "Only the long tail often reaches further."
                    if side
                    else "The errors are symmetric too, so neither side is favoured."
                ),
            ),
        ],
        by_hand(
            {"quantile": z},
            known("probability_for_quantile", {"quantile": 1 - tail if sign > 0 else tail}),
            known("quantile_of_other_tail", {"quantile": -z}),
            hint="Ask of each end of the plot whether its residuals are too far from zero, or too "
            "near it, for a normal sample.",
        )
        + draw.options("shape", right, shapes)
        + draw.options("misses", _MISSES[side], misses),
        figure=Scatter(
            quantiles,
            (errors - errors.mean()) / errors.std(),
            "Normal quantile",
            "Standardised residual",
            f"The {n} standardised residuals against their normal quantiles, with the diagonal.",
            line="diagonal",
        ),
    )
