"""The explorer for the lesson on simple regression."""

import numpy as np

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import GREY, RED, styled
from mlrlearn.tables.bundled import load

MILLION = 1e6


@styled
def line() -> Explorer:
    """Tilt and lift a line through the chinstrap penguins, and watch its sum of squares.

    The height is the line's value at the mean flipper length.

    >>> line().set(slope=35, height=3730).readout
    'Sum of squares Q = 5.82 million. The smallest possible is 5.82 million.'
    """
    birds = load("penguins").query("species == 'Chinstrap'")
    x, y = birds["flipper_length"].to_numpy(float), birds["body_mass"].to_numpy(float)
    dx, slopes = x - x.mean(), np.linspace(0, 70, 71)

    def squares(slope: float, height: float) -> float:
        return float(np.sum((y - height - slope * dx) ** 2) / MILLION)

    least = squares(dx @ y / (dx @ dx), y.mean())
    data, bowl = axes = stage(3, 2)
    marks.points(data, x, y)
    data.set(xlim=(176, 214), ylim=(2100, 5300))
    bowl.set(xlim=(-3, 73), ylim=(0, 23))
    marks.horizontals(bowl, {"smallest possible": least})
    name_axes(data, "flipper length (mm)", "body mass (g)")
    name_axes(bowl, "slope (g per mm)", "Q (millions)")

    def draw(slope: float, height: float) -> str:
        on_line, q = height + slope * dx, squares(slope, height)
        marks.segments(data, x, y, x, on_line, color=GREY, linewidth=0.7)
        data.plot(np.sort(x), height + slope * np.sort(dx), color=RED, label="your line")
        bowl.plot(slopes, [squares(b, height) for b in slopes], color=GREY, label="at your height")
        marks.highlight(bowl, slope, q)
        return f"Sum of squares Q = {q:.2f} million. The smallest possible is {least:.2f} million."

    return Explorer(
        axes,
        draw,
        "A line through the penguins' masses, beside its sum of squares at every slope.",
        slope=slider("slope", 0, 0, 70, 5),
        height=slider("height", 3730, 3430, 4030, 100),
    )
