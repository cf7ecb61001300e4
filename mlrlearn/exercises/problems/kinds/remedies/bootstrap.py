"""Problems on the bootstrap and permutation tests: lecture 15."""

import numpy as np
from scipy import special

from mlrlearn.exercises import Count, End, Parts, known
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind, num, rounded, table

PERMUTATION = r"\text{p-value} = \big(1 + \text{the shuffles with } |T^*| \ge |T|\big)/(B + 1)"
_LOGGED = [
    ("hospital stays", "the cost", "private hospitals", "public ones"),
    ("traps", "the weight of moths caught", "lit sites", "dark ones"),
    ("insurance claims", "the sum paid", "vans", "cars"),
    ("wells", "the concentration of nitrate", "shallow wells", "deep ones"),
]
_DRAWS = 1001  # so that each usual quantile is one of the sorted values
_PLACES = (11, 26, 51, 501, 951, 976, 991)
_LISTED = 12


@kind("A bootstrap interval", "resampling_rows", minutes=7)
def bootstrap_interval(draw: Draw) -> Question:
    """Read a standard error and a percentile interval from resamples of a slope of log y."""
    cases, response, group, others = draw.pick(_LOGGED)
    level, other = draw.shuffled([0.9, 0.95])
    spread, skew = draw.number(0.16, 0.24), draw.number(-0.05, 0.05)
    aim = draw.pick([-1, 1]) * spread * draw.either_side(special.ndtri((1 + level) / 2))
    estimate, z = round(aim, 3), special.ndtri((np.array(_PLACES) - 1) / (_DRAWS - 1))
    values = np.round(estimate + spread * (z + skew * (z**2 - 1)), 3)
    squares = rounded((_DRAWS - 1) * spread**2, 3)
    se = np.sqrt(squares / (_DRAWS - 1))

    def places(level: float) -> list[int]:
        return [round(1 + (_DRAWS - 1) * (1 + side * level) / 2) for side in (-1, 1)]

    def ends(level: float) -> np.ndarray:
        return values[[_PLACES.index(place) for place in places(level)]]

    def named(pair: np.ndarray) -> Parts:
        return {"lower": pair[0], "upper": pair[1]}

    (first, last), (low, high) = places(level), ends(level)
    differ = draw.exceeds(abs(low + high), high - low)
    evidence = "There is evidence of a difference between the two groups."
    none = "The data leave it open whether the two groups differ."
    return Question(
        rf"""For {draw.whole(60, 150)} {cases}, the natural logarithm of {response} is regressed on
several predictors. One of them is 1 for {group} and 0 for {others}, and its slope is
$\hat\beta = {num(estimate)}$. The rows are resampled $B = {_DRAWS}$ times. The squared distances of
the $B$ slopes $\hat\beta^*$ from their mean add up to ${num(squares)}$. The slopes are sorted
upwards, and the table gives some of them.

{table(["Place", *_PLACES], [["Slope", *values]])}

Take the quantile $q$ to be the value in place $1 + q(B - 1)$, and a variance to have the divisor
$B - 1$.""",
        [
            Part(
                "se",
                2,
                r"Compute the bootstrap standard error of $\hat\beta$.",
                "It is the standard deviation of the resampled slopes, with no further division: "
                rf"$\sqrt{{{num(squares)}/{_DRAWS - 1}}} = {num(se)}$.",
            ),
            Part(
                "lower",
                2,
                f"Give the lower end of the {level:.0%} percentile interval for the factor "
                r"$e^\beta$.",
                f"Each tail holds the share ${num((1 - level) / 2)}$, so the ends are in places "
                f"{first} and {last}. The exponential keeps the resamples in order, and so carries "
                f"percentiles to percentiles. The lower end is $e^{{{num(low)}}}$.",
            ),
            Part("upper", 1, "Give its upper end.", f"The upper end is $e^{{{num(high)}}}$."),
            Part(
                "reading",
                1,
                "With the other predictors held fixed, what does this interval say?",
                "Groups that are alike have the factor 1, which the interval "
                + ("leaves out." if differ else "holds, among other values."),
            ),
        ],
        by_hand(
            {"se": se, **named(np.exp(ends(level)))},
            known("divided_by_root_draws", {"se": se / np.sqrt(_DRAWS)}),
            known("variance_for_se", {"se": se**2}),
            known("percentiles_misplaced", named(np.exp(ends(other)))),
            known("percentiles_of_slope", named(ends(level))),
            hint="The spread of the resampled estimates stands in for that of new samples.",
            lower=End("upper"),
            upper=End("lower"),
        )
        + draw.options(
            "reading",
            evidence if differ else none,
            {
                none if differ else evidence: "factor_against_zero",
                "The data show that the two groups are alike.": "no_evidence_as_no_effect",
                "With many more resamples, the interval would be much shorter.": "draws_as_data",
            },
        ),
    )


