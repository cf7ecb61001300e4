"""Recipes for prediction: lecture 8. `new` gives one value for each predictor."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import special

from mlrlearn.exercises.answers.forms import End, Number, Parts
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import OfFit, Recipe, literal, of_fit, refitted
from mlrlearn.exercises.recipes.t_tests import other_levels
from mlrlearn.model.fit import Fit
from mlrlearn.theory.inference import t_critical

New = Mapping[str, object]
Back = Callable[[float], float]


def prediction_interval(fit: Fit, new: New, level: float = 0.95) -> Recipe:
    """Ask for the `point` prediction of one new response, and its `lower` and `upper` ends."""
    return _for_one(fit, new, level, float, "new_response", "{}")


def log_prediction(fit: Fit, new: New, level: float = 0.95) -> Recipe:
    """Ask for the same of a response that was logged, in its original units."""

    def ends(back: Back) -> OfFit:
        return lambda fit: _interval(fit, new, level, back=back)

    def margin_transformed(fit: Fit) -> Parts:
        logs = _interval(fit, new, level)
        point, margin = np.exp([logs["point"], logs["upper"] - logs["point"]])
        return {"lower": point - margin, "upper": point + margin}

    def corrected(fit: Fit) -> Parts:
        return {"point": np.exp(_interval(fit, new, level)["point"] + fit.sigma2 / 2)}

    return _for_one(fit, new, level, np.exp, "log_prediction", "np.exp({})").plus(
        known("left_on_log_scale", refitted(fit, ends(float))),
        known("wrong_base", refitted(fit, ends(lambda value: 10**value))),
        known("margin_transformed", refitted(fit, margin_transformed)),
        known("mean_correction", refitted(fit, corrected)),
    )


def mean_interval(fit: Fit, new: New, level: float = 0.95) -> Recipe:
    """Ask for the `point` estimate of the mean response, and its `lower` and `upper` ends."""

    def at(fit: Fit, level: float = level) -> Parts:
        return _interval(fit, new, level, own_error=False)

    return of_fit(
        fit,
        "mean_interval",
        "Only the coefficients are uncertain here. The fitted mean has variance σ²h₀.",
        _parts("{}"),
        at,
        [
            ("prediction_for_mean", lambda fit: _interval(fit, new, level)),
            ("z_for_t", lambda fit: _interval(fit, new, level, own_error=False, normal=True)),
        ],
        row=f"fit.mean_interval({literal(dict(new))}, {level}).iloc[0]",
    ).plus(*other_levels(fit, level, at))


def extrapolation(fit: Fit, new: New) -> Recipe:
    """Ask for the leverage `h0` of a new point, and the `largest` leverage in the data."""

    def h0(fit: Fit) -> float:
        return fit.mean_interval(new)["leverage"].item()

    return of_fit(
        fit,
        "extrapolation",
        "h₀ = x₀ᵀ(XᵀX)⁻¹x₀ is the formula for a row's leverage, applied to the new point.",
        {
            "h0": (Number(), f'fit.mean_interval({literal(dict(new))})["leverage"]'),
            "largest": (Number(), 'fit.influence()["leverage"].max()'),
        },
        lambda fit: {"h0": h0(fit), "largest": fit.influence()["leverage"].max()},
        [("one_plus_leverage", lambda fit: {"h0": 1 + h0(fit)})],
    )


def _for_one(fit: Fit, new: New, level: float, back: Back, section: str, undo: str) -> Recipe:
    def at(fit: Fit, level: float = level, new: New = new, **slips: bool) -> Parts:
        return _interval(fit, new, level, back, **slips)

    def without_intercept(fit: Fit) -> Parts:
        return {"point": back(_interval(fit, new, level)["point"] - fit.coef.get("Intercept", 0))}

    mistakes: list[tuple[str, OfFit]] = [
        ("mean_for_prediction", lambda fit: at(fit, own_error=False)),
        ("z_for_t", lambda fit: at(fit, normal=True)),
        ("fit_error_ignored", lambda fit: at(fit, fit_error=False)),
        ("no_leading_one", without_intercept),
    ]
    if fit.terms == fit.predictors and len(fit.terms) == 2 and not fit.factors:
        first, second = fit.terms
        swapped = {first: new[second], second: new[first]}
        mistakes.append(("values_swapped", lambda fit: at(fit, new=swapped)))
    return of_fit(
        fit,
        section,
        "Two things are uncertain: where the mean lies at this point, and how far one new case "
        "will fall from that mean. Your interval must allow for both.",
        _parts(undo),
        at,
        mistakes,
        row=f"fit.prediction_interval({literal(dict(new))}, {level}).iloc[0]",
    ).plus(*other_levels(fit, level, at))


def _interval(
    fit: Fit,
    new: New,
    level: float,
    back: Back = float,
    own_error: bool = True,
    fit_error: bool = True,
    normal: bool = False,
) -> Parts:
    """Give Ŷ₀ ± t σ̂ √(1 + h₀). Each switch is a place to go wrong, and `back` undoes a log."""
    point, h0 = fit.mean_interval(new).iloc[0][["fit", "leverage"]]
    quantile = special.ndtri((1 + level) / 2) if normal else t_critical(level, fit.df_resid)
    margin = quantile * fit.sigma * np.sqrt(own_error + fit_error * h0)
    return {"point": back(point), "lower": back(point - margin), "upper": back(point + margin)}


def _parts(undo: str) -> Parts:
    forms = {"point": Number(), "lower": End("upper"), "upper": End("lower")}
    columns = ['row["fit"]', 'row["lower"]', 'row["upper"]']
    return {part: (forms[part], undo.format(one)) for part, one in zip(forms, columns, strict=True)}
