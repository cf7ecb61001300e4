"""True identities are proved however they are typed."""

import copy
import pickle

import pytest
import sympy
from sympy import Inverse, Trace, Transpose

from mlrlearn.proofs import linear_model, verify

m = linear_model()
n, p, sigma, X, Y, beta, epsilon = m.n, m.p, m.sigma, m.X, m.Y, m.beta, m.epsilon
I, P, J, b, E, Var, tr = m.I, m.P, m.J, m.b, m.E, m.Var, m.tr
G = (X.T * X).inv()
U = m.matrix("U", n)
W, K = m.matrix("W", n, kind="invertible"), m.matrix("K", n, kind="projection")
c = sympy.Symbol("c", positive=True)

TRUE = {
    "trace": lambda: (sympy.trace(I - P), n - p),
    "Trace": lambda: (Trace(I) - Trace(P), n - p),
    "Trace of a product": lambda: (sigma**2 * Trace(P * J) / 2, sigma**2 / 2),
    "Inverse": lambda: (X * Inverse(X.T * X) * Transpose(X), P),
    "a multiple of Inverse": lambda: (Var(m.beta_hat), sigma**2 * Inverse(X.T * X)),
    "Inverse against inv": lambda: (Inverse(X.T * X), G),
    "OneMatrix": lambda: (P * sympy.OneMatrix(n, 1), sympy.OneMatrix(n, n) * m.ones / n),
    "a written-out 1×1 matrix": lambda: (E(m.SSE), sympy.Matrix([sigma**2 * (n - p)])),
    "I and **": lambda: ((X.T @ X).I @ (X.T @ X) ** -1, (X.T * X) ** -2),
    "Identity": lambda: (G * X.T * X, m.identity(p)),
    "ZeroMatrix": lambda: ((I - P) * X, sympy.ZeroMatrix(n, p)),
    "sympy's trace": lambda: (E(epsilon.T * U * epsilon), sigma**2 * sympy.trace(U)),
    "short decimals": lambda: (0.5 * P + 0.1 * P, 3 * P / 5),
    "sum": lambda: (sum([J, P - J, I - P]), I),
    "the one entry": lambda: ((Y.T * P * Y)[0, 0], m.Y_hat.T * m.Y_hat),
    "a 1×1 factor": lambda: ((m.ones.T * Y) * m.ones / n, J * Y),
    "a 1×1 inverse": lambda: (m.ones * (m.ones.T * m.ones).inv() * m.ones.T, J),
    "diff": lambda: (sympy.diff(m.Q(beta), beta), (Y.T * Y).diff(beta) - 2 * X.T * epsilon),
    "subs": lambda: (m.Q(b).subs(b, m.beta_hat), m.SSE),
    "a Jacobian": lambda: (m.derivative(b * (b.T * b), b), 2 * b * b.T + b.T * b * m.I_p),
    "the chain rule": lambda: (m.derivative(sympy.log(1 + b.T * b), b), 2 * b / (1 + b.T * b)),
    "the inverse of a variance": lambda: ((sigma**2 * G).inv(), X.T * X / sigma**2),
    "the inverse of a product": lambda: ((W * W.T).inv(), W.inv().T * W.inv()),
    "the inverse of a sum": lambda: ((I + c * P).inv(), I - c / (1 + c) * P),
    "a rank-one update": lambda: ((m.I_p + b * b.T).inv() * b, b / (1 + b.T * b)),
    "a projection": lambda: ((I - K) ** 3 * K.T, 0),
    "the leverage of the centre": lambda: (m.x0.T * m.C * m.ones, 1),
    "a sixth moment": lambda: (E(m.epsilon0**6), 15 * sigma**6),
    "a copy": lambda: (copy.deepcopy(P * Y), pickle.loads(pickle.dumps(m.Y_hat))),
}


@pytest.mark.parametrize("name", TRUE)
def test_it_is_proved(name):
    assert verify(*TRUE[name]()).proved


def test_adjusted_r_squared_with_a_stated_assumption():
    r2 = m.SSR / m.SST
    adjusted = 1 - m.sigma2_hat / (m.SST / (n - 1))
    step = verify(adjusted, 1 - (1 - r2) * (n - 1) / (n - p), positive=[m.SST])
    assert str(step).endswith("provided that SST > 0")


def test_the_f_statistic_from_r_squared():
    r2 = m.SSR / m.SST
    f = (m.SSR / (p - 1)) / m.sigma2_hat
    assert verify(f, (r2 / (p - 1)) / ((1 - r2) / (n - p)), positive=[m.SST, m.SSE]).proved


def test_the_maximised_likelihood():
    top = -n / 2 * (sympy.log(2 * sympy.pi) + sympy.log(m.SSE / n) + 1)
    assert verify(m.log_likelihood(m.beta_hat, m.sigma2_mle), top, positive=[m.SSE]).proved


def test_the_likelihood_and_its_logarithm():
    likelihood = (2 * sympy.pi * sigma**2) ** (-n / 2) * sympy.exp(-m.Q(b) / (2 * sigma**2))
    assert verify(sympy.log(likelihood), m.log_likelihood(b, sigma**2)).proved
    assert verify(likelihood, sympy.exp(m.log_likelihood(b, sigma**2))).proved
