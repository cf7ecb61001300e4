"""Problems on ridge regression and the lasso: lecture 18."""

import numpy as np

from mlrlearn.exercises import Parts, known, recipes
from mlrlearn.exercises.problems import (
    Draw,
    Part,
    Question,
    bracketed,
    by_hand,
    kind,
    matching,
    num,
    rounded,
    table,
)

RIDGE = r"\hat\gamma_\lambda = (Z^\top Z + \lambda I)^{-1}Z^\top y"
MEAN_SQUARED_ERROR = r"\text{mean squared error} = \text{variance} + \text{bias}^2"
SOFT_THRESHOLD = (
    r"\text{lasso: } \operatorname{sign}(c)\max(|c| - \lambda,\ 0), \quad c = z^\top y/n"
)
_STANDARDISED = (
    "Each predictor is centred and divided by its scale, which is its root mean square about its "
    r"mean. The resulting columns $Z$ are uncorrelated, so that $Z^\top Z = nI$."
)


@kind("Ridge's bias and variance", "ridge", minutes=9, formulas=[RIDGE, MEAN_SQUARED_ERROR])
def ridge_tradeoff(draw: Draw) -> Question:
    """Shrink one slope of uncorrelated predictors, and see whether that pays."""
    setting, n = draw.setting(2), draw.pick([20, 24, 30, 36, 40])
    penalty, x = round(n * draw.number(0.25, 0.8)), setting.predictors[0]
    sigma = rounded(setting.response.sd * draw.number(0.6, 0.9), 2)
    factor, plain = n / (n + penalty), sigma**2 / n
    break_even = np.sqrt(plain * (1 + factor) / (1 - factor))
    truth = rounded(x.sign * draw.either_side(break_even), 2)
    slope = rounded(truth * draw.number(0.7, 1.3), 3)
    bias, variance = (factor - 1) * truth, factor**2 * plain
    wins = draw.exceeds(plain, variance + bias**2)

    def using(factor: float) -> Parts:
        bias = (factor - 1) * truth
        return {"bias": bias, "mse": factor**2 * plain + bias**2}

    study, fit = matching(n, sigma**2, [slope / x.sd], [[1 / (n * x.sd**2)]])
    better = "Ridge: the variance that it saves outweighs its squared bias."
    worse = "Least squares: ridge's squared bias outweighs the variance saved."
    return Question(
        rf"""{setting.story(n)} {_STANDARDISED} The scale of $x_1$ is ${num(x.sd)}$, and the
least-squares slope of its column in $Z$ is ${num(slope)}$.

Ridge regression minimises $\lVert y - Zb\rVert^2 + \lambda\lVert b\rVert^2$, for the centred $y$,
with $\lambda = {penalty}$ fixed in advance. Suppose that the true slope of that column is
$\gamma_1 = {num(truth)}$, and that $\sigma = {num(sigma)}$.""",
        [
            Part(
                "slope",
                2,
                "Compute ridge's slope for $x_1$, in the data's own units.",
                rf"With $Z^\top Z = nI$, ridge multiplies each least-squares slope by $n/(n + "
                rf"\lambda) = {n}/{n + penalty} = {num(factor)}$. Then divide by the scale: "
                rf"${num(factor)} \times {bracketed(slope)}/{num(x.sd)}$.",
            ),
            Part(
                "bias",
                1,
                r"Compute the bias of ridge's estimator of $\gamma_1$, with its sign.",
                "Least squares is unbiased, so ridge's mean is that factor times the truth. The "
                rf"bias is $({num(factor)} - 1) \times {bracketed(truth)} = {num(bias)}$.",
            ),
            Part(
                "mse",
                2,
                "Compute the mean squared error of that estimator.",
                rf"Least squares has variance $\sigma^2/n = {num(plain)}$, so ridge has "
                rf"${num(factor)}^2 \times {num(plain)} = {num(variance)}$. Add the squared bias, "
                f"${num(bias**2)}$.",
            ),
            Part(
                "winner",
                1,
                r"Which estimates $\gamma_1$ with the smaller mean squared error, and why?",
                "Least squares has no bias, so its mean squared error is its variance, "
                f"${num(plain, 3)}$. Ridge's is ${num(variance + bias**2, 3)}$.",
            ),
        ],
        recipes.ridge(fit, penalty)
        .entries("slopes", slope="x1")
        .plus(known("ridge_without_n", {"slope": slope / (1 + penalty) / x.sd}))
        + by_hand(
            using(factor),
            known("ridge_without_n", using(1 / (1 + penalty))),
            known("bias_reversed", {"bias": -bias}),
            known("bias_left_out", {"mse": variance}),
            known("factor_not_squared", {"mse": factor * plain + bias**2}),
            hint="With uncorrelated columns, ridge multiplies every slope by one factor.",
        )
        + draw.options(
            "winner",
            better if wins else worse,
            {
                worse if wins else better: "tradeoff_misjudged",
                "Least squares: by Gauss-Markov, no linear estimator beats it.": "best_of_all",
                "Ridge: every positive penalty lowers the mean squared error.": "any_penalty_helps",
            },
        ),
        study,
    )


