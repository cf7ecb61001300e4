"""The linear model Y = Xβ + ε in symbols, for every n and p."""

from typing import Any

import sympy
from sympy import Expr

from mlrlearn.errors import unknown
from mlrlearn.proofs.claims.sampling import check_distribution
from mlrlearn.proofs.expressions import laws, symbols
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.literals import own_name
from mlrlearn.proofs.expressions.nodes import Letter, Named, Node
from mlrlearn.proofs.expressions.shapes import misfit, require_square, shape_of
from mlrlearn.proofs.forms import scalars
from mlrlearn.proofs.refusals import ill_formed

_SQUARE = ("symmetric", "invertible", "positive definite", "projection")
KINDS = ("any", *_SQUARE, "full row rank", "full column rank")


class LinearModel:
    """The symbols and operators of Y = Xβ + ε. Make one with `linear_model()`."""

    n, p, sigma = symbols.n, symbols.p, symbols.sigma
    X, beta, epsilon = symbols.X, symbols.beta, symbols.epsilon
    Y = Named("Y", X * beta + epsilon)

    I, I_p = ex.Identity(n), ex.Identity(p)
    ones = symbols.ones
    J = Named("J", ones * ones.T / n)
    C = Named("C", (X.T * X).inv() * X.T)
    P = Named("P", X * (X.T * X).inv() * X.T)

    b = Letter("b", p, 1)  # any candidate for β
    beta_hat = Named("betahat", (X.T * X).inv() * X.T * Y)
    Y_hat = Named("Yhat", X * beta_hat)
    Y_bar = Named("Ybar", ones.T * Y / n)
    e = Named("e", Y - Y_hat)

    SSE = Named("SSE", e.T * e)
    SSR = Named("SSR", (Y_hat - Y_bar * ones).T * (Y_hat - Y_bar * ones))
    SST = Named("SST", (Y - Y_bar * ones).T * (Y - Y_bar * ones))
    sigma2_hat = Named("sigmahat^2", SSE / (n - p))
    sigma2_mle = Named("sigmatilde^2", SSE / n)

    D = symbols.D  # any p×n matrix with DX = 0

    # A new point, whose error is independent of ε.
    x0 = symbols.x0
    epsilon0 = Named("epsilon_0", symbols.FIRST.T * symbols.NEW_ERRORS)
    Y0 = Named("Y_0", x0.T * beta + epsilon0)
    Y0_hat = Named("Yhat_0", x0.T * beta_hat)
    h0 = Named("h_0", x0.T * (X.T * X).inv() * x0)

    # A smaller model, which keeps the first p₁ columns of X, the intercept among them.
    p1 = symbols.p1
    X1 = Named("X_1", X * symbols.KEEP)
    P1 = Named("P_1", X1 * (X1.T * X1).inv() * X1.T)
    SSE1 = Named("SSE_1", (Y - P1 * Y).T * (Y - P1 * Y))

    def E(self, expression: Any) -> Node:
        """The expectation of a number, vector or matrix."""
        return ex.Expectation(expression)

    def Var(self, vector: Any) -> Node:
        """Var U = E[(U − E U)(U − E U)ᵀ], for a number or a column vector."""
        return ex.Variance(vector)

    def Cov(self, left: Any, right: Any) -> Node:
        """Cov(U, V) = E[(U − E U)(V − E V)ᵀ]."""
        return ex.Covariance(left, right)

    def tr(self, matrix: Any) -> Node:
        """The trace: the sum of the diagonal."""
        return ex.Trace(matrix)

    def rank(self, matrix: Any) -> Node:
        """The rank. It is known for an idempotent matrix and for one of full rank."""
        return ex.Rank(matrix)

    def derivative(self, function: Any, variable: Any) -> Node:
        """∂f/∂x with Y held fixed. By a vector it is the gradient, and twice over the Hessian.

        >>> m = linear_model()
        >>> m.derivative(m.b.T * m.b, m.b)
        ∂/∂b (bᵀb)
        """
        return ex.Derivative(function, variable)

    def Q(self, b: Any) -> Node:
        """The sum of squares at a candidate b: Q(b) = (Y − Xb)ᵀ(Y − Xb)."""
        return SumOfSquares(b)

    def log_likelihood(self, b: Any, variance: Any) -> Node:
        """ℓ(b, v) = −(n/2) log(2πv) − Q(b)/(2v)."""
        return LogLikelihood(b, variance)

    def size(self, name: str) -> Expr:
        """A number of rows or columns that stands for every whole number from 1 up."""
        return sympy.Symbol(own_name(name), integer=True, positive=True)

    def matrix(self, name: str, rows: Any, columns: Any = None, kind: str = "any") -> Node:
        """A fixed matrix, square unless `columns` is given, that stands for all of its kind.

        The kinds are "any", "symmetric", "invertible", "positive definite", "projection"
        (symmetric and idempotent), "full row rank" and "full column rank".

        >>> m = linear_model()
        >>> m.matrix("Sigma", m.n, kind="positive definite").inv()
        Σ⁻¹
        """
        if kind not in KINDS:
            raise unknown('There is no kind of matrix "{name}".', kind, KINDS)
        rows, columns = _size(rows), _size(rows if columns is None else columns)
        letter = Letter(own_name(name), rows, columns, kind)
        if kind in _SQUARE:
            require_square(letter, "{0} is {1}, but a matrix of this kind is square.")
        if kind == "full row rank" and scalars.sign(rows - columns, ()) == 1:
            raise misfit("{0} is {1}, so it has too many rows for full row rank.", letter)
        if kind == "full column rank" and scalars.sign(columns - rows, ()) == 1:
            raise misfit("{0} is {1}, so it has too many columns for full column rank.", letter)
        return letter

    def identity(self, size: Any) -> Node:
        """The identity matrix of any size. `I` is n×n and `I_p` is p×p."""
        return ex.Identity(_size(size))

    def vector(self, name: str, rows: Any) -> Node:
        """A fixed column vector that stands for all of them.

        >>> m = linear_model()
        >>> m.vector("lambda", m.p).T * m.beta
        λᵀβ
        """
        return self.matrix(name, rows, 1)

    def random_vector(self, name: str, mean: Any, variance: Any, normal: bool = False) -> Node:
        """A random vector with this mean and variance, independent of ε and of any other."""
        mean, variance = ex.adopt(mean), ex.adopt(variance)
        size = shape_of(variance)[0]
        if size == 1 or variance.cols != size:
            raise misfit("{0} is {1}, but a vector's variance is a square matrix.", variance)
        kind = "normal error" if normal else "error"
        error = Letter(f"_{own_name(name)}_centred", size, 1, kind, variance)
        vector = ex.RandomVector(name, mean + error)
        check_distribution(vector)
        return vector

    def Normal(self, mean: Any, variance: Any) -> laws.Law:
        """The normal law of a number or a vector, for `follows`. Its variance may be singular."""
        return laws.Normal(mean, variance)

    def ChiSquared(self, df: Any) -> laws.Law:
        """The central χ² law, for `follows`."""
        return laws.ChiSquared(df)

    def T(self, df: Any) -> laws.Law:
        """Student's t law, for `follows`."""
        return laws.T(df)

    def F(self, df1: Any, df2: Any) -> laws.Law:
        """The central F law, for `follows`."""
        return laws.F(df1, df2)

    def named(self, name: str, definition: Any) -> Node:
        """An abbreviation: shown by its name, and checked by its definition.

        >>> m = linear_model()
        >>> m.named("betatilde", (m.C + m.D) * m.Y)
        β̃
        """
        return Named(own_name(name), definition)

    def __repr__(self) -> str:
        return "Y = Xβ + ε, with X fixed, n×p, of rank p < n, and ε ~ N(0, σ²I)"


