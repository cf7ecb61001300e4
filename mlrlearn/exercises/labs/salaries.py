"""The salaries lab's numbers. Its questions, options and hints are in its solution notebook."""

import numpy as np
import pandas as pd

from mlrlearn.exercises import (
    Lab,
    Names,
    Parts,
    Proportions,
    Recipe,
    Study,
    from_notebook,
    known,
    recipes,
    write_up,
)
from mlrlearn.exercises.recipes.remedies.variances import variance_by_group
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "07_salaries.ipynb"
DATA = load("salaries")
GAP = "sex[Male]"
RAW = lm("log(salary) ~ sex", DATA)
FULL = lm("log(salary) ~ rank + discipline + since_phd + service + sex", DATA)
DOLLARS = lm("salary ~ rank + discipline + since_phd + service + sex", DATA)
NO_RANK = lm("log(salary) ~ discipline + since_phd + service + sex", DATA)
ANALYSES = ["usual", "robust", "weighted", "both"]


def _analyses(study: Study) -> dict[str, Fit]:
    def fit_all() -> dict[str, Fit]:
        usual = study.fit(FULL)
        weights = 1 / variance_by_group(usual.residuals, study.data["rank"])
        weighted = lm(FULL.formula, study.data, weights=weights)
        fits = [usual, usual.robust(), weighted, weighted.robust()]
        return dict(zip(ANALYSES, fits, strict=True))

    return study.once("analyses", fit_all)


def _p_values(study: Study) -> pd.Series:
    return pd.Series({name: fit.p_values[GAP] for name, fit in _analyses(study).items()})


def _findings(p_values: pd.Series) -> Parts:
    return {"p_values": p_values, "significant": list(p_values.index[p_values < 0.05])}


def _ratio(fit: Fit) -> Recipe:
    return recipes.log_ratio(fit, GAP, 1)


def _statistic(fit: Fit, part: str) -> Recipe:
    return recipes.breusch_pagan(fit).only("statistic").renamed(statistic=part)


# `vary` moves the gap, so which analyses find it differs from student to student.
FOUR_ANALYSES = Recipe(
    {"p_values": Proportions(ANALYSES), "significant": Names(ANALYSES)},
    lambda study: _findings(_p_values(study)),
    [known("one_tail", lambda study: _findings(_p_values(study) / 2))],
)

WRITE_UP = write_up(
    faulty={
        2: "A logarithm is a remedy to try, and its success has to be checked. Look again at the "
        "residuals of the logged model, and at its Breusch–Pagan test.",
        4: "Compare the two standard errors of `sex`. A sandwich can be smaller than the usual "
        "formula, so the usual test need not be the bolder one.",
        6: "The bootstrap draws from the same people, so it brings no new evidence. It is a "
        "second way to compute one standard error.",
        7: "Rank was held fixed, so the model compares people who reached the same rank. It says "
        "nothing of who is promoted, or when.",
    },
    sound={
        1: "It describes these salaries, says that nothing is held fixed, and claims no cause.",
        3: "Unequal variances do leave least squares unbiased. They spoil its usual standard "
        "errors, and its claim to be the most precise.",
        5: "Compare the coefficient of `sex` alone with that in the full model. The sentence "
        "reports the change, and does not call either gap fair or unfair.",
        8: "The table has no column for these things, and they could move the gap either way.",
    },
)

RECIPES = {
    1: _ratio(RAW).mistaken_for(_ratio(FULL)),
    2: _statistic(DOLLARS, "dollars") + _statistic(FULL, "logs"),
    3: recipes.slope(FULL, GAP).mistaken_for(recipes.slope(DOLLARS, GAP)),
    4: recipes.robust_error(FULL, GAP),
    5: recipes.group_weights(FULL, GAP, "rank"),
    6: recipes.bootstrap_error(FULL, GAP, draws=2000, seed=1),
    7: FOUR_ANALYSES,
    8: recipes.interval(NO_RANK.robust(), GAP)
    .mistaken_for(recipes.interval(FULL.robust(), GAP))
    .mistaken_for(recipes.interval(NO_RANK, GAP), "usual_for_robust"),
    9: WRITE_UP,
}


def _vary(salaries: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Narrow or widen the gap between the sexes, then stretch and jitter every salary."""
    gap = rng.uniform(-0.015, 0.03) * (salaries["sex"] == "Male")
    factor = rng.uniform(0.85, 1.2) * np.exp(gap + rng.normal(0, 0.025, len(salaries)))
    return salaries.assign(salary=(salaries["salary"] * factor).round().astype("int64"))


def _gap(study: Study, model: Fit) -> float:
    return study.fit(model).coef[GAP]


def _robust_over_usual(study: Study) -> pd.Series:
    return _analyses(study)["robust"].se / study.fit(FULL).se


def _women_vary_less(study: Study) -> bool:
    spread = study.fit(FULL).residuals.groupby(study.data["sex"]).std()
    return spread["Female"] < 0.85 * spread["Male"]


def _analyses_agree(study: Study) -> bool:
    fits = _analyses(study).values()
    return np.ptp([fit.coef[GAP] for fit in fits]) < min(fit.se[GAP] for fit in fits)


STORY = {
    "men earn more, with nothing held fixed": lambda study: study.fit(RAW).t_values[GAP] > 2.2,
    "the funnel is there before and after the logarithm": lambda study: all(
        study.fit(model).breusch_pagan().p_value < 1e-6 for model in (DOLLARS, FULL)
    ),
    "the gap narrows as more is held fixed, but stays": lambda study: (
        _gap(study, RAW) > _gap(study, NO_RANK) > _gap(study, FULL) > 0.02
    ),
    "the sandwich lowers the error of sex": lambda study: _robust_over_usual(study)[GAP] < 0.85,
    "the sandwich raises that of service": lambda study: _robust_over_usual(study)["service"] > 1.2,
    "the women's residuals vary less": _women_vary_less,
    "the estimates are within a standard error of each other": _analyses_agree,
    "no p-value rounds to 0.05": lambda study: (_p_values(study) - 0.05).abs().min() > 0.001,
}

LAB = Lab("salaries", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), _vary, STORY)
