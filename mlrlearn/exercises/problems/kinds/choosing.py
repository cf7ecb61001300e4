"""Problems on comparing models: lecture 10."""

from collections.abc import Sequence

import numpy as np

from mlrlearn.exercises import Recipe, known, recipes
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind, matching, num, table
from mlrlearn.exercises.problems.kinds.f_tests import total_ss
from mlrlearn.theory.selection import aic, bic, mallows_cp
from mlrlearn.theory.variation import adjusted_r_squared

ADJUSTED = r"R^2_{\text{adj}} = 1 - \dfrac{\mathrm{SSE}/(n - p)}{\mathrm{SST}/(n - 1)}"
MISFIT = r"-2\ell = n\log(2\pi\,\mathrm{SSE}/n) + n \text{ at the maximum}"
CRITERIA = r"\mathrm{AIC} = -2\ell + 2(p + 1), \quad \mathrm{BIC} = -2\ell + (p + 1)\log n"
MALLOWS = r"C_p = \mathrm{SSE}/\hat\sigma^2_{\text{largest model}} - n + 2p"
_TIE = 2  # a smaller difference in AIC, BIC or Cp means little
_NUMBERS = {"first": 1, "second": 2, "third": 3}  # not letters, which are for options
_PREFERENCES = {
    (False, False): "Both prefer model 1.",
    (True, True): "Both prefer model 2.",
    (True, False): "AIC prefers model 2, and BIC model 1.",
    (False, True): "AIC prefers model 1, and BIC model 2.",
}


@kind("Compare models by adjusted R-squared", "adjusted_r2", minutes=7, formulas=[ADJUSTED])
def adjusted_comparison(draw: Draw) -> Question:
    """Compute adjusted R² for three nested models, and choose one."""
    n, setting, sizes = draw.whole(12, 17), draw.setting(5), {"first": 1, "second": 3, "third": 5}
    sst = total_ss(draw, setting, n)
    sses = [round(sst * draw.number(0.4, 0.65))]
    for k, useful in zip([3, 5], draw.pick([(0, 0), (1, 0), (1, 1)]), strict=True):
        f = draw.number(1.8, 4) if useful else draw.number(0.05, 0.35)
        sses.append(round(sses[-1] / (1 + 2 * f / (n - k - 1))))
    draw.require(sses[0] > sses[1] > sses[2])
    sse = dict(zip(sizes, sses, strict=True))
    sigma2 = {name: sse[name] / (n - k - 1) for name, k in sizes.items()}
    best, rival, _ = sorted(sigma2, key=sigma2.__getitem__)
    draw.exceeds(sigma2[rival], sigma2[best])

    falls = np.repeat(-np.diff([sst, *sses]) / [1, 2, 2], [1, 2, 2])
    study, full = matching(n, sse["third"], list(np.sqrt(falls)))
    fits = {name: study.fit(f"y ~ {' + '.join(full.terms[:k])}") for name, k in sizes.items()}

    miscounted = {  # with one predictor, this slip gives plain R²
        one: adjusted_r_squared(sse[one], sst, n - k, n - 1) for one, k in sizes.items() if k > 1
    }
    parts = [
        Part(
            name,
            2 if name == "first" else 1,
            f"Compute the adjusted $R^2$ of model {_NUMBERS[name]}, as a decimal.",
            f"It has $p = {k + 1}$ coefficients, with the intercept. Divide each sum of squares by "
            rf"its degrees of freedom: $1 - \dfrac{{{sse[name]}/{n - k - 1}}}{{{sst}/{n - 1}}} = "
            rf"1 - \dfrac{{{num(sigma2[name])}}}{{{num(sst / (n - 1))}}}$.",
        )
        for name, k in sizes.items()
    ]
    choose = Part(
        "best",
        1,
        "Which model does adjusted $R^2$ choose?",
        "Higher is better. Plain $R^2$ would choose the largest model, whatever the data.",
    )
    return Question(
        rf"""{setting.story(n)} Two smaller models are fitted too, with an intercept and the same
rows. The total sum of squares is $\mathrm{{SST}} = {sst}$.

{_models([range(1, k + 1) for k in sizes.values()], sses)}""",
        [*parts, choose],
        recipes.adjusted_r_squared(**fits)
        .entries("r2_adj", **{name: name for name in sizes})
        .plus(known("n_minus_k", miscounted))
        + _winner(draw, best),
        study,
    )


