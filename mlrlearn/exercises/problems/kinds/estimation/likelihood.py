"""Problems on the normal equations and the hat matrix: lecture 3."""

import numpy as np

from mlrlearn.exercises import known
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
    table,
)
from mlrlearn.exercises.problems.kinds.estimation.normal import INVERSE

NORMAL_EQUATIONS = r"X^\top X\hat\beta = X^\top Y"
HAT_MATRIX = (
    r"P = X(X^\top X)^{-1}X^\top, \quad \hat Y = PY, \quad \operatorname{Var} e = \sigma^2(I - P)"
)
# The cases, the response, and two predictors, all of which take small values.
SMALL_STUDIES = [
    ("seedlings", "the height (cm)", "the weekly water (dl)", "the daily light (hours)"),
    ("repairs", "the time taken (hours)", "the number of new parts", "the machine's age (years)"),
    ("pupils", "the mark in a quiz", "the practice (hours)", "the number of lessons"),
    ("market stalls", "the sales (crates)", "the time open (hours)", "the number of varieties"),
]
# Five deviations from a mean, for which the hat matrix has short, exact decimals.
_DEVIATIONS = [
    (-2, -1, 0, 1, 2),
    (-3, -1, 0, 1, 3),
    (-4, -3, 0, 3, 4),
    (-5, -2, 1, 2, 4),
    (-5, -1, 1, 2, 3),
    (-4, -2, -1, 2, 5),
    (-3, -2, -1, 1, 5),
]


@kind("Fit a line from its sums", "normal_equations", minutes=8, formulas=[NORMAL_EQUATIONS])
def line_from_sums(draw: Draw) -> Question:
    """Solve the normal equations of a line, and place one point against it."""
    cases, response, predictor, _ = draw.pick(SMALL_STUDIES)
    n = draw.pick([8, 10])
    x = draw.rng.integers(1, 10, n)
    y = np.rint(draw.number(4, 9) + draw.number(0.7, 1.6) * x + draw.rng.uniform(-3, 3, n))
    sx, sy, sum_xx, sum_xy = map(int, (x.sum(), y.sum(), x @ x, x @ y))
    sxx, sxy = sum_xx - sx**2 / n, sum_xy - sx * sy / n
    draw.require(sxx > 4 * n and sxy > 0.06 * sum_xy)
    slope = sxy / sxx
    intercept = (sy - slope * sx) / n
    residuals = y - intercept - slope * x
    i = int(np.argmax(abs(residuals)))
    draw.require(intercept > 0.3 * sy / n and abs(residuals[i]) > 1.2)

    def line(slope: float) -> dict[str, float]:
        return {"slope": slope, "intercept": (sy - slope * sx) / n}

    def says(positive: bool, above: bool) -> str:
        sign, side = "positive" if positive else "negative", "above" if above else "below"
        return f"Its residual is {sign}, and it lies {side} the line."

    up = bool(residuals[i] > 0)
    return Question(
        rf"""For $n = {n}$ {cases}, $y$ is {response} and $x$ is {predictor}. A line with an
intercept is fitted by least squares. The data have

$$\sum x_i = {sx}, \quad \sum y_i = {sy}, \quad \sum x_i^2 = {sum_xx}, \quad
\sum x_i y_i = {sum_xy}.$$""",
        [
            Part(
                "slope",
                3,
                r"Find the slope $\hat\beta_1$.",
                rf"The normal equations are ${n} b_0 + {sx} b_1 = {sy}$ and ${sx} b_0 + "
                rf"{sum_xx} b_1 = {sum_xy}$. Eliminating $b_0$ gives $\hat\beta_1 = "
                rf"({sum_xy} - {sx} \times {sy}/{n})/({sum_xx} - {sx}^2/{n}) = "
                f"{num(sxy)}/{num(sxx)} = {num(slope)}$.",
            ),
            Part(
                "intercept",
                2,
                r"Find the intercept $\hat\beta_0$.",
                "By the first equation, the line passes through the point of means: "
                rf"$\hat\beta_0 = {num(sy / n)} - {num(slope)} \times {num(sx / n)}$.",
            ),
            Part(
                "reading",
                1,
                f"One of the points has $x = {x[i]}$ and $y = {num(y[i])}$. Which is true of it?",
                rf"Its fitted value is ${num(intercept)} + {num(slope)} \times {x[i]} = "
                rf"{num(y[i] - residuals[i])}$, and $e = y - \hat y = {num(residuals[i], 3)}$.",
            ),
        ],
        by_hand(
            line(slope),
            known("sums_not_centred", line(sum_xy / sum_xx)),
            known("sums_not_centred", line(sxy / sum_xx)),
            known("totals_for_means", {"intercept": sy - slope * sx}),
            known("mean_for_intercept", {"intercept": sy / n}),
            hint="XᵀX holds n, Σx and Σx², and XᵀY holds Σy and Σxy.",
        )
        + draw.options(
            "reading",
            says(up, up),
            {
                says(not up, not up): "point_misplaced",
                says(not up, up): "sign_reversed",
                says(up, not up): "sign_reversed",
            },
        ),
    )


