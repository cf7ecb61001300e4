"""Regression from scratch: right functions, the wrong ones that students write, and trial data."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import special

from mlrlearn.exercises import (
    Function,
    Lab,
    Mistake,
    Parts,
    Recipe,
    Simulation,
    Step,
    Study,
    Trial,
    from_notebook,
    known,
)
from mlrlearn.exercises.sections import SECTIONS
from mlrlearn.numerics.arrays import Array, Floats
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load
from mlrlearn.theory.inference import f_p_value, t_critical, t_p_value
from mlrlearn.theory.least_squares import least_squares as fit

SOLUTION = COURSE / "labs" / "solutions" / "02_scratch.ipynb"
PREDICTORS = ["Acetic", "H2S", "Lactic"]

# The data on which functions are tried.


def _with_ones(Z: Array) -> Array:
    return np.column_stack([np.ones(len(Z)), Z])


def _invented(n: int, p: int, level: float) -> Parts:
    """Draw correlated predictors, and slopes of both signs that are not far from the noise."""
    rng = np.random.default_rng([n, p])
    rows = rng.normal(1, 1, (n + 1, p - 1)) + rng.normal(size=(n + 1, 1))
    Z, x0 = rows[:n], _with_ones(rows)[n]
    beta = rng.uniform(0.5, 1.5, p) * (-1) ** np.arange(p)
    y = _with_ones(Z) @ beta + rng.normal(0, 2.5, n)
    return {"Z": Z, "X": _with_ones(Z), "y": y, "x0": x0, "level": level}


@cache
def _data_sets() -> dict[str, Parts]:
    cheddar = load("cheddar")
    Z, y = cheddar[PREDICTORS].to_numpy(), cheddar["taste"].to_numpy()
    own = {"Z": Z, "X": _with_ones(Z), "y": y, "x0": np.array([1, 5.5, 6, 1.5]), "level": 0.95}
    data_sets: dict[str, Parts] = {"the cheddar data": own}
    for n, p, level in [(30, 4, 0.95), (12, 2, 0.95), (45, 6, 0.9), (8, 3, 0.99)]:
        data_sets[f"new data with n = {n} and p = {p}"] = _invented(n, p, level)
    return data_sets


def _taking(*names: str) -> Callable[[], list[Trial]]:
    """Make the trials for a function with these arguments."""
    return lambda: [
        Trial({name: data[name] for name in names}, about) for about, data in _data_sets().items()
    ]


@cache
def _simulations() -> list[Trial]:
    """Use tiny samples, in which a wrong method moves the shares far more than chance does.

    The slope is one standard error from zero, and the intercept far from it. At the extreme σ,
    errors of any other size are lost in rounding.
    """
    trials = []
    for n, p, multiplier, sigma, draws in [
        (5, 4, 1.3, 4.0, 2000),
        (5, 2, 0.6, 4.0, 1000),
        (9, 3, 1.0, 1e40, 300),
        (9, 3, 1.0, 1e-40, 200),
    ]:
        X = _invented(n, p, 0.95)["X"]
        beta = sigma * np.sqrt(np.diag(_inverse(X))) * [3, 1, 2, 2][:p]
        about = f"new data with n = {n}, p = {p}, σ = {sigma:g} and a multiplier of {multiplier}"
        truth = {"X": X, "beta": beta, "sigma": sigma}
        trials.append(Trial(truth | {"multiplier": multiplier, "draws": draws}, about))
    return trials


# The right functions. Each keyword is a place where it is easy to go wrong.

Divisor = Callable[[int, int], int]


def _n_minus_p(n: int, p: int) -> int:
    return n - p


def _n_minus_k(n: int, p: int) -> int:
    return n - p + 1


def _n_minus_p_minus_1(n: int, p: int) -> int:
    return n - p - 1


def _n_minus_1(n: int, p: int) -> int:
    return n - 1


def _n(n: int, p: int) -> int:
    return n


def _inverse(X: Array) -> Array:
    return np.linalg.inv(X.T @ X)


def _hat(X: Array) -> Array:
    return X @ _inverse(X) @ X.T


def _sigma2(X: Array, y: Array, divisor: Divisor = _n_minus_p) -> Floats:
    return fit(X, y).sse / divisor(*X.shape)


def _se(X: Array, y: Array, divisor: Divisor = _n_minus_p) -> Array:
    return np.sqrt(_sigma2(X, y, divisor) * np.diag(_inverse(X)))


def _t_test(
    X: Array,
    y: Array,
    se: Callable[[Array, Array], Array] = _se,
    df: Divisor = _n_minus_p,
    p_value: Callable[[Array, int], Array] = t_p_value,
) -> tuple[Array, Array]:
    t = fit(X, y).coef / se(X, y)
    return t, p_value(t, df(*X.shape))


def _f_test(
    X: Array,
    y: Array,
    centre: Callable[[Array], Floats] = np.mean,
    slopes: Divisor = lambda n, p: p - 1,
    df: Divisor = _n_minus_p,
    p_value: Callable[[Floats, int, int], Floats] = f_p_value,
) -> tuple[Floats, Floats]:
    ssr = np.sum((fit(X, y).fitted - centre(y)) ** 2)
    f = ssr / slopes(*X.shape) / _sigma2(X, y, df)
    return f, p_value(f, slopes(*X.shape), df(*X.shape))


def _interval(
    X: Array,
    y: Array,
    x0: Array,
    level: float,
    se: Callable[[Floats, Floats], Floats] = lambda sigma2, h0: np.sqrt(sigma2 * (1 + h0)),
    critical: Callable[[float, int], float] = t_critical,
    df: Divisor = _n_minus_p,
    divisor: Divisor = _n_minus_p,
) -> tuple[Floats, Floats]:
    margin = critical(level, df(*X.shape)) * se(_sigma2(X, y, divisor), x0 @ _inverse(X) @ x0)
    point = x0 @ fit(X, y).coef
    return point - margin, point + margin


def _within(t: Floats, df: int) -> Floats:
    return 1 - t_p_value(t, df)


def _coverage(
    X: Array,
    beta: Array,
    sigma: float,
    multiplier: float,
    draws: int,
    chance: Callable[[float, int], float] = _within,
    divisor: Divisor = _n_minus_p,
) -> float:
    """Give the exact probability that a simulation estimates: (β̂₁ − β₁)/se₁ is t on n − p df."""
    df = _n_minus_p(*X.shape)
    return chance(multiplier * np.sqrt(df / divisor(*X.shape)), df)


def _shares(
    X: Array, beta: Array, sigma: float, multiplier: float, draws: int, j: int = 1
) -> tuple[float, float]:
    """Add the chance of holding zero, which unlike the coverage depends on σ and on which βⱼ."""
    shift = beta[j] / (sigma * np.sqrt(_inverse(X)[j, j]))
    holds_zero = special.ncfdtr(1, _n_minus_p(*X.shape), shift**2, multiplier**2)
    return _coverage(X, beta, sigma, multiplier, draws), holds_zero


def _lines(write: Callable[[Any, Any, Any], Parts]) -> Callable[[Study], Parts]:
    """Put off importing sympy until lines are needed. `write` takes m, Y_new and d."""

    def lines(study: Study) -> Parts:
        from mlrlearn.proofs import linear_model

        m = linear_model()
        Y_new = m.random_vector("Y_new", m.X @ m.beta, m.sigma**2 * m.I)
        return write(m, Y_new, m.named("d", Y_new - m.Y_hat))

    return lines


def _entry_by_entry(gives: Parts) -> Mistake:
    return Mistake(
        "reciprocals for an inverse",
        "`1 / A` and `A ** -1` invert each entry on its own. The inverse of a matrix is "
        "`np.linalg.inv(A)`.",
        gives,
    )


# The exercises.

DESIGN = Recipe(
    parts={"design_matrix": Function(_taking("Z"), ["X"])},
    right={"design_matrix": _with_ones},
    mistakes=[
        Mistake(
            "a forgotten intercept",
            "These are the predictors alone. Without a column for β₀, the fit would be forced "
            "through the origin.",
            {"design_matrix": lambda Z: Z},
        ),
        Mistake(
            "the ones come last",
            "That is the same model, but the course puts β₀ first, and later formulas rely on it.",
            {"design_matrix": lambda Z: np.roll(_with_ones(Z), -1, axis=1)},
        ),
        Mistake(
            "a row of ones for a column",
            "A new row is a new observation. The intercept needs an entry in every row.",
            {"design_matrix": lambda Z: _with_ones(Z.T).T},
        ),
        Mistake(
            "X transposed",
            "X has a row for each observation, and a column for each coefficient.",
            {"design_matrix": lambda Z: _with_ones(Z).T},
        ),
        Mistake(
            "ones in place of the first predictor",
            "The ones have overwritten a predictor. X needs one column more than Z has.",
            {"design_matrix": lambda Z: _with_ones(Z[:, 1:])},
        ),
    ],
)

COEFFICIENTS = Recipe(
    parts={"beta_hat": Function(_taking("X", "y"), ["beta"])},
    right={"beta_hat": lambda X, y: fit(X, y).coef},
    mistakes=[
        Mistake(
            "`*` for `@`",
            "`*` multiplies entry by entry, and stretches a vector to fit a matrix without a word, "
            "so this came out p×p. The matrix product is `@`.",
            {"beta_hat": lambda X, y: _inverse(X) * (X.T @ y)},
        ),
        _entry_by_entry({"beta_hat": lambda X, y: 1 / (X.T @ X) @ X.T @ y}),
        Mistake(
            "no inverse",
            "This multiplies by XᵀX. The normal equations have XᵀX beside β, so it must be undone.",
            {"beta_hat": lambda X, y: X.T @ X @ X.T @ y},
        ),
        Mistake(
            "a forgotten intercept",
            "This fits the predictors alone, through the origin. Use every column of X.",
            {"beta_hat": lambda X, y: fit(X[:, 1:], y).coef},
        ),
        Mistake(
            "the slopes alone",
            "β̂ has an entry for every column of X, and the intercept's comes first.",
            {"beta_hat": lambda X, y: fit(X, y).coef[1:]},
        ),
        Mistake(
            "a second column of ones",
            "X is the design matrix already. Adding its ones again makes XᵀX singular.",
            {"beta_hat": lambda X, y: np.linalg.lstsq(_with_ones(X), y, rcond=None)[0]},
        ),
        Mistake(
            "Ŷ for β̂",
            "These are the n fitted values. Return the p coefficients that make them.",
            {"beta_hat": lambda X, y: fit(X, y).fitted},
        ),
    ],
)

HAT = Recipe(
    parts={"hat_matrix": Function(_taking("X"), ["P"])},
    right={"hat_matrix": _hat},
    mistakes=[
        Mistake(
            "the matrix that gives β̂",
            "This p×n matrix turns Y into β̂. One more factor turns β̂ into Ŷ.",
            {"hat_matrix": lambda X: _inverse(X) @ X.T},
        ),
        Mistake(
            "I − P for P",
            "This matrix turns Y into the residuals, not into the fitted values.",
            {"hat_matrix": lambda X: np.eye(len(X)) - _hat(X)},
        ),
        Mistake(
            "the diagonal alone",
            "These are the leverages. Return the whole n×n matrix.",
            {"hat_matrix": lambda X: np.diag(_hat(X))},
        ),
        Mistake(
            "no inverse",
            "The middle factor must undo XᵀX, or else P would grow with the units of X.",
            {"hat_matrix": lambda X: X @ (X.T @ X) @ X.T},
        ),
        Mistake(
            "the factors in another order",
            "XᵀX has met its inverse, and left the p×p identity. Matrices cannot change places.",
            {"hat_matrix": lambda X: np.eye(X.shape[1])},
        ),
        _entry_by_entry({"hat_matrix": lambda X: X @ (1 / (X.T @ X)) @ X.T}),
    ],
)

VARIANCE = Recipe(
    parts={"sigma2_hat": Function(_taking("X", "y"), ["sigma2"])},
    right={"sigma2_hat": _sigma2},
    mistakes=[
        known("n_for_df", {"sigma2_hat": partial(_sigma2, divisor=_n)}),
        known("n_minus_k", {"sigma2_hat": partial(_sigma2, divisor=_n_minus_k)}),
        known("n_minus_1", {"sigma2_hat": partial(_sigma2, divisor=_n_minus_1)}),
        known("intercept_twice", {"sigma2_hat": partial(_sigma2, divisor=_n_minus_p_minus_1)}),
        known("sd_for_variance", {"sigma2_hat": lambda X, y: np.sqrt(_sigma2(X, y))}),
        known("sum_for_mean_square", {"sigma2_hat": lambda X, y: fit(X, y).sse}),
        Mistake(
            "`*` for `@`",
            "`e * e` and `e.T * e` square each residual, but do not add up the squares.",
            {"sigma2_hat": lambda X, y: fit(X, y).residuals ** 2 / _n_minus_p(*X.shape)},
        ),
        Mistake(
            "missing brackets",
            "`sse / n - p` divides first, and subtracts afterwards.",
            {"sigma2_hat": lambda X, y: _sigma2(X, y, _n) - X.shape[1]},
        ),
        Mistake(
            "a column taken from a flat array",
            "Shape (n,) minus shape (n, 1) is an n×n table of all differences. Flatten the column "
            "with `.ravel()` before you subtract.",
            {
                "sigma2_hat": lambda X, y: (
                    np.sum((y - fit(X, y).fitted[:, None]) ** 2) / _n_minus_p(*X.shape)
                )
            },
        ),
    ],
)

ERRORS = Recipe(
    parts={"standard_errors": Function(_taking("X", "y"), ["se"])},
    right={"standard_errors": _se},
    mistakes=[
        known("variance_for_se", {"standard_errors": lambda X, y: _se(X, y) ** 2}),
        Mistake(
            "σ̂² outside the root",
            "The root covers the whole variance, so only σ̂ is left outside it.",
            {"standard_errors": lambda X, y: _se(X, y) * np.sqrt(_sigma2(X, y))},
        ),
        Mistake(
            "σ̂ inside the root",
            "Var β̂ is proportional to σ². You have taken the root of that factor twice.",
            {"standard_errors": lambda X, y: _se(X, y) / _sigma2(X, y) ** 0.25},
        ),
        known("no_sigma", {"standard_errors": lambda X, y: np.sqrt(np.diag(_inverse(X)))}),
        Mistake(
            "the diagonal before the inverse",
            "Invert the whole of XᵀX first. Its other entries say how the columns overlap, and "
            "overlap makes coefficients less certain.",
            {"standard_errors": lambda X, y: np.sqrt(_sigma2(X, y) / np.diag(X.T @ X))},
        ),
        Mistake(
            "the whole matrix",
            "This is the estimate of Var β̂, with its covariances. Only the diagonal is needed.",
            {"standard_errors": lambda X, y: _sigma2(X, y) * _inverse(X)},
        ),
        Mistake(
            "a further division by √n",
            "σ̂/√n is the rule for a mean. Here the sample size is inside XᵀX already.",
            {"standard_errors": lambda X, y: _se(X, y) / np.sqrt(len(y))},
        ),
        known("n_for_df", {"standard_errors": partial(_se, divisor=_n)}),
        known("n_minus_k", {"standard_errors": partial(_se, divisor=_n_minus_k)}),
    ],
)

T_TEST = Recipe(
    parts={"t_test": Function(_taking("X", "y"), ["t", "p_value"])},
    right={"t_test": _t_test},
    mistakes=[
        known("one_tail", {"t_test": partial(_t_test, p_value=lambda t, df: t_p_value(t, df) / 2)}),
        Mistake(
            "the upper tail alone",
            "This looks for βⱼ > 0, so a very negative t gets a p-value near 1. Use both tails.",
            {"t_test": partial(_t_test, p_value=partial(t_p_value, alternative="greater"))},
        ),
        Mistake(
            "the area to the left",
            "`cdf` gives the area to the left of t. A p-value is the area in the two tails.",
            {"t_test": partial(_t_test, p_value=partial(t_p_value, alternative="less"))},
        ),
        Mistake(
            "no absolute value",
            "For a negative t, twice the area to its right is more than 1. Use its size.",
            {"t_test": partial(_t_test, p_value=lambda t, df: 2 * special.stdtr(df, -t))},
        ),
        Mistake(
            "the area between the tails",
            "This is the chance of a t nearer to zero. A p-value is that of one further out.",
            {"t_test": partial(_t_test, p_value=_within)},
        ),
        known(
            "z_for_t", {"t_test": partial(_t_test, p_value=lambda t, df: 2 * special.ndtr(-abs(t)))}
        ),
        known("n_minus_1", {"t_test": partial(_t_test, df=_n_minus_1)}),
        known("n_minus_k", {"t_test": partial(_t_test, df=_n_minus_k)}),
        known("intercept_twice", {"t_test": partial(_t_test, df=_n_minus_p_minus_1)}),
        known("n_for_df", {"t_test": partial(_t_test, se=partial(_se, divisor=_n))}),
        known("variance_for_se", {"t_test": partial(_t_test, se=lambda X, y: _se(X, y) ** 2)}),
        Mistake(
            "t without its sign",
            "The p-value needs only the size of t, but return t itself: its sign is the direction.",
            {"t_test": lambda X, y: np.abs(_t_test(X, y))},
        ),
        Mistake(
            "the results in the other order",
            "Return the statistics first, and then their p-values.",
            {"t_test": lambda X, y: _t_test(X, y)[::-1]},
        ),
    ],
)

F_TEST = Recipe(
    parts={"f_test": Function(_taking("X", "y"), ["f", "p_value"])},
    right={"f_test": _f_test},
    mistakes=[
        known("intercept_as_slope", {"f_test": partial(_f_test, slopes=lambda n, p: p)}),
        known("n_minus_k", {"f_test": partial(_f_test, df=_n_minus_k)}),
        known("intercept_twice", {"f_test": partial(_f_test, df=_n_minus_p_minus_1)}),
        known("n_minus_1", {"f_test": partial(_f_test, df=_n_minus_1)}),
        known("squares_about_zero", {"f_test": partial(_f_test, centre=lambda y: 0)}),
        Mistake(
            "the area to the left",
            "`cdf` gives the chance of a smaller F, but it is a large F that counts against H₀.",
            {"f_test": partial(_f_test, p_value=lambda f, k, df: 1 - f_p_value(f, k, df))},
        ),
        Mistake(
            "a doubled p-value",
            "F is built from squares, so its upper tail already holds slopes of either sign.",
            {"f_test": partial(_f_test, p_value=lambda f, k, df: 2 * f_p_value(f, k, df))},
        ),
        known(
            "df_swapped", {"f_test": partial(_f_test, p_value=lambda f, k, df: f_p_value(f, df, k))}
        ),
    ],
)

PREDICTION = Recipe(
    parts={"prediction_interval": Function(_taking("X", "y", "x0", "level"), ["lower", "upper"])},
    right={"prediction_interval": _interval},
    mistakes=[
        known(
            "mean_for_prediction",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: np.sqrt(s2 * h0))},
        ),
        known(
            "fit_error_ignored",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: np.sqrt(s2))},
        ),
        Mistake(
            "standard deviations added",
            "For independent errors it is the variances that add. Take one root, of their sum.",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: s2**0.5 * (1 + h0**0.5))},
        ),
        known(
            "variance_for_se",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: s2 * (1 + h0))},
        ),
        Mistake(
            "σ̂² outside the root",
            "The root covers the whole variance, so only σ̂ is left outside it.",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: s2 * np.sqrt(1 + h0))},
        ),
        Mistake(
            "a one-sided quantile",
            "`ppf(level, df)` leaves all of 1 − level in one tail. An interval has two tails.",
            {
                "prediction_interval": partial(
                    _interval, critical=lambda q, df: special.stdtrit(df, q)
                )
            },
        ),
        Mistake(
            "a fixed level",
            "This is always the 95% interval. Find the quantile from the argument `level`.",
            {
                "prediction_interval": partial(
                    _interval, critical=lambda _, df: t_critical(0.95, df)
                )
            },
        ),
        known(
            "z_for_t",
            {
                "prediction_interval": partial(
                    _interval, critical=lambda q, _: special.ndtri(0.5 + q / 2)
                )
            },
        ),
        Mistake(
            "1.96 for t",
            "1.96 is the normal quantile for 95%. This one depends on `level` and on n − p.",
            {"prediction_interval": partial(_interval, critical=lambda level, df: 1.96)},
        ),
        known("n_for_df", {"prediction_interval": partial(_interval, divisor=_n)}),
        known("n_minus_1", {"prediction_interval": partial(_interval, df=_n_minus_1)}),
        known(
            "n_minus_k",
            {"prediction_interval": partial(_interval, df=_n_minus_k, divisor=_n_minus_k)},
        ),
        Mistake(
            "the ends in the other order",
            "The lower end comes first. Note that `ppf` of an area below one half is negative.",
            {"prediction_interval": lambda *arguments: _interval(*arguments)[::-1]},
        ),
    ],
)

COVERAGE = Recipe(
    parts={"coverage": Simulation(_simulations, ["holds_truth", "holds_zero"], optional=1)},
    right={"coverage": _shares},
    mistakes=[
        Mistake(
            "the intercept for the slope",
            "These are the intercept's intervals. Python counts from 0, so the first slope and its "
            "standard error are at position 1.",
            {"coverage": partial(_shares, j=0)},
        ),
        Mistake(
            "σ for σ̂",
            "Your intervals cover as if σ were known. Estimate it afresh in every draw, and check "
            "that you use the function's arguments, not the notebook's much larger X.",
            {"coverage": partial(_coverage, chance=lambda c, df: 2 * special.ndtr(c) - 1)},
        ),
        known("n_for_df", {"coverage": partial(_coverage, divisor=_n)}),
        known("n_minus_k", {"coverage": partial(_coverage, divisor=_n_minus_k)}),
        Mistake(
            "one end checked",
            "An interval can miss on either side. Compare the size of the error with the margin.",
            {"coverage": partial(_coverage, chance=lambda c, df: special.stdtr(df, c))},
        ),
        Mistake(
            "misses counted",
            "This is the share of the intervals that miss the true slope.",
            {"coverage": partial(_coverage, chance=t_p_value)},
        ),
        Mistake(
            "a multiplier of your own",
            "This is the coverage of the 95% t interval. Use the argument `multiplier` as it is.",
            {"coverage": partial(_coverage, chance=lambda c, df: 0.95)},
        ),
    ],
)

DERIVATION = Recipe(
    parts={
        "line1": Step(["Var(d)"], may_use=["E[d]", "I"]),
        "line2": Step(["Var(Y_new)", "Var(Ŷ)"], may_use=["Cov(Y_new, Ŷ)", "Cov(Ŷ, Y_new)", "I"]),
        "line3": Step(["σ", "P"], may_use=["I", "n"]),
        "line4": Step(["σ", "n", "p"]),
    },
    right=_lines(
        lambda m, Y_new, d: {
            "line1": m.tr(m.Var(d)),
            "line2": m.tr(m.Var(Y_new) + m.Var(m.Y_hat)),
            "line3": m.sigma**2 * m.tr(m.I + m.P),
            "line4": m.sigma**2 * (m.n + m.p),
        }
    ),
    mistakes=[
        Mistake(
            "no trace",
            "Var(d) is an n×n matrix. E[dᵀd] is a number: the total of d's n variances.",
            _lines(lambda m, Y_new, d: {"line1": m.Var(d), "line2": m.Var(d), "line3": m.Var(d)}),
        ),
        known("square_of_mean", _lines(lambda m, Y_new, d: {"line1": m.E(d).T @ m.E(d)})),
        Mistake(
            "variances subtracted",
            "Var(−Ŷ) = Var(Ŷ). Taking away something independent adds to the uncertainty. The "
            "minus belongs to the residuals, where Y and Ŷ share their errors.",
            _lines(lambda m, Y_new, d: dict.fromkeys(["line2", "line3", "line4"], m.E(m.SSE))),
            SECTIONS["new_response"],
        ),
        Mistake(
            "Ŷ taken as fixed",
            "Ŷ is computed from the random Y, so it has a variance too.",
            _lines(
                lambda m, Y_new, d: dict.fromkeys(["line2", "line3", "line4"], m.n * m.sigma**2)
            ),
            SECTIONS["moments"],
        ),
        Mistake(
            "Var(Y) for Var(Ŷ)",
            "Ŷ is PY, which varies less than Y does. Carry P through the variance.",
            _lines(lambda m, Y_new, d: dict.fromkeys(["line3", "line4"], 2 * m.n * m.sigma**2)),
            SECTIONS["linear_maps"],
        ),
        Mistake(
            "σ for σ²",
            "These are variances, so they are in squared units.",
            _lines(lambda m, Y_new, d: dict.fromkeys(["line3", "line4"], m.sigma * (m.n + m.p))),
        ),
        Mistake(
            "tr I = 1",
            "The identity matrix has a 1 in each of its rows, and the trace adds them all.",
            _lines(lambda m, Y_new, d: {"line4": m.sigma**2 * (1 + m.p)}),
        ),
    ],
)

RECIPES = [
    DESIGN,
    COEFFICIENTS,
    HAT,
    VARIANCE,
    ERRORS,
    T_TEST,
    F_TEST,
    PREDICTION,
    COVERAGE,
    DERIVATION,
]
EXERCISES = from_notebook(SOLUTION, dict(enumerate(RECIPES, start=1)))
LAB = Lab("scratch", SOLUTION, lambda: load("cheddar"), EXERCISES)
