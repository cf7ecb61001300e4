"""Data whose fit is exactly what a problem prints, so that a lab's recipe gives its answers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import helmert

from mlrlearn.exercises.definition import Study
from mlrlearn.model.fit import Fit


def matching(
    n: int,
    sse: float,
    slopes: Sequence[float],
    inverse: ArrayLike | None = None,
    *,
    intercept: float = 0.0,
    means: ArrayLike = 0.0,
) -> tuple[Study, Fit]:
    """Make a study of y, x1, x2, …, and its fit, from the numbers that are shown.

    `inverse` is the slopes' block of (XᵀX)⁻¹, by default I, when each slope adds its square to
    SSR. `means` are the predictors'. Nothing else about these data has any meaning.

    >>> _, fit = matching(20, sse=68, slopes=[1.5, -2], inverse=[[0.25, 0.1], [0.1, 1]])
    >>> fit.coef.round(6).tolist()[1:], fit.se.round(6).tolist()[1:]
    ([1.5, -2.0], [1.0, 2.0])
    """
    k = len(slopes)
    directions = helmert(n)[: k + 1].T  # of length 1, at right angles to each other and to 1
    root = np.linalg.cholesky(np.eye(k) if inverse is None else np.asarray(inverse, dtype=float))
    X = np.asarray(means) + np.linalg.solve(root.T, directions[:, :k].T).T
    y = intercept + X @ slopes + np.sqrt(sse) * directions[:, k]
    names = [f"x{j}" for j in range(1, k + 1)]
    study = Study(pd.DataFrame(np.column_stack([y, X]), columns=["y", *names]))
    return study, study.fit(f"y ~ {' + '.join(names)}")
