"""mlrlearn beside its peers, through the public API. Each race also checks that answers agree."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf
from timing import heading, in_r, made_up, peak_memory, race, row, seconds

import mlrlearn as mlr


def summary(name, formula):
    data = mlr.load(name)

    def ours():
        fit = mlr.lm(formula, data)
        str(fit.summary())
        return fit.r2

    def theirs():
        fit = smf.ols(formula, data).fit()
        str(fit.summary())
        return fit.rsquared

    code = f"s <- summary(lm({formula}, d)); capture.output(print(s)); s$r.squared"
    peers = {"statsmodels": seconds(theirs), "R": in_r(data, code, 200)}
    race(f"Formula to printed summary, {name}", ours, peers)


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
    row(
        "… and its peak memory",
        f"{peak_memory(ours) / data.memory_usage().sum():.1f}× the data",
        "",
    )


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
    for call in "progress()", "lab('cheddar').solution(1)", "lab('proofs').solution(1)":
        race(f"New process to {call}", process(f"import mlrlearn as m; print(m.{call}, 0)"), {})


def main():
    heading("Work", "mlrlearn", "Peers (how many times as long)")
    summary("cheddar", "taste ~ Acetic + H2S + Lactic")
    summary("warpbreaks", "breaks ~ wool * tension")
    large_fit(10_000, 10)
    large_fit(1_000_000, 20)
    simulation()
    influence()
    subsets()
    start_up()
