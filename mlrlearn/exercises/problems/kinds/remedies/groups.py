"""Problems on comparing the groups of one factor: lecture 16."""

from itertools import combinations

import numpy as np

from mlrlearn.exercises import Count, Parts, known
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind, num, rounded, table
from mlrlearn.theory.inference import f_statistic

ONE_WAY = (
    r"F = \frac{\mathrm{SSR}/(g - 1)}{\mathrm{SSE}/(n - g)} "
    r"\sim F_{g-1,\,n-g} \text{ for } g \text{ groups}"
)
CONTRAST = r"\operatorname{se}\big(\sum_j c_j\bar Y_j\big) = \hat\sigma\sqrt{\sum_j c_j^2/n_j}"
TUKEY = r"\text{Tukey: } K = q_{g,\,n-g,\,\alpha}/\sqrt 2, \text{ from the studentised range}"
BONFERRONI = r"\text{Bonferroni: } K = t_{n-g,\,\alpha/(2r)} \text{ for } r \text{ contrasts}"
SCHEFFE = r"\text{all contrasts: } K = \sqrt{(g - 1)F_{g-1,\,n-g,\,\alpha}}"
# The studentised range's 5% points for 3 to 6 means, by degrees of freedom. Computing them would
# keep a student waiting.
_RANGES = {
    16: (3.65, 4.05, 4.33, 4.56),
    20: (3.58, 3.96, 4.23, 4.45),
    24: (3.53, 3.90, 4.17, 4.37),
    28: (3.50, 3.86, 4.12, 4.32),
    32: (3.48, 3.83, 4.09, 4.28),
}


