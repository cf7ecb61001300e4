"""Problems on validating a model: lecture 17."""

import numpy as np

from mlrlearn.exercises import Parts, known
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind, num, rounded, table

RMSE = r"\mathrm{RMSE} = \sqrt{\text{the mean of the squared errors}}"
DROPPING = r"\text{dropping a column changes AIC by } n\log\big(1 + t^2/(n - p)\big) - 2"


@kind("Cross-validate two models", "cross_validation", minutes=7, formulas=[RMSE])
def cross_validated_error(draw: Draw) -> Question:
    """Pool the errors of five folds, and choose a model by them."""
    setting, m = draw.setting(3), draw.whole(6, 9)
    n, larger_wins = 5 * m, draw.pick([True, False])
    luck = np.array(draw.shuffled([0.35, 0.6, 0.9, 1.3, 1.85])) * draw.rng.uniform(0.9, 1.1, (2, 5))
    luck[1] *= draw.number(0.6, 0.78) if larger_wins else draw.number(1.25, 1.45)
    scale = m * (setting.response.sd * draw.number(0.5, 0.7)) ** 2
    folds = np.array([[rounded(scale * one, 3) for one in row] for row in luck])
    totals = folds.sum(axis=1)
    small_sse = rounded(totals[0] * (1 - 4 / n) ** 2, 3)
    sse = rounded(min(totals[1] * (1 - 7 / n) ** 2, 0.95 * small_sse), 3)
    small, large = np.sqrt(totals / n)
    draw.require(draw.exceeds(small, large) == larger_wins)

    def validated(errors: np.ndarray) -> Parts:
        return {"small": errors[0], "large": errors[1]}

    rows = [["Small", *folds[0]], ["Large", *folds[1]]]
    held_out = [
        f"The {one} model, since it misses held-out rows by less." for one in ("small", "large")
    ]
    return Question(
        rf"""{setting.story(n)} Call this the small model. The large one adds the three products of
pairs of predictors. Fitted to all the rows, the small model has
$\mathrm{{SSE}} = {num(small_sse)}$, and the large one has $\mathrm{{SSE}} = {num(sse)}$.

The rows are dealt into five folds of {m}. Each fold is predicted from a fit to the other four, and
the table gives the sum of its squared errors.

{table(["Model", *(f"Fold {one}" for one in range(1, 6))], rows)}""",
        [
            Part(
                "training",
                1,
                "Compute the training RMSE of the large model.",
                rf"It is the root of the plain mean of the squared residuals, "
                rf"$\sqrt{{{num(sse)}/{n}}}$.",
            ),
            Part(
                "small",
                2,
                "Compute the cross-validated RMSE of the small model, over all the rows.",
                f"Each row is predicted once, so pool the {n} squared errors. The folds add up to "
                rf"${num(totals[0])}$. Take one root: $\sqrt{{{num(totals[0])}/{n}}}$.",
            ),
            Part(
                "large",
                1,
                "Compute that of the large model.",
                rf"In the same way, it is $\sqrt{{{num(totals[1])}/{n}}} = {num(large)}$.",
            ),
            Part(
                "choice",
                2,
                "Which model would you use to predict new rows, and why?",
                "Added columns always lower the training error, so only the held-out errors can "
                f"decide. The small model's is ${num(small, 3)}$, and the large model's is "
                f"${num(large, 3)}$.",
            ),
        ],
        by_hand(
            {"training": np.sqrt(sse / n), "small": small, "large": large},
            known("sigma_for_rmse", {"training": np.sqrt(sse / (n - 7))}),
            known("mse_for_rmse", {"training": sse / n, **validated(totals / n)}),
            known("folds_averaged", validated(np.sqrt(folds / m).mean(axis=1))),
            known("folds_for_rows", validated(np.sqrt(totals / 5))),
            hint="Only a row that took no part in a fit can say how well it predicts.",
        )
        + draw.options(
            "choice",
            held_out[larger_wins],
            {
                held_out[not larger_wins]: "held_out_misread",
                "The large model, since it misses the fitted rows by less.": "training_as_guide",
                "The small model, since fewer columns always predict better.": "smaller_as_better",
            },
        ),
    )


@kind("A step of a backward search", "stepwise", minutes=7, formulas=[DROPPING])
def backward_step(draw: Draw) -> Question:
    """Find the column that a search by AIC tries first, and whether it goes."""
    k, n = 4, draw.whole(20, 40)
    setting, df = draw.setting(k), n - k - 1
    # The change in AIC is a difference, so it is kept well away from 0.
    weakest = draw.pick([draw.number(0.35, 0.8), draw.number(1.75, 2.2)])
    aims = draw.shuffled([weakest, *(weakest + draw.number(0.5, 2.5) for _ in range(k - 1))])
    errors = np.array([setting.slope_error(one, n, 0.6) for one in setting.predictors])
    signs = [one.sign for one in setting.predictors]
    slopes = np.array([rounded(one, 3) for one in errors * signs * np.array(aims)])
    sizes = np.abs(slopes / errors)
    j, smallest = int(np.argmin(sizes)), int(np.argmin(np.abs(slopes)))
    t = sizes[j]
    rise = n * np.log1p(t**2 / df)
    drops = draw.exceeds(2, rise)
    draw.require(smallest != j)

    def using(t: float) -> Parts:
        return {"t": t, "change": n * np.log1p(t**2 / df) - 2}

    steps = [f"It drops $x_{i + 1}$, and fits again." for i in range(k)]
    stop = "It stops, and keeps all four."
    wrong = {text: "weakest_missed" for text in steps if text != steps[j]}
    wrong[stop if drops else steps[j]] = "aic_change_misread"
    rows = [[f"$x_{i + 1}$", slopes[i], errors[i]] for i in range(k)]
    return Question(
        f"""{setting.story(n)}

{table(["Predictor", "Estimate", "Standard error"], rows)}

A backward search by AIC starts from this model. Its first candidate is the predictor whose loss
would leave the lowest AIC.""",
        [
            Part(
                "t",
                2,
                "Give $|t|$ for that candidate.",
                f"Each estimate over its standard error gives $|t| = "
                f"{', '.join(num(one, 3) for one in sizes)}$. The smallest costs the least SSE, "
                f"so the candidate is $x_{j + 1}$, with ${num(abs(slopes[j]))}/{num(errors[j])}$.",
            ),
            Part(
                "change",
                2,
                "Compute AIC without the candidate less AIC with it. Logarithms are natural.",
                f"With $n - p = {df}$, the worse fit adds "
                rf"${n}\log(1 + {num(t)}^2/{df}) = {num(rise)}$, and one coefficient fewer "
                "saves 2.",
            ),
            Part(
                "step",
                2,
                "What does the search do?",
                f"A lower AIC is better. Dropping $x_{j + 1}$ would "
                + (
                    "lower it the most."
                    if drops
                    else "raise it, and any other would raise it more."
                ),
            ),
        ],
        by_hand(
            using(t),
            known("smallest_slope_as_weakest", using(sizes[smallest])),
            known("saved_charge_left_out", {"change": rise}),
            known("log10_key", {"change": rise / np.log(10) - 2}),
            hint="A column's t says how much SSE would rise without it. Is that worth its charge?",
        )
        + draw.options("step", steps[j] if drops else stop, wrong),
    )
