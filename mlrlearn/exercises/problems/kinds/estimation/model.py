"""Problems on the design matrix and on what coefficients mean: lecture 1."""

from mlrlearn.exercises import Count, known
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
)

LEFT_OUT = (
    r"\text{slope of } y \text{ on } x \text{ alone} = "
    r"\hat\beta_x + \hat\beta_z \times (\text{slope of } z \text{ on } x)"
)
# A further column, and the way in which the others already make it, if they do.
_FURTHER_COLUMNS = {
    "$x_1$ in other units, $10 x_1$": "It is 10 times the column of $x_1$.",
    "$x_2$ less its mean": "It is the column of $x_2$ less a multiple of the ones.",
    "the indicator of the baseline level": "It is the ones less all the other indicators.",
    "the logarithm of $x_1$": "",
    "the product $x_1 x_2$": "",
    "the square root of $x_2$": "",
}


@kind("The size of the design matrix", "factors", minutes=6)
def size_of_design(draw: Draw) -> Question:
    """Count the rows and columns of X, and say whether one more column keeps its rank full."""
    setting, levels, rows = draw.setting(3), draw.whole(3, 5), draw.whole(60, 140)
    x1, x2, unused = setting.predictors
    no_y, no_x, no_unused = (draw.whole(2, 9) for _ in range(3))
    squared, crossed = draw.whole(0, 1), draw.whole(1, 2)
    n, numeric, indicators = rows - no_y - no_x, 2 + squared, levels - 1
    p, added = 1 + numeric + indicators, crossed * indicators
    column, made = draw.pick(list(_FURTHER_COLUMNS.items()))
    kept = "$X$ keeps its full rank: no linear combination of the other columns gives this one."
    lost = "$X$ loses its full rank: a linear combination of the other columns gives this one."
    return Question(
        f"""A table of {rows} {setting.cases} has the response $y$, {setting.response}; $x_1$, {x1};
$x_2$, {x2}; $x_3$, {unused}; and the {setting.factor}, a factor with the levels
{", ".join(setting.levels[:levels])}. In {no_y} rows $y$ is missing, in {no_x} other rows $x_1$ is
missing, and in {no_unused} further rows $x_3$ is missing. Nothing else is missing.

The model has an intercept, $x_1$, {"$x_1^2$, " * squared}$x_2$ and the factor. Its design matrix
$X$ uses every row that it can, and has full rank.""",
        [
            Part(
                "n",
                1,
                "How many rows has $X$?",
                "A row is lost only if it lacks a variable of the model, and $x_3$ is not one. "
                f"So $n = {rows} - {no_y} - {no_x} = {n}$.",
            ),
            Part(
                "p",
                2,
                "How many columns has $X$?",
                f"There are the ones, {numeric} numeric columns, and an indicator for each of the "
                f"{levels} levels but the baseline: $p = 1 + {numeric} + {indicators} = {p}$.",
            ),
            Part(
                "added",
                1,
                "How many columns in all would be added by the interaction of the factor with "
                f"{'each of $x_1$ and $x_2$' if crossed == 2 else '$x_2$'}?",
                f"A predictor is multiplied by each of the {indicators} indicators, which gives "
                rf"${crossed} \times {indicators} = {added}$ columns.",
            ),
            Part(
                "reading",
                2,
                f"Instead, one column is added to $X$: {column}. What is to be expected?",
                made
                or "It is computed from the predictors, but not as a sum of multiples of the "
                "columns. The mean is still linear in the coefficients.",
            ),
        ],
        by_hand(
            {"n": n, "p": p, "added": added},
            known("incomplete_counted", {"n": rows}),
            known("incomplete_counted", {"n": rows - no_y}),
            known("unused_column_costs_rows", {"n": n - no_unused}),
            known("terms_for_columns", {"p": numeric + 2, "added": crossed}),
            known("baseline_given_a_column", {"p": p + 1, "added": crossed * levels}),
            known("ones_not_counted", {"p": p - 1}),
            hint="X has a row for each usable observation, and a column for each coefficient.",
            n=Count(),
            p=Count(),
            added=Count(),
        )
        + draw.options(
            "reading",
            lost if made else kept,
            {
                kept if made else lost: "rank_misjudged",
                "$X$ loses its full rank, as it does whenever two of its columns are correlated.": (
                    "correlation_as_rank"
                ),
                "The model is no longer linear, since a column is computed from other columns.": (
                    "linear_in_the_predictors"
                ),
            },
        ),
    )


