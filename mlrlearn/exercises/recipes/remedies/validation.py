"""Recipes for validation and shrinkage: lectures 17 and 18.

Row i is in fold i mod `folds`, so that everyone deals the rows alike.
"""

from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.exercises.answers.forms import Labelled, Names, Number, Parts
from mlrlearn.exercises.recipes.recipe import Recipe, of_fit, slopes, with_columns
from mlrlearn.model.choosing import shrinkage
from mlrlearn.model.choosing.stepwise import stepwise
from mlrlearn.model.choosing.validation import cross_validate
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm


def holdout(fit: Fit, rows: int) -> Recipe:
    """Ask for the `training` and `test` RMSE of a fit to the first `rows` rows."""

    def right(fit: Fit) -> Parts:
        trained = lm(fit.formula, fit.data.iloc[:rows])
        errors = fit.y.iloc[rows:] - trained.predict(fit.data.iloc[rows:])
        return {"training": _rmse(trained.residuals), "test": _rmse(errors)}

    return of_fit(
        fit,
        "test_set",
        "Fit the training rows alone, and use that one fit to predict both sets.",
        {
            "training": (Number(), "np.sqrt(np.mean(trained.residuals**2))"),
            "test": (Number(), "np.sqrt(np.mean((fit.y - trained.predict(held)) ** 2))"),
        },
        right,
        [
            ("mse_for_rmse", lambda fit: {part: one**2 for part, one in right(fit).items()}),
            ("sigma_for_rmse", lambda fit: {"training": lm(fit.formula, fit.data[:rows]).sigma}),
            ("test_rows_fitted", lambda fit: {"test": _rmse(fit.residuals.iloc[rows:])}),
            (
                "test_rows_fitted",
                lambda fit: {"test": _rmse(lm(fit.formula, fit.data[rows:]).residuals)},
            ),
        ],
        trained=f"mlr.lm(fit.formula, fit.data.iloc[:{rows}])",
        held=f"fit.data.iloc[{rows}:]",
    )


def cross_validation(fit: Fit, folds: int = 10) -> Recipe:
    """Ask for the cross-validated `rmse`."""

    def averaged(fit: Fit) -> Parts:
        dealt = fit.data.index % folds
        errors = cross_validate(fit.formula, fit.data, dealt).errors
        return {"rmse": errors.groupby(dealt).agg(_rmse).mean()}

    return of_fit(
        fit,
        "cross_validation",
        "Predict each fold from a fit to the others, and pool the squared errors of all the rows.",
        {"rmse": (Number(), "mlr.cross_validate(fit.formula, fit.data, folds).rmse")},
        lambda fit: {"rmse": _validated(fit.formula, fit, folds)},
        [
            ("mse_for_rmse", lambda fit: {"rmse": _validated(fit.formula, fit, folds) ** 2}),
            ("test_rows_fitted", lambda fit: {"rmse": _rmse(fit.residuals)}),
            ("folds_averaged", averaged),
        ],
        folds=f"fit.data.index % {folds}",
    )


def stepwise_search(fit: Fit) -> Recipe:
    """Ask for the terms that a backward search by AIC has `kept`, and for the `fall` in AIC."""

    def right(fit: Fit) -> Parts:
        chosen = stepwise(fit.formula, fit.data).fit
        return {"kept": chosen.terms, "fall": fit.aic - chosen.aic}

    def significant(fit: Fit) -> Parts:
        return {"kept": fit.anova("partial")["p_value"] < 0.05}

    return of_fit(
        fit,
        "stepwise",
        "Drop the one term whose loss lowers AIC most, fit again, and go on while AIC falls.",
        {
            "kept": (Names(list(fit.terms)), "chosen.terms"),
            "fall": (Number(), "fit.aic - chosen.aic"),
        },
        right,
        [
            ("dropped_for_kept", lambda fit: {"kept": {*fit.terms} - {*right(fit)["kept"]}}),
            ("all_dropped_at_once", significant),
        ],
        chosen="mlr.stepwise(fit.formula, fit.data).fit",
    )