# The model's own symbols, by name.
SYMBOLS: dict[str, Expr] = {
    part.name: part
    for part in vars(LinearModel).values()
    if isinstance(part, ex.Leaf | sympy.Symbol)
}


class SumOfSquares(ex.Call):
    """Q(b)."""

    name = "Q"

    @property
    def definition(self) -> Node:
        residuals = LinearModel.Y - LinearModel.X * self.args[0]
        return residuals.T * residuals


class LogLikelihood(ex.Call):
    """ℓ(b, v)."""

    name = "ℓ"

    @property
    def definition(self) -> Node:
        b, variance = self.args
        constant = -symbols.n / 2 * ex.Logarithm(2 * sympy.pi * variance)
        return constant - SumOfSquares(b) / (2 * variance)


def _size(value: Any) -> Expr:
    size = ex.adopt(value)
    if isinstance(size, Node) or size.is_integer is False or size.is_positive is False:
        raise ill_formed(f"{size} is not a size. Use m.n, m.p, a whole number or m.size().")
    return size


def linear_model() -> LinearModel:
    """Give the symbols of Y = Xβ + ε, with which to write steps for `verify` and `derive`.

    X is fixed and n×p, with rank p, a first column of ones, and 2 ≤ p < n. The errors have mean 0
    and variance σ²I; a step that also needs them to be normal says so.

    >>> m = linear_model()
    >>> m.Y.T * (m.I - m.P) * m.Y
    Yᵀ(I − P)Y
    """
    return LinearModel()