@kind("A permutation test", "permutation", minutes=6, formulas=[PERMUTATION])
def permutation_test(draw: Draw) -> Question:
    """Count the shuffles in both tails, and turn the count into a p-value."""
    setting, B = draw.setting(), draw.pick([149, 199])
    first, second = draw.shuffled(setting.levels)[:2]
    m, smallest = draw.whole(12, 25), draw.pick([0.02, 0.01, 0.002, 0.001])
    spread = setting.response.sd * np.sqrt(2 / m)
    gaps = np.sort(np.round(spread * draw.rng.normal(size=B), 2))
    count = round(0.05 * (B + 1) * draw.pick([draw.number(0.4, 0.8), draw.number(1.25, 1.6)])) - 1
    sizes = np.sort(np.abs(gaps))[::-1]
    size, sign = round(sizes[count - 1 : count + 1].mean(), 2), draw.pick([-1, 1])
    below, above = int(np.sum(gaps < -size)), int(np.sum(gaps > size))
    draw.require(size not in sizes and max(below, above) < _LISTED)
    p_value, fewest = (1 + count) / (B + 1), round(1 / smallest) - 1
    rejects = draw.exceeds(0.05, p_value)

    def listed(values: np.ndarray) -> str:
        return ", ".join(f"${one:.2f}$" for one in values)

    tail = above if sign > 0 else below
    return Question(
        rf"""Two groups, of {m} {setting.cases} each, differ in their {setting.factor}: {first} or
{second}. The response is {setting.response}, and the gap between the groups' means is
$T = {sign * size:.2f}$. To test $H_0$, that the responses are exchangeable, the labels are shuffled
$B = {B}$ times, and each shuffle gives a gap $T^*$.

The {_LISTED} lowest are {listed(gaps[:_LISTED])}.

The {_LISTED} highest are {listed(gaps[-_LISTED:])}.""",
        [
            Part(
                "p_value",
                3,
                "Compute the two-sided permutation p-value, as a number from 0 to 1.",
                f"Count the shuffles as far from 0 as ours: {below} below $-{size:.2f}$, and "
                f"{above} above ${size:.2f}$. Under $H_0$ our own data are one more shuffle, so "
                f"the p-value is $(1 + {count})/({B} + 1) = {num(p_value)}$.",
            ),
            Part(
                "decision",
                1,
                "What do you conclude, at level 0.05?",
                f"The p-value is ${num(p_value, 3)} {'<' if rejects else '>'} 0.05$.",
            ),
            Part(
                "fewest",
                1,
                f"What is the least $B$ that allows a p-value as small as {smallest}?",
                "At best no shuffle is as far out as the data, and the p-value is $1/(B + 1)$. "
                f"So $B = 1/{smallest} - 1$.",
            ),
        ],
        by_hand(
            {"p_value": p_value, "fewest": fewest},
            known("own_order_left_out", {"p_value": count / B, "fewest": fewest + 1}),
            known("one_tail_of_shuffles", {"p_value": (1 + tail) / (B + 1)}),
            hint="If the labels do not matter, the real data are just one more shuffle.",
            fewest=Count(),
        )
        + draw.decision(rejects),
    )
