"""A lab keeps a fit's weights, AR(1) and robust errors on a student's data, or refuses the fit."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.exercises import Study, recipes

FORMULA = "taste ~ H2S + Lactic"
DATA = mlr.load("cheddar").assign(w=np.arange(30) % 4, t=range(30), batch=np.arange(30) // 3)
DATA["vat"] = list("abc") * 10
OWN = DATA.assign(taste=DATA["taste"] + np.sin(np.arange(30)))
KINDS = {
    "weighted": lambda data, formula=FORMULA: mlr.lm(formula, data, weights="w"),
    "ar1": lambda data, formula=FORMULA: mlr.lm(formula, data, ar1="t"),
    "robust": lambda data, formula=FORMULA: mlr.lm(formula, data).robust("HC2"),
    "clustered": lambda data, formula=FORMULA: mlr.lm(formula, data, weights="w").robust(
        cluster="batch"
    ),
}
KEEP = {"slope", "t_test", "interval", "intervals", "difference", "adjusted_r_squared"}
OF_GROUPS = {"tukey_interval", "scheffe_interval", "marginal_means"}  # these keep it too
NEW = {"H2S": 5, "Lactic": 1.5}
ARGUMENTS = {"term": "H2S", "value": 2, "slope": 1, "step": 1, "row": 2, "new": NEW, "values": NEW}
ARGUMENTS |= {"first": "H2S", "second": "Lactic", "kept": "H2S", "left_out": "Lactic"}
ARGUMENTS |= {"factor": "vat", "pair": "c - b", "contrast": "vat[b] + vat[c]", "groups": 3}
ARGUMENTS |= {"rows": 20, "penalty": 1}
ARGUMENTS |= {"smaller": mlr.lm("taste ~ H2S", DATA)}
OF_FITS = {
    name: function
    for name, function in inspect.getmembers(recipes, inspect.isfunction)
    if {"fit", "fits", "larger"} & {*inspect.signature(function).parameters}
}


def made(name, fit):
    given = ARGUMENTS | {"fit": fit, "fits": fit, "larger": fit}
    parameters = inspect.signature(OF_FITS[name]).parameters
    return OF_FITS[name](**{key: given[key] for key in parameters if key in given})


def test_a_study_keeps_each_kind_apart():
    study = Study(OWN)
    assert study.fit(FORMULA) is study.fit(mlr.lm(FORMULA, DATA))
    for kind in KINDS.values():
        assert study.fit(kind(DATA)).confint().equals(kind(OWN).confint())


@pytest.mark.parametrize("kind", KINDS)
def test_each_recipe_agrees_with_its_worked_code_or_refuses(kind):
    fit, study = KINDS[kind](DATA), Study(OWN)
    for name in OF_FITS.keys() - KEEP - OF_GROUPS:
        with pytest.raises(mlr.MlrError, match="for ordinary least squares"):
            made(name, fit)
    for name in KEEP | OF_GROUPS:
        formula = f"{FORMULA} + vat" if name in OF_GROUPS else FORMULA
        fit = KINDS[kind](DATA, formula)
        recipe, names = made(name, fit), {"mlr": mlr, "np": np, "lab": study}
        exec(recipe.worked(), names)
        assert names.get("fit", study.fit(fit)).se.equals(KINDS[kind](OWN, formula).se)
        for part, value in recipe.right(study).items():
            form = recipe.parts[part]
            pair = [form.read(form.capture(v)) for v in (value, names[part])]
            assert_allclose(*([*v.values()] if isinstance(v, dict) else v for v in pair))
        for mistake in recipe.mistakes:
            recipe.expected(study, mistake)


@pytest.mark.parametrize("recipe", [recipes.partial_f, recipes.prediction_error])
def test_the_smaller_model_is_checked_too(recipe):
    with pytest.raises(mlr.MlrError, match="for ordinary least squares"):
        recipe(mlr.lm(FORMULA, DATA), mlr.lm("taste ~ H2S", DATA, weights="w"))


def test_values_cannot_follow_a_fit_to_other_data():
    with pytest.raises(mlr.MlrError, match="weights= as values"):
        Study(OWN).fit(mlr.lm(FORMULA, DATA, weights=DATA["w"]))
    with pytest.raises(mlr.MlrError, match="cluster= as values"):
        recipes.slope(mlr.lm(FORMULA, DATA).robust(cluster=DATA["batch"]), "H2S")
