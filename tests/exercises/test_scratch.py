"""The scratch lab, tried with functions written as students write them, right and wrong."""

import subprocess
import sys
import warnings

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from numpy.linalg import inv, lstsq, pinv, qr, solve
from scipy import stats

import mlrlearn as mlr
from mlrlearn.exercises.judge import Status
from mlrlearn.exercises.labs.scratch import LAB
from mlrlearn.paths import COURSE

FIT = mlr.lm("taste ~ Acetic + H2S + Lactic", mlr.load("cheddar"))
NOTEBOOK_X, NOTEBOOK_Y = np.array(FIT.X), np.array(FIT.y)


def check(number, function):
    """Give the result for an exercise's function, and the text that the student sees."""
    name = next(iter(LAB.exercise(number).parts))
    feedback = mlr.lab("scratch").check(number, **{name: function})
    return feedback.verdict.parts[name], str(feedback)


def ols(X, y):
    return sm.OLS(y, X).fit()


def beta(X, y):
    return solve(X.T @ X, X.T @ y)


def sse(X, y):
    return np.sum((y - X @ beta(X, y)) ** 2)


def df(X):
    return X.shape[0] - X.shape[1]


def t(X, y):
    return ols(X, y).tvalues


def interval(X, y, x0, level, new=True):
    return ols(X, y).get_prediction(x0).conf_int(obs=new, alpha=1 - level)


@pytest.mark.parametrize(
    ("number", "function"),
    [
        (1, sm.add_constant),
        (1, lambda Z: np.insert(Z, 0, 1, axis=1)),
        (1, lambda Z: [[1, *row] for row in Z]),
        (1, lambda Z: pd.DataFrame(np.c_[np.ones(len(Z)), Z])),
        (2, lambda X, y: ols(X, y).params),
        (2, beta),
        (2, lambda design, response: inv(design.T @ design) @ design.T @ response),
        (2, lambda X, y: lstsq(X, y)[0]),
        (2, lambda X, y: solve(qr(X).R, qr(X).Q.T @ y)),
        (2, lambda X, y: pinv(X) @ y.reshape(-1, 1)),
        (2, lambda X, y: pd.Series(beta(X, y))),
        (2, lambda X, y: mlr.least_squares(X, y).coef),
        (3, lambda X: qr(X).Q @ qr(X).Q.T),
        (3, lambda X: X @ pinv(X)),
        (4, lambda X, y: ols(X, y).scale),
        (4, lambda X, y: lstsq(X, y)[1] / df(X)),
        (4, lambda X, y: np.array([[sse(X, y) / df(X)]])),
        (4, lambda X, y: mlr.least_squares(X, y).sigma2),
        (5, lambda X, y: ols(X, y).bse),
        (5, lambda X, y: mlr.least_squares(X, y).se),
        (6, lambda X, y: (t(X, y), ols(X, y).pvalues)),
        (6, lambda X, y: [t(X, y)[:, None], 2 * (1 - stats.t.cdf(abs(t(X, y)), df(X)))]),
        (7, lambda X, y: (ols(X, y).fvalue, ols(X, y).f_pvalue)),
        (7, lambda X, y: (f := ols(X, y).fvalue, 1 - stats.f.cdf(f, X.shape[1] - 1, df(X)))),
        (8, lambda *arguments: interval(*arguments)[0]),
        (8, interval),
    ],
)
def test_any_correct_method_passes(number, function):
    result, text = check(number, function)
    assert (result.status, result.advice) == (Status.RIGHT, ""), text


