"""The plots of groups, paths and validation draw the numbers of their tables."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlrlearn as mlr
from mlrlearn.figures import plots

LOOMS, TREES = mlr.load("warpbreaks"), mlr.load("trees")
FIT, LASSO = mlr.lm("breaks ~ wool * tension", LOOMS), mlr.lasso("volume ~ .", TREES)


def drawn(figure):
    figure.canvas.draw()
    return {line.get_label(): line for line in figure.axes[0].lines}


def test_an_interaction_plot_joins_the_cell_means():
    lines = drawn(plots.means(FIT, "tension", "wool"))
    for wool, rows in LOOMS.groupby("wool", observed=True):
        cells = rows.groupby("tension", observed=True)["breaks"].mean()
        assert_allclose(lines[f"wool = {wool}"].get_ydata(), cells)


def test_pairs_have_the_fits_own_intervals():
    ax = plots.pairwise(FIT.robust(), "tension", "wool").axes[0]
    bars = sorted((s[0, 1], *s[:, 0]) for lines in ax.collections for s in lines.get_segments())
    table = FIT.robust().pairwise("tension", "wool")
    assert_allclose(np.array(bars)[:, 1:], table[["lower", "upper"]])


@pytest.mark.parametrize("plot", [plots.means, plots.pairwise])
def test_a_hidden_interaction_is_said(plot):
    assert "hides the interaction with wool" in plot(FIT, "tension").alt
    assert "hides" not in plot(FIT, "tension", "wool").alt


@pytest.mark.parametrize("penalty", [None, 0, 1e6])
def test_a_path_has_standardised_slopes(penalty):
    fit = mlr.lasso("volume ~ .", TREES, penalty)
    expected = fit.path.query("penalty > 0")["height"] * TREES["height"].std(ddof=0)
    assert_allclose(drawn(plots.path(fit))["height"].get_ydata(), expected)


def test_validation_curves_mark_their_lowest():
    assert (
        drawn(plots.validation(LASSO))["held-out rows, ± se"].get_ydata().min()
        == (LASSO.validation.loc[LASSO.penalty, "rmse"])
    )
    cvs = {k: mlr.cross_validate(f"volume ~ poly(diameter, {k})", TREES) for k in (8, 1, 2)}
    figure = plots.validation(cvs, xlabel="degree")
    assert list(drawn(figure)["training rows"].get_xdata()) == [1, 2, 8]
    assert "lowest at 2," in figure.alt


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.means(LOOMS, "wool"), "fitted model"),
        (lambda: plots.means(FIT, ["wool", "tension"]), "one factor"),
        (lambda: plots.path(FIT), "mlr.ridge"),
        (lambda: plots.validation({}), "dict of results"),
        (lambda: plots.validation(mlr.ridge("volume ~ .", TREES, 1)), "was given"),
        (
            lambda: plots.validation(
                {y: mlr.cross_validate(f"{y} ~ height", TREES) for y in ("volume", "log(volume)")}
            ),
            "cannot be compared",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mlr.MlrError, match=message):
        call()
