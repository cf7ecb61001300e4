"""The explorer for lecture 16: many comparisons at once."""

import numpy as np

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, choice, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.style import BLUE, GREEN, RED, styled
from mlrlearn.theory import contrasts
from mlrlearn.theory.simulation import generator

ROWS, MOST_GROUPS, STUDIES = 10, 10, 10_000


@styled
def comparisons() -> Explorer:
    """Compare all pairs of groups whose true means are equal, and count false alarms (lecture 16).

    The study that is drawn has the median of the studies' largest |t|.

    >>> comparisons().set(groups=10, method="Tukey").readout
    'Tukey: 45 pairs, each ± 3.24 se. A false alarm in 5.0% of studies.'
    """
    one, every = axes = stage(1, 1)
    one.set(xlim=(0, 1), ylim=(-3, 3), xticks=[])
    every.set(xlim=(0, 5), ylim=(0, 0.9))
    marks.zero_line(one)
    name_axes(one, "the pairs of a typical study", "difference of means")
    name_axes(every, "each study's largest |t|", "density")
    Y = generator(5).standard_normal((ROWS, MOST_GROUPS, STUDIES))
    means, variances = Y.mean(axis=0), Y.var(axis=0, ddof=1)

    def draw(groups: int, method: str) -> str:
        first, second = np.triu_indices(groups, 1)
        pairs, df = len(first), groups * (ROWS - 1)
        rule, size = {
            "Unadjusted": (contrasts.bonferroni, 1),
            "Bonferroni": (contrasts.bonferroni, pairs),
            "Scheffé": (contrasts.scheffe, groups - 1),
            "Tukey": (contrasts.tukey, groups),
        }[method]
        multiplier, _ = rule(np.zeros(1), size, df, 0.95)
        se = np.sqrt(variances[:groups].mean(axis=0) * 2 / ROWS)
        largest = np.ptp(means[:groups], axis=0) / se
        marks.bars(every, largest, np.linspace(0, 5, 41), GREEN)
        marks.verticals(every, {"multiplier": multiplier})

        typical = np.argsort(largest)[STUDIES // 2]
        gaps, half = means[second, typical] - means[first, typical], multiplier * se[typical]
        x, alarm = (np.arange(pairs) + 0.5) / pairs, np.abs(gaps) > half
        kinds = (~alarm, "covers 0", BLUE, 1.2), (alarm, "false alarm", RED, 2.8)
        for rows, label, color, width in kinds:
            at, gap = x[rows], gaps[rows]
            marks.segments(one, at, gap - half, at, gap + half, color=color, lw=width, label=label)
        return (
            f"{method}: {pairs} {'pair' if pairs == 1 else 'pairs'}, each ± {multiplier:.2f} se. "
            f"A false alarm in {np.mean(largest > multiplier):.1%} of studies."
        )

    return Explorer(
        axes,
        draw,
        "Intervals for all pairs of equal means, beside a histogram of each study's largest |t|.",
        groups=slider("groups", 3, 2, MOST_GROUPS),
        method=choice("method", "Unadjusted", ["Unadjusted", "Bonferroni", "Scheffé", "Tukey"]),
    )
