"""The part of the fitted values that one predictor accounts for (lecture 14)."""

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.names import find
from mlrlearn.formula.terms import term_label
from mlrlearn.formula.variables import columns_of
from mlrlearn.model.fit import Fit
from mlrlearn.numerics.arrays import Array


def component(fit: Fit, name: str) -> tuple[pd.Series, Array]:
    """Give a predictor or a term, and Σβ̂ⱼ(xᵢⱼ − x̄ⱼ) over all the terms made of the same data."""
    spans = fit.design.spans
    sources = {predictor: {predictor} for predictor in fit.predictors}
    sources |= {term_label(term): {*columns_of(term)} for term in spans if len(term) == 1}
    name = [*sources][find(str(name), [*sources], 'This model has no predictor "{name}".')]
    terms = [term for term in spans if sources[name] & {*columns_of(term)}]
    if mixed := [term_label(term) for term in terms if {*columns_of(term)} != sources[name]]:
        raise MlrError(
            f"{name} is in {listing(mixed)}, so its effect depends on other predictors and is not "
            "one curve. Use plots.fitted_line, or plots.residuals against it."
        )
    columns = [j for term in terms for j in spans[term]]
    coef = fit.coef.to_numpy()[columns]
    if np.isnan(coef).any():
        raise MlrError(f"{name} depends on the other columns, so it has no effect of its own.")
    X = fit.design.X[:, columns]
    if name in fit.design.names and name not in fit.predictors:
        along = fit.X[name]
    else:
        along = fit.data[min(sources[name])]
    return along, (X - X.mean(axis=0)) @ coef
