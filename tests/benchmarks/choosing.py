"""Folds, stepwise search, the lasso and Tukey's intervals beside their peers."""

from functools import partial

import numpy as np
import pandas as pd
from timing import heading, in_r, made_up, race, seconds

import mlrlearn as mlr
from mlrlearn.numerics.studentized_range import _log_range_tail

FORMULA = "progression ~ ."


def in_r_often(data, code, package="stats"):
    return in_r(data, code, max(1, 8000 // len(data)), package)


def diabetes(times):
    """Repeat the rows. Copies get their columns' own noise, so that no two rows are the same."""
    data = pd.concat([mlr.load("diabetes").astype(float)] * times, ignore_index=True)
    noise = np.random.default_rng(0).normal(size=data.shape) * data.std().to_numpy()
    return data + 0.1 * noise * (times > 1)


def folds_and_lasso(data, rtol=1e-3):
    from sklearn.linear_model import LassoLarsCV, LinearRegression
    from sklearn.model_selection import PredefinedSplit, cross_val_predict

    X, y = data.drop(columns="progression").to_numpy(), data["progression"].to_numpy()
    folds, size = np.arange(len(y)) % 10, f"{len(y):,} × {X.shape[1]}"
    split, Z = PredefinedSplit(folds), (X - X.mean(axis=0)) / X.std(axis=0)

    def held_out():
        return np.sqrt(np.mean((y - cross_val_predict(LinearRegression(), X, y, cv=split)) ** 2))

    def lars():
        return np.sqrt(LassoLarsCV(cv=split).fit(Z, y).mse_path_.mean(axis=1).min())

    if len(y) > X.shape[1]:
        peers = {"scikit-learn": seconds(held_out)}
        race(f"10 folds, {size}", lambda: mlr.cross_validate(FORMULA, data, folds).rmse, peers)
    code = """folds <- (seq_len(nrow(d)) - 1) %% 10 + 1
        X <- as.matrix(d[names(d) != "progression"])
        sqrt(min(cv.glmnet(X, d$progression, foldid = folds)$cvm))"""
    peers = {"LassoLarsCV": seconds(lars), "cv.glmnet": in_r_often(data, code, "glmnet")}
    ours = partial(mlr.lasso, FORMULA, data, folds=folds)
    race(f"Lasso by 10 folds, {size}", lambda: ours().validation["rmse"].min(), peers, rtol)


def stepwise(data):
    peers = {"R": in_r_often(data, f"AIC(step(lm({FORMULA}, d), trace = 0))")}
    race(f"Stepwise, {len(data):,} × 10", lambda: mlr.stepwise(FORMULA, data).fit.aic, peers)


def tukey(levels, n):
    g = np.arange(n) % levels
    data = pd.DataFrame({"g": g, "y": np.random.default_rng(0).normal(size=n)})
    emmeans = "mean(summary(pairs(emmeans(lm(y ~ factor(g), d), 'g')), infer = TRUE)$p.value)"
    peers = {
        "TukeyHSD": in_r_often(data, "mean(TukeyHSD(aov(y ~ factor(g), d))[[1]][, 4])"),
        "emmeans": in_r_often(data, emmeans, "emmeans") if levels <= 20 else None,
    }

    def ours():
        _log_range_tail.cache_clear()
        return mlr.lm("y ~ factor(g)", data).pairwise("g")["p_value"].mean()

    race(f"Tukey, {levels} levels, {n:,} rows", ours, peers, rtol=1e-5)


def main():
    heading("Work", "mlrlearn", "Peers")
    for work in folds_and_lasso, stepwise:
        for times in 1, 10, 100:
            work(diabetes(times))
    for n, k in (1000, 300), (100, 500):
        folds_and_lasso(made_up(n, k)[0].rename(columns={"y": "progression"}), rtol=0.02)
    for levels, n in (20, 400), (20, 4_000), (20, 40_000), (200, 4_000):
        tukey(levels, n)
