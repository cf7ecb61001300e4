"""Robust errors, resampling and AR(1) beside their peers, at 1, 10 and 100 times the rows."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from timing import heading, in_r, race, seconds

import mlrlearn as mlr

DRAWS = 10_000
FORMULA = "salary ~ rank + discipline + since_phd + service + sex"


def salaries(times):
    data = pd.concat([mlr.load("salaries")] * times, ignore_index=True)
    text = ["rank", "discipline", "sex"]
    codes = data.assign(**{name: data[name].astype("category").cat.codes for name in text})
    return data, codes, "; ".join(f"d${name} <- factor(d${name})" for name in text)


def hc3(times):
    data, codes, setup = salaries(times)
    code = f"sort(sqrt(diag(vcovHC(lm({FORMULA}, d)))))"
    peers = {
        "statsmodels": seconds(
            lambda: smf.ols(FORMULA, data).fit(cov_type="HC3").bse.sort_values()
        ),
        "R": in_r(codes, code, 200 // times, "sandwich", setup),
    }
    work = f"Formula to HC3 errors, {len(data):,} × 7"
    race(work, lambda: mlr.lm(FORMULA, data).robust().se.sort_values(), peers)


def resampling(times):
    """The peers' times grow in proportion to the draws, so they make fewer, and are scaled up."""
    data, codes, setup = salaries(times)
    fit, draws = mlr.lm(FORMULA, data), max(2000 // times, 200)
    X, y = fit.X.to_numpy().copy(), fit.y.to_numpy()

    def loop():
        rng = np.random.default_rng(0)
        picks = (rng.integers(len(y), size=len(y)) for _ in range(draws))
        return np.std([np.linalg.lstsq(X[i], y[i])[0] for i in picks], axis=0)

    setup += f"; set.seed(1); X <- model.matrix({FORMULA}, d); y <- d$salary"
    once = "i <- sample.int(length(y), replace = TRUE); .lm.fit(X[i, ], y[i])$coefficients"
    in_loop = f"apply(replicate({draws}, {{ {once} }}), 1, sd)"
    in_boot = f"apply(boot(d, function(d, i) coef(lm({FORMULA}, d[i, ])), {draws})$t, 2, sd)"
    peers = {
        "numpy loop": seconds(loop),
        "R's .lm.fit loop": in_r(codes, in_loop, 1, "stats", setup),
        "boot": in_r(codes, in_boot, 1, "boot", setup) if times == 1 else None,
    }
    peers = {name: got and (got[0] * DRAWS / draws, got[1]) for name, got in peers.items()}
    work = f"{DRAWS:,} resamples of rows, {len(data):,} × 7"
    race(work, lambda: fit.bootstrap(DRAWS).se, peers, 0.2)


def ar1(times):
    data = pd.concat([mlr.load("huron")] * times, ignore_index=True)
    data["year"] = 1875 + data.index
    code = "sqrt(diag(vcov(gls(level ~ year, d, corAR1(form = ~year)))))"
    peers = {"nlme::gls": in_r(data, code, 100 // times**2, "nlme") if times < 100 else None}
    work = f"AR(1), {len(data):,} rows"
    race(work, lambda: mlr.lm("level ~ year", data, ar1="year").se, peers, 1e-3)


def main():
    heading("Work", "mlrlearn", "Peers")
    for benchmark in hc3, resampling, ar1:
        for times in 1, 10, 100:
            benchmark(times)
