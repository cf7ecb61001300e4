"""Recipes for a given multivariate normal, which the data do not change: lecture 2."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Number, Parts
from mlrlearn.exercises.recipes.known import known
from mlrlearn.exercises.recipes.recipe import Recipe, literal
from mlrlearn.exercises.sections import SECTIONS
from mlrlearn.theory.normal import MultivariateNormal


def linear_combination(law: MultivariateNormal, weights: ArrayLike) -> Recipe:
    """Ask for the `mean` and `variance` of aᵀZ."""
    a = np.asarray(weights)
    return _of_law(
        law,
        "linear_maps",
        "E[aᵀZ] = aᵀμ and Var(aᵀZ) = aᵀΣa. Every entry of Σ takes part.",
        f"law.linear_map([{literal(a.tolist())}])",
        law.linear_map([a]),
        [
            ("covariance_ignored", {"variance": a**2 @ np.diag(law.cov)}),
            ("weights_not_squared", {"variance": a @ np.diag(law.cov)}),
        ],
    )


def conditional(law: MultivariateNormal, given: Mapping[int, float]) -> Recipe:
    """Ask for the `mean` and `variance` of the one component that is not given."""
    rest = [index for index in range(len(law.mean)) if index not in given]
    if len(rest) != 1:
        raise MlrError("Give the values of all the components but one.")
    return _of_law(
        law,
        "conditionals",
        "The mean moves by Σ₁₂Σ₂₂⁻¹ times the surprise in what you saw. The variance falls by an "
        "amount that does not depend on what you saw.",
        f"law.conditional({literal(dict(given))})",
        law.conditional(given),
        [
            ("marginal_for_conditional", _moments(law.marginal(rest))),
            ("marginal_for_conditional", {"variance": law.marginal(rest).cov.item()}),
        ],
    )


def density(law: MultivariateNormal, point: ArrayLike) -> Recipe:
    """Ask for the Mahalanobis `distance` of a point, and the `density` there."""
    gap, z = np.asarray(point) - law.mean, literal(np.asarray(point).tolist())
    apart = MultivariateNormal(law.mean, np.diag(np.diag(law.cov)))
    return Recipe(
        {"distance": Number(), "density": Number()},
        {"distance": law.mahalanobis(point), "density": law.density(point)},
        [
            known("squared_distance", {"distance": law.mahalanobis(point) ** 2}),
            known("no_inverse", {"distance": np.sqrt(gap @ law.cov @ gap)}),
            known(
                "covariance_ignored",
                {"distance": apart.mahalanobis(point), "density": apart.density(point)},
            ),
        ],
        section=SECTIONS["density"],
        hints=["The density depends on the point only through (z − μ)ᵀΣ⁻¹(z − μ)."],
        code=[_law(law), ("distance", f"law.mahalanobis({z})"), ("density", f"law.density({z})")],
    )


def quadratic_form(law: MultivariateNormal, matrix: ArrayLike) -> Recipe:
    """Ask for the `expected` value of ZᵀAZ."""
    A = np.asarray(matrix)
    of_spread, of_mean = np.trace(A @ law.cov), law.mean @ A @ law.mean
    return Recipe(
        {"expected": Number()},
        {"expected": of_spread + of_mean},
        [
            known("mean_term_dropped", {"expected": of_spread}),
            known("square_of_mean", {"expected": of_mean}),
        ],
        section=SECTIONS["expected_sse"],
        hints=["E[ZᵀAZ] has one term from the variance of Z, and one from its mean."],
        code=[
            _law(law),
            ("A", f"np.array({literal(A.tolist())})"),
            ("expected", "np.trace(A @ law.cov) + law.mean @ A @ law.mean"),
        ],
    )


def _of_law(
    law: MultivariateNormal,
    section: str,
    hint: str,
    call: str,
    result: MultivariateNormal,
    mistakes: Iterable[tuple[str, Parts]],
) -> Recipe:
    """Ask for the mean and variance of the normal variable that `call` derives from the law."""
    spread = ("sd_for_variance", {"variance": np.sqrt(result.cov.item())})
    return Recipe(
        {"mean": Number(), "variance": Number()},
        _moments(result),
        [known(id, gives) for id, gives in [*mistakes, spread]],
        section=SECTIONS[section],
        hints=[hint],
        code=[_law(law), ("one", call), ("mean", "one.mean"), ("variance", "one.cov")],
    )


def _moments(law: MultivariateNormal) -> Parts:
    return {"mean": law.mean.item(), "variance": law.cov.item()}


def _law(law: MultivariateNormal) -> tuple[str, str]:
    return "law", f"mlr.MultivariateNormal({law.mean.tolist()}, {law.cov.tolist()})"