@kind("Read a model with an interaction", "factors", minutes=7)
def two_lines(draw: Draw) -> Question:
    """Get each group's line from the coefficients of x, an indicator and their product."""
    setting = draw.setting(1)
    (x,), y, (base, other) = setting.predictors, setting.response, draw.shuffled(setting.levels)[:2]
    low, at, high = (rounded(x.mean + z * x.sd, 2) for z in (-2, draw.number(-1, 1), 2))
    b1 = rounded(x.sign * draw.number(0.4, 0.7) * y.sd / x.sd, 2)
    b3 = rounded(draw.pick([-1, 1]) * draw.number(0.3, 0.7) * b1, 2)
    crossing = x.mean + x.sd * draw.pick([draw.number(-1.4, 1.4), draw.number(-4, -2.8), 3.2])
    b0, b2 = rounded(y.mean - b1 * x.mean, 3), rounded(-b3 * crossing, 2)
    gap, first, last = (b2 + b3 * one for one in (at, low, high))
    draw.require(abs(gap) > 0.15 * abs(b2) and min(abs(first), abs(last)) > 0.3 * abs(b3) * x.sd)
    mean = b0 + b1 * at + gap

    above, below = (
        f"The line for *{other}* is {side} the line for *{base}* all the way."
        for side in ("above", "below")
    )
    cross = "The two lines cross, so each is the higher one for part of the way."
    right = cross if first * last < 0 else above if first > 0 else below
    return Question(
        rf"""For some {setting.cases}, $y$ is {y} and $x$ is {x}. The indicator $D$ is 1 where the
{setting.factor} is *{other}*, and 0 where it is *{base}*. There are no other levels. The fit is

$$\hat y = {linear({"": b0, "x": b1, "D": b2, "xD": b3})}.$$""",
        [
            Part(
                "slope",
                1,
                f"What is the slope of $x$ for *{other}*?",
                f"With $D = 1$ the two terms in $x$ join: ${num(b1)} + {bracketed(b3)}$.",
            ),
            Part(
                "gap",
                2,
                f"At $x = {num(at)}$, find the fitted mean for *{other}* less that for *{base}*.",
                f"Only the terms with $D$ differ, so the gap is ${linear({'': b2, 'x': b3})}$. "
                f"At $x = {num(at)}$ that is ${num(gap)}$.",
            ),
            Part(
                "mean",
                1,
                f"Find the fitted mean for *{other}* at that $x$.",
                rf"The baseline has ${num(b0)} + {bracketed(b1)} \times {num(at)} = "
                f"{num(mean - gap)}$. Add the gap, ${num(gap)}$.",
            ),
            Part(
                "reading",
                2,
                f"The data run from $x = {num(low)}$ to $x = {num(high)}$. What happens there?",
                f"The gap is ${num(first)}$ at the lower end and ${num(last)}$ at the upper end, "
                "and changes steadily between them.",
            ),
        ],
        by_hand(
            {"slope": b1 + b3, "gap": gap, "mean": mean},
            known("interaction_as_slope", {"slope": b3}),
            known("interaction_left_out", {"slope": b1, "gap": b2, "mean": b0 + b1 * at + b2}),
            known("indicator_left_out", {"gap": b3 * at, "mean": mean - b2}),
            hint="Put D = 0 and then D = 1, and write down the two lines.",
        )
        + draw.options(
            "reading",
            right,
            {one: "gap_not_followed" for one in (above, below, cross) if one != right}
            | {"The two lines are parallel, since they come from one fit.": "interaction_left_out"},
        ),
    )