@pytest.mark.parametrize(
    ("number", "function", "mistake"),
    [
        (1, lambda Z: np.c_[Z, np.ones(len(Z))], "the ones come last"),
        (1, lambda Z: np.vstack([np.ones(Z.shape[1]), Z]), "a row of ones for a column"),
        (2, lambda X, y: inv(X.T @ X) * (X.T @ y), "`*` for `@`"),
        (2, lambda X, y: (X.T @ X) ** -1 @ X.T @ y, "reciprocals for an inverse"),
        (2, lambda X, y: beta(X[:, 1:], y), "a forgotten intercept"),
        (4, lambda X, y: np.var(ols(X, y).resid), "SSE/n for SSE/(n − p)"),
        (4, lambda X, y: np.var(ols(X, y).resid, ddof=1), "n − 1 for n − p"),
        (4, lambda X, y: sse(X, y) / (len(y) - X[:, 1:].shape[1]), "n − k for n − p"),
        (4, lambda X, y: sse(X, y) / len(y) - X.shape[1], "missing brackets"),
        (5, lambda X, y: np.diag(ols(X, y).cov_params()), "a variance for a standard error"),
        (6, lambda X, y: (t(X, y), stats.t.sf(abs(t(X, y)), df(X))), "one tail for two"),
        (6, lambda X, y: (t(X, y), 2 * stats.t.sf(t(X, y), df(X))), "no absolute value"),
        (6, lambda X, y: (t(X, y), 2 * stats.norm.sf(abs(t(X, y)))), "z for t"),
        (7, lambda X, y: (ols(X, y).fvalue, 1 - ols(X, y).f_pvalue), "the area to the left"),
        (
            8,
            lambda *arguments: interval(*arguments, new=False),
            "the mean's interval for the prediction interval",
        ),
        (8, lambda X, y, x0, level: interval(X, y, x0, 0.95), "a fixed level"),
        (8, lambda X, y, x0, level: interval(X, y, x0, 2 * level - 1), "a one-sided quantile"),
    ],
)
def test_a_known_mistake_is_named_however_it_was_written(number, function, mistake):
    result, text = check(number, function)
    assert result.mistake and result.mistake.name == mistake, text


class Unprintable(Exception):
    def __str__(self):
        raise RuntimeError


def raising(error):
    def function(X, y):
        raise error

    return function


def overwrites(X, y):
    coef = beta(X, y)
    y -= X @ coef
    return coef


def recurses(X, y):
    return recurses(X, y)


def skipped(X, y):
    """A starter function that was left as it came."""


@pytest.mark.parametrize(
    ("number", "function", "words"),
    [
        (2, lambda X, y: beta(NOTEBOOK_X, NOTEBOOK_Y), "the notebook's variables"),
        (2, lambda X, y: beta(NOTEBOOK_X, y), "the notebook's variables"),
        (4, lambda X, y: sse(X, y) / 26, "typed in"),
        (4, lambda X, y: sse(X, y) / (len(y) - 4), "typed in"),
        (1, lambda Z: np.c_[np.ones(30), Z], "typed in"),
        (2, skipped, "End it with `return`"),
        (2, lambda X, y: print(beta(X, y)), "Printing a value"),
        (4, lambda X, y: y - X @ skipped(X, y), "stopped at"),
        (4, lambda X, y: skipped(X, y) / 2, "that you have skipped"),
        (2, lambda X, y: inv(X.T * X) * X.T * y, "`@` is the matrix product"),
        (2, lambda X, y: inv(X) @ y, "X is not square"),
        (2, lambda X, y: X @ y, "as many columns as B has rows"),
        (4, lambda X, y: sum(y ^ 2), "A power is written"),
        (4, lambda X, y: skipped(X, y).sum(), "that you have skipped"),
        (2, lambda X: X, "as its starter code has them"),
        (2, lambda X, y: lstsq(X, y), "type tuple"),
        (2, lambda X, y: beta(X, y)[0], "one number for `beta`, not an array of shape"),
        (2, lambda X, y: beta(X, y).round(3), "rounded `beta`"),
        (2, lambda X, y: beta(X, y).round(5), "rounded `beta`"),
        (2, lambda X, y: beta(X, y) + 0j, "could not be read"),
        (4, lambda X, y: str(sse(X, y) / df(X)), "could not be read"),
        (5, lambda X, y: np.sqrt(-ols(X, y).bse), "nan or inf"),
        (6, t, "Return `t, p_value`"),
        (
            6,
            lambda X, y: (t(X, y), 2 * stats.t.pdf(t(X, y), df(X))),
            "`p_value` wrong, but `t` right",
        ),
        (2, overwrites, "changes its argument `y`"),
        (2, recurses, "RecursionError"),
        (2, lambda X, y: sys.exit(1), "SystemExit"),
        (2, raising(KeyboardInterrupt()), "never ends"),
        (2, raising(Unprintable()), "Unprintable"),
        (2, raising(ValueError("\ud800" + "long " * 9999)), "ValueError"),
        (2, FIT.coef, "no brackets"),
    ],
)
def test_other_faults_get_advice_and_spoil_nothing(number, function, words, capsys):
    result, text = check(number, function)
    assert result.status is not Status.RIGHT
    assert words in text
    assert len(text.encode("utf-8")) < 1000
    assert capsys.readouterr() == ("", "")
    assert check(2, beta)[0].status is Status.RIGHT


