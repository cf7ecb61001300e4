"""Each recipe and each of its mistakes, against the values that the R scripts here compute."""

import inspect
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mlrlearn as mlr
from mlrlearn.exercises import Lab, Section, Study, known, recipes
from mlrlearn.exercises.authoring.worked import worked_code
from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.problem import draw_problem
from mlrlearn.exercises.recipes.known import catalogue
from mlrlearn.exercises.sections import LECTURES, SECTIONS
from mlrlearn.exercises.session import Session

FILES = sorted(Path(__file__).parent.glob("recipes*.json"))
R = [row for file in FILES for row in json.loads(file.read_text("utf-8"))]
AIR, CEMENT, CHEDDAR = map(mlr.load, ["airquality", "cement", "cheddar"])
FIT = mlr.lm("Ozone ~ Solar + Wind + Temp", AIR)
LOGGED = mlr.lm("log(Ozone) ~ Solar + Wind + Temp", AIR)
TWO = mlr.lm("Ozone ~ Wind + Temp", AIR)
SMALL = mlr.lm("Ozone ~ Temp", AIR)
MAIN = mlr.lm("progression ~ .", DIABETES := mlr.load("diabetes"))
BIRDS = mlr.lm("body_mass ~ species * sex", PENGUINS := mlr.load("penguins"))
NEW = {"Solar": 250, "Wind": 8, "Temp": 85}
LAW = mlr.MultivariateNormal([1, -2], [[4, 1.5], [1.5, 2]])

OF_A_FIT_ALONE = [
    *("design_size", "estimates", "fitted_values", "likelihood", "error_variance", "intervals"),
    *("standard_errors", "sums_of_squares", "r_squared", "overall_f", "correlations", "criteria"),
    *("standardized_residuals", "largest_residual", "normality", "most_influential"),
]
RECIPES = {name: getattr(recipes, name)(FIT) for name in OF_A_FIT_ALONE} | {
    "holdout": recipes.holdout(MAIN, 150),
    "cross_validation": recipes.cross_validation(MAIN),
    "stepwise_search": recipes.stepwise_search(MAIN),
    "validated_search": recipes.validated_search(MAIN),
    "ridge": recipes.ridge(MAIN, 50),
    "lasso": recipes.lasso(MAIN, 5),
    "lasso_penalty": recipes.lasso_penalty(MAIN),
    "log_ratio": recipes.log_ratio(LOGGED, "Temp", 10),
    "linear_combination": recipes.linear_combination(LAW, [2, -3]),
    "conditional": recipes.conditional(LAW, {1: 1}),
    "density": recipes.density(LAW, [2.5, -3]),
    "quadratic_form": recipes.quadratic_form(LAW, [[2, 1], [1, 3]]),
    "slope": recipes.slope(FIT, "Wind"),
    "t_test": recipes.t_test(FIT, "Wind", -2),
    "significant": recipes.significant(FIT, 0.01),
    "interval": recipes.interval(FIT, "Wind", 0.9),
    "difference": recipes.difference(FIT, "Wind", "Temp"),
    "standardized_slopes": recipes.standardized_slopes(FIT, "Solar", "Temp"),
    "power": recipes.power(FIT, "Wind", 1),
    "partial_f": recipes.partial_f(FIT, SMALL),
    "joint_test": recipes.joint_test(FIT, {"Wind": -2, "Temp": 2}),
    "sequential": recipes.sequential(FIT, "Wind"),
    "prediction_interval": recipes.prediction_interval(TWO, NEW),
    "log_prediction": recipes.log_prediction(LOGGED, NEW),
    "mean_interval": recipes.mean_interval(FIT, NEW),
    "extrapolation": recipes.extrapolation(FIT, NEW),
    "one_row": recipes.one_row(FIT, 9),
    "adjusted_r_squared": recipes.adjusted_r_squared(full=FIT, two=TWO),
    "prediction_error": recipes.prediction_error(FIT, SMALL),
    "best_subset": recipes.best_subset(mlr.lm("y ~ .", CEMENT)),
    "strongest_pair": recipes.strongest_pair(FIT),
    "inflation": recipes.inflation(FIT),
    "proxy": recipes.proxy(FIT, "Wind", "Temp"),
    "breusch_pagan": recipes.breusch_pagan(FIT),
    "robust_error": recipes.robust_error(FIT, "Wind"),
    "group_weights": recipes.group_weights(FIT, "Wind", "Month"),
    "bootstrap_error": recipes.bootstrap_error(FIT, "Wind", draws=20_000),
    "tukey_interval": recipes.tukey_interval(
        BIRDS, "species", "Chinstrap - Adelie", ("sex", "male")
    ),
    "scheffe_interval": recipes.scheffe_interval(
        BIRDS, "(species[Chinstrap] + species[Gentoo]) / 2", 3
    ),
    "marginal_means": recipes.marginal_means(BIRDS, "sex"),
}
each_recipe = pytest.mark.parametrize("name", RECIPES)


