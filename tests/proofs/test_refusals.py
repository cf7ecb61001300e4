"""What must never be accepted, and what the refusal says."""

import numpy as np
import pytest
import sympy
from sympy import Identity, Inverse, MatrixSymbol

from mlrlearn.errors import MlrError
from mlrlearn.proofs import ProofError, checked, cited, derive, linear_model, verify

m = linear_model()
n, p, sigma, X, Y, beta, epsilon = m.n, m.p, m.sigma, m.X, m.Y, m.beta, m.epsilon
I, P, J, b, E, Var, tr = m.I, m.P, m.J, m.b, m.E, m.Var, m.tr
G = (X.T @ X).inv()
A, B = m.matrix("A", n), m.matrix("B", n)
U, V = MatrixSymbol("U", n, n), MatrixSymbol("V", n, n)
Z = m.random_vector("Z", X @ beta, I)
c = sympy.Symbol("c", real=True)


def refusal(step):
    with pytest.raises(ProofError) as caught:
        verify(*step())
    return caught.value


FALSE = {
    "SSE with a spare n − p": lambda: ((n - p) * m.SSE, Y.T @ (I - P) @ Y),
    "variance without σ²": lambda: (Var(m.beta_hat), G),
    "SST on n degrees of freedom": lambda: (tr(I - J), n),
    "Q without its 2": lambda: (m.Q(b), Y.T @ Y - Y.T @ X @ b + b.T @ X.T @ X @ b),
    "σ̃² unbiased": lambda: (E(m.sigma2_mle), sigma**2),
    "residuals as errors": lambda: (Var(m.e), sigma**2 * I),
    "mean of a square": lambda: (E(Y.T @ Y), E(Y).T @ E(Y)),
    "commuting": lambda: (A @ B, B @ A),
    "reordering a trace": lambda: (tr(A @ B @ P), tr(B @ A @ P)),
    "true only when p = 2": lambda: (tr(P), 2),
    "true only when n = p + 1": lambda: (tr(I - P), 1),
    "a wrong rank": lambda: (m.rank(P), n),
    "a wrong logarithm": lambda: (sympy.log(1 + m.h0), sympy.log(m.h0)),
    "a root of a square": lambda: (sympy.sqrt((b.T @ beta) ** 2), b.T @ beta),
    "a wrong gradient": lambda: (m.derivative(b.T @ X.T @ A @ X @ b, b), 2 * X.T @ A @ X @ b),
    "a new response as a mean": lambda: (Var(m.Y0 - m.Y0_hat), sigma**2 * m.h0),
}
ILL_FORMED = {
    "a vector against a number": lambda: (X.T @ X @ beta, Y.T @ Y),
    "XᵀXᵀ": lambda: (G @ X.T @ X.T, G),
    "a number against a matrix": lambda: (Var(epsilon), sigma**2),
    "1 for I": lambda: (1 - P, I - P),
    "identities of two sizes": lambda: (G @ X.T @ X, I),
    "zeros of two sizes": lambda: (X.T @ m.e, sympy.ZeroMatrix(n, 1)),
    "inv": lambda: (P.inv() * P, I),
    "I": lambda: (P @ P.I, I),
    "power": lambda: (P**-1 * P, I),
    "Inverse": lambda: (Inverse(P) * P, I),
    "MatMul": lambda: (sympy.MatMul(P.inv(), P).doit(), I),
    "simplify": lambda: (sympy.simplify(P.inv() * P), I),
    "expand": lambda: (sympy.expand(P.inv() * P), I),
    "twice inverted": lambda: (P.inv().inv(), P),
    "XXᵀ": lambda: ((X * X.T).inv() * X * X.T, I),
    "X itself": lambda: (G, X.inv() * X.T.inv()),
    "times zero": lambda: (0 * (I - P).inv(), 0),
    "minus itself": lambda: (J.inv() - J.inv(), 0),
    "to the power 0": lambda: (P.inv() ** 0, I),
    "inside a trace": lambda: (sympy.trace(P.inv() * P), n),
    "inside a mean": lambda: (E(P.inv() * P * epsilon), 0),
    "a hidden zero": lambda: ((m.ones.T @ m.e) / (m.ones.T @ m.e), 1),
    "a size that may be zero": lambda: (m.SSE / (n - p - 1) * (n - p - 1), m.SSE),
    "a matrix divisor": lambda: (P / P, I),
    "the trace of X": lambda: (sympy.trace(X), p),
    "the variance of a matrix": lambda: (Var(Y @ Y.T), I),
    "a rounded number": lambda: (1 / 3 * P, P / 3),
    "nearly one": lambda: (1.0000000001 * P, P),
    "a second X": lambda: (E(MatrixSymbol("Y", n, 1)), MatrixSymbol("Y", n, 1)),
    "sympy's own symbols": lambda: (U * V, U * V),
    "what they cancel to": lambda: (U.inv() * U, I),
    "a second β̂": lambda: (Var(m.vector("betahat", p)), 0),
    "the same, as it prints": lambda: (Var(m.vector("β̂", p)), 0),
    "a second e": lambda: (Var(m.named("e", epsilon)), sigma**2 * I),
    "a second ε, in LaTeX": lambda: (Var(m.vector("varepsilon", n)), 0),
    "a second SSE": lambda: (E(sympy.Symbol("SSE")), sympy.Symbol("SSE")),
    "a second Iₚ": lambda: (m.named("I_p", G), G),
    "a name of the checker's": lambda: (m.matrix("_inverse_2", n), I),
    "a negative variance": lambda: (Var(m.random_vector("Z", 0, -I)), -I),
    "an indefinite variance": lambda: (Var(m.random_vector("Z", 0, I - 2 * P)), I - 2 * P),
    "an impossible rank": lambda: (m.matrix("A", n, p, kind="full row rank"), X),
    "a second n": lambda: (tr(I), sympy.Symbol("n")),
    "a false name": lambda: (m.named("P", I), I),
    "a name that is markup": lambda: (m.matrix("<b>", n), I),
    "text": lambda: ("P", P),
    "nothing": lambda: (None, P),
    "an array": lambda: (P, np.eye(3)),
    "infinity": lambda: (tr(P) * (sigma / 0), 1),
    "moving n": lambda: (m.derivative(tr(I), n), 1),
}
NOT_ACCEPTED = {
    "inverse": lambda: (P.inverse() * P, I),
    "Inverse times sympy's power": lambda: (Inverse(P) * sympy.MatPow(P, 1), I),
    "a root, squared": lambda: (sympy.sqrt(b.T @ beta) ** 2, b.T @ beta),
    "a moving mean": lambda: (m.derivative((Z - X @ beta).T @ (Z - X @ beta), beta), 0),
    "any inverse": lambda: (A.inv() @ A, I),
    "sympy's own inverse": lambda: (U.inv() * U, I),
    "the same, against Identity": lambda: (U.inv() * U, Identity(n)),
    "the same, before X": lambda: (U.inv() * U * X, X),
    "the same, before V": lambda: (U.inv() * U * V, V),
    "any divisor": lambda: (c * P / c, P),
    "a sum of squares as divisor": lambda: (m.SSE / m.SSE, 1),
    "any logarithm": lambda: (sympy.log(b.T @ beta) + tr(P), p + sympy.log(b.T @ beta)),
    "a multiple of an inverse": lambda: ((I + c * P).inv() @ (I + c * P), I),
    "a multiple that may be zero": lambda: ((c * I).inv() * c, I),
}
UNPROVED = {
    "rank": lambda: (m.rank(A), m.rank(A.T)),
    "determinant": lambda: (sympy.det(sigma**2 * I), sigma ** (2 * n)),
    "fourth moments without normality": lambda: (Var(Z.T @ (I - P) @ Z), 2 * (n - p)),
    "the mean of a ratio": lambda: (E(1 / (1 + epsilon.T @ epsilon)), 1),
    "an entry": lambda: (P[0, 0], 1),
    "a huge power": lambda: (P ** (10**9), P),
    "a huge product": lambda: ((A + B + P) ** 12, (P + B + A) ** 12),
    "a huge sum": lambda: (sum([P] * 2000), 2000 * P),
    "an unknown function": lambda: (sympy.sin(sigma), 0),
}