@kind("The lasso by hand", "lasso", minutes=7, formulas=[SOFT_THRESHOLD])
def lasso_slopes(draw: Draw) -> Question:
    """Soft-threshold the slopes of uncorrelated predictors, which come in the data's units."""
    setting, n = draw.setting(4), draw.whole(30, 80)
    penalty = rounded(setting.response.sd * draw.number(0.1, 0.16), 2)
    scales = np.array([one.sd for one in setting.predictors])
    signs = np.array([one.sign for one in setting.predictors])
    kept, asked, *others = draw.shuffled(range(4))
    aims = np.zeros(4)
    aims[[kept, asked]] = draw.number(1.6, 2.8), draw.either_side(1)
    aims[others] = draw.number(3, 4), draw.number(0.3, 2.5)
    slopes = np.array([rounded(one, 3) for one in signs * aims * penalty / scales])
    c = slopes * scales
    shrunk = c[kept] - signs[kept] * penalty
    stays = draw.exceeds(abs(c[asked]), penalty)

    rows = [[f"$x_{i + 1}$", slopes[i], scales[i]] for i in range(4)]
    keeps = "It keeps the slope, but moves it towards 0."
    drops = "It sets the slope to 0, though the true slope may not be 0."
    return Question(
        rf"""{setting.story(n)} The table gives the least-squares slopes, in the data's own units.

{table(["Predictor", "Slope", "Scale"], rows)}

{_STANDARDISED} The lasso minimises $\lVert y - Zb\rVert^2/(2n) + \lambda\sum_j |b_j|$, for the
centred $y$, with $\lambda = {num(penalty)}$.""",
        [
            Part(
                "slope",
                3,
                f"Compute the lasso's slope for $x_{kept + 1}$, in the data's own units.",
                "With uncorrelated columns, each slope is a problem of its own. The standardised "
                rf"slope is $c = {num(slopes[kept])} \times {num(scales[kept])} = {num(c[kept])}$. "
                rf"Moving it $\lambda$ towards 0 gives ${num(shrunk)}$, and in the data's units "
                f"that is ${num(shrunk)}/{num(scales[kept])}$.",
            ),
            Part(
                "penalty",
                2,
                r"What is the least $\lambda$ at which all four of the lasso's slopes are 0?",
                f"The standardised slopes are {', '.join(f'${num(one)}$' for one in c)}. Each "
                r"reaches 0 when $\lambda$ reaches its size, so the largest size decides.",
            ),
            Part(
                "fate",
                1,
                rf"At $\lambda = {num(penalty)}$, what does the lasso do with $x_{asked + 1}$?",
                f"Its standardised slope has $|c| = {num(abs(c[asked]))} {'>' if stays else '<'} "
                rf"\lambda$. Neither keeping a slope nor dropping it is a test.",
            ),
        ],
        by_hand(
            {"slope": shrunk / scales[kept], "penalty": np.abs(c).max()},
            known("left_scaled", {"slope": shrunk}),
            known("lasso_refitted", {"slope": slopes[kept]}),
            known("moved_from_zero", {"slope": (c[kept] + signs[kept] * penalty) / scales[kept]}),
            known(
                "raw_slopes_penalised",
                {
                    "slope": signs[kept] * max(abs(slopes[kept]) - penalty, 0),
                    "penalty": np.abs(slopes).max(),
                },
            ),
            known("first_zero_for_last", {"penalty": np.abs(c).min()}),
            hint="The penalty acts on the standardised slopes, and takes the same from each.",
        )
        + draw.options(
            "fate",
            keeps if stays else drops,
            {
                drops if stays else keeps: "threshold_misjudged",
                "It keeps the slope, which shows that the slope is significant.": "lasso_as_test",
                "It sets the slope to 0, which shows that the true slope is 0.": "lasso_as_test",
            },
        ),
    )


