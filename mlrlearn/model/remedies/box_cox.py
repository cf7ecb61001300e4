"""The Box–Cox power of a fit's response (lecture 14)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlrlearn.errors import MlrError
from mlrlearn.model.display import InWords, Table, number
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_perfect, refuse_robust
from mlrlearn.numerics.arrays import finite_array
from mlrlearn.theory.remedies.box_cox import Profile


@dataclass(frozen=True, eq=False, repr=False)
class BoxCox(InWords):
    """The `power` of greatest likelihood, in an interval from `lower` to `upper`.

    >>> mlr.lm("volume ~ diameter + height", mlr.load("trees")).box_cox()
    Box–Cox power of volume: λ = 0.3066
    95% interval: 0.1176 to 0.4922 (1 is no change, and 0 is the logarithm)
    """

    response: str
    power: float
    lower: float
    upper: float
    level: float
    _profile: Profile

    def profile(self, powers: ArrayLike) -> Table:
        """Give the log-likelihood at each of these powers. At 1 it is the fit's `loglik`."""
        powers = finite_array(powers, "powers").ravel()
        return Table({"power": powers, "loglik": [self._profile(power) for power in powers]})

    def _lines(self) -> list[str]:
        return [
            f"Box–Cox power of {self.response}: λ = {number(self.power)}",
            f"{100 * self.level:.10g}% interval: {number(self.lower)} to {number(self.upper)} "
            "(1 is no change, and 0 is the logarithm)",
        ]


def box_cox(fit: Workings, level: float) -> BoxCox:
    """Search the powers of the response, with any weights held as they are."""
    refuse_ar1(fit, "Each power would need its own ρ. Choose the power on the fit without ar1=.")
    refuse_robust(fit, "Box–Cox rests on the normal likelihood. Use the fit before .robust().")
    response = fit.design.formula.response
    y, name = fit.design.y, response.label
    if (y <= 0).any():
        row = int(np.argmax(y <= 0))
        advice = (
            f"If it is a count, model I({response.typed} + 1)."
            if response.column
            else "Box–Cox chooses the transformation, so fit the response as it was measured."
        )
        raise MlrError(
            f"Box–Cox needs a positive response, and {name} is {y[row]:g} in row "
            f"{fit.design.frame.row_name(row)}. {advice}"
        )
    if not fit._variation.centred:
        raise MlrError("Box–Cox moves the response's zero, so the model needs an intercept.")
    refuse_perfect(fit)
    profile = Profile(np.log(y), fit.solution.Q, fit.whitening)
    power, lower, upper = profile.search(level)
    if np.isinf(power):
        raise MlrError(
            f"The likelihood keeps rising with ever more extreme powers of {name}, so none is "
            "best. Use more rows, or fewer terms."
        )
    return BoxCox(name, power, lower, upper, level, profile)