@pytest.mark.parametrize("name", FALSE)
def test_a_false_step_gets_a_counterexample(name):
    error = refusal(FALSE[name])
    assert error.verdict == "false"
    assert error.counterexample["left"] != error.counterexample["right"]
    assert "is false" in str(error)


@pytest.mark.parametrize("name", ILL_FORMED)
def test_a_step_without_meaning_is_ill_formed(name):
    assert refusal(ILL_FORMED[name]).verdict == "ill-formed"


@pytest.mark.parametrize("name", NOT_ACCEPTED)
def test_what_may_not_exist_is_refused_but_not_called_false(name):
    assert refusal(NOT_ACCEPTED[name]).verdict in ("ill-formed", "unproved")


@pytest.mark.parametrize("name", UNPROVED)
def test_what_is_out_of_reach_is_unproved(name):
    error = refusal(UNPROVED[name])
    assert (error.verdict, error.counterexample) == ("unproved", None)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (lambda: sigma ^ 2, "sigma**2"),
        (lambda: (n - p) * sigma ^ 2, "sigma**2"),
        (lambda: sigma ^ 2 * (n - p), "sigma**2"),
        (lambda: sigma ^ 2 * I, "sigma**2"),
        (lambda: (X.T @ X) ^ -1, "A.inv()"),
        (lambda: np.trace(P), "m.tr(A)"),
        (lambda: np.linalg.inv(X.T @ X), "A.inv()"),
        (lambda: np.linalg.matrix_rank(P), "m.rank(A)"),
        (lambda: np.transpose(X), "A.T"),
        (lambda: np.dot(P, X), "A @ B"),
        (lambda: P.dot(X), "A @ B"),
        (lambda: np.sqrt(m.SSE), "sympy.sqrt(c)"),
        (lambda: np.diag(P), "m.tr"),
        (lambda: P(I - P), "A @ (B + C)"),
    ],
)
def test_a_habit_from_numpy_or_paper_is_told_what_to_type(typed, advice):
    with pytest.raises(ProofError) as caught:
        typed()
    assert advice in str(caught.value)