@kind("Choose a penalty", "choosing_penalty", minutes=7)
def one_standard_error(draw: Draw) -> Question:
    """Find the standard error of the lowest cross-validated error, and apply the rule."""
    setting, m = draw.setting(), draw.whole(12, 30)
    typical = (setting.response.sd * draw.number(0.55, 0.7)) ** 2
    luck = np.array(draw.shuffled([0.7, 0.85, 1, 1.15, 1.3])) * draw.rng.uniform(0.9, 1.1, 5)
    folds = np.array([rounded(typical * one, 2) for one in luck])
    lowest, sd = folds.mean(), folds.std(ddof=1)
    se, best, within = sd / np.sqrt(5), draw.whole(2, 3), draw.whole(1, 2)
    rises = [*(2.9, 1.5, 0.5)[-best:], 0, *(0.25, 0.65)[-within:], 1.5, 3.1, 5, 7]
    errors = [rounded(lowest + se * one * draw.number(0.9, 1.1), 4) for one in rises[:7]]
    penalties = rounded(setting.response.sd * draw.number(0.004, 0.007), 1) * 2 ** np.arange(7)
    chosen = best + within

    def largest(margin: float) -> float:
        return penalties[np.array(errors) <= lowest + margin].max()

    return Question(
        rf"""A lasso predicts {setting.response} of {setting.cases} from {draw.whole(15, 30)}
predictors. Its penalty is chosen by cross-validation, in five folds of {m} rows. The table gives
the mean squared error (MSE) over all the held-out rows.

{table(["Penalty", *penalties], [["MSE", *errors]])}

At the penalty with the lowest MSE, the five folds have these MSEs of their own.

{table(["Fold", 1, 2, 3, 4, 5], [["MSE", *folds]])}""",
        [
            Part(
                "se",
                3,
                "Compute the standard error of the lowest MSE, as that of a mean of five "
                "independent values, from their sample variance.",
                f"The folds' squared distances from their mean, ${num(lowest)}$, add up to "
                rf"${num(4 * sd**2)}$. So their standard deviation is $\sqrt{{{num(4 * sd**2)}/4}} "
                rf"= {num(sd)}$, and the standard error is ${num(sd)}/\sqrt 5 = {num(se)}$.",
            ),
            Part(
                "penalty",
                2,
                "Which penalty in the table does the one-standard-error rule choose?",
                f"The rule takes the largest penalty whose MSE is at most ${num(lowest)} + "
                f"{num(se)} = {num(lowest + se)}$. That one has MSE ${num(errors[chosen])}$, and "
                f"the next has ${num(errors[chosen + 1])}$.",
            ),
        ],
        by_hand(
            {"se": se, "penalty": largest(se)},
            known("fold_sd_for_se", {"se": sd, "penalty": largest(sd)}),
            known("fold_variance_divisor", {"se": folds.std() / np.sqrt(5)}),
            known("lowest_for_one_se", {"penalty": penalties[best]}),
            known("least_penalty_within", {"penalty": penalties[best - 1]}),
            hint="Among the fits that are about as good as the best, prefer the simplest.",
        ),
    )
