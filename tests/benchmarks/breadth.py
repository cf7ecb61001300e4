"""Every other function, plot and slider, and the reading of files, from a class's size upwards."""

import io
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import heading, made_up, row, seconds, show

import mlrlearn as mlr

SIZES = [100, 1_000, 10_000, 100_000]
FORMULA = "y ~ x0 * g + x1 + poly(x2, 2) + log(w)"

# Each is given the table and a new fit of FORMULA, so that nothing is left over from the last run.
CALLS = {
    "lm, with a factor and an interaction": lambda data, fit: fit,
    "summary": lambda data, fit: str(fit.summary()),
    "t_test, f_test": lambda data, fit: (fit.t_test("x0 = x1"), fit.f_test("g")),
    "confint, confidence_region": lambda data, fit: (fit.confint(), fit.confidence_region()),
    "anova, both kinds": lambda data, fit: (fit.anova(), fit.anova("partial")),
    "prediction_interval at every row": lambda data, fit: fit.prediction_interval(data),
    "influence": lambda data, fit: fit.influence(),
    "dfbetas": lambda data, fit: fit.dfbetas(),
    "lm, weighted": lambda data, fit: mlr.lm(FORMULA, data, weights="w"),
    "breusch_pagan, durbin_watson": lambda data, fit: (fit.breusch_pagan(), fit.durbin_watson()),
    "box_cox": lambda data, fit: mlr.lm("w ~ x0 + g", data).box_cox(),
    "robust, by clusters": lambda data, fit: str(fit.robust(cluster="c").summary()),
    "lack_of_fit": lambda data, fit: mlr.lm("y ~ c + g", data).lack_of_fit(),
    "estimate, means, pairwise": lambda data, fit: (
        fit.estimate("x0 - x1"),
        fit.means("g"),
        fit.pairwise("g"),
    ),
    "lm, with splines": lambda data, fit: mlr.lm("y ~ ns(x0, 4) + bs(x1, 5)", data),
    "cross_validate, relearning poly": lambda data, fit: mlr.cross_validate(FORMULA, data),
    "ridge, relearning poly": lambda data, fit: mlr.ridge(FORMULA, data),
    "bootstrap, 500 draws": lambda data, fit: fit.bootstrap(500, resample="residuals"),
    "simulate, robust, 500 draws": lambda data, fit: mlr.simulate(fit.robust(), 500),
    "vif, standardized_coef": lambda data, fit: (fit.vif(), fit.standardized_coef()),
    "normality": lambda data, fit: fit.normality(),
    "compare": lambda data, fit: mlr.compare(fit, mlr.lm("y ~ x0 + g", data)),
    "all_subsets": lambda data, fit: mlr.all_subsets(FORMULA, data),
    "simulate, 500 draws": lambda data, fit: mlr.simulate(fit, 500),
}
PLOTS = {
    "pairs": lambda data, fit: mlr.plots.pairs(data[["y", "x0", "x1", "x2", "w"]]),
    "scatter": lambda data, fit: mlr.plots.scatter("x0", "y", data, by="g", line=True),
    "fitted_line": lambda data, fit: mlr.plots.fitted_line(fit, "x0"),
    "added_variable": lambda data, fit: mlr.plots.added_variable(fit, "x1"),
    "partial_residuals": lambda data, fit: mlr.plots.partial_residuals(fit, "x2"),
    "box_cox": lambda data, fit: mlr.plots.box_cox(mlr.lm("w ~ x0 + g", data)),
    "means": lambda data, fit: mlr.plots.means(fit, "g"),
    "pairwise": lambda data, fit: mlr.plots.pairwise(fit, "g"),
    "path": lambda data, fit: mlr.plots.path(mlr.lasso(FORMULA, data, 0.1)),
    "validation": lambda data, fit: mlr.plots.validation(mlr.lasso("y ~ x0 * g", data)),
    "ellipse": lambda data, fit: mlr.plots.ellipse(fit, ["x0", "x1"]),
    "cloud": lambda data, fit: mlr.plots.cloud(mlr.lm("y ~ x0 + x1", data)),
    "plane": lambda data, fit: mlr.plots.plane(mlr.lm("y ~ x0 + x1", data)),
    **{
        name: lambda data, fit, name=name: getattr(mlr.plots, name)(fit)
        for name in [
            "coefficients",
            "residuals",
            "histogram",
            "pp",
            "qq",
            "influence",
            "diagnostics",
            "autocorrelation",
        ]
    },
}


def table_of(n):
    rng, (data, _) = np.random.default_rng(1), made_up(n, 3)
    return data.assign(
        g=rng.choice(list("abcd"), n), w=rng.exponential(size=n), c=np.arange(n) % 20
    )


def library():
    tables = [table_of(n) for n in SIZES]

    def call(work, data):
        return work(data, mlr.lm(FORMULA, data))

    def draw(work, data):
        call(work, data).savefig(io.BytesIO(), format="png")

    heading("Call, with the fit included", *(f"n = {n:,}" for n in SIZES))
    for run, works, prefix in (call, CALLS, ""), (draw, PLOTS, "plots."):
        for name, work in works.items():
            times = (seconds(partial(run, work, data), budget=0.1)[0] for data in tables)
            row(prefix + name, *map(show, times))


def files(folder):
    heading("File", "read_table", "pandas.read_csv")
    for n, ids in (100, False), (10_000, False), (2_200_000, False), (1_800_000, True):
        path, table = folder / "table.csv", table_of(n).round(5)
        if ids:
            table["id"] = [f"S{one:08}" for one in np.random.default_rng(0).permutation(n)]
        table.to_csv(path, index=False)
        times = (seconds(partial(read, path))[0] for read in (mlr.read_table, pd.read_csv))
        row(f"{n:,} rows{' with ids' * ids}, {path.stat().st_size / 1e6:.3g} MB", *map(show, times))


def sliders():
    heading("Explorer", "One move of a slider, to the finished PNG")
    for name in sorted(set(mlr.explore.__all__) - {"Explorer"}):
        explorer = getattr(mlr.explore, name)()
        slider = next(s for s in explorer.sliders.values() if hasattr(s, "max"))

        def move(slider=slider):
            slider.value = slider.min if slider.value == slider.max else slider.max

        row(name, show(seconds(move, budget=0.5)[0]))


def main():
    library()
    sliders()
    with tempfile.TemporaryDirectory() as folder:
        files(Path(folder))
