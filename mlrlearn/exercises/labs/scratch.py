"""Regression from scratch: right functions, the wrong ones that students write, and trial data."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import special

from mlrlearn.exercises import (
    Choice,
    Exercise,
    Function,
    Lab,
    Mistake,
    Parts,
    Section,
    Simulation,
    Step,
    Study,
    Trial,
)
from mlrlearn.numerics.arrays import Array, Floats
from mlrlearn.paths import COURSE
from mlrlearn.tables.bundled import load
from mlrlearn.theory.inference import f_p_value, t_critical, t_p_value
from mlrlearn.theory.least_squares import least_squares as fit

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
    """Use tiny samples, in which a wrong method moves the coverage far more than chance does."""
    trials = []
    for n, p, multiplier, draws in [(5, 4, 1.3, 2000), (5, 2, 0.6, 1000), (9, 3, 1.0, 500)]:
        truth = {"X": _invented(n, p, 0.95)["X"], "beta": 10.0 * np.arange(1, p + 1), "sigma": 4.0}
        about = f"new data with n = {n} and p = {p}, and a multiplier of {multiplier}"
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


def _lines(write: Callable[[Any, Any, Any], Parts]) -> Callable[[Study], Parts]:
    """Put off importing sympy until lines are needed. `write` takes m, Y_new and d."""

    def lines(study: Study) -> Parts:
        from mlrlearn.proofs import linear_model

        m = linear_model()
        Y_new = m.random_vector("Y_new", m.X @ m.beta, m.sigma**2 * m.I)
        return write(m, Y_new, m.named("d", Y_new - m.Y_hat))

    return lines


# The mistakes that come up again and again.

UNBIASED = Section(4, "The unbiased estimator")


def _divided_by_n(gives: Parts) -> Mistake:
    return Mistake(
        "SSE/n for SSE/(n − p)",
        "Dividing by n, as `np.mean` and `np.var` do, gives the maximum likelihood estimate of σ², "
        "which is too small on average. The fit has used up some of the n degrees of freedom.",
        gives,
        UNBIASED,
    )


def _intercept_not_counted(gives: Parts) -> Mistake:
    return Mistake(
        "n − k for n − p",
        "The residuals lose a degree of freedom for every column of X, and the column of ones is "
        "one of them. `X.shape[1]` counts it already.",
        gives,
        UNBIASED,
    )


def _one_df_lost(gives: Parts) -> Mistake:
    return Mistake(
        "n − 1 for n − p",
        "One degree of freedom is lost when only a mean is fitted. Each coefficient costs one.",
        gives,
        UNBIASED,
    )


def _intercept_counted_twice(gives: Parts) -> Mistake:
    return Mistake(
        "n − p − 1 for n − p",
        "Books that write n − p − 1 use p for the number of predictors. Here p is the number of "
        "columns of X, so it includes the intercept.",
        gives,
        UNBIASED,
    )


def _z_for_t(gives: Parts) -> Mistake:
    return Mistake(
        "z for t",
        "The normal distribution would be right if σ were known. Estimating it adds uncertainty, "
        "which the heavier tails of the t distribution allow for.",
        gives,
    )


def _entry_by_entry(gives: Parts) -> Mistake:
    return Mistake(
        "reciprocals for an inverse",
        "`1 / A` and `A ** -1` invert each entry on its own. The inverse of a matrix is "
        "`np.linalg.inv(A)`.",
        gives,
    )


# The exercises.

DESIGN = Exercise(
    1,
    "The design matrix",
    Section(1, "The design matrix"),
    parts={"design_matrix": Function(_taking("Z"), ["X"])},
    right={"design_matrix": _with_ones},
    hints=[
        "The intercept multiplies a predictor that is 1 in every row. How many rows has Z?",
        "`np.ones(len(Z))` is the new column, and `np.column_stack([a, B])` sets a beside B.",
    ],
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

COEFFICIENTS = Exercise(
    2,
    "The least-squares estimate",
    Section(3, "The normal equations"),
    parts={"beta_hat": Function(_taking("X", "y"), ["beta"])},
    right={"beta_hat": lambda X, y: fit(X, y).coef},
    hints=[
        "The normal equations are p linear equations, Aβ = b. What are A and b?",
        "`np.linalg.solve(A, b)` solves them. The transpose is `X.T`, and the matrix product `@`.",
    ],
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

HAT = Exercise(
    3,
    "The hat matrix",
    Section(3, "The hat matrix"),
    parts={"hat_matrix": Function(_taking("X"), ["P"]), "twice": Choice()},
    right={"hat_matrix": _hat, "twice": "c"},
    hints=[
        "Put the formula for β̂ into Ŷ = Xβ̂. P is everything that stands in front of Y.",
        "`np.linalg.inv` inverts XᵀX. For the choice, compare `P @ P @ y` with `P @ y`.",
    ],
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
        Mistake(
            "P taken for shrinkage",
            "P drops a vector onto the span of X's columns. Ask where Ŷ lies before it is dropped.",
            {"twice": "a"},
        ),
        Mistake(
            "P taken for its own inverse",
            "P throws the residuals away, and no matrix can bring them back.",
            {"twice": "b"},
        ),
        Mistake(
            "P taken for I − P",
            "It is the residuals that P sends to zero, as they are orthogonal to X's columns.",
            {"twice": "d"},
        ),
    ],
)

VARIANCE = Exercise(
    4,
    "The error variance",
    UNBIASED,
    parts={"sigma2_hat": Function(_taking("X", "y"), ["sigma2"])},
    right={"sigma2_hat": _sigma2},
    hints=[
        "Find the residuals, add up their squares, and divide by the degrees of freedom left.",
        "`n, p = X.shape` gives both sizes. With `e = y - X @ beta`, SSE is `e @ e`.",
    ],
    mistakes=[
        _divided_by_n({"sigma2_hat": partial(_sigma2, divisor=_n)}),
        _intercept_not_counted({"sigma2_hat": partial(_sigma2, divisor=_n_minus_k)}),
        _one_df_lost({"sigma2_hat": partial(_sigma2, divisor=_n_minus_1)}),
        _intercept_counted_twice({"sigma2_hat": partial(_sigma2, divisor=_n_minus_p_minus_1)}),
        Mistake(
            "σ̂ for σ̂²",
            "This is the residual standard error. The variance is its square.",
            {"sigma2_hat": lambda X, y: np.sqrt(_sigma2(X, y))},
        ),
        Mistake(
            "SSE for σ̂²",
            "A sum of squares grows with n. A variance is that sum for each degree of freedom.",
            {"sigma2_hat": lambda X, y: fit(X, y).sse},
        ),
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

ERRORS = Exercise(
    5,
    "Standard errors",
    Section(5, "Mean and variance of the estimator"),
    parts={"standard_errors": Function(_taking("X", "y"), ["se"]), "meaning": Choice()},
    right={"standard_errors": _se, "meaning": "a"},
    hints=[
        "Put σ̂² for σ² in Var β̂. The variance of each coefficient is on the diagonal.",
        "`np.diag(A)` takes the diagonal of a matrix, and `np.sqrt` the root of each entry.",
    ],
    mistakes=[
        Mistake(
            "no square root",
            "These are the estimated variances. A standard error is in its coefficient's units.",
            {"standard_errors": lambda X, y: _se(X, y) ** 2},
        ),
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
        Mistake(
            "no σ̂",
            "This depends on X alone, but noisier responses must give less certain coefficients.",
            {"standard_errors": lambda X, y: np.sqrt(np.diag(_inverse(X)))},
        ),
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
        _divided_by_n({"standard_errors": partial(_se, divisor=_n)}),
        _intercept_not_counted({"standard_errors": partial(_se, divisor=_n_minus_k)}),
        Mistake(
            "the spread of the data for that of an estimate",
            "σ̂ measures that, and it does not shrink as n grows. A standard error does.",
            {"meaning": "b"},
        ),
        Mistake(
            "a typical error for the actual one",
            "The actual error involves the unknown β, so no function of X and y can return it.",
            {"meaning": "c"},
        ),
        Mistake(
            "a random β",
            "In this model β is one fixed vector, the same for every cheese and every sample.",
            {"meaning": "d"},
        ),
    ],
)

T_TEST = Exercise(
    6,
    "The t test",
    Section(6, "The t test"),
    parts={"t_test": Function(_taking("X", "y"), ["t", "p_value"])},
    right={"t_test": _t_test},
    hints=[
        "t counts the standard errors between an estimate and zero. The p-value is the area in "
        "both tails beyond it, under the t distribution with the residual degrees of freedom.",
        "`stats.t.sf(x, df)` is the area to the right of x, and x may be an array. Use `np.abs`.",
    ],
    mistakes=[
        Mistake(
            "a one-sided p-value",
            "This is the area of one tail. A t as far out on the other side counts against H₀ too.",
            {"t_test": partial(_t_test, p_value=lambda t, df: t_p_value(t, df) / 2)},
        ),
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
        _z_for_t({"t_test": partial(_t_test, p_value=lambda t, df: 2 * special.ndtr(-abs(t)))}),
        _one_df_lost({"t_test": partial(_t_test, df=_n_minus_1)}),
        _intercept_not_counted({"t_test": partial(_t_test, df=_n_minus_k)}),
        _intercept_counted_twice({"t_test": partial(_t_test, df=_n_minus_p_minus_1)}),
        _divided_by_n({"t_test": partial(_t_test, se=partial(_se, divisor=_n))}),
        Mistake(
            "no square root",
            "This divides by the variance. Dividing by the standard error leaves t free of units.",
            {"t_test": partial(_t_test, se=lambda X, y: _se(X, y) ** 2)},
        ),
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

F_TEST = Exercise(
    7,
    "The overall F test",
    Section(7, "The overall F test"),
    parts={"f_test": Function(_taking("X", "y"), ["f", "p_value"]), "finding": Choice()},
    right={"f_test": _f_test, "finding": "d"},
    hints=[
        "F is a ratio of two mean squares: SSR for each slope, over SSE for each residual degree "
        "of freedom. Only a large F counts against H₀.",
        "SSR is `np.sum((fitted - y.mean()) ** 2)`. `stats.f.sf(f, df1, df2)` is the upper tail.",
    ],
    mistakes=[
        Mistake(
            "p for k",
            "H₀ leaves the intercept free, so SSR has a degree of freedom for each slope only.",
            {"f_test": partial(_f_test, slopes=lambda n, p: p)},
        ),
        _intercept_not_counted({"f_test": partial(_f_test, df=_n_minus_k)}),
        _intercept_counted_twice({"f_test": partial(_f_test, df=_n_minus_p_minus_1)}),
        _one_df_lost({"f_test": partial(_f_test, df=_n_minus_1)}),
        Mistake(
            "squares about zero",
            "Under H₀ the fit is the mean of Y, not zero, so measure SSR and SST from that mean.",
            {"f_test": partial(_f_test, centre=lambda y: 0)},
        ),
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
        Mistake(
            "the degrees of freedom swapped",
            "Your F is right. Its distribution takes the numerator's degrees of freedom first.",
            {"f_test": partial(_f_test, p_value=lambda f, k, df: f_p_value(f, df, k))},
        ),
        Mistake(
            "every slope for at least one",
            "The opposite of “all are zero” is not “none is zero”. Look at the t tests.",
            {"finding": "a"},
        ),
        Mistake(
            "a test taken for a check of the model",
            "F assumes the linear model, and cannot check it. That takes plots of the residuals.",
            {"finding": "b"},
            Section(9, "Residual plots"),
        ),
        Mistake(
            "a p-value taken for the chance of H₀",
            "A p-value is computed by assuming H₀. It is a probability of data, not of H₀.",
            {"finding": "c"},
            Section(6, "What a p-value means"),
        ),
    ],
)

PREDICTION = Exercise(
    8,
    "A prediction interval",
    Section(8, "An interval for a new response"),
    parts={"prediction_interval": Function(_taking("X", "y", "x0", "level"), ["lower", "upper"])},
    right={"prediction_interval": _interval},
    hints=[
        "The centre is Ŷ₀. A new response misses it for two reasons: the error in β̂, which "
        "depends on h₀, and its own error. Their variances add.",
        "h₀ is `x0 @ np.linalg.inv(X.T @ X) @ x0`. `stats.t.ppf(q, df)` is the value with area q "
        "to its left, and each tail must hold half of `1 - level`.",
    ],
    mistakes=[
        Mistake(
            "the mean's interval",
            "This allows for the error in β̂, but not for the new response's own error.",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: np.sqrt(s2 * h0))},
        ),
        Mistake(
            "β̂ taken for β",
            "This allows for the new response's own error, but Ŷ₀ is itself only an estimate.",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: np.sqrt(s2))},
        ),
        Mistake(
            "standard deviations added",
            "For independent errors it is the variances that add. Take one root, of their sum.",
            {"prediction_interval": partial(_interval, se=lambda s2, h0: s2**0.5 * (1 + h0**0.5))},
        ),
        Mistake(
            "no square root",
            "The margin is a multiple of a standard error, and this is a multiple of a variance.",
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
        _z_for_t(
            {
                "prediction_interval": partial(
                    _interval, critical=lambda q, _: special.ndtri(0.5 + q / 2)
                )
            }
        ),
        Mistake(
            "1.96 for t",
            "1.96 is the normal quantile for 95%. This one depends on `level` and on n − p.",
            {"prediction_interval": partial(_interval, critical=lambda level, df: 1.96)},
        ),
        _divided_by_n({"prediction_interval": partial(_interval, divisor=_n)}),
        _one_df_lost({"prediction_interval": partial(_interval, df=_n_minus_1)}),
        _intercept_not_counted(
            {"prediction_interval": partial(_interval, df=_n_minus_k, divisor=_n_minus_k)}
        ),
        Mistake(
            "the ends in the other order",
            "The lower end comes first. Note that `ppf` of an area below one half is negative.",
            {"prediction_interval": lambda *arguments: _interval(*arguments)[::-1]},
        ),
    ],
)

COVERAGE = Exercise(
    9,
    "Does the interval cover?",
    Section(6, "Confidence intervals"),
    parts={"coverage": Simulation(_simulations, ["share"]), "finding": Choice()},
    right={"coverage": _coverage, "finding": "b"},
    hints=[
        "In each draw, make a new y from the true model, and then forget the truth: estimate the "
        "slope and its standard error from X and y alone. Use the true slope only to keep score.",
        "`y = X @ beta + rng.normal(0, sigma, len(X))` is one draw. It is a hit if "
        "`abs(estimate - beta[1]) <= multiplier * se`.",
    ],
    mistakes=[
        Mistake(
            "σ for σ̂",
            "Your intervals cover as if σ were known. Estimate it afresh in every draw, and check "
            "that you use the function's arguments, not the notebook's much larger X.",
            {"coverage": partial(_coverage, chance=lambda c, df: 2 * special.ndtr(c) - 1)},
        ),
        _divided_by_n({"coverage": partial(_coverage, divisor=_n)}),
        _intercept_not_counted({"coverage": partial(_coverage, divisor=_n_minus_k)}),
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
        Mistake(
            "chance blamed for a real gap",
            "With 2,000 draws, a share has a standard error of about 0.01. The gap is far larger.",
            {"finding": "a"},
        ),
        Mistake(
            "bias blamed for a narrow interval",
            "β̂ is unbiased at every sample size. The intervals are centred well.",
            {"finding": "c"},
            Section(5, "Mean and variance of the estimator"),
        ),
        Mistake(
            "a small sample blamed",
            "With normal errors the t interval is exact for every n. Try its multiplier.",
            {"finding": "d"},
        ),
    ],
)

DERIVATION = Exercise(
    10,
    "The error on new responses",
    Section(4, "The expected sum of squares"),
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
    hints=[
        "Line 1: dᵀd is a quadratic form whose matrix is I. Line 2: what is the variance of a "
        "difference of independent things? Line 3: Var(AY) = A Var(Y) Aᵀ, and P is symmetric "
        "and idempotent. Line 4: a trace of a sum is the sum of the traces.",
        "Each line must be a number, so the first three need `tr(...)`. Write σ² as `sigma**2`. "
        "You can test a fact on the side, as in `verify(E(d), 0)` or `verify(tr(I), n)`.",
    ],
    mistakes=[
        Mistake(
            "no trace",
            "Var(d) is an n×n matrix. E[dᵀd] is a number: the total of d's n variances.",
            _lines(lambda m, Y_new, d: {"line1": m.Var(d), "line2": m.Var(d), "line3": m.Var(d)}),
        ),
        Mistake(
            "the square of the mean for the mean square",
            "E passes through sums, but not through products. d averages zero, but dᵀd does not.",
            _lines(lambda m, Y_new, d: {"line1": m.E(d).T @ m.E(d)}),
        ),
        Mistake(
            "variances subtracted",
            "Var(−Ŷ) = Var(Ŷ). Taking away something independent adds to the uncertainty. The "
            "minus belongs to the residuals, where Y and Ŷ share their errors.",
            _lines(lambda m, Y_new, d: dict.fromkeys(["line2", "line3", "line4"], m.E(m.SSE))),
            Section(8, "An interval for a new response"),
        ),
        Mistake(
            "Ŷ taken as fixed",
            "Ŷ is computed from the random Y, so it has a variance too.",
            _lines(
                lambda m, Y_new, d: dict.fromkeys(["line2", "line3", "line4"], m.n * m.sigma**2)
            ),
            Section(5, "Mean and variance of the estimator"),
        ),
        Mistake(
            "Var(Y) for Var(Ŷ)",
            "Ŷ is PY, which varies less than Y does. Carry P through the variance.",
            _lines(lambda m, Y_new, d: dict.fromkeys(["line3", "line4"], 2 * m.n * m.sigma**2)),
            Section(2, "Linear maps"),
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

LAB = Lab(
    name="scratch",
    solution=COURSE / "labs" / "solutions" / "02_scratch.ipynb",
    data=lambda: load("cheddar"),
    exercises=[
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
    ],
)
