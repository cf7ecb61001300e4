"""Problems on comparing groups beside a second factor: lecture 16."""

import numpy as np

from mlrlearn.exercises import known
from mlrlearn.exercises.problems import Draw, Part, Question, bracketed, by_hand, kind, num, table
from mlrlearn.exercises.problems.kinds.remedies.groups import CONTRAST

_CROSSED = [
    ("the yield of a plot (kg)", "variety", "watering"),
    ("the strength of a yarn (newtons)", "fibre", "twist"),
    ("the life of a battery (hours)", "make", "temperature"),
    ("the output of a press (sheets a minute)", "paper", "pressure"),
]


@kind("Read a table of cell means", "two_factors", minutes=9, formulas=[CONTRAST])
def cell_means(draw: Draw) -> Question:
    """Find a marginal mean and an interaction in an unbalanced table, and test the interaction."""
    response, first, second = draw.pick(_CROSSED)
    j, sigma = draw.whole(1, 2), draw.number(3, 6, 2)
    m = np.array([draw.shuffled([draw.whole(3, 4), 5, draw.whole(7, 9)]) for _ in range(2)])
    df, share = int(m.sum()) - 6, np.sum(1 / m[:, [0, j]])
    se, critical = sigma * np.sqrt(share), draw.t(0.025, df)
    additive = np.add.outer([0, draw.number(3, 8)], draw.pick([-8, 8]) * np.arange(3))
    means = np.round(draw.number(50, 65) + additive + draw.rng.uniform(-1, 1, (2, 3)), 1)
    means[1, j] = round(means[1, j] + draw.pick([-se, se]) * draw.either_side(critical), 1)
    of_a, of_b = means[:, j] - means[:, 0]
    gamma, level = of_b - of_a, "LMH"[j]
    rejects = draw.exceeds(abs(gamma / se), critical)

    rows = [
        [name, *(f"${mean:.1f}$ ({size})" for mean, size in zip(means[i], m[i], strict=True))]
        for i, name in enumerate("AB")
    ]
    return Question(
        rf"""A study records {response} by {first} (A or B) and by {second} (low, medium or high).
The table gives each cell's mean and, in brackets, its number of rows. The model with an interaction
has $\hat\sigma = {num(sigma)}$, and its reference levels are A and L.

{table([first.capitalize(), "Low, L", "Medium, M", "High, H"], rows)}""",
        [
            Part(
                "marginal",
                1,
                f"Compute the marginal mean of {first} A, as the course defines it: with the same "
                f"weight for each level of {second}.",
                "This model fits each cell's own mean. A marginal mean weights the cells equally, "
                f"whatever their sizes: $({' + '.join(map(num, means[0]))})/3$.",
            ),
            Part(
                "interaction",
                2,
                rf"Estimate the interaction coefficient $\gamma_{{B{level}}}$ with its sign.",
                f"It is a difference of differences. From L to {level}, the mean changes by "
                f"${num(of_b)}$ for B and by ${num(of_a)}$ for A. The estimate is "
                f"${num(of_b)} - {bracketed(of_a)}$.",
            ),
            Part(
                "se",
                2,
                "Compute the standard error of that estimate.",
                r"It is a contrast of four independent means, with weights $\pm 1$. So the "
                rf"standard error is ${num(sigma)}\sqrt{{"
                f"{' + '.join(f'1/{size}' for size in m[:, [0, j]].flat)}}} = {num(se)}$.",
            ),
            Part(
                "decision",
                2,
                rf"The one planned test is of $H_0: \gamma_{{B{level}}} = 0$, two-sided and "
                "at level 0.05. What do you conclude?",
                f"Six cells leave ${df + 6} - 6 = {df}$ degrees of freedom, and $|t| = "
                f"{num(abs(gamma))}/{num(se)} = {num(abs(gamma / se), 3)} "
                rf"{'>' if rejects else '<'} t_{{{df},\,0.025}} = {num(critical)}$.",
            ),
        ],
        by_hand(
            {"marginal": means[0].mean(), "interaction": gamma, "se": se},
            known("raw_means", {"marginal": m[0] @ means[0] / m[0].sum()}),
            known(
                "difference_for_interaction",
                {"interaction": of_b, "se": sigma * np.sqrt(np.sum(1 / m[1, [0, j]]))},
            ),
            known("interaction_reversed", {"interaction": -gamma}),
            known("variance_for_se", {"se": se**2}),
            hint="An interaction says how much one factor's effect changes with the other.",
        )
        + draw.decision(rejects),
    )
