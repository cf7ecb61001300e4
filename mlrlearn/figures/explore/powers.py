"""The explorer for lecture 14: a power of the response."""

import numpy as np
from scipy import special

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, choice, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import GREEN, INK, styled
from mlrlearn.figures.wording import decimals
from mlrlearn.model.lm import lm
from mlrlearn.tables.bundled import load

FORMULAS = {"plain": "volume ~ diameter + height", "logged": "volume ~ log(diameter) + log(height)"}


@styled
def box_cox() -> Explorer:
    """Raise the trees' volumes to a power, and watch the residuals and the likelihood (lecture 14).

    >>> box_cox().readout
    'Log-likelihood −84.5. λ = 1.0 is outside the 95% interval, 0.12 to 0.49.'
    """
    trees = load("trees")
    found = {name: lm(formula, trees).box_cox() for name, formula in FORMULAS.items()}
    powers, diameters = np.linspace(-1, 1.5, 101), np.linspace(8.3, 20.6, 60)
    residuals, likelihood = axes = stage(1, 1)
    residuals.set(xlim=(7.5, 21.5), ylim=(-4.2, 4.2))
    likelihood.set(xlim=(-1.1, 1.6), ylim=(-125, -60))
    marks.zero_line(residuals)
    name_axes(residuals, "diameter", "standardised residual")
    name_axes(likelihood, "power λ of volume", "log-likelihood")

    def draw(power: float, predictors: str) -> str:
        changed = trees.assign(volume=special.boxcox(trees["volume"], power))
        r = lm(FORMULAS[predictors], changed).influence()["standardized"]
        bend = lm("r ~ poly(diameter, 2)", trees.assign(r=r)).predict({"diameter": diameters})
        marks.points(residuals, trees["diameter"], r)
        residuals.plot(diameters, bend, "--", color=GREEN, label="parabola through the residuals")
        best = found[predictors]
        loglik = best.profile(power)["loglik"].item()
        likelihood.plot(powers, best.profile(powers)["loglik"], color=INK)
        marks.highlight(likelihood, power, loglik, "your power")
        if best.lower <= power <= best.upper:
            text = "Log-likelihood {}. λ = {} is inside the 95% interval, {} to {}."
        else:
            text = "Log-likelihood {}. λ = {} is outside the 95% interval, {} to {}."
        ends = decimals(best.lower), decimals(best.upper)
        return text.format(decimals(loglik, 1), decimals(power, 1), *ends)

    return Explorer(
        axes,
        draw,
        "Residuals of a power of the trees' volume, beside the log-likelihood of each power.",
        power=slider("power λ", 1, -1, 1.5, 0.1),
        predictors=choice("predictors", "plain", list(FORMULAS)),
    )
