"""A way to give each student different data, which suits most models."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from mlrlearn.model.fit import Fit

_NOISE = 0.3  # the new noise, as a share of the spread that the model leaves unexplained


def jitter(fit: Fit) -> Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame]:
    """Make a lab's `vary`, which stretches the response and adds a little noise to it.

    A response that is never negative stays so, and missing values stay missing.
    """
    responses = [name for name in fit.data if name not in fit.predictors] or list(fit.data)[:1]
    share = _NOISE * np.sqrt(1 - fit.r2)

    def vary(data: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        for name in responses:
            y = data[name].astype(float)
            noise = rng.normal(0, share * y.std(), len(y))
            moved = y * np.exp(noise / y.mean()) if y.min() >= 0 else y + noise
            digits = 2 + int(np.clip(np.log10(y.abs().max() / np.abs(noise).max()), 1, 12))
            stretched = moved * rng.uniform(0.8, 1.25)
            data[name] = [float(f"{value:.{digits}g}") for value in stretched]
        return data

    return vary