def validated_search(fit: Fit, folds: int = 10) -> Recipe:
    """Ask for the cross-validated RMSE of a search's `winner`, and of the whole `search`."""

    def winner(fit: Fit) -> float:
        return _validated(stepwise(fit.formula, fit.data).fit.formula, fit, folds)

    def search(fit: Fit) -> float:
        return _validated(lambda rows: stepwise(fit.formula, rows), fit, folds)

    return of_fit(
        fit,
        "leakage",
        "To validate a search, repeat the whole of it in each fold, on the training rows alone.",
        {
            "winner": (Number(), "mlr.cross_validate(chosen.formula, fit.data, folds).rmse"),
            "search": (
                Number(),
                "mlr.cross_validate(lambda rows: mlr.stepwise(fit.formula, rows), fit.data, folds)"
                ".rmse",
            ),
        },
        lambda fit: {"winner": winner(fit), "search": search(fit)},
        [
            ("chosen_outside_folds", lambda fit: {"search": winner(fit)}),
            ("search_left_out", lambda fit: {"search": _validated(fit.formula, fit, folds)}),
        ],
        folds=f"fit.data.index % {folds}",
        chosen="mlr.stepwise(fit.formula, fit.data).fit",
    )


def ridge(fit: Fit, penalty: float) -> Recipe:
    """Ask for ridge's `slopes` at a penalty, in the data's units."""
    names = slopes(fit)

    def at(fit: Fit, penalty: float = penalty) -> pd.Series:
        return shrinkage.ridge(fit.formula, fit.data, penalty).coef[names]

    return of_fit(
        fit,
        "ridge",
        "Ridge penalises the slopes of the scaled predictors. Return to the data's units.",
        {"slopes": (Labelled(names), f"mlr.ridge(fit.formula, fit.data, {penalty}).coef")},
        lambda fit: {"slopes": at(fit)},
        [
            ("no_penalty", lambda fit: {"slopes": fit.coef[names]}),
            ("left_scaled", lambda fit: {"slopes": at(fit) * fit.X[names].std(ddof=0)}),
        ],
    )


def lasso(fit: Fit, penalty: float) -> Recipe:
    """Ask for the predictors that the lasso has `kept` at a penalty, and the `training` RMSE."""

    def shrunk(fit: Fit) -> shrinkage.Shrunk:
        return shrinkage.lasso(fit.formula, fit.data, penalty)

    def kept(fit: Fit) -> pd.Series:
        return shrunk(fit).coef[slopes(fit)] != 0

    def refitted(fit: Fit) -> Parts:
        return {
            "training": _rmse(with_columns(fit, fit.X[slopes(fit)].loc[:, kept(fit)]).residuals)
        }

    return of_fit(
        fit,
        "lasso",
        "The lasso sets some slopes to exactly zero, and shrinks the others.",
        {
            "kept": (Names(slopes(fit)), "sparse.coef != 0"),
            "training": (Number(), "np.sqrt(np.mean(sparse.residuals**2))"),
        },
        lambda fit: {"kept": kept(fit), "training": _rmse(shrunk(fit).residuals)},
        [("dropped_for_kept", lambda fit: {"kept": ~kept(fit)}), ("lasso_refitted", refitted)],
        sparse=f"mlr.lasso(fit.formula, fit.data, {penalty})",
    )


def lasso_penalty(fit: Fit, folds: int = 10) -> Recipe:
    """Ask for the lasso's `penalty` by the rule of one standard error."""

    def chosen(fit: Fit, rule: str) -> Parts:
        dealt = fit.data.index % folds
        return {"penalty": shrinkage.lasso(fit.formula, fit.data, folds=dealt, rule=rule).penalty}

    return of_fit(
        fit,
        "choosing_penalty",
        "Find the lowest cross-validated error, add its standard error, and take the largest "
        "penalty that stays below that.",
        {
            "penalty": (
                Number(),
                'mlr.lasso(fit.formula, fit.data, folds=folds, rule="1se").penalty',
            )
        },
        lambda fit: chosen(fit, "1se"),
        [("lowest_for_one_se", lambda fit: chosen(fit, "min"))],
        folds=f"fit.data.index % {folds}",
    )


def _validated(model: Any, fit: Fit, folds: int) -> float:
    return cross_validate(model, fit.data, fit.data.index % folds).rmse


def _rmse(errors: pd.Series) -> float:
    return np.sqrt(np.mean(errors**2))