@kind("A one-way analysis of variance", "one_factor", minutes=10, formulas=[ONE_WAY])
def one_way_anova(draw: Draw) -> Question:
    """Go from the groups' means and standard deviations to the F test."""
    setting, g = draw.setting(), draw.whole(3, 4)
    m = np.array([draw.whole(5, 9) for _ in range(g)])
    s = np.array([rounded(setting.response.sd * draw.number(0.5, 0.8), 2) for _ in range(g)])
    n, sse = int(m.sum()), (m - 1) @ s**2
    critical, pattern = draw.f(0.05, g - 1, n - g), draw.rng.normal(size=g)
    pattern -= m @ pattern / n
    aim = draw.either_side(critical) * (g - 1) * sse / (n - g)
    means = np.round(setting.response.mean + pattern * np.sqrt(aim / (m @ pattern**2)), 1)
    grand = m @ means / n
    squares = (means - grand) ** 2
    ssr = m @ squares

    def using(ssr: float, sse: float) -> Parts:
        return {"ssr": ssr, "sse": sse, "f": f_statistic(ssr, g - 1, sse / (n - g))}

    f = using(ssr, sse)["f"]
    rejects = draw.exceeds(f, critical)
    heads = [setting.factor.capitalize(), "Rows", "Mean", "Standard deviation"]
    differ = "There is evidence that the true means are not all equal."
    none = "There is too little evidence that any true means differ."
    between = " + ".join(
        rf"{k} \times {num(round(one, 6))}" for k, one in zip(m, squares, strict=True)
    )
    within = " + ".join(rf"{k - 1} \times {num(one)}^2" for k, one in zip(m, s, strict=True))
    return Question(
        f"""A study of {setting.cases} records {setting.response}. The table gives each group's
size, mean and sample standard deviation. Test at level 0.05 that the true means are equal.

{table(heads, list(zip(setting.levels[:g], m, means, s, strict=True)))}""",
        [
            Part(
                "ssr",
                2,
                "Compute SSR, the sum of squares between the groups.",
                rf"The mean of all the rows is $\bar Y = {num(m @ means)}/{n} = {num(grand, 7)}$. "
                rf"Every row counts, so $\sum n_j(\bar Y_j - \bar Y)^2 = {between} = {num(ssr)}$.",
            ),
            Part(
                "sse",
                2,
                "Compute SSE, the sum of squares within the groups.",
                f"A group's squares about its own mean add up to $(n_j - 1)s_j^2$. Together they "
                f"are ${within} = {num(sse)}$.",
            ),
            Part(
                "f",
                2,
                "Compute the $F$ statistic.",
                f"The degrees of freedom are $g - 1 = {g - 1}$ and $n - g = {n - g}$, so "
                f"$F = ({num(ssr)}/{g - 1})/({num(sse)}/{n - g}) = {num(f)}$.",
            ),
            Part(
                "conclusion",
                1,
                "What do you conclude?",
                f"Here $F = {num(f, 3)} {'>' if rejects else '<'} "
                rf"F_{{{g - 1},\,{n - g},\,0.05}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            using(ssr, sse),
            known("group_sizes_left_out", using(squares.sum(), sse)),
            known("group_size_for_df", using(ssr, m @ s**2)),
            known("deviations_not_squared", using(ssr, (m - 1) @ s)),
            known("sum_for_mean_square", {"f": ssr / sse}),
            known("intercept_as_slope", {"f": f * (g - 1) / g}),
            hint="Set the scatter of the group means against the scatter within the groups.",
        )
        + draw.options(
            "conclusion",
            differ if rejects else none,
            {
                none if rejects else differ: "decision_reversed",
                "There is evidence that each true mean differs from every other.": "f_as_all_pairs",
                "The data show that the true means are all the same.": "no_evidence_as_no_effect",
            },
        ),
    )


@kind("Compare all pairs of groups", "many_comparisons", minutes=7, formulas=[CONTRAST, TUKEY])
def tukey_pairs(draw: Draw) -> Question:
    """Find Tukey's margin for four equal groups, and count the pairs that it separates."""
    setting, g, m = draw.setting(), 4, draw.whole(5, 9)
    df, sigma = g * (m - 1), rounded(setting.response.sd * draw.number(0.4, 0.7), 2)
    ranges = dict(zip((3, 4, 5, 6), _RANGES[df], strict=True))
    se, q, t = sigma * np.sqrt(2 / m), ranges[g], draw.t(0.025, df)
    margin = se * q / np.sqrt(2)
    # One gap is a little past the margin, so that a margin that is too long changes the count.
    steps = [
        0,
        draw.number(1.12, 1.35),
        *(draw.pick([-0.6, -0.4, 0.5, 0.7, 1.8]) for _ in range(2)),
    ]
    places = np.array(draw.shuffled(steps)) + draw.rng.uniform(-0.02, 0.02, g)
    means = np.round(setting.response.mean + margin * (places - places.mean()), 1)
    gaps = sorted(abs(a - b) for a, b in combinations(means, 2))
    count = sum(draw.exceeds(gap, margin) for gap in gaps)

    def using(margin: float) -> Parts:
        return {"margin": margin, "pairs": sum(gap > margin for gap in gaps)}

    return Question(
        rf"""A study records {setting.response} for {g} groups of {m} {setting.cases} each. The
one-way model has $\hat\sigma = {num(sigma)}$, and these group means.

{table([setting.factor.capitalize(), *setting.levels[:g]], [["Mean", *means]])}

The studentised range of $g$ means has these critical values $q_{{g,\,{df},\,0.05}}$.

{table(["$g$", *ranges], [["$q$", *ranges.values()]])}""",
        [
            Part(
                "se",
                1,
                "Compute the standard error of the difference between two group means.",
                "The two means are independent, so their variances add: "
                rf"${num(sigma)}\sqrt{{1/{m} + 1/{m}}} = {num(se)}$.",
            ),
            Part(
                "margin",
                2,
                "Tukey's 95% intervals for all the pairs are each a difference plus or minus one "
                "margin. Compute that margin.",
                rf"With $g = {g}$ means, $K = {num(q)}/\sqrt 2 = {num(margin / se)}$. The margin "
                rf"is ${num(margin / se)} \times {num(se)} = {num(margin)}$.",
            ),
            Part(
                "pairs",
                2,
                "For how many pairs of groups does Tukey's interval leave out 0?",
                f"The six gaps have the sizes {', '.join(f'${num(gap)}$' for gap in gaps)}. An "
                f"interval leaves out 0 when its gap exceeds the margin, and {count} of them "
                f"{'does' if count == 1 else 'do'}.",
            ),
        ],
        by_hand(
            {"se": se, **using(margin)},
            known("one_mean_for_pair", {"se": se / np.sqrt(2), **using(margin / np.sqrt(2))}),
            known("range_as_multiplier", using(q * se)),
            known("not_adjusted", using(t * se)),
            known("pairs_for_groups", using(se * ranges[6] / np.sqrt(2))),
            hint="Each pair has its own chance to miss, so a family's intervals must be wider.",
            pairs=Count(),
        ),
    )


@kind(
    "A contrast in a family",
    "many_comparisons",
    minutes=10,
    formulas=[CONTRAST, BONFERRONI, SCHEFFE],
)
def family_contrast(draw: Draw) -> Question:
    """Estimate a contrast, and choose its multiplier by how it was chosen."""
    setting, g, planned = draw.setting(), draw.whole(4, 5), draw.pick([True, False])
    m = np.array([draw.whole(4, 8) for _ in range(g)])
    df, sigma = int(m.sum()) - g, rounded(setting.response.sd * draw.number(0.4, 0.7), 2)
    r, (a, b, c) = draw.pick([2, 5]), draw.shuffled(range(g))[:3]
    t, f = draw.t(0.025 / r, df), draw.f(0.05, g - 1, df)
    scheffe, share = np.sqrt((g - 1) * f), 0.25 / m[a] + 0.25 / m[b] + 1 / m[c]
    se, multiplier = sigma * np.sqrt(share), t if planned else scheffe
    means = np.round(setting.response.mean + se * draw.rng.uniform(-0.7, 0.7, g), 1)
    pair = (means[a] + means[b]) / 2
    means[c] = round(pair + draw.pick([-se, se]) * draw.either_side(multiplier), 1)
    estimate = pair - means[c]
    differ = draw.exceeds(abs(estimate), multiplier * se)

    names = setting.levels[:g]
    if planned:
        origin = f"It is one of $r = {r}$ contrasts that were listed before the data were seen."
        why = rf"The list was made in advance, so $K = t_{{{df},\,{num(0.025 / r)}}}$."
        slips = [known("scheffe_for_planned", {"multiplier": scheffe})]
    else:
        origin = f"It is one of $r = {r}$ contrasts that were picked after a look at these means."
        why = (
            "The data suggested the contrast, so the family is all that they might have suggested: "
            rf"$K = \sqrt{{{g - 1}F_{{{g - 1},\,{df},\,0.05}}}} = "
            rf"\sqrt{{{g - 1} \times {num(f)}}}$."
        )
        slips = [
            known("bonferroni_after_looking", {"multiplier": t}),
            known("groups_for_contrasts", {"multiplier": np.sqrt(g * draw.f(0.05, g, df))}),
        ]
    evidence = r"There is evidence that $\psi$ is not 0."
    none = r"The data leave it open whether $\psi$ is 0."
    return Question(
        rf"""A study of {setting.cases} records {setting.response}. The one-way model has
$\hat\sigma = {num(sigma)}$.

{table([setting.factor.capitalize(), *names], [["Rows", *m], ["Mean", *means]])}

The contrast $\psi$ is the plain average of the true means for {names[a]} and {names[b]}, less that
for {names[c]}. {origin} Their intervals $\hat\psi \pm K\operatorname{{se}}$ must all cover together
with probability at least 0.95.""",
        [
            Part(
                "estimate",
                1,
                r"Compute $\hat\psi$, with its sign.",
                f"Put in the group means: $({num(means[a])} + {num(means[b])})/2 - "
                f"{num(means[c])} = {num(estimate)}$.",
            ),
            Part(
                "se",
                2,
                "Compute its standard error.",
                rf"The weights are $1/2$, $1/2$ and $-1$, so $\sum c_j^2/n_j = 0.25/{m[a]} + "
                f"0.25/{m[b]} + 1/{m[c]} = {num(share)}$. The standard error is "
                rf"${num(sigma)}\sqrt{{{num(share)}}} = {num(se)}$.",
            ),
            Part(
                "multiplier",
                2,
                "Give $K$, by Bonferroni's method if that is valid here, and by Scheffé's if not.",
                f"There are $n - g = {df}$ degrees of freedom. {why}",
            ),
            Part(
                "reading",
                1,
                "Which statement does the interval support?",
                rf"The interval is ${num(estimate)} \pm {num(multiplier * se, 3)}$, which "
                + ("leaves out 0." if differ else "holds 0, and other values."),
            ),
        ],
        by_hand(
            {"estimate": estimate, "se": se, "multiplier": multiplier},
            known("pair_reversed", {"estimate": -estimate}),
            known("contrast_weights_unsquared", {"se": sigma * np.sqrt(2 * share - 1 / m[c])}),
            known("variance_for_se", {"se": se**2}),
            known("not_adjusted", {"multiplier": draw.t(0.025, df)}),
            *slips,
            hint="The family holds every contrast that might have been reported.",
        )
        + draw.options(
            "reading",
            evidence if differ else none,
            {
                none if differ else evidence: "zero_misplaced",
                r"The data show that $\psi$ is exactly 0.": "no_evidence_as_no_effect",
            },
        ),
    )
