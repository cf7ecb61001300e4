"""The explorer for lecture 15: two ways to resample."""

import numpy as np
import pandas as pd

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, choice, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import BLUE, GREY, RED, styled
from mlrlearn.figures.wording import decimals
from mlrlearn.model.lm import lm
from mlrlearn.theory.simulation import generator

DRAWS = 4000


@styled
def bootstrap() -> Explorer:
    """Resample the rows and the residuals of one sample, and compare with the truth (lecture 15).

    `ratio` is the errors' standard deviation at the ends of the line, over that in the middle.

    >>> bootstrap().readout[:44]
    'Bootstrap standard error over the true one: '
    """
    data, slopes = axes = stage(1, 1)
    data.set(xlim=(-1.05, 1.05), ylim=(-4.5, 4.5))
    slopes.set(xlim=(-4, 4), ylim=(0, 1.2))
    data.axline((0, 0), slope=1, color=GREY, linewidth=1)
    marks.normal_curve(slopes, "true law of the slope's error")
    name_axes(data, "x", "y")
    name_axes(slopes, "β̂* − β̂, in true standard errors", "density")

    def draw(ratio: int, n: int, seed: int) -> str:
        x = np.linspace(-1, 1, n)
        sd = (1 + (ratio - 1) * x**2) / ratio
        y = x + sd * generator(seed).standard_normal(n)
        true_se = np.sqrt(x**2 @ sd**2) / (x @ x)
        fit = lm("y ~ x", pd.DataFrame({"x": x, "y": y}))
        marks.points(data, x, y, color=GREY)
        shares = []
        for resample, color in ("rows", BLUE), ("residuals", RED):
            resampled = fit.bootstrap(DRAWS, resample=resample).coef["x"].to_numpy()
            errors = (resampled - fit.coef["x"]) / true_se
            marks.bars(slopes, errors, np.linspace(-4, 4, 33), color, f"resampling {resample}")
            shares.append(decimals(errors.std(ddof=1)))
        return "Bootstrap standard error over the true one: rows {}, residuals {}.".format(*shares)

    return Explorer(
        axes,
        draw,
        "A sample about a line, beside two bootstraps of its slope and the slope's true law.",
        ratio=slider("spread, ends ÷ middle", 1, 1, 10),
        n=choice("n", 200, [10, 30, 200, 1000]),
        seed=slider("sample", 0, 0, 5),
    )