@kind("Leave a predictor out", "held_fixed", minutes=6, formulas=[LEFT_OUT])
def omitted_predictor(draw: Draw) -> Question:
    """Compare two cases, and find the slope that x₁ has when x₂ is left out."""
    setting, n = draw.setting(2), draw.whole(30, 90)
    (x1, x2), y = setting.predictors, setting.response
    b1 = rounded(x1.sign * draw.number(0.12, 0.35) * y.sd / x1.sd, 2)
    b2 = rounded(x2.sign * draw.number(0.4, 0.65) * y.sd / x2.sd, 2)
    b0 = rounded(y.mean - b1 * x1.mean - b2 * x2.mean, 3)
    r = draw.pick([-1, 1]) * draw.number(0.2, 0.7)
    gamma, reverse = rounded(r * x2.sd / x1.sd, 2), rounded(r * x1.sd / x2.sd, 2)
    more, less = (rounded(draw.number(0.5, 1.5) * one.sd, 1) for one in (x1, x2))
    difference, alone = b1 * more - b2 * less, b1 + b2 * gamma
    draw.require(abs(alone / b1) > 0.2 and abs(difference) > 0.2 * abs(b2 * less))

    steeper, flatter = (
        f"Leaving out $x_2$ keeps the sign of the slope of $x_1$, and makes it {size}."
        for size in ("steeper", "flatter")
    )
    turned = "Leaving out $x_2$ reverses the sign of the slope of $x_1$."
    right = turned if alone * b1 < 0 else steeper if draw.exceeds(alone / b1, 1) else flatter
    return Question(
        rf"""{setting.story(n)} The fit is

$$\hat y = {linear({"": b0, "x_1": b1, "x_2": b2})}.$$

In the same data, the simple regression of $x_2$ on $x_1$ has slope ${num(gamma)}$, and that of
$x_1$ on $x_2$ has slope ${num(reverse)}$.""",
        [
            Part(
                "difference",
                2,
                f"One {setting.case} has $x_1$ higher by {num(more)} and $x_2$ lower by "
                f"{num(less)} than a second. Find the first's fitted mean less the second's.",
                "The intercept cancels, and each slope multiplies its own change: "
                rf"${num(b1)} \times {num(more)} + {bracketed(b2)} \times ({num(-less)})$.",
            ),
            Part(
                "alone",
                2,
                "Find the slope of the simple regression of $y$ on $x_1$ alone.",
                rf"One more unit of $x_1$ comes with $\gamma = {num(gamma)}$ more units of $x_2$, "
                rf"and the line credits both to $x_1$: ${num(b1)} + {bracketed(b2)} \times "
                f"{bracketed(gamma)}$.",
            ),
            Part(
                "reading",
                1,
                "Which statement is right?",
                f"The slope is ${num(b1)}$ with $x_2$ held fixed, and ${num(alone)}$ when $x_2$ "
                "moves along with $x_1$. The two slopes answer different questions.",
            ),
        ],
        by_hand(
            {"difference": difference, "alone": alone},
            known("minus_sign_lost", {"difference": b1 * more + b2 * less}),
            known("intercept_in_a_difference", {"difference": b0 + difference}),
            known("same_slope_alone", {"alone": b1}),
            known("predictors_regressed_in_reverse", {"alone": b1 + b2 * reverse}),
            hint="A slope holds the other predictor fixed. Alone, x₁ also gets the credit for the "
            "change in x₂ that comes with it.",
        )
        + draw.options(
            "reading",
            right,
            {one: "slopes_miscompared" for one in (steeper, flatter, turned) if one != right}
            | {
                "With enough data, leaving out $x_2$ would not change the slope of $x_1$.": (
                    "same_slope_alone"
                )
            },
        ),
    )
