"""Every public name, on every kind of fit: it agrees with statsmodels, or it is refused.

A new member of `Fit`, plot or function needs a line here. Each line gives pairs of our value and
the peer's, and REFUSED says which kinds of fit are refused instead, and in what words.
"""

import inspect
from dataclasses import fields
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

import mlrlearn as mlr
from mlrlearn import plots

N, FORMULA, RNG = 48, "y ~ a + b", np.random.default_rng(5)
DATA = pd.DataFrame({"a": RNG.integers(1, 5, N), "b": RNG.integers(0, 4, N)}).astype(float)
DATA = DATA.assign(w=RNG.uniform(0.2, 5, N), t=RNG.permutation(70)[:N], batch=np.arange(N) % 12)
DATA["y"] = 9 + DATA.eval("a + b / 2 + sin(t / 4)") + RNG.normal(size=N) / DATA["w"] ** 0.5 / 2
NEW = pd.DataFrame({"a": [2.0, 9.0], "b": [1.0, 1.0], "w": [0.5, 2.0]})
X, Y, X0 = np.c_[np.ones(N), DATA[["a", "b"]]], DATA["y"].to_numpy(), np.c_[[1, 1], NEW[["a", "b"]]]
KINDS = {  # the arguments of lm, and of robust
    "ordinary": ({}, {}),
    "weighted": ({"weights": "w"}, {}),
    "ar1": ({"ar1": "t"}, {}),
    "weighted ar1": ({"weights": "w", "ar1": "t"}, {}),
    "robust": ({}, {"kind": "HC3"}),
    "clustered": ({}, {"cluster": "batch"}),
    "weighted robust": ({"weights": "w"}, {"kind": "HC3"}),
}
AR1 = {kind: "has AR.1. errors" for kind, (fitting, _) in KINDS.items() if "ar1" in fitting}
ROBUST = {kind: "has robust standard errors" for kind, (_, robust) in KINDS.items() if robust}
NO_FIT = "The formula comes first"
REFUSED = {
    **dict.fromkeys(["influence", "dfbetas", "press", "durbin_watson", "plots.influence"], AR1),
    **dict.fromkeys(["robust", "bootstrap", "mlr.simulate"], AR1),
    **dict.fromkeys(["prediction_interval", "lack_of_fit", "box_cox"], AR1 | ROBUST),
    "plots.box_cox": AR1 | ROBUST,
    **dict.fromkeys(["mlr.all_subsets", "mlr.stepwise"], dict.fromkeys(AR1 | ROBUST, NO_FIT)),
    **dict.fromkeys(["mlr.ridge", "mlr.lasso"], dict.fromkeys([*KINDS][1:], NO_FIT)),
    "plots.path": dict.fromkeys(KINDS, "ridge"),
}


