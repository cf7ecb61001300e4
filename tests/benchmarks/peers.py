"""mlrlearn beside its peers, through the public API. Each race also checks that answers agree."""

import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from itertools import combinations
from pathlib import Path

import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from timing import heading, made_up, row, seconds, show

import mlrlearn as mlr
from mlrlearn.formula.terms import read_formula


def race(work, ours, peers):
    """`peers` maps a name to its (seconds, answer), or to None if it is not installed."""
    own, answer = seconds(ours)
    cells = []
    for name, timed in peers.items():
        if timed is not None:
            assert_allclose(np.ravel(answer)[: np.size(timed[1])], np.ravel(timed[1]), rtol=1e-6)
            cells.append(f"{name} {show(timed[0])} ({timed[0] / own:,.1f}×)")
    row(work, show(own), ", ".join(cells))


def in_r(data, code, repeats=1, package="stats", setup="", clock="elapsed"):
    """Time R code on the table `d`, leaving out R's start-up and the reading of the data."""
    script = f"""
        if (!require({package}, quietly = TRUE)) quit(status = 3)
        d <- as.data.frame(matrix(readBin("d.bin", "double", {data.size}), {len(data)}))
        names(d) <- strsplit("{" ".join(data)}", " ")[[1]]
        {setup}
        work <- function() {{ {code} }}
        answer <- work()
        times <- replicate(3, system.time(for (i in 1:{repeats}) work())[["{clock}"]])
        writeBin(c(median(times) / {repeats}, answer), "out.bin")"""
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        data.to_numpy(float).T.tofile(Path(folder, "d.bin"))
        Path(folder, "work.R").write_text(script, encoding="utf-8")
        done = subprocess.run(["Rscript", "work.R"], cwd=folder, capture_output=True)
        if done.returncode == 3:
            return None
        done.check_returncode()
        out = np.fromfile(Path(folder, "out.bin"))
    return out[0], out[1:]


def summary():
    cheddar, formula = mlr.load("cheddar"), "taste ~ Acetic + H2S + Lactic"

    def ours():
        read_formula.cache_clear()  # as if the formula were new
        fit = mlr.lm(formula, cheddar)
        str(fit.summary())
        return fit.r2

    def theirs():
        fit = smf.ols(formula, cheddar).fit()
        str(fit.summary())
        return fit.rsquared

    code = f"s <- summary(lm({formula}, d)); capture.output(print(s)); s$r.squared"
    peers = {"statsmodels": seconds(theirs), "R": in_r(cheddar, code, 200)}
    race("Formula to printed summary, 30 × 3", ours, peers)


def large_fit(n, k):
    import polars as pl
    import polars_ds
    from sklearn.linear_model import LinearRegression

    data, formula = made_up(n, k)
    frame, names = pl.DataFrame({name: data[name].to_numpy() for name in data}), list(data)[:-1]

    def ours():
        fit = mlr.lm(formula, data)
        return np.r_[fit.coef, fit.se]

    def statsmodels():
        fit = smf.ols(formula, data).fit()
        return np.r_[fit.params, fit.bse]

    def sklearn():
        fit = LinearRegression().fit(data[names], data["y"])
        return np.r_[fit.intercept_, fit.coef_]

    def polars():
        report = polars_ds.lin_reg_report(*names, target="y", add_bias=True)
        table = frame.select(report.alias("fit")).unnest("fit")
        return np.r_[np.roll(table["beta"], 1), np.roll(table["std_err"], 1)]

    peers = {
        "statsmodels": seconds(statsmodels),
        "R": in_r(data, f"c(coef(summary(lm({formula}, d)))[, 1:2])", max(1, 10**5 // n)),
        "scikit-learn, without standard errors": seconds(sklearn),
        "polars-ds": seconds(polars),
    }
    race(f"Formula to standard errors, {n:,} × {k}", ours, peers)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    row("… and its peak memory", f"{peak / data.memory_usage().sum():.1f}× the data", "")


def simulation():
    fit = mlr.lm("taste ~ .", mlr.load("cheddar"))
    X, mean = fit.X.to_numpy(), fit.fitted.to_numpy()

    def ours():
        runs = mlr.simulate(fit, 10_000)
        return np.column_stack([runs.coef, runs.se, runs.sigma2, runs.r2, runs.f]).T

    def loop(results):
        rng = np.random.default_rng(0)
        fits = (sm.OLS(rng.normal(mean, fit.sigma), X).fit() for _ in range(10_000))
        return np.transpose([results(one) for one in fits])

    def everything(one):
        return [*one.params, *one.bse, one.scale, one.rsquared, one.fvalue]

    peers = {
        "statsmodels loop": seconds(lambda: loop(everything)),
        "the loop without σ̂², R² and F": seconds(lambda: loop(lambda one: [*one.params, *one.bse])),
    }
    race("10,000 simulated refits, n = 30", ours, peers)


def influence():
    data, formula = made_up(2000, 10)
    columns = ["hat_diag", "standard_resid", "student_resid", "cooks_d", "dffits"]
    theirs = seconds(lambda: smf.ols(formula, data).fit().get_influence().summary_frame()[columns])
    code = f"m <- lm({formula}, d); c(rbind(hatvalues(m), rstandard(m), rstudent(m), "
    peers = {"statsmodels": theirs, "R": in_r(data, code + "cooks.distance(m), dffits(m)))", 50)}
    race("Fit and influence table, 2,000 × 10", lambda: mlr.lm(formula, data).influence(), peers)


def subsets():
    data, formula = made_up(200, 15)
    X, y = sm.add_constant(data.drop(columns="y").to_numpy()), data["y"].to_numpy()
    choices = [[0, *some] for k in range(1, 16) for some in combinations(range(1, 16), k)]
    loop = seconds(lambda: np.sort([sm.OLS(y, X[:, some]).fit().ssr for some in choices]), least=1)
    search = f"regsubsets({formula}, d, nbest = 6435, nvmax = 15, really.big = TRUE)"
    leaps = in_r(data, f"r <- {search}$ress[-1, ]; sort(r[r < 1e30])", package="leaps")
    race(
        "All 32,767 subsets of 15 terms, n = 200",
        lambda: np.sort(mlr.all_subsets(formula, data)["sse"]),
        {"statsmodels loop": loop, "R leaps": leaps},
    )
    data, formula = made_up(200, 20)
    race("All 1,048,575 subsets of 20 terms", lambda: mlr.all_subsets(formula, data), {})


def start_up():
    def process(code):
        command = [sys.executable, "-X", "utf8", "-c", code]
        return lambda: float(subprocess.check_output(command).split()[-1])

    path = Path(__file__).parents[2] / "data" / "cheddar.csv"
    ours = "import mlrlearn as mlr; f = mlr.lm('taste ~ H2S + Lactic', mlr.load('cheddar'))"
    theirs = (
        "import pandas, statsmodels.formula.api as smf; "
        f"f = smf.ols('taste ~ H2S + Lactic', pandas.read_csv({str(path)!r})).fit()"
    )
    peers = {"statsmodels": seconds(process(theirs + "; print(f.summary(), f.rsquared)"), least=7)}
    race("New process to first summary", process(ours + "; print(f.summary(), f.r2)"), peers)


def main():
    heading("Work", "mlrlearn", "Peers (how many times as long)")
    summary()
    large_fit(10_000, 10)
    large_fit(1_000_000, 20)
    simulation()
    influence()
    subsets()
    start_up()
