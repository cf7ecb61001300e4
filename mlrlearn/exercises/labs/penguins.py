"""The penguins lab's numbers. Its questions, options and hints are in its solution notebook."""

import numpy as np
import pandas as pd

from mlrlearn.exercises import Lab, Mistake, Number, Recipe, Study, from_notebook, recipes, write_up
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load

SOLUTION = COURSE / "labs" / "solutions" / "08_penguins.ipynb"
DATA = load("penguins").dropna().drop(columns=["flipper_length", "year"])
ONE_WAY = lm("bill_length ~ species", DATA)
ISLANDS = lm("bill_length ~ species + island", DATA)
TWO_WAY = lm("body_mass ~ species * sex", DATA)
POOLED = lm("bill_depth ~ bill_length", DATA)
PARALLEL = lm("bill_depth ~ bill_length + species", DATA)
SEPARATE = lm("bill_depth ~ bill_length * species", DATA)
WITH_SEX = lm("bill_depth ~ bill_length + species + sex", DATA)
LENGTH, EXTRA = "bill_length", "bill_length:species[Gentoo]"


def _slope(fit: Fit, part: str) -> Recipe:
    return recipes.slope(fit, LENGTH).only("slope").renamed(slope=part)


def _small_pair(sex: str) -> Recipe:
    return recipes.tukey_interval(TWO_WAY, "species", "Chinstrap - Adelie", ("sex", sex))


INTERACTION = (
    recipes.sequential(TWO_WAY, "species:sex")
    .only("f")
    .mistaken_for(recipes.overall_f(TWO_WAY).only("f"), "overall_for_partial")
)

FEMALES = Mistake(
    "the females for the males",
    "This compares the females. They are the reference level of `sex`, so the coefficient "
    "`species[Chinstrap]` is about them too.",
    _small_pair("female").right,
    id="reference_level",
)

GENTOO_SLOPE = Recipe(
    {"gentoo": Number()},
    lambda study: {"gentoo": study.fit(SEPARATE).coef[[LENGTH, EXTRA]].sum()},
    [
        Mistake(
            "a difference of slopes for a slope",
            "The interaction's coefficient says how far the Gentoos' slope is from that of the "
            "reference species.",
            lambda study: {"gentoo": study.fit(SEPARATE).coef[EXTRA]},
            id="interaction_for_slope",
        ),
        Mistake(
            "the reference species' slope",
            "Beside an interaction, the coefficient of `bill_length` is the slope of the Adelies "
            "alone.",
            lambda study: {"gentoo": study.fit(SEPARATE).coef[LENGTH]},
            id="reference_slope",
        ),
    ],
)

WRITE_UP = write_up(
    faulty={
        1: "F rejects the hypothesis that all the means are equal. One species that stood apart "
        "would be enough for that, so F cannot speak for each pair.",
        3: "Compare the islands' marginal means. Then ask which species live on Torgersen.",
        6: "That slope mixes the species, and nobody measured a bird twice. See which way the "
        "line runs within each species.",
        7: "A test that does not reject has not shown its hypothesis to be true. See how wide "
        "the intervals for the differences of the slopes are.",
    },
    sound={
        2: "This is just what Tukey's method promises, if the model holds.",
        4: "The test of the interaction supports this, and it claims no cause.",
        5: "It says which birds are compared, and agrees with the model that has `species`.",
        8: "Compare the slope before and after `sex` enters the model.",
    },
)

RECIPES = {
    1: recipes.overall_f(ONE_WAY).only("f", "df1", "df2"),
    2: recipes.tukey_interval(ONE_WAY, "species", "Gentoo - Chinstrap"),
    3: recipes.scheffe_interval(ONE_WAY, "(species[Chinstrap] + species[Gentoo]) / 2", groups=3),
    4: recipes.marginal_means(ISLANDS, "island"),
    5: INTERACTION + _small_pair("male").plus(FEMALES),
    6: _slope(POOLED, "pooled") + _slope(PARALLEL, "within"),
    7: recipes.partial_f(SEPARATE, PARALLEL).only("p_value") + GENTOO_SLOPE,
    8: recipes.interval(WITH_SEX, LENGTH).mistaken_for(recipes.interval(PARALLEL, LENGTH)),
    9: WRITE_UP,
}


def _vary(penguins: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Stretch and jitter each measurement, and round it as finely as the real ones are."""

    def moved(name: str, noise: float) -> pd.Series:
        return penguins[name] * rng.uniform(0.88, 1.12) + rng.normal(0, noise, len(penguins))

    return penguins.assign(
        bill_length=moved("bill_length", 0.7).round(1),
        bill_depth=moved("bill_depth", 0.25).round(1),
        body_mass=25 * (moved("body_mass", 90) / 25).round(),
    )


def _shortest(study: Study, factor: str) -> str:
    return study.data.groupby(factor)[LENGTH].mean().idxmin()


def _gentoos_stand_apart(study: Study) -> bool:
    means = study.data.groupby("species")[[LENGTH, "bill_depth"]].mean()
    return (
        means["bill_depth"].idxmin() == "Gentoo" and means[LENGTH]["Gentoo"] > means[LENGTH].mean()
    )


def _added(study: Study, model: Fit) -> float:
    """Give the p-value of a model's last term."""
    return study.fit(model).anova()["p_value"].dropna().iloc[-1]


STORY = {
    "the species differ in bill length": lambda study: _added(study, ONE_WAY) < 1e-6,
    "Adelies have the shortest bills": lambda study: _shortest(study, "species") == "Adelie",
    "so do the birds of Torgersen": lambda study: _shortest(study, "island") == "Torgersen",
    "the island adds nothing to the species": lambda study: _added(study, ISLANDS) > 0.2,
    "species and sex interact in body mass": lambda study: _added(study, TWO_WAY) < 0.005,
    "the pooled slope is negative": lambda study: study.fit(POOLED).t_values[LENGTH] < -3,
    "it is positive within a species": lambda study: study.fit(PARALLEL).t_values[LENGTH] > 5,
    "Gentoos have long, shallow bills": _gentoos_stand_apart,
    "the lines could be parallel": lambda study: _added(study, SEPARATE) > 0.2,
    "sex accounts for over half of the slope": lambda study: (
        0 < study.fit(WITH_SEX).coef[LENGTH] < study.fit(PARALLEL).coef[LENGTH] / 2
    ),
}

LAB = Lab("penguins", SOLUTION, DATA.copy, from_notebook(SOLUTION, RECIPES), _vary, STORY)