@kind("Compare models by AIC and BIC", "aic_and_bic", minutes=8, formulas=[MISFIT, CRITERIA])
def aic_against_bic(draw: Draw) -> Question:
    """Set the gain in fit against each criterion's charge."""
    n, (k, q) = draw.whole(45, 70), draw.pick([(1, 3), (2, 3), (1, 4)])
    setting, charges = draw.setting(k + q), np.array([2, np.log(n)]) * q
    by_aic, by_bic = charges
    low, high = draw.pick(
        [(1.5, by_aic - _TIE), (by_aic + _TIE, by_bic - _TIE), (by_bic + _TIE, 25)]
    )
    small = round(total_ss(draw, setting, n) * draw.number(0.4, 0.7))
    big = round(small * np.exp(-draw.number(low, high) / n))
    fall = n * np.log(small / big)
    changes = [one(big, n, k + q + 1) - one(small, n, k + 1) for one in (aic, bic)]
    draw.require(min(np.abs(changes)) > _TIE)

    def answers(fall: float, charges: np.ndarray = charges) -> dict[str, float]:
        return {"fall": fall, "aic": charges[0] - fall, "bic": charges[1] - fall}

    right = _PREFERENCES[changes[0] < 0, changes[1] < 0]
    wrong = {text: "criterion_misread" for text in _PREFERENCES.values() if text != right}
    return Question(
        f"""{setting.story(n)} A smaller model, also with an intercept, is fitted to the same rows.
Logarithms are natural.

{_models([range(1, k + 1), range(1, k + q + 1)], [small, big])}""",
        [
            Part(
                "fall",
                2,
                r"By how much is $-2\ell$ lower for model 2 than for model 1? Work from the ratio "
                "of the two SSEs, so that no digits are lost.",
                rf"In the difference, everything but $n\log\mathrm{{SSE}}$ cancels. That leaves "
                rf"${n}\log({small}/{big}) = {num(fall)}$.",
            ),
            Part(
                "aic",
                2,
                "Give the AIC of model 2 minus that of model 1, with its sign.",
                rf"Counting $\sigma$, the models have {k + 2} and {k + q + 2} parameters. AIC "
                rf"charges 2 for each of the {q} more: $2 \times {q} - {num(fall)}$.",
            ),
            Part(
                "bic",
                1,
                "Give the BIC of model 2 minus that of model 1, with its sign.",
                rf"BIC charges $\log {n} = {num(np.log(n))}$ for each: "
                f"${num(charges[1])} - {num(fall)}$.",
            ),
            Part(
                "preference",
                1,
                "Which model does each of AIC and BIC prefer?",
                "Lower is better, so a criterion prefers model 2 just when its difference is "
                f"negative. The differences are ${num(changes[0], 3)}$ for AIC, and "
                f"${num(changes[1], 3)}$ for BIC.",
            ),
        ],
        by_hand(
            {"fall": fall, "aic": changes[0], "bic": changes[1]},
            known("log10_key", answers(fall / np.log(10))),
            known("log10_key", {"bic": q * np.log10(n) - fall}),
            known("charged_once", answers(fall, charges / q)),
            known("models_subtracted_backwards", {"aic": -changes[0], "bic": -changes[1]}),
            hint="The larger model fits better, but pays for each further parameter.",
        )
        + draw.options("preference", right, wrong),
    )


@kind("Compare models by Mallows's Cp", "prediction_error", minutes=7, formulas=[MALLOWS])
def mallows_comparison(draw: Draw) -> Question:
    """Compute Cp for two models that are not nested, and set them against the largest."""
    n, setting, best = draw.whole(20, 40), draw.setting(5), draw.pick(list(_NUMBERS))
    order, df = draw.shuffled(range(1, 6)), n - 6
    full = round(total_ss(draw, setting, n) * draw.number(0.25, 0.45))
    sigma2, columns = full / df, {"first": 3, "second": 4}
    sse = {}
    for name, p in columns.items():
        aim = p - draw.number(0.6, 1.6) if name == best else draw.number(8.5, 20)
        sse[name] = round(sigma2 * (aim + n - 2 * p))

    def each(sigma2: float, uncounted: int = 0) -> dict[str, float]:
        return {one: mallows_cp(sse[one], n, p - uncounted, sigma2) for one, p in columns.items()}

    cp = each(sigma2)
    least, rival, _ = sorted([*cp.values(), 6])
    draw.require(rival - least > _TIE and min(sse.values()) > full)
    parts = [
        Part(
            name,
            2 if name == "first" else 1,
            f"Compute $C_p$ for model {_NUMBERS[name]}.",
            f"With the intercept it has {p} columns, so "
            rf"$C_p = {sse[name]}/{num(sigma2)} - {n} + 2 \times {p}$.",
        )
        for name, p in columns.items()
    ]
    return Question(
        f"""{setting.story(n)} Two smaller models are fitted too, with an intercept and the same
rows. All three are to be compared by Mallows's $C_p$.

{_models([sorted(order[:2]), sorted(order[1:4]), range(1, 6)], [*sse.values(), full])}""",
        [
            Part(
                "sigma2",
                1,
                r"Compute the estimate $\hat\sigma^2$ that $C_p$ uses.",
                "It comes from the largest model, which is taken to be right: "
                f"${full}/({n} - 6) = {num(sigma2)}$.",
            ),
            *parts,
            Part(
                "best",
                2,
                "Which of the three models does $C_p$ choose?",
                "The largest model always has $C_p = p$, which is 6 here. Lower is better, and the "
                f"three values are ${num(cp['first'], 3)}$, ${num(cp['second'], 3)}$ and $6$.",
            ),
        ],
        by_hand(
            {"sigma2": sigma2, **cp},
            known("n_for_df", {"sigma2": full / n, **each(full / n)}),
            known("n_minus_k", {"sigma2": full / (df + 1), **each(full / (df + 1))}),
            known("own_sigma_in_cp", columns),
            known("k_in_cp", each(sigma2, uncounted=1)),
            hint="Cp measures every model's SSE in one and the same unit, and charges for columns.",
        )
        + _winner(draw, best),
    )


def _models(predictors: Sequence[Sequence[int]], sses: Sequence[int]) -> str:
    lists = [", ".join(f"$x_{j}$" for j in one) for one in predictors]
    return table(["Model", "Predictors", "SSE"], zip("123", lists, sses, strict=False))


def _winner(draw: Draw, best: str) -> Recipe:
    """Make the part `best`, a choice among three models, of which the third is the largest."""
    wrong = {
        f"Model {number}.": "choosing_by_r2" if name == "third" else "criterion_misread"
        for name, number in _NUMBERS.items()
        if name != best
    }
    return draw.options("best", f"Model {_NUMBERS[best]}.", wrong)