@kind(
    "Solve the normal equations",
    "normal_equations",
    minutes=8,
    formulas=[NORMAL_EQUATIONS, INVERSE],
)
def solve_normal_equations(draw: Draw) -> Question:
    """Find β̂ for two centred predictors, and see what dropping one does."""
    cases, response, first, second = draw.pick(SMALL_STUDIES)
    n = draw.whole(10, 20)
    s11, s22 = draw.whole(2 * n, 5 * n), draw.whole(2 * n, 5 * n)
    s12 = round(draw.pick([-1, 1]) * draw.number(0.25, 0.6) * np.sqrt(s11 * s22))
    block = np.array([[s11, s12], [s12, s22]])
    t1, t2 = np.rint(block @ [draw.number(0.5, 1.5), draw.number(0.5, 1.5)])
    total, determinant = draw.whole(11 * n, 18 * n), s11 * s22 - s12**2
    draw.require(min(t1, t2) > 0)
    b1, b2 = np.linalg.solve(block, [t1, t2])
    flipped = np.linalg.solve(block * [[1, -1], [-1, 1]], [t1, t2])
    rises = draw.exceeds(t1 / s11, b1)

    larger, smaller = (f"It becomes {size}." for size in ("larger", "smaller"))
    return Question(
        rf"""For {n} {cases}, $y$ is {response}. It is regressed, with an intercept, on $x_1$,
{first}, and $x_2$, {second}, each less its mean. With the columns in that order,

$$X^\top X = {matrix([[n, 0, 0], [0, s11, s12], [0, s12, s22]])}, \qquad
X^\top Y = {matrix([total, t1, t2])}.$$""",
        [
            Part(
                "intercept",
                1,
                r"Find $\hat\beta_0$.",
                f"The first normal equation stands alone: ${n} b_0 = {total}$.",
            ),
            Part(
                "first",
                2,
                r"Find $\hat\beta_1$.",
                f"The other two are ${linear({'b_1': s11, 'b_2': s12})} = {num(t1)}$ and "
                f"${linear({'b_1': s12, 'b_2': s22})} = {num(t2)}$, with determinant "
                rf"${s11} \times {s22} - {bracketed(s12)}^2 = {determinant}$. So $\hat\beta_1 = "
                rf"({s22} \times {num(t1)} - {bracketed(s12)} \times {num(t2)})/{determinant}$.",
            ),
            Part(
                "second",
                2,
                r"Find $\hat\beta_2$.",
                rf"In the same way, $\hat\beta_2 = ({s11} \times {num(t2)} - {bracketed(s12)} "
                rf"\times {num(t1)})/{determinant}$.",
            ),
            Part(
                "reading",
                1,
                "The model is fitted again without $x_2$. What happens to the slope of $x_1$?",
                f"Strike out the row and column of $x_2$. The slope is then ${num(t1)}/{s11} = "
                f"{num(t1 / s11, 3)}$, in place of ${num(b1, 3)}$.",
            ),
        ],
        by_hand(
            {"intercept": total / n, "first": b1, "second": b2},
            known("totals_for_means", {"intercept": total}),
            known("equations_solved_apart", {"first": t1 / s11, "second": t2 / s22}),
            known("inverse_keeps_signs", {"first": flipped[0], "second": flipped[1]}),
            hint="Write out the three equations. The zeros split them into one and a pair.",
        )
        + draw.options(
            "reading",
            larger if rises else smaller,
            {
                smaller if rises else larger: "slopes_miscompared",
                "It stays the same.": "same_slope_alone",
            },
        ),
    )


