"""Recipes for the model and its estimates: lectures 1 and 3 to 5."""

import numpy as np

from mlrlearn.exercises.answers.forms import Count, Labelled, Number, Parts, Vector
from mlrlearn.exercises.definition import Study
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import (
    Recipe,
    literal,
    of_fit,
    require_coefficients,
    through_origin,
)
from mlrlearn.model.fit import Fit
from mlrlearn.theory.least_squares import log_likelihood


def design_size(fit: Fit) -> Recipe:
    """Ask for `n` and `p`, the numbers of rows and of columns of X."""
    return of_fit(
        fit,
        "design_matrix",
        "X has a row for each complete observation, and a column for each coefficient.",
        {"n": (Count(), "fit.n"), "p": (Count(), "fit.p")},
        lambda fit: {"n": fit.n, "p": fit.p},
        [
            ("incomplete_counted", lambda fit: {"n": fit.n + fit.n_missing}),
            ("terms_for_columns", lambda fit: {"p": len(fit.terms)}),
            ("terms_for_columns", lambda fit: {"p": len(fit.terms) + 1}),
        ],
    )


def estimates(fit: Fit) -> Recipe:
    """Ask for the coefficients `coef`, the residual standard error `sigma` and its `df`."""

    def right(fit: Fit) -> Parts:
        return {"coef": fit.coef, "sigma": fit.sigma, "df": fit.df_resid}

    def dividing_by(fit: Fit, df: int) -> Parts:
        return {"sigma": np.sqrt(fit.sse / df), "df": df}

    def filled(study: Study, value: object) -> Parts:
        return right(Study(study.data.fillna(value)).fit(fit))

    recipe = of_fit(
        fit,
        "normal_equations",
        "Fit all the slopes at once, with an intercept. Each coefficient that you estimate costs "
        "the residuals one degree of freedom.",
        {
            "coef": (Labelled(list(fit.coef.index)), "fit.coef"),
            "sigma": (Number(), "fit.sigma"),
            "df": (Count(), "fit.df_resid"),
        },
        right,
        [
            ("no_intercept", through_origin(right)),
            ("variance_for_sd", lambda fit: {"sigma": fit.sigma2}),
            ("n_for_df", lambda fit: {"sigma": np.sqrt(fit.sigma2_mle)}),
            ("n_for_df", lambda fit: dividing_by(fit, fit.n)),
            ("n_minus_k", lambda fit: {"df": fit.df_resid + 1}),
            ("n_minus_k", lambda fit: dividing_by(fit, fit.df_resid + 1)),
            ("incomplete_counted", lambda fit: {"df": fit.df_resid + fit.n_missing}),
        ],
    )
    if not fit.n_missing or fit.factors or fit.response not in fit.data:
        return recipe
    return recipe.plus(
        known("missing_as_zero", lambda study: filled(study, 0)),
        known("missing_as_mean", lambda study: filled(study, study.data.mean(numeric_only=True))),
    )


def fitted_values(fit: Fit) -> Recipe:
    """Ask for the `fitted` values and the raw `residuals`."""
    return of_fit(
        fit,
        "hat_matrix",
        "The fitted values are Xβ̂, and the residuals are what they leave of Y.",
        {"fitted": (Vector(), "fit.fitted"), "residuals": (Vector(), "fit.residuals")},
        lambda fit: {"fitted": fit.fitted, "residuals": fit.residuals},
        [("sign_reversed", lambda fit: {"residuals": -fit.residuals})],
    )


def likelihood(fit: Fit) -> Recipe:
    """Ask for `sigma2_mle`, and for `loglik`, the highest log-likelihood."""
    return of_fit(
        fit,
        "mle_of_variance",
        "Put β̂ into the log-likelihood, and find the σ² at which what is left is highest.",
        {"sigma2_mle": (Number(), "fit.sse / fit.n"), "loglik": (Number(), "fit.loglik")},
        lambda fit: {"sigma2_mle": fit.sigma2_mle, "loglik": fit.loglik},
        [
            ("df_for_n", lambda fit: {"sigma2_mle": fit.sigma2}),
            (
                "df_for_n",
                lambda fit: {
                    "sigma2_mle": fit.sigma2,
                    "loglik": log_likelihood(fit.sse, fit.n, fit.sigma2),
                },
            ),
            (
                "constant_dropped",
                lambda fit: {"loglik": fit.loglik + fit.n / 2 * np.log(2 * np.pi)},
            ),
        ],
    )


def error_variance(fit: Fit) -> Recipe:
    """Ask for `sigma2`, the unbiased estimate of σ²."""
    return of_fit(
        fit,
        "unbiased_estimator",
        "Start from the residual sum of squares. In how many directions are the residuals free to "
        "vary, once the coefficients have been fitted?",
        {"sigma2": (Number(), "fit.sse / fit.df_resid")},
        lambda fit: {"sigma2": fit.sigma2},
        [
            ("n_for_df", lambda fit: {"sigma2": fit.sigma2_mle}),
            ("sd_for_variance", lambda fit: {"sigma2": fit.sigma}),
            ("n_minus_1", lambda fit: {"sigma2": fit.sse / (fit.n - 1)}),
            ("n_minus_k", lambda fit: {"sigma2": fit.sse / (fit.df_resid + 1)}),
            ("sum_for_mean_square", lambda fit: {"sigma2": fit.sse}),
            ("sse_ssr_swapped", lambda fit: {"sigma2": fit.ssr / fit.df_resid}),
        ],
    )


def standard_errors(fit: Fit) -> Recipe:
    """Ask for `se`, the standard error of each coefficient."""
    return of_fit(
        fit,
        "moments",
        "Put σ̂² for σ² in Var β̂. The variance of each coefficient is on the diagonal.",
        {"se": (Labelled(list(fit.coef.index)), "fit.se")},
        lambda fit: {"se": fit.se},
        [
            ("variance_for_se", lambda fit: {"se": fit.se**2}),
            ("no_sigma", lambda fit: {"se": fit.se / fit.sigma}),
            ("n_for_df", lambda fit: {"se": fit.se * np.sqrt(fit.df_resid / fit.n)}),
        ],
    )


def log_ratio(fit: Fit, term: str, step: float) -> Recipe:
    """Ask for the `ratio` that `step` more units of a predictor bring to a logged response."""
    require_coefficients(fit, term)
    return of_fit(
        fit,
        "transforming",
        "Adding to a logarithm multiplies the quantity itself. Find what the whole step adds to "
        "the log, and only then undo it.",
        {"ratio": (Number(), f"np.exp({step} * fit.coef[{literal(term)}])")},
        lambda fit: {"ratio": np.exp(step * fit.coef[term])},
        [
            ("left_on_log_scale", lambda fit: {"ratio": step * fit.coef[term]}),
            ("small_change_rule", lambda fit: {"ratio": 1 + step * fit.coef[term]}),
            ("one_unit", lambda fit: {"ratio": np.exp(fit.coef[term])}),
            ("factors_added", lambda fit: {"ratio": step * np.exp(fit.coef[term])}),
            ("percentage_for_factor", lambda fit: {"ratio": 100 * np.expm1(step * fit.coef[term])}),
        ],
    )
