"""Plots of a fitted model draw the right numbers, on awkward models too."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from matplotlib.text import Text

import mlrlearn as mlr
from mlrlearn.figures import plots

CHEDDAR = mlr.load("cheddar")
REDUCED = "taste ~ H2S + Lactic"
NAMES = ["<b>x</b>", "cost $ per $", "_x", "βάρος $\\frac$"]


@pytest.fixture(scope="module")
def fit():
    return mlr.lm(REDUCED, CHEDDAR)


@pytest.fixture(scope="module")
def oracle():
    return smf.ols(REDUCED, CHEDDAR).fit()


def dots(figure):
    lines = figure.axes[0].lines
    return np.vstack([line.get_xydata() for line in lines if line.get_linestyle() == "None"]).T


def test_residuals_are_drawn_against_what_was_asked(fit, oracle):
    r = oracle.get_influence().resid_studentized_internal
    for against, x in [
        ("fitted", oracle.fittedvalues),
        ("order", np.arange(1, 31)),
        ("response", CHEDDAR["taste"]),
        ("H2S", CHEDDAR["H2S"]),
        (CHEDDAR["Acetic"][::-1], CHEDDAR["Acetic"]),
    ]:
        np.testing.assert_allclose(dots(plots.residuals(fit, against)), [x, r])
    np.testing.assert_allclose(dots(plots.residuals(fit, kind="raw"))[1], oracle.resid)


def test_an_outside_column_is_matched_to_the_rows_that_were_used():
    air = mlr.load("airquality")
    x, _ = dots(plots.residuals(mlr.lm("Ozone ~ Wind", air), air["Temp"]))
    np.testing.assert_array_equal(x, air["Temp"][air["Ozone"].notna()])


def test_points_are_adjusted_to_the_values_that_the_line_holds_fixed(fit, oracle):
    ax = plots.fitted_line(fit, "H2S", at={"Lactic": 2}).axes[0]
    adjusted = CHEDDAR["taste"] + oracle.params["Lactic"] * (2 - CHEDDAR["Lactic"])
    assert ax.lines[0].get_ydata() == pytest.approx(adjusted.to_numpy())
    assert ax.get_ylabel() == "taste, adjusted"
    assert ax.get_title("left") == "Points adjusted to Lactic = 2"
    alone = plots.fitted_line(mlr.lm("taste ~ H2S", CHEDDAR)).axes[0]
    assert list(alone.lines[0].get_ydata()) == list(CHEDDAR["taste"])
    assert alone.get_ylabel() == "taste"


def test_both_bands_agree_with_statsmodels(fit, oracle):
    ax = plots.fitted_line(fit, "H2S", at={"Lactic": 2}, limits=(3, 9), level=0.9).axes[0]
    expected = (
        oracle.get_prediction(pd.DataFrame({"H2S": [3], "Lactic": [2]}))
        .summary_frame(alpha=0.1)
        .iloc[0]
    )
    for band, kind in zip(ax.collections, ["mean", "obs"], strict=True):
        x, y = band.get_paths()[0].vertices.T
        ends = [expected[f"{kind}_ci_lower"], expected[f"{kind}_ci_upper"]]
        assert [y[x == 3].min(), y[x == 3].max()] == pytest.approx(ends)


def test_the_ellipse_is_where_the_f_test_has_p_of_five_percent(fit, oracle):
    for point in plots.ellipse(fit, ["Lactic", "H2S"]).axes[0].patches[0].get_xy()[::50]:
        assert oracle.f_test((np.eye(3)[[2, 1]], point)).pvalue == pytest.approx(0.05)


def test_influence_names_the_rows_of_largest_cooks_distance(fit, oracle):
    worst = CHEDDAR.index[np.argsort(-oracle.get_influence().cooks_distance[0])[:3]]
    assert [text.get_text() for text in plots.influence(fit).axes[0].texts] == [*map(str, worst)]


def test_coefficient_intervals_agree_with_statsmodels(fit, oracle):
    drawn = np.array(plots.coefficients(fit).axes[0].collections[0].get_segments())[..., 0]
    np.testing.assert_allclose(drawn, oracle.conf_int().iloc[1:])


def test_added_variable_points_have_the_coefficient_as_their_slope(fit, oracle):
    slope, _ = np.polyfit(*dots(plots.added_variable(fit, "H2S")), 1)
    assert slope == pytest.approx(oracle.params["H2S"])


def test_qq_picks_out_skewed_errors():
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"x": rng.normal(size=200), "y": rng.exponential(size=200)})
    assert len(plots.qq(mlr.lm("y ~ x", data)).axes[0].lines[-1].get_xdata()) > 100


def every_plot(fit, a, b):
    columns = [name for name in fit.coef.dropna().index if name != "Intercept"]
    return [
        *(plots.residuals(fit, name) for name in fit.data),
        *(draw(fit) for draw in [plots.histogram, plots.pp, plots.diagnostics, plots.coefficients]),
        plots.fitted_line(fit, a, bands=True),
        plots.cloud(fit, fit.data.head(1), [a, b]),
        plots.added_variable(fit, columns[0]),
        plots.ellipse(fit, columns[:2]),
    ]


def test_every_plot_copes_with_an_awkward_model():
    air = mlr.load("airquality").assign(twice=lambda air: 2 * air["Solar"], site="usual")
    air.loc[1, "site"] = "alone"  # leverage 1
    air.index = air["Day"].to_numpy()
    formula = "log(Ozone) ~ log(Wind) + Temp * factor(Month) + Solar + twice + site"
    fit = mlr.lm(formula, air, aliased="drop")
    for figure in every_plot(fit, "Wind", "Temp"):
        figure.draw_without_rendering()
        assert "nan" not in figure.alt
    assert "leverage 1, which the fit must pass through: 1." in plots.influence(fit).alt


def test_names_stay_text():
    data = CHEDDAR.set_axis(NAMES, axis="columns")
    fit = mlr.lm(f"`{NAMES[0]}` ~ `{NAMES[1]}` + `{NAMES[2]}` + `{NAMES[3]}`", data)
    others = [plots.pairs(data), plots.heatmap(data.corr()), plots.curves(range(30), data)]
    for figure in every_plot(fit, NAMES[1], NAMES[3]) + others:
        figure.draw_without_rendering()
        assert not any(
            text.get_parse_math() for text in figure.findobj(Text) if "$" in text.get_text()
        )
    assert plots.residuals(fit, NAMES[1]).axes[0].get_xlabel() == NAMES[1]


@pytest.mark.parametrize(
    "draw",
    [
        plots.fitted_line,
        plots.diagnostics,
        plots.ellipse,
        plots.influence,
        plots.plane,
        lambda fit: plots.cloud(fit, {"H2S": 3, "Lactic": 2}),
        lambda fit: plots.subsets(mlr.all_subsets(REDUCED, fit.data)),
        lambda fit: plots.heatmap(fit.hat_matrix()),
        lambda fit: plots.violations(),
        lambda fit: plots.anscombe(),
        lambda fit: plots.projection(other=True, mean=True),
    ],
)
def test_nothing_is_clipped_and_no_legend_covers_data(fit, draw):
    figure = draw(fit)
    figure.draw_without_rendering()
    inked, page = figure.get_tightbbox(), figure.bbox_inches.padded(0.01)
    assert page.contains(*inked.min) and page.contains(*inked.max)
    for ax in figure.axes:
        if ax.get_legend():
            assert not ax.get_legend().get_window_extent().overlaps(ax.bbox)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda fit: plots.qq(fit.residuals), "fitted model is needed"),
        (lambda fit: plots.residuals(fit, "Acetic"), r"data\['Acetic'\]"),
        (lambda fit: plots.residuals(fit, [1, 2]), "2 values for 30 rows"),
        (lambda fit: plots.residuals(fit, CHEDDAR["Acetic"].reset_index(drop=True)), "row labels"),
        (lambda fit: plots.residuals(fit, kind="standardised"), 'Did you mean "standardized"'),
        (lambda fit: plots.fitted_line(fit, "taste"), "numeric predictor"),
        (lambda fit: plots.fitted_line(fit, at={"lactic": 1}), 'Did you mean "Lactic"'),
        (lambda fit: plots.ellipse(fit, ["H2S"]), "two coefficients"),
        (lambda fit: plots.plane(mlr.lm("taste ~ .", CHEDDAR)), "two slopes"),
    ],
)
def test_refusals(fit, draw, message):
    with pytest.raises(mlr.MlrError, match=message):
        draw(fit)
