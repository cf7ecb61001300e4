"""The explorers, with their sliders at the ends of their ranges."""

import re
from itertools import product
from math import erf, sqrt

import numpy as np
import pytest
from matplotlib.colors import to_hex

import mlrlearn as mlr
from mlrlearn.figures import explore
from mlrlearn.figures.style import BLUE, INK

NAMES = [name for name in explore.__all__ if name != "Explorer"]


def ends(control):
    return control.options if hasattr(control, "options") else (control.min, control.max)


def picture(explorer):
    return explorer.widget.children[-1].value


@pytest.mark.parametrize("name", NAMES)
def test_every_corner_draws_its_own_picture_and_leaves_nothing_behind(name):
    explorer = getattr(explore, name)()
    start, first = explorer.values, picture(explorer)
    limits = [ax.axis() for ax in explorer.figure.axes]
    corners = list(product(*map(ends, explorer.sliders.values())))
    seen = set()
    for corner in corners:
        explorer.set(**dict(zip(start, corner, strict=True)))
        seen.add(picture(explorer))
        assert "nan" not in explorer.readout
        assert explorer.figure.texts[0].get_window_extent().x1 < explorer.figure.bbox.x1
        assert [ax.axis() for ax in explorer.figure.axes] == limits
    assert len(seen) == len(corners)
    assert picture(explorer.set(**start)) == first


def test_an_explorer_is_a_widget_and_a_picture_with_alt_text():
    explorer = explore.variance()
    explorer.sliders["p"].value = 3
    data, _ = explorer._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} <= set(data)
    assert data["text/html"] == picture(explorer)
    assert "(n − p)/n = 0.80" in data["text/html"]
    assert data["text/plain"] == repr(explore.variance().set(p=3))


def test_a_flat_plane_through_the_mean_leaves_the_total_sum_of_squares():
    assert "SSE = 7,663" in explore.plane().readout


def test_the_variance_estimators_are_centred_where_theory_says():
    lines = explore.variance().set(n=12, p=6).figure.axes[0].lines
    assert [line.get_xdata()[0] for line in lines] == pytest.approx([1, 0.5, 1], abs=0.04)


def test_the_true_variance_and_the_mean_that_falls_on_it_can_both_be_seen():
    figure = explore.variance().figure
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1]
    (x, low), (_, high) = figure.axes[0].transData.transform([(1, 2), (1, 3)]).astype(int)
    colours = {to_hex(pixel / 255) for pixel in pixels[low:high, x]}
    assert {to_hex(INK), to_hex(BLUE)} <= colours


def test_intervals_cover_at_their_level():
    explorer = explore.intervals().set(level=0.8)
    counts = [int(explorer.set(seed=seed).readout.split()[0]) for seed in range(8)]
    assert np.mean(counts) == pytest.approx(80, abs=4)


@pytest.mark.parametrize(
    ("name", "move", "reported_over_true"),
    [
        ("unequal_variances", {"spread": 3, "rows": 10}, (170 / 98) * (1 / 9) / (1 / 90 + 9 / 10)),
        ("dependent_errors", {"rho": 0.6, "n": 200}, (1 - 0.6) / (1 + 0.6)),
    ],
)
def test_the_usual_interval_fails_as_its_variance_predicts(name, move, reported_over_true):
    readout = getattr(explore, name)().set(**move).readout
    _, usual, mended = map(int, re.findall(r"(\d+)%", readout))
    assert usual / 100 == pytest.approx(erf(1.96 * sqrt(reported_over_true / 2)), abs=0.02)
    assert mended == pytest.approx(95, abs=2)


@pytest.mark.parametrize(("method", "percent"), [("Unadjusted", 61.04), ("Tukey", 5)])
def test_false_alarms_among_ten_groups_are_as_common_as_rs_ptukey_says(method, percent):
    readout = explore.comparisons().set(groups=10, method=method).readout
    assert float(readout.split()[-3].rstrip("%")) == pytest.approx(percent, rel=0.1)


def test_a_flat_line_through_the_mean_leaves_the_total_sum_of_squares():
    mass = mlr.load("penguins").query("species == 'Chinstrap'")["body_mass"]
    assert f"Q = {67 * mass.var() / 1e6:.2f} million" in explore.line().readout


def test_a_point_can_be_in_the_ellipse_and_outside_the_box():
    readout = explore.ellipse().set(correlation=0.9, b1=1.65, b2=-0.15).readout
    assert "outside the box and inside the ellipse" in readout


@pytest.mark.parametrize(
    ("move", "message"),
    [({"m": 5}, "no slider"), ({"n": 101}, "5 to 100"), ({"errors": "cauchy"}, "uniform")],
)
def test_an_impossible_move_is_refused(move, message):
    with pytest.raises(mlr.MlrError, match=message):
        explore.error_law().set(**move)