def data_of(name):
    if RECIPES[name].formula == MAIN.formula:
        return DIABETES
    if RECIPES[name].formula == BIRDS.formula:
        return PENGUINS
    return CEMENT if name == "best_subset" else AIR


def flat(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in flat(item)]
    return [value]


def agree(ours, theirs, rel=2e-6):
    return ours.keys() == dict(theirs).keys() and all(
        flat(ours[part]) == pytest.approx(flat(theirs[part]), rel=rel, abs=0)
        if not all(isinstance(leaf, str) for leaf in flat(ours[part]))
        else sorted(ours[part]) == sorted(theirs[part])
        for part in ours
    )


def run_worked_code(recipe, data):
    recipe = replace(recipe, number=1)
    lab = Session(Lab("one", Path(), data.copy, [recipe]))
    exec(worked_code(recipe, Study(data)), {"mlr": mlr, "lab": lab})
    return lab.latest[1]


def test_every_recipe_is_pinned():
    assert {name for name, _ in inspect.getmembers(recipes, inspect.isfunction)} == set(RECIPES)


@each_recipe
def test_the_right_answer_and_every_mistake_are_as_in_r(name):
    recipe, study = RECIPES[name], Study(data_of(name))
    ours = [(one.id if one else "right", one) for one in (None, *recipe.mistakes)]
    theirs = [(id, parts) for case, id, parts in R if case == name]
    assert sorted(id for id, _ in ours) == sorted(id for id, _ in theirs)
    pairs = zip(*(sorted(side, key=lambda pair: pair[0]) for side in (ours, theirs)), strict=True)
    rel = 0.03 if name == "bootstrap_error" else 2e-6  # R draws other resamples
    for (id, mistake), (_, parts) in pairs:
        assert agree(recipe.expected(study, mistake), parts, rel), id


def test_an_f_from_printed_values_of_r2_is_told_why_it_is_off():
    recipe = recipes.partial_f(mlr.lm("taste ~ .", CHEDDAR), mlr.lm("taste ~ H2S+Lactic", CHEDDAR))
    (answer,) = [parts for case, id, parts in R if (case, id) == ("printed_f", "digits_lost")]
    assert [one.id for one in judge(recipe, Study(CHEDDAR), answer).mistakes] == ["digits_lost"]


@each_recipe
def test_the_worked_code_is_right(name):
    assert run_worked_code(RECIPES[name], data_of(name)).correct


@pytest.mark.parametrize(
    "formula",
    [
        '`γεύση (x)` ~ `a {b} "c"`',
        'log(`γεύση (x)`) ~ `a {b} "c"` * group + flag',
        "`γεύση (x)` ~ 0 + group + I(z^2)",
        "`γεύση (x)` ~ .",
    ],
)
def test_recipes_suit_any_model(formula):
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.lognormal(size=(40, 3)), columns=["γεύση (x)", 'a {b} "c"', "z"])
    data = data.assign(group=list("abcd") * 10, flag=rng.random(40) < 0.5)
    fit = mlr.lm(formula, data)
    new = {name: data[name].tolist()[0] for name in fit.predictors}
    made = [getattr(recipes, name)(fit) for name in [*OF_A_FIT_ALONE, "significant", "best_subset"]]
    made += [recipes.prediction_interval(fit, new), recipes.t_test(fit, fit.coef.index[-1], 1)]
    for recipe in made:
        assert run_worked_code(recipe, data).correct
        for mistake in recipe.mistakes:
            assert recipe.expected(Study(data), mistake).keys() <= recipe.parts.keys()