@cache
class Case:
    """One kind of fit, and the same in statsmodels, from the whole matrix V = Var ε / σ²."""

    def __init__(self, kind, formula=FORMULA):
        self.kind = kind
        self.X = X if formula == FORMULA else pd.get_dummies(DATA["a"]).to_numpy(float)
        self.fitting, self.robust = KINDS[kind]
        self.fit, self.order = self.lm(formula), np.arange(N)
        self.w = DATA["w"].to_numpy() if "weights" in self.fitting else np.ones(N)
        self.rho = self.fit.rho or 0  # held against R in test_remedies.py
        self.V = self.variance(self.rho)
        if self.rho:
            self.order = np.argsort(DATA["t"].to_numpy())
        self.T, in_time = np.empty((N, N)), np.ix_(self.order, self.order)
        self.T[in_time] = np.linalg.inv(np.linalg.cholesky(self.V[in_time]))
        self.gls, self.white, self.peer = self.on(X), self.whitened(Y), self.whitened(Y, True)

    def lm(self, formula, data=DATA):
        fit = mlr.lm(formula, data, **self.fitting)
        return fit.robust(**self.robust) if self.robust else fit

    def variance(self, rho):
        apart = np.abs(np.subtract.outer(*[DATA["t"].to_numpy()] * 2))
        return rho**apart / np.sqrt(np.outer(self.w, self.w))

    def on(self, X, y=Y):
        return sm.GLS(y, X, self.V).fit()

    def whitened(self, y, robust=False):
        model = sm.OLS(self.T @ y, self.T @ self.X)
        if robust and "cluster" in self.robust:
            return model.fit(cov_type="cluster", cov_kwds={"groups": DATA["batch"]}, use_t=True)
        return model.fit(cov_type="HC3" if robust and self.robust else "nonrobust", use_t=True)

    @cached_property
    def rows(self):
        return self.white.get_influence()

    @cached_property
    def r(self):
        return self.rows.resid_studentized_internal

    @cached_property
    def sst(self):
        return self.on(X[:, :1]).ssr

    @cached_property
    def loglik(self):
        rhos = np.linspace(0.5, 0.95, 451) if self.rho else [0]
        return round(max(sm.GLS(Y, X, self.variance(rho)).fit().llf for rho in rhos), 2)

    def both(self, test, L, c=0):
        peer = self.peer.f_test((np.atleast_2d(L), c + np.zeros(len(np.atleast_2d(L)))))
        return [test.statistic, test.p_value, test.df[1]], [peer.fvalue, peer.pvalue, peer.df_denom]

    def combinations(self, table, L):
        peer = self.peer.t_test(L)
        return table[["estimate", "se", "lower", "upper"]], np.c_[
            peer.effect, peer.sd, peer.conf_int()
        ]

    @cached_property
    def groups(self):
        """A fit with a factor. In the peer, each level's mean is a coefficient."""
        return Case(self.kind, "y ~ factor(a)")

    def intervals_drawn(self, figure, L):
        drawn = np.array(
            [line for some in figure.axes[0].collections for line in some.get_segments()]
        )
        along = int(drawn[0, 0, 0] == drawn[0, 1, 0])  # the axis that the intervals run along
        ends = drawn[np.argsort(drawn[:, 0, 1 - along]), :, along]
        return ends[: len(L)], self.groups.peer.t_test(L).conf_int()

    def from_formula(self, function, *more, **options):
        """Call what takes a formula. Only weights can go with it, and a fit is refused."""
        if (
            self.rho
            or self.robust
            or (self.fitting and "weights" not in inspect.signature(function).parameters)
        ):
            return function(self.fit, DATA, *more, **options)
        return function(FORMULA, DATA, *more, **options, **self.fitting)

    def cross_validate(self):
        with pytest.raises(mlr.MlrError, match="already seen every row"):
            mlr.cross_validate(self.fit, DATA)
        held = np.arange(N) % 4 == 0
        ours = mlr.cross_validate(lambda rows: self.lm(FORMULA, rows), DATA, np.arange(N) % 4)
        V = self.variance(self.lm(FORMULA, DATA[~held]).rho or 0)[np.ix_(~held, ~held)]
        return ours.predictions[held], sm.GLS(Y[~held], X[~held], V).fit().predict(X[held])

    def lack_of_fit(self):
        cells = pd.get_dummies(DATA.groupby(["a", "b"]).ngroup()).to_numpy(float)
        test = self.fit.lack_of_fit()
        return [test.statistic, test.p_value, test.df[0]], self.on(cells).compare_f_test(self.gls)

    def box_cox(self):
        def loglik(power):
            return self.on(X, stats.boxcox(Y, power)).llf + (power - 1) * np.log(Y).sum()

        found = self.fit.box_cox(0.9)
        peak, fall = loglik(found.power), stats.chi2.ppf(0.9, 1) / 2
        assert peak > max(loglik(found.power - 1e-3), loglik(found.power + 1e-3))
        ours = [peak - fall, peak - fall, *found.profile([0, 1])["loglik"]]
        return ours, [loglik(power) for power in (found.lower, found.upper, 0, 1)]

    def anova(self):
        table, TX = self.fit.anova(), self.T @ X
        first = np.linalg.qr(TX).R[1]  # the combination that is tested before b enters
        tests = [self.peer.f_test(row) for row in (first, [0, 0, 1])]
        sse = [self.sst, self.on(X[:, :2]).ssr, self.gls.ssr, 0]
        ours = [*table["ss"], *table["p_value"][:2], *self.fit.anova("partial")["p_value"][:2]]
        return ours, [*-np.diff(sse), *(test.pvalue for test in tests), *self.peer.pvalues[1:]]

    def t_test(self):
        test, peer = self.fit.t_test("a - b = 1", level=0.9), self.peer.t_test(([0, 1, -1], 1))
        ours = [test.statistic, test.p_value, test.estimate, test.se, test.lower, test.upper]
        theirs = [peer.tvalue, peer.pvalue, peer.effect, peer.sd, peer.conf_int(0.1)]
        return ours, np.concatenate([np.ravel(value) for value in theirs])

    def prediction_interval(self):
        se = self.peer.t_test(X0).sd
        own = self.gls.scale / (NEW["w"] if self.fitting else 1)
        want = X0 @ self.gls.params + stats.t.ppf(0.975, N - 3) * np.sqrt(se**2 + own)
        return self.fit.prediction_interval(NEW)["upper"], want

    def mean_interval(self):
        table = self.fit.mean_interval(NEW)
        assert table["extrapolation"].tolist() == [False, True]
        leverage = np.diag(X0 @ np.linalg.inv(X.T @ X) @ X0.T)
        return table[["lower", "upper", "leverage"]], np.c_[
            self.peer.t_test(X0).conf_int(), leverage
        ]

    def summary(self):
        text, numbers = str(self.fit.summary()), self.peer.f_test(np.eye(3)[1:])
        assert ("Weighted least" in text) == ("weights" in self.fitting)
        assert (f"AR(1) errors, with ρ = {self.rho:.4g}" in text) == ("ar1" in self.fitting)
        assert ("robust (HC3)" in text) == ("kind" in self.robust)
        assert ("12 clusters" in text) == ("cluster" in self.robust)
        assert f"F-statistic: {numbers.fvalue:.4g} on 2 and {numbers.df_denom:.0f} DF" in text
        shown = next(line for line in text.splitlines() if line.startswith("a ")).split()
        return float(shown[3]), round(self.peer.tvalues[1], 3)

    def influence(self):
        rows = self.rows
        theirs = [rows.hat_matrix_diag, self.r, rows.resid_studentized_external]
        return self.fit.influence().T, [*theirs, rows.cooks_distance[0], rows.dffits[0]]

    def bootstrap(self):
        ours = self.fit.bootstrap(5, seed=3).coef
        units = DATA["batch"].to_numpy() if "cluster" in self.robust else np.arange(N)
        picks = np.random.default_rng(3).integers(units.max() + 1, size=(5, units.max() + 1))
        rows = [np.concatenate([np.flatnonzero(units == u) for u in drawn]) for drawn in picks]
        return ours, [sm.WLS(Y[i], X[i], self.w[i]).fit().params for i in rows]

    def simulate(self):
        errors = RNG.normal(size=(2, N))
        runs = mlr.simulate(self.fit, 2, sigma=3, errors=lambda rng, shape: errors)
        y = self.gls.fittedvalues + 3 * errors[1] / np.sqrt(self.w)
        peer, r2 = self.whitened(y, True), 1 - self.on(X, y).ssr / self.on(X[:, :1], y).ssr
        ours = [*runs.coef.loc[1], *runs.p_values.loc[1], runs.confint("a")["lower"][1], runs.r2[1]]
        if self.robust:
            with pytest.raises(mlr.MlrError, match="no F statistic"):
                _ = runs.f
        else:
            assert_allclose(runs.f[1], peer.f_test(np.eye(3)[1:]).fvalue)
        return ours, [*peer.params, *peer.pvalues, peer.conf_int()[1, 0], r2]

    def all_subsets(self):
        row = self.from_formula(mlr.all_subsets).set_index("terms").loc["b"]
        peer = self.on(X[:, ::2])
        cp = peer.ssr / self.gls.scale - N + 4
        return row[["sse", "r2", "aic", "cp"]], [
            peer.ssr,
            1 - peer.ssr / self.sst,
            peer.aic + 2,
            cp,
        ]

    def added_variable(self):
        return np.transpose([self.T @ self.on(X[:, ::2], v).resid for v in (X[:, 1], Y)])

    def region_edge(self, edge):
        return self.peer.f_test((np.eye(3)[1:], np.asarray(edge)[17])).pvalue, 0.05

    def fitted_line(self):
        (band, *others) = plots.fitted_line(self.fit, "a", at={"b": 1}).axes[0].collections
        assert len(others) == (not self.fitting and not self.robust)
        corners = band.get_paths()[0].vertices
        return np.unique(corners[corners[:, 0] == 1, 1]), self.peer.t_test([1, 1, 1]).conf_int()[0]

    def cloud(self):
        a, b = plots.cloud(self.fit).axes[0].lines[1].get_xydata()[0]
        inverse = np.linalg.inv(X.T @ X)
        return round([1, a, b] @ inverse @ [1, a, b] / np.diag(X @ inverse @ X.T).max(), 2), 1