def test_numpy_numbers_and_sympy_logic_still_work():
    assert verify(np.float64(0.5) * P + np.int64(2) * P, 5 * P / 2).proved
    a, z = sympy.symbols("a z")
    assert (a ^ z, sympy.Integer(6) ^ 3) == (sympy.Xor(a, z), 5)


def test_a_counterexample_can_be_checked_by_hand():
    error = refusal(lambda: (m.SSE, Y.T @ P @ Y))
    assert isinstance(error, MlrError)
    design, response = error.counterexample["X"], error.counterexample["Y"]
    fitted = design * design.solve_least_squares(response)
    assert error.counterexample["left"] == (response - fitted).norm() ** 2
    assert error.counterexample["right"] == fitted.norm() ** 2


def test_a_derivation_names_its_bad_step():
    with pytest.raises(ProofError, match=r"^Step 2: σ² tr\(I − P\) = nσ² is false"):
        derive(E(m.SSE), (sigma**2 * tr(I - P), "the lemma"), (sigma**2 * n, "a slip"))


@pytest.mark.parametrize("claim", [cited, checked])
def test_citing_or_checking_does_not_excuse_a_false_step(claim):
    with pytest.raises(ProofError, match="is false"):
        derive(m.rank(P), claim(3, "true only when p = 3"))
    with pytest.raises(ProofError, match="P has no inverse"):
        derive(P.inv() @ P, claim(I, "cancel"))


def test_a_step_that_cannot_be_computed_is_not_marked_checked():
    with pytest.raises(ProofError, match="Could not compute"):
        derive(E(1 / (1 + epsilon.T @ epsilon)), checked(1, "a guess"))


@pytest.mark.parametrize("given", [m.ones.T @ m.e, p - n, P, X, A, -I])
def test_an_impossible_assumption_is_refused(given):
    with pytest.raises(ProofError, match="positive"):
        verify(P, P, positive=[given])


@pytest.mark.parametrize(
    "call",
    [
        lambda: derive(P),
        lambda: derive(P, P),
        lambda: derive(P, (P, P)),
        lambda: checked(P, "", n=3, p=3),
        lambda: m.matrix("A", n, kind="symetric"),
        lambda: m.matrix("A", n, p, kind="symmetric"),
        lambda: m.matrix("A", 0),
        lambda: m.matrix(n, n),
        lambda: m.random_vector("Z", 0, A),
        lambda: m.random_vector("Z", Y, I),
        lambda: m.random_vector("Z", beta, I),
        lambda: m.Q(Y),
    ],
)
def test_misuse_is_explained(call):
    with pytest.raises(MlrError):
        call()