def test_the_recipes_for_groups_suit_numbered_levels_and_missing_values():
    fit = mlr.lm("Ozone ~ factor(Month) + Wind", AIR)
    made = [
        recipes.tukey_interval(fit.robust(), "Month", "7 - 5"),
        recipes.marginal_means(fit.robust(), "Month"),
        recipes.group_weights(fit, "Wind", "Month"),
    ]
    for recipe in made:
        assert run_worked_code(recipe, AIR).correct
        for mistake in recipe.mistakes:
            assert recipe.expected(Study(AIR), mistake).keys() <= recipe.parts.keys()


def test_a_sum_of_recipes_makes_a_shared_mistake_in_both():
    recipe = recipes.slope(FIT, "Wind") + recipes.r_squared(FIT)
    (origin,) = [one for one in recipe.mistakes if one.id == "no_intercept"]
    assert recipe.expected(Study(AIR), origin).keys() == {"slope", "p_value", "r2"}


def test_parts_can_be_dropped_and_renamed():
    recipe = recipes.overall_f(FIT).only("p_value").renamed(p_value="overall")
    recipe += recipes.slope(TWO, "Wind")
    assert list(recipe.parts) == ["overall", "slope", "p_value"]
    assert run_worked_code(recipe, AIR).correct


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: recipes.overall_f(FIT) + recipes.slope(FIT, "Wind"), "Both recipes .* p_value"),
        (lambda: recipes.overall_f(FIT).only("F"), 'Did you mean "f"'),
        (lambda: known("z_for_T", {}), 'Did you mean "z_for_t"'),
        (lambda: recipes.best_subset(FIT, "press"), "aic, bic"),
        (lambda: recipes.t_test(FIT, "wind", 5), 'no coefficient "wind". Did you mean "Wind"'),
        (lambda: recipes.difference(FIT, "Wind", "Tmp"), 'Did you mean "Temp"'),
        (lambda: recipes.sequential(FIT, "Tmp"), 'no term "Tmp". Did you mean "Temp"'),
        (lambda: recipes.inflation(SMALL), "two or more terms"),
        (lambda: recipes.conditional(LAW, {}), "all the components but one"),
    ],
)
def test_a_recipe_that_cannot_be_made_is_refused(make, message):
    with pytest.raises(mlr.MlrError, match=message):
        make()


def test_a_factor_counted_once_in_the_overall_f_is_a_known_mistake():
    looms = mlr.load("warpbreaks")  # 54 rows, and factors of two and three levels
    recipe = recipes.overall_f(mlr.lm("breaks ~ wool + tension", looms))
    given = [one.gives(Study(looms)) for one in recipe.mistakes if one.id == "terms_for_columns"]
    assert {"df1": 2} in given
    assert {"df1": 2, "df2": 51} in given


def test_each_lecture_has_a_recipe():
    cited = {one.section for recipe in RECIPES.values() for one in (recipe, *recipe.mistakes)}
    assert {section.lecture for section in cited if section} >= set(range(1, 12))


@pytest.mark.parametrize("section", SECTIONS.values(), ids=list(SECTIONS))
def test_each_section_is_a_heading(section: Section):
    path = Path(__file__).parents[2] / "lectures" / f"{LECTURES[section.lecture]}.ipynb"
    assert re.search(rf'"## {re.escape(section.heading)}(\\n)?"', path.read_text("utf-8"))


def test_the_catalogue_says_each_thing_once_and_all_of_it_is_used():
    exercises = [one for name in bundled_names() for one in find_lab(name).exercises]
    drawn = [draw_problem(kind, seed) for kind in bundled().values() for seed in range(20)]
    exercises += [problem.question.recipe for problem in drawn]
    used = {mistake.id for one in [*exercises, *RECIPES.values()] for mistake in one.mistakes}
    assert set(catalogue()) - used == set()
    assert len({entry["explanation"] for entry in catalogue().values()}) == len(catalogue())
