"""A problem on the leverage and influence of one row: lecture 9."""

import numpy as np

from mlrlearn.exercises import known
from mlrlearn.exercises.problems import Draw, Part, Question, bracketed, by_hand, kind, num, rounded
from mlrlearn.theory.diagnostics import cooks_distance, standardized

STANDARDISED = r"r_i = \dfrac{e_i}{\hat\sigma\sqrt{1 - p_{ii}}}, \quad \textstyle\sum_i p_{ii} = p"
COOK = r"D_i = \dfrac{r_i^2}{p}\cdot\dfrac{p_{ii}}{1 - p_{ii}}"
_ROWS = {
    (True, True): "Its leverage is high, and it is influential.",
    (True, False): "Its leverage is high, but it is not influential.",
    (False, True): "Its leverage is not high, but it is influential.",
    (False, False): "Its leverage is not high, and it is not influential.",
}


@kind("Judge one row's influence", "influence", minutes=7, formulas=[STANDARDISED, COOK])
def row_influence(draw: Draw) -> Question:
    """Go from a residual and a leverage to Cook's distance."""
    k, n = draw.whole(2, 3), draw.whole(16, 24)
    setting, p = draw.setting(k), k + 1
    y, bar = setting.response, 2 * p / n
    sigma = rounded(y.sd * draw.number(0.3, 0.5), 3)
    leverage = round(bar * draw.pick([draw.number(0.6, 0.88), draw.number(1.15, 1.6)]), 2)
    size = np.sqrt(draw.either_side(0.5) * p * (1 - leverage) / leverage)
    draw.require(size < 3.2)
    fitted = round(y.mean + y.sd * draw.number(-1, 1), 1)
    observed = round(fitted + draw.pick([-1, 1]) * size * sigma * np.sqrt(1 - leverage), 1)
    e, h = np.array(observed - fitted), np.array(leverage)

    def measures(r: np.ndarray, p: int = p) -> dict[str, float]:
        return {"standardised": float(r), "cook": float(cooks_distance(r, h, p))}

    right = measures(standardized(e, h, sigma**2))
    r, distance = right.values()
    high, influential = draw.exceeds(leverage, bar), draw.exceeds(distance, 0.5)
    verdict = _ROWS[high, influential]
    wrong = {text: "row_misjudged" for text in _ROWS.values() if text != verdict}
    return Question(
        rf"""{setting.story(n)}

The fit has $\hat\sigma = {num(sigma)}$. One {setting.case} has the response
$Y_i = {num(observed)}$, the fitted value $\hat Y_i = {num(fitted)}$, and the leverage
$p_{{ii}} = {num(leverage)}$.""",
        [
            Part(
                "standardised",
                2,
                "Compute its standardised residual, with its sign.",
                f"The residual is ${num(observed)} - {num(fitted)} = {num(float(e))}$. Divide it "
                rf"by its own standard error, ${num(sigma)}\sqrt{{1 - {num(leverage)}}} = "
                f"{num(sigma * np.sqrt(1 - leverage))}$.",
            ),
            Part(
                "cook",
                2,
                "Compute its Cook's distance.",
                f"With the intercept there are $p = {p}$ coefficients, so $D_i = "
                rf"\dfrac{{{bracketed(r)}^2}}{{{p}}} \times "
                rf"\dfrac{{{num(leverage)}}}{{{num(1 - leverage)}}} = {num(distance)}$.",
            ),
            Part(
                "verdict",
                2,
                "Call a leverage high if it is above twice the average leverage, and a row "
                "influential if its Cook's distance is above 0.5. Which holds for this row?",
                f"The leverages average $p/n$, and $p_{{ii}} = {num(leverage)} "
                rf"{'>' if high else '<'} 2 \times {p}/{n} = {num(bar, 3)}$. Influence takes a "
                f"residual as well, and $D_i = {num(distance, 3)} "
                f"{'>' if influential else '<'} 0.5$.",
            ),
        ],
        by_hand(
            right,
            known("raw_residuals", measures(e)),
            known("leverage_ignored", measures(e / sigma)),
            known("leverage_not_rooted", measures(e / sigma / (1 - h))),
            known("sign_reversed", {"standardised": -r}),
            known("k_in_cooks_distance", measures(np.array(r), k)),
            hint="A row of high leverage pulls the fit towards itself, so its residual varies "
            "less. Influence takes both a residual and leverage.",
        )
        + draw.options("verdict", verdict, wrong),
    )
