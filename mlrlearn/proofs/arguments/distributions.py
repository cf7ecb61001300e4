"""Laws, from four lemmas: on linear maps and quadratic forms of a normal vector, and on t and F."""

from typing import Any

import sympy
from sympy import Expr, S

from mlrlearn.proofs.arguments.argument import Argument
from mlrlearn.proofs.arguments.independence import show_independent
from mlrlearn.proofs.arguments.writing import scaled, times
from mlrlearn.proofs.claims.display import Derivation
from mlrlearn.proofs.expressions import laws, symbols
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, require_number, shape_of, vector_length
from mlrlearn.proofs.forms import moments, scalars
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.refusals import ProofError, ill_formed, refusing_deep_nesting

_NOT_CENTRED = (
    "{} is not a quadratic form in a vector with mean 0. If it is one under a null hypothesis, "
    "give that as assuming=[(left, right)]."
)
_SCALAR = "{0} is {1}, but this law is that of a number."


def _normal(argument: Argument, statistic: Expr, law: laws.Law) -> None:
    """If z is normal, Az + a is normal."""
    vector_length(statistic)
    form = argument.form(statistic)
    argument.require_normal(statistic, moments.sources_of_chance(form))
    if moments.degree(form) not in (0, 1):
        raise ProofError(f"{statistic} is not linear in the errors.")
    argument.equate(ex.Expectation(statistic), law.args[0], "E[Az + a] = A E[z] + a")
    argument.equate(ex.Variance(statistic), law.args[1], "Var(Az + a) = A Var(z) Aᵀ")
    argument.conclude(statistic, "∼", law, "a linear map of a normal vector is normal")


def _chi_squared(argument: Argument, statistic: Expr, law: laws.Law) -> None:
    """If z ∼ N(0, Σ) and AΣ is idempotent, zᵀAz is χ² on tr(AΣ) degrees of freedom."""
    require_number(statistic, _SCALAR)
    algebra, prover, [df] = argument.algebra, argument.prover, law.args
    errors = moments.sources_of_chance(form := argument.form(statistic))
    argument.require_normal(statistic, errors)
    if moments.degree(form) != 2:
        raise ProofError(f"{TEXT.write(statistic)} is not a quadratic form in the errors.")
    argument.require(ex.Expectation(statistic), df)
    blocks, rest = argument.quadratic_parts(form)
    if rest:
        raise ProofError(_NOT_CENTRED.format(statistic))
    K = {
        (u, v): algebra.multiply(block, prover.normal_form(v.variance))
        for (u, v), block in blocks.items()
    }
    for u, v in K:
        square = [term for w in errors for term in algebra.multiply(K[u, w], K[w, v]).items()]
        if not algebra.are_equal(algebra.collect(square), K[u, v]):
            argument.require(ex.Variance(statistic), 2 * df)
            raise ProofError(f"The matrix of the quadratic form {statistic} is not idempotent.")
    if prover.signs.sign(prover.value(df)) != 1:
        raise ProofError(f"The degrees of freedom, {TEXT.write(df)}, may be 0.")
    lemma = "an idempotent quadratic form in normal errors is χ², on its rank"
    if len(errors) == 1:
        [z] = errors
        shape, writer = (z.rows, z.rows), argument.writer
        vector, matrix = writer.error(z), writer.matrix(K[z, z], shape)
        if z == symbols.epsilon:
            whole = scaled(symbols.sigma**-2, times(vector.T, matrix, vector))
            idempotent = "its matrix is idempotent"
        else:
            whole = times(vector.T, writer.matrix(blocks[z, z], shape), vector)
            idempotent = "its matrix, times their variance, is idempotent"
        if not whole.has(symbols.NEW_ERRORS):
            argument.equate(statistic, whole, "a quadratic form in normal errors")
            argument.equate(ex.Power(matrix, 2), matrix, idempotent)
            lemma = f"{matrix} is idempotent with trace {TEXT.write(df)}"
            argument.equate(ex.Trace(matrix), df, "the rank of an idempotent matrix is its trace")
    argument.conclude(statistic, "∼", law, lemma)


def _random_factors(argument: Argument, statistic: Expr) -> tuple[Expr, Expr]:
    """Give the random parts of the numerator and the denominator of a statistic."""
    require_number(statistic, _SCALAR)
    factors = sympy.Mul.make_args(scalars.factored(argument.prover.value(statistic)))
    return sympy.fraction(sympy.Mul(*filter(moments.is_random, factors)))


def _as_typed(argument: Argument, statistic: Expr, number: Expr) -> Expr:
    """Find a fixed multiple of a random number, if possible among the parts of the statistic."""
    form, signs = argument.algebra.number(number), argument.prover.signs
    parts = [part for part in symbols.parts_of(statistic) if shape_of(part) == NUMBER]
    for part in sorted(
        [LinearModel.SSE, *parts], key=lambda part: (part != LinearModel.SSE, len(str(part)))
    ):
        ratio = signs.relations.ratio(form, argument.form(part))
        if ratio and not moments.is_random(ratio):
            return part
    return argument.writer.matrix(form, NUMBER)