def test_a_function_that_is_wrong_everywhere_is_not_blamed_on_the_notebook():
    assert "notebook" not in check(4, lambda X, y: 3 * sse(X, y))[1]


def test_a_right_function_may_print_and_warn_but_leaves_no_trace(capsys):
    def noisy(X, y):
        print(X)
        warnings.warn("<b>careful</b>", stacklevel=1)
        warnings.simplefilter("ignore")
        np.seterr(all="raise")
        return beta(X, y)

    settings = np.geterr(), list(warnings.filters)
    feedback = mlr.lab("scratch").check(2, beta_hat=noisy)
    assert feedback.correct
    assert "careful" in str(feedback) and "prints" in str(feedback)
    assert "<b>" not in feedback.html()
    assert (np.geterr(), warnings.filters) == settings
    assert capsys.readouterr() == ("", "")


def simulation(seed, lost=0, known=False, both_ends=True, order="C", j=1, size=lambda sigma: sigma):
    """Make a real simulation, with all its draws at once. `lost` is added to its divisor."""
    rng = np.random.default_rng(seed)

    def coverage(X, truth, sigma, multiplier, draws):
        errors = rng.normal(0, size(sigma), len(X) * draws).reshape(len(X), draws, order=order)
        Y = (X @ truth)[:, None] + errors
        estimates = beta(X, Y)
        divisor = len(X) if lost == "n" else df(X) + lost
        sigma2 = sigma**2 if known else ((Y - X @ estimates) ** 2).sum(axis=0) / divisor
        ratios = (estimates[j] - [[truth[j]], [0]]) / np.sqrt(sigma2 * inv(X.T @ X)[j, j])
        return np.mean((abs(ratios) if both_ends else ratios) <= multiplier, axis=1)

    return coverage


def test_a_right_simulation_passes_whatever_its_seed_and_order_of_draws():
    lab = mlr.lab("scratch")
    for seed in range(200):
        assert lab.check(9, coverage=simulation(seed, order="CF"[seed % 2]), finding="b"), seed


@pytest.mark.parametrize(
    ("fault", "mistake"),
    [
        ({"known": True}, "σ for σ̂"),
        ({"j": 0}, "the intercept for the slope"),
        ({"lost": "n"}, "SSE/n for SSE/(n − p)"),
        ({"lost": 1}, "n − k for n − p"),
        ({"both_ends": False}, "one end checked"),
    ],
)
def test_a_wrong_simulation_is_named_whatever_its_seed(fault, mistake):
    lab = mlr.lab("scratch")
    for seed in range(50):
        verdict = lab.check(9, coverage=simulation(seed, **fault)).verdict
        assert [one.name for one in verdict.mistakes] == [mistake], seed


def first_share(coverage):
    return lambda *arguments: coverage(*arguments)[0]