@kind("A row of the hat matrix", "hat_matrix", minutes=7, formulas=[HAT_MATRIX])
def hat_matrix_row(draw: Draw) -> Question:
    """Complete a row of P, and get a fitted value and a residual's variance from it."""
    cases, response, predictor, _ = draw.pick(SMALL_STUDIES)
    u, i, sigma = np.array(draw.pick(_DEVIATIONS)), draw.pick([0, 0, 1, 3, 4, 4]), draw.whole(2, 4)
    x = u - u[0] + draw.whole(1, 3)
    y = np.rint(draw.number(6, 9) + draw.number(0.8, 1.5) * x + draw.rng.uniform(-1, 1, 5) * sigma)
    row = np.round(1 / 5 + u[i] * u / (u @ u), 6)
    leverage, fitted, name = row[i], row @ y, f"p_{{{i + 1}{i + 1}}}"
    high = draw.exceeds(leverage, 2 / 5)

    def says(high: bool, tight: bool) -> str:
        size, spread = "above" if high else "below", "less" if tight else "more"
        return f"Its leverage is {size} the average, so its residual varies {spread} than average."

    rows = [
        ["$x_j$", *x],
        ["$y_j$", *y],
        [f"$p_{{{i + 1}j}}$", *("?" if j == i else row[j] for j in range(5))],
    ]
    products = " + ".join(rf"{bracketed(p)} \times {num(v)}" for p, v in zip(row, y, strict=True))
    return Question(
        rf"""For five {cases}, $y$ is {response} and $x$ is {predictor}. A line with an intercept
is fitted. The errors are uncorrelated, with $\sigma = {sigma}$. The table has the data, and row
{i + 1} of the hat matrix $P$ with one entry missing.

{table(["$j$", *"12345"], rows)}""",
        [
            Part(
                "leverage",
                2,
                f"Find the missing entry, the leverage ${name}$.",
                r"The ones are a column of $X$, so $P\mathbf{1} = \mathbf{1}$ and each row of $P$ "
                f"adds up to 1. So ${name} = 1 - {bracketed(1 - leverage)}$.",
            ),
            Part(
                "fitted",
                2,
                rf"Find the fitted value $\hat Y_{i + 1}$.",
                rf"As $\hat Y = PY$, it is ${products}$.",
            ),
            Part(
                "variance",
                1,
                f"Find the variance of the residual $e_{i + 1}$.",
                rf"It is on the diagonal of $\sigma^2(I - P)$: ${sigma}^2 (1 - {num(leverage)})$.",
            ),
            Part(
                "reading",
                1,
                f"Compare observation {i + 1} with the average of the five.",
                r"The leverages add up to $\operatorname{tr} P = 2$, so they average $2/5 = 0.4$. "
                "The higher a leverage, the closer the line is drawn to that point.",
            ),
        ],
        by_hand(
            {"leverage": leverage, "fitted": fitted, "variance": sigma**2 * (1 - leverage)},
            known("row_sum_as_trace", {"leverage": leverage + 1}),
            known("own_response_left_out", {"fitted": fitted - leverage * y[i]}),
            known("residual_as_error", {"variance": sigma**2}),
            known("fitted_for_residual_variance", {"variance": sigma**2 * leverage}),
            known("sigma_not_squared", {"variance": sigma * (1 - leverage)}),
            hint="P leaves each column of X as it is, and one of those columns is all ones.",
        )
        + draw.options(
            "reading",
            says(high, high),
            {
                says(not high, not high): "average_leverage_misjudged",
                says(high, not high): "fitted_for_residual_variance",
                says(not high, high): "fitted_for_residual_variance",
            },
        ),
    )