def dots(figure, panel=0):
    """The points of a plot, from left to right."""
    lines = [line for line in figure.axes[panel].lines if line.get_linestyle() == "None"]
    return in_order(*np.vstack([line.get_xydata() for line in lines]).T)


def in_order(x, y):
    return np.c_[x, y][np.lexsort([y, np.round(x, 9)])]


def said(figure, text):
    return text in figure.alt, True


MEMBERS = {
    "formula": lambda c, fit: (fit.formula == FORMULA, True),
    "response": lambda c, fit: (fit.response == "y", True),
    "terms": lambda c, fit: (fit.terms == ("a", "b"), True),
    "predictors": lambda c, fit: (fit.predictors == ("a", "b"), True),
    "factors": lambda c, fit: (len(fit.factors), 0),
    "data": lambda c, fit: (fit.data, DATA[["y", "a", "b"]]),
    "X": lambda c, fit: (fit.X, X),
    "y": lambda c, fit: (fit.y, Y),
    "weights": lambda c, fit: (np.ones(N) if fit.weights is None else fit.weights, c.w),
    "rho": lambda c, fit: (fit.rho is None, "ar1" not in c.fitting),
    "n": lambda c, fit: (fit.n, N),
    "n_missing": lambda c, fit: (fit.n_missing, 0),
    "p": lambda c, fit: (fit.p, 3),
    "df_resid": lambda c, fit: (fit.df_resid, N - 3),
    "summary": lambda c, fit: c.summary(),
    "coef": lambda c, fit: (fit.coef, c.gls.params),
    "se": lambda c, fit: (fit.se, c.peer.bse),
    "cov": lambda c, fit: (fit.cov, c.peer.cov_params()),
    "fitted": lambda c, fit: (fit.fitted, c.gls.fittedvalues),
    "residuals": lambda c, fit: (fit.residuals, c.gls.resid),
    "whitened_residuals": lambda c, fit: (fit.whitened_residuals, c.white.resid),
    "hat_matrix": lambda c, fit: (fit.hat_matrix(), X @ np.linalg.pinv(c.T @ X) @ c.T),
    "sigma2": lambda c, fit: (fit.sigma2, c.gls.scale),
    "sigma": lambda c, fit: (fit.sigma, c.gls.scale**0.5),
    "sigma2_mle": lambda c, fit: (fit.sigma2_mle, c.gls.ssr / N),
    "t_values": lambda c, fit: (fit.t_values, c.peer.tvalues),
    "p_values": lambda c, fit: (fit.p_values, c.peer.pvalues),
    "confint": lambda c, fit: (fit.confint(), c.peer.conf_int()),
    "t_test": lambda c, fit: c.t_test(),
    "f_test": lambda c, fit: np.c_[
        c.both(fit.f_test(), np.eye(3)[1:]), c.both(fit.f_test("a = 1, b = 1"), np.eye(3)[1:], 1)
    ],
    "confidence_region": lambda c, fit: c.region_edge(fit.confidence_region(["a", "b"]).boundary()),
    "centred": lambda c, fit: ([fit.centred, c.lm("y ~ a - 1").centred], [True, False]),
    "sse": lambda c, fit: (fit.sse, c.gls.ssr),
    "ssr": lambda c, fit: (fit.ssr, c.sst - c.gls.ssr),
    "sst": lambda c, fit: (fit.sst, c.sst),
    "r2": lambda c, fit: (fit.r2, 1 - c.gls.ssr / c.sst),
    "r2_adj": lambda c, fit: (fit.r2_adj, 1 - c.gls.scale / c.sst * (N - 1)),
    "loglik": lambda c, fit: (round(fit.loglik, 2), c.loglik),
    "aic": lambda c, fit: (fit.aic + 2 * fit.loglik, 2 * (4 + bool(c.rho))),
    "bic": lambda c, fit: (fit.bic + 2 * fit.loglik, np.log(N) * (4 + bool(c.rho))),
    "press": lambda c, fit: (fit.press, c.rows.ess_press),
    "anova": lambda c, fit: c.anova(),
    "predict": lambda c, fit: (fit.predict(NEW), c.gls.predict(X0)),
    "mean_interval": lambda c, fit: c.mean_interval(),
    "prediction_interval": lambda c, fit: c.prediction_interval(),
    "influence": lambda c, fit: c.influence(),
    "dfbetas": lambda c, fit: (fit.dfbetas(), c.rows.dfbetas),
    "normality": lambda c, fit: (fit.normality().iloc[0], stats.shapiro(c.r)),
    "qq": lambda c, fit: (fit.qq()["observed"], np.sort(c.r)),
    "vif": lambda c, fit: (
        fit.vif()["a"],
        c.on(X[:, :1], X[:, 1]).ssr / c.on(X[:, ::2], X[:, 1]).ssr,
    ),
    "standardized_coef": lambda c, fit: (
        fit.standardized_coef(),
        (c.gls.params * X.std(axis=0) / Y.std())[1:],
    ),
    "added_variable": lambda c, fit: (fit.added_variable("a"), c.added_variable()),
    "breusch_pagan": lambda c, fit: (
        fit.breusch_pagan().p_value,
        het_breuschpagan(c.white.resid, X)[1],
    ),
    "durbin_watson": lambda c, fit: (fit.durbin_watson().statistic, durbin_watson(c.white.resid)),
    "lack_of_fit": lambda c, fit: c.lack_of_fit(),
    "box_cox": lambda c, fit: c.box_cox(),
    "estimate": lambda c, fit: c.combinations(fit.estimate("a - b"), [[0, 1, -1]]),
    "means": lambda c, fit: c.groups.combinations(c.groups.fit.means("a"), np.eye(4)),
    "pairwise": lambda c, fit: c.groups.combinations(
        c.groups.fit.pairwise("a", adjust="none")[:1], [[-1, 1, 0, 0]]
    ),
    "robust": lambda c, fit: (fit.robust("HC2").se, c.white.HC2_se),
    "bootstrap": lambda c, fit: c.bootstrap(),
}
FUNCTIONS = {
    "mlr.compare": lambda c, fit: c.both(mlr.compare(c.lm("y ~ a"), fit), [0, 0, 1]),
    "mlr.simulate": lambda c, fit: c.simulate(),
    "mlr.all_subsets": lambda c, fit: c.all_subsets(),
    "mlr.stepwise": lambda c, fit: (c.from_formula(mlr.stepwise).fit.se, c.peer.bse),
    "mlr.ridge": lambda c, fit: (c.from_formula(mlr.ridge, 0).coef, c.gls.params),
    "mlr.lasso": lambda c, fit: (c.from_formula(mlr.lasso, 0).coef, c.gls.params),
    "mlr.cross_validate": lambda c, fit: c.cross_validate(),
    "plots.means": lambda c, fit: c.intervals_drawn(plots.means(c.groups.fit, "a"), np.eye(4)),
    "plots.pairwise": lambda c, fit: c.intervals_drawn(
        plots.pairwise(c.groups.fit, "a", adjust="none"), [[-1, 1, 0, 0]]
    ),
    "plots.path": lambda c, fit: plots.path(fit),
    "plots.residuals": lambda c, fit: (dots(plots.residuals(fit, "a")), in_order(X[:, 1], c.r)),
    "plots.histogram": lambda c, fit: said(plots.histogram(fit), f"to {c.r.max():.3g},"),
    "plots.qq": lambda c, fit: (dots(plots.qq(fit))[:, 1], np.sort(c.r)),
    "plots.pp": lambda c, fit: (dots(plots.pp(fit))[:, 0], stats.norm.cdf(np.sort(c.r))),
    "plots.influence": lambda c, fit: (
        dots(plots.influence(fit)),
        in_order(c.rows.hat_matrix_diag, c.r),
    ),
    "plots.diagnostics": lambda c, fit: (
        dots(plots.diagnostics(fit), 2),
        in_order(c.gls.fittedvalues, abs(c.r) ** 0.5),
    ),
    "plots.coefficients": lambda c, fit: (
        np.array(plots.coefficients(fit).axes[0].collections[0].get_segments())[..., 0],
        c.peer.conf_int()[1:],
    ),
    "plots.ellipse": lambda c, fit: c.region_edge(plots.ellipse(fit).axes[0].patches[0].get_xy()),
    "plots.added_variable": lambda c, fit: (
        dots(plots.added_variable(fit, "a")),
        in_order(*c.added_variable().T),
    ),
    "plots.fitted_line": lambda c, fit: c.fitted_line(),
    "plots.cloud": lambda c, fit: c.cloud(),
    "plots.plane": lambda c, fit: said(plots.plane(fit), f"up to {c.gls.resid @ c.gls.resid:.3g}."),
    "plots.partial_residuals": lambda c, fit: (
        dots(plots.partial_residuals(fit, "a")),
        in_order(X[:, 1], c.gls.resid + c.gls.params[1] * (X[:, 1] - X[:, 1].mean())),
    ),
    "plots.box_cox": lambda c, fit: (dots(plots.box_cox(fit))[0, 0], fit.box_cox().power),
    "plots.autocorrelation": lambda c, fit: (
        dots(plots.autocorrelation(fit, 5))[:, 1],
        sm.tsa.acf(c.white.resid[c.order], nlags=5)[1:],
    ),
}
GRID = MEMBERS | FUNCTIONS


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", GRID)
def test_it_is_right_or_refused(name, kind):
    case = Case(kind)
    if reason := REFUSED.get(name, {}).get(kind):
        with pytest.raises(mlr.MlrError, match=reason):
            GRID[name](case, case.fit)
    else:
        ours, theirs = (np.asarray(side, float) for side in GRID[name](case, case.fit))
        assert ours.shape == theirs.shape
        assert_allclose(ours, theirs, rtol=1e-7, atol=1e-11)


def test_every_public_name_has_a_place_in_the_grid():
    def about_a_model(function):
        parameters = inspect.signature(function).parameters if inspect.isfunction(function) else {}
        return any(name.startswith(("fit", "formula", "model")) for name in parameters)

    workings = {field.name for field in fields(mlr.Fit)}
    names = {name for name in dir(mlr.Fit) if not name.startswith("_")} - workings
    for prefix, module in [("mlr", mlr), ("plots", plots), ("explore", mlr.explore)]:
        names |= {f"{prefix}.{n}" for n in module.__all__ if about_a_model(getattr(module, n))}
    assert names - {"mlr.lm"} == GRID.keys()