def _with_mean(argument: Argument, statistic: Expr, squares: Expr, df: Expr) -> Expr:
    """Write the multiple of a sum of squares that would be χ² under the null hypothesis."""
    prover, squares = argument.prover, _as_typed(argument, statistic, squares)
    if moments.degree(form := argument.form(squares)) != 2:
        raise ProofError(f"{squares} is not a quadratic form in the errors.")
    if argument.quadratic_parts(form)[1]:
        raise ProofError(_NOT_CENTRED.format(squares))
    mean = scalars.factored(prover.value(ex.Expectation(squares)))
    if not prover.signs.is_nonzero(mean):
        raise ProofError(f"The mean of {squares} may be 0.")
    return scaled(argument.writer.coefficient(prover.value(df) / mean), squares)


def _t(argument: Argument, statistic: Expr, law: laws.Law) -> None:
    """Z/√(W/ν) is t on ν degrees of freedom, if Z ∼ N(0, 1) and W ∼ χ²(ν) are independent."""
    (top, bottom), [df] = _random_factors(argument, statistic), law.args
    if bottom.as_base_exp()[1] != S.Half or moments.degree(argument.algebra.number(top)) != 1:
        raise ProofError(f"{statistic} is not a normal variable over the root of a sum of squares.")
    W = _with_mean(argument, statistic, bottom.base, df)
    root = ex.Power(ex.Quotient(W, df), S.Half)
    linear = _as_typed(argument, statistic, top)
    prover = argument.prover
    multiple = scalars.factored(prover.value(statistic * root)) / scalars.factored(
        prover.value(linear)
    )
    Z = scaled(argument.writer.coefficient(multiple), linear)
    argument.briefly(_normal, Z := argument.introduce("ZUN", Z), laws.Normal(0, 1))
    argument.briefly(_chi_squared, W := argument.introduce("WSK", W), laws.ChiSquared(df))
    argument.briefly(show_independent, Z, W)
    argument.equate(statistic, Z / ex.Quotient(W, df) ** S.Half, "algebra")
    argument.conclude(statistic, "∼", law, "the definition of t")


def _f(argument: Argument, statistic: Expr, law: laws.Law) -> None:
    """(V/ν₁)/(W/ν₂) is F, if V ∼ χ²(ν₁) and W ∼ χ²(ν₂) are independent."""
    (top, bottom), (df1, df2) = _random_factors(argument, statistic), law.args
    if bottom == 1 or top == 1:
        raise ProofError(f"{TEXT.write(statistic)} is not a ratio of two sums of squares.")
    V, W = _with_mean(argument, statistic, top, df1), _with_mean(argument, statistic, bottom, df2)
    argument.briefly(_chi_squared, V := argument.introduce("VUH", V), laws.ChiSquared(df1))
    argument.briefly(_chi_squared, W := argument.introduce("WSK", W), laws.ChiSquared(df2))
    argument.briefly(show_independent, V, W)
    ratio = ex.Quotient(ex.Quotient(V, df1), ex.Quotient(W, df2))
    argument.equate(statistic, ratio, "algebra")
    argument.conclude(statistic, "∼", law, "the definition of F")


_LEMMAS = {laws.Normal: _normal, laws.ChiSquared: _chi_squared, laws.T: _t, laws.F: _f}


@refusing_deep_nesting
def follows(statistic: Any, law: laws.Law, *, positive: Any = (), assuming: Any = ()) -> Derivation:
    """Prove that a statistic has a law and give the argument to display, or raise ProofError.

    The law is `m.Normal(mean, variance)`, `m.ChiSquared(df)`, `m.T(df)` or `m.F(df1, df2)`.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> follows(m.SSE / m.sigma**2, m.ChiSquared(m.n - m.p)).steps[0].expression
    εᵀ(I − P)ε/σ²
    """
    if not isinstance(law, laws.Law):
        raise ill_formed(
            "A law is m.Normal(mean, variance), m.ChiSquared(df), m.T(df) or m.F(a, b)."
        )
    statistic = ex.adopt(statistic)
    argument = Argument(statistic, law, positive=positive, assuming=assuming)
    if any(moments.sources_of_chance(argument.form(parameter)) for parameter in law.args):
        raise ill_formed(f"The parameters of {law} must not be random.")
    try:
        _LEMMAS[type(law)](argument, statistic, law)
    except ProofError as error:
        claim = TEXT.write(statistic), law, error
        if error.verdict == "false" and isinstance(law, laws.Normal | laws.ChiSquared):
            raise error.reworded("{} is not {}. {}".format(*claim)) from None
        message = "Could not prove that {} is {}. {}".format(*claim)
        raise ProofError(
            message, "ill-formed" if error.verdict == "ill-formed" else "unproved"
        ) from None
    return argument.derivation()