def test_the_first_share_alone_passes_as_earlier_copies_of_the_lab_ask_for():
    assert mlr.lab("scratch").check(9, coverage=first_share(simulation(0)), finding="b")


@pytest.mark.parametrize("size", [np.square, np.sqrt, np.ones_like, lambda sigma: 10])
def test_errors_of_the_wrong_size_fail(size):
    for seed in range(10):
        for coverage in (simulation(seed, size=size), first_share(simulation(seed, size=size))):
            assert check(9, coverage)[0].status is Status.WRONG


@pytest.mark.parametrize(
    ("share", "words"),
    [(0, "every draw"), (1, "every draw"), (58, "more than 1"), (0.5, "chance"), (np.nan, "nan")],
)
def test_a_constant_is_no_simulation(share, words):
    result, text = check(9, lambda *arguments: share)
    assert result.status is Status.WRONG
    assert words in text


m = mlr.proofs.linear_model()
Y_new = m.random_vector("Y_new", m.X @ m.beta, m.sigma**2 * m.I)
d = m.named("d", Y_new - m.Y_hat)
LINES = {
    "start": [m.E(d.T @ d), m.E(m.tr(d @ d.T)), m.E(d.T @ d) + 0 * m.tr(m.Var(d))],
    "line1": [m.tr(m.Var(d)), m.tr(m.I @ m.Var(d)) + m.E(d).T @ m.I @ m.E(d)],
    "line2": [
        m.tr(m.Var(m.Y_hat)) + m.tr(m.Var(Y_new)),
        m.tr(m.Var(Y_new) + m.Var(m.Y_hat) - 2 * m.Cov(Y_new, m.Y_hat)),
    ],
    "line3": [
        m.tr(m.sigma**2 * m.I + m.P @ (m.sigma**2 * m.I) @ m.P.T),
        m.sigma**2 * (m.n + m.tr(m.P)),
    ],
    "line4": [m.sigma**2 * (m.p + m.n), m.n * m.sigma**2 + m.p * m.sigma**2],
}


@pytest.mark.parametrize("part", LAB.exercise(10).parts)
def test_a_line_passes_at_its_own_step_and_no_other(part):
    lab = mlr.lab("scratch")
    for step, lines in LINES.items():
        for line in lines:
            result = lab.check(10, **{part: line}).verdict.parts[part]
            assert (result.status is Status.RIGHT) == (step == part), line
            assert step == part or result.advice.startswith("This is true, but")


@pytest.mark.parametrize(
    ("part", "line", "words"),
    [
        ("line2", m.tr(m.Var(Y_new) - m.Var(m.Y_hat)), "variances subtracted"),
        ("line3", m.sigma**2 * (m.I + m.P), "no trace"),
        ("line4", m.sigma**2 * (m.n + m.p - 1), "could not be proved"),
        ("line4", d, "n×1"),
        ("line4", m.sigma**2 * (sympy.Symbol("n") + m.p), "Two different things are called n"),
        ("line3", m.tr(m.P.inv()), "not understood"),
        ("line4", "sigma**2 * (n - 1)", "without quotes"),
    ],
)
def test_a_false_line_is_refused_without_giving_the_result(part, line, words):
    feedback = mlr.lab("scratch").check(10, **{part: line})
    assert feedback.verdict.score == 0
    assert words in str(feedback)
    assert "n + p" not in str(feedback)


def test_starter_code_takes_the_place_of_the_empty_cell():
    cells = nbformat.read(COURSE / "labs" / LAB.solution.name, as_version=4).cells
    assert sum("# Your code" in cell.source for cell in cells) == len(LAB.exercises)
    assert not any("# Your code for exercise" in cell.source for cell in cells)


def test_opening_the_lab_does_not_wait_for_sympy():
    code = "import sys, mlrlearn as mlr; mlr.lab('scratch').check(10); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"sympy", "scipy.stats", "nbformat"} & set(loaded)
