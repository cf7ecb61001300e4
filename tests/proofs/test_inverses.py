"""Textbook identities that need an inverse, and near misses that must be refused."""

import pytest
import sympy

from mlrlearn.proofs import ProofError, linear_model, verify

m = linear_model()
n, p, sigma, X, Y, beta, I, P, e = m.n, m.p, m.sigma, m.X, m.Y, m.beta, m.I, m.P, m.e
E, Var, Cov, tr, beta_hat, I_p = m.E, m.Var, m.Cov, m.tr, m.beta_hat, m.I_p
G, q, r = (X.T @ X).inv(), m.size("q"), m.size("r")
k, k2 = sympy.symbols("lambda kappa", positive=True)

V, W = (m.matrix(name, n, kind="positive definite") for name in "VW")
y = m.random_vector("y", X @ beta, sigma**2 * V, normal=True)
N = (X.T @ V.inv() @ X).inv()
L = N @ X.T @ V.inv()
H, root = X @ L, m.matrix("K", n, kind="invertible")
white, weighted = root.inv() @ X, (X.T @ W @ X).inv() @ X.T @ W

R, R2 = (X.T @ X + k * I_p).inv(), (X.T @ X + k2 * I_p).inv()
ridge, Omega = R @ X.T @ Y, m.matrix("Omega", p, kind="positive definite")

A, d = m.matrix("A", q, p, kind="full row rank"), m.vector("d", q)
S = (A @ G @ A.T).inv()
held = beta_hat - G @ A.T @ S @ (A @ beta_hat - d)

Z = m.matrix("Z", n, r)
M = Z.T @ (I - P) @ Z
gamma = M.inv() @ Z.T @ (I - P) @ Y
slopes = G @ X.T @ (Y - Z @ gamma)
big, PZ = P + (I - P) @ Z @ M.inv() @ Z.T @ (I - P), Z @ (Z.T @ Z).inv() @ Z.T

u, x0 = m.vector("u", n), m.x0
x, h, e_i = X.T @ u, u.T @ P @ u, u.T @ e
without = (X.T @ X - x @ x.T).inv()
beta_i = without @ (X.T @ Y - x @ u.T @ Y)
U = m.matrix("U", n, r)

PLAIN = {
    "GLS is unbiased": (E(L @ y), beta),
    "GLS variance": (Var(L @ y), sigma**2 * N),
    "GLS hat matrix": (H @ H, H),
    "GLS normal equations": (X.T @ V.inv() @ (y - H @ y), 0),
    "GLS trace": (tr(H), p),
    "GLS error variance": (E((y - H @ y).T @ V.inv() @ (y - H @ y)), sigma**2 * (n - p)),
    "GLS against OLS": (Cov(L @ y, m.C @ y - L @ y), 0),
    "Aitken": (Var(m.C @ y) - Var(L @ y), sigma**2 * (m.C - L) @ V @ (m.C - L).T),
    "whitening": ((white.T @ white).inv(), (X.T @ (root @ root.T).inv() @ X).inv()),
    "new coordinates": (X @ Omega @ (Omega @ X.T @ X @ Omega).inv() @ Omega @ X.T, P),
    "sandwich": (Var(weighted @ y), sigma**2 * weighted @ V @ weighted.T),
    "GLS ignores scale": ((X.T @ (k * V).inv() @ X).inv() @ X.T @ (k * V).inv(), L),
    "GLS mean": (Var(m.ones.T @ V.inv() @ y / (m.ones.T @ V.inv() @ m.ones)),
                 sigma**2 / (m.ones.T @ V.inv() @ m.ones)),
    "ridge bias": (E(ridge) - beta, -k * R @ beta),
    "ridge variance": (Var(ridge), sigma**2 * R @ X.T @ X @ R),
    "ridge shrinks OLS": (ridge, (I_p + k * G).inv() @ beta_hat),
    "ridge dual": (ridge, X.T @ (X @ X.T + k * I).inv() @ Y),
    "ridge commutes": (R @ G, G @ R),
    "ridge df": (tr(X @ R @ X.T), p - k * tr(R)),
    "ridge gain": (Var(beta_hat) - Var(ridge), sigma**2 * R @ (2 * k * I_p + k**2 * G) @ R),
    "ridge residual maker": (I - X @ R @ X.T, k * (X @ X.T + k * I).inv()),
    "resolvent": (R - R2, (k2 - k) * R @ R2),
    "ridge MSE": (E((ridge - beta).T @ (ridge - beta)),
                  sigma**2 * tr(R @ X.T @ X @ R) + k**2 * beta.T @ R @ R @ beta),
    "ridge precision": (Var(ridge).inv(), (X.T @ X + 2 * k * I_p + k**2 * G) / sigma**2),
    "Woodbury": ((V + X @ Omega @ X.T).inv(),
                 V.inv() - V.inv() @ X @ (Omega.inv() + X.T @ V.inv() @ X).inv() @ X.T @ V.inv()),
    "posterior mean": ((Omega.inv() + X.T @ V.inv() @ X).inv() @ X.T @ V.inv(),
                       Omega @ X.T @ (X @ Omega @ X.T + V).inv()),
    "parallel sum": ((V.inv() + W.inv()).inv(), V @ (V + W).inv() @ W),
    "Searle": ((I + V @ W).inv() @ V, V @ (I + W @ V).inv()),
    "constraints hold": (A @ held, d),
    "constrained variance": (Var(held), sigma**2 * (G - G @ A.T @ S @ A @ G)),
    "constrained SSE": (m.Q(held) - m.SSE, (A @ beta_hat - d).T @ S @ (A @ beta_hat - d)),
    "hypothesis mean square": (E(m.Q(held) - m.SSE),
                               q * sigma**2 + (A @ beta - d).T @ S @ (A @ beta - d)),
    "hypothesis rank": (m.rank(X @ G @ A.T @ S @ A @ G @ X.T), q),
    "Wald": (Var(A @ beta_hat).inv(), S / sigma**2),
    "constrained GLS": (A @ (L @ y - N @ A.T @ (A @ N @ A.T).inv() @ (A @ L @ y - d)), d),
    "adding a row": ((X.T @ X + x0 @ x0.T).inv(), G - G @ x0 @ x0.T @ G / (1 + m.h0)),
    "recursive least squares": ((X.T @ X + x0 @ x0.T).inv() @ (X.T @ Y + x0 * m.Y0),
                                beta_hat + G @ x0 * (m.Y0 - m.Y0_hat) / (1 + m.h0)),
    "equal correlations": ((I + k * m.ones @ m.ones.T).inv(), I - k * n / (1 + k * n) * m.J),
}  # fmt: skip
PARTITIONED = {
    "normal equations of X": (X.T @ (Y - X @ slopes - Z @ gamma), 0),
    "normal equations of Z": (Z.T @ (Y - X @ slopes - Z @ gamma), 0),
    "variance of the added": (Var(gamma), sigma**2 * M.inv()),
    "variance of the rest": (Var(slopes), sigma**2 * (G + G @ X.T @ Z @ M.inv() @ Z.T @ X @ G)),
    "the larger hat matrix": (big @ big, big),
    "what is new in Z": (m.rank((I - P) @ Z), r),
    "its rank": (m.rank(big), p + r),
    "the fall in SSE": (m.SSE - Y.T @ (I - big) @ Y, gamma.T @ M @ gamma),
}
LEFT_OUT = {
    "Sherman–Morrison": (without, G + G @ x @ x.T @ G / (1 - h)),
    "DFBETA": (beta_hat - beta_i, G @ x * e_i / (1 - h)),
    "PRESS": (u.T @ Y - x.T @ beta_i, e_i / (1 - h)),
    "Cook": ((beta_hat - beta_i).T @ X.T @ X @ (beta_hat - beta_i), e_i**2 * h / (1 - h) ** 2),
    "deleted SSE": (m.Q(beta_i) - (u.T @ Y - x.T @ beta_i) ** 2, m.SSE - e_i**2 / (1 - h)),
    "deleted leverage": (x.T @ without @ x, h / (1 - h)),
}


@pytest.mark.parametrize("name", PLAIN)
def test_an_identity_is_proved(name):
    assert verify(*PLAIN[name]).proved


@pytest.mark.parametrize("name", PARTITIONED)
def test_added_columns(name):
    assert verify(*PARTITIONED[name], positive=[M]).proved


@pytest.mark.parametrize("name", LEFT_OUT)
def test_leaving_one_row_out(name):
    assert verify(*LEFT_OUT[name], positive=[1 - h]).proved


def test_frisch_waugh_from_the_other_side():
    other = X.T @ (I - PZ) @ X
    assert verify(slopes, other.inv() @ X.T @ (I - PZ) @ Y, positive=[M]).proved


def test_leaving_several_rows_out():
    rest, block = X.T @ X - X.T @ U @ U.T @ X, m.identity(r) - U.T @ P @ U
    woodbury = G + G @ X.T @ U @ block.inv() @ U.T @ X @ G
    assert verify(rest.inv(), woodbury, positive=[block]).proved


def test_the_variance_of_a_deleted_residual():
    assumed = {"positive": [1 - h], "assuming": [(u.T @ u, 1)]}
    assert verify(Var(u.T @ Y - x.T @ beta_i), sigma**2 / (1 - h), **assumed).proved


@pytest.mark.parametrize("name", PLAIN)
def test_a_near_miss_is_refuted(name):
    left, right = PLAIN[name]
    with pytest.raises(ProofError) as caught:
        verify(left, left + left.rows * m.matrix("T", *left.shape) if right == 0 else 2 * right)
    assert caught.value.verdict == "false"


@pytest.mark.parametrize(
    "matrix",
    [
        M,
        Z.T @ Z,
        A.T @ A,
        X @ G @ X.T + m.J,
        X.T @ X - k * I_p,
        X.T @ X - x @ x.T,
        X.T @ root @ X,
        X.T @ m.matrix("S", n, kind="symmetric") @ X,
        X.T @ m.matrix("K", n, kind="projection") @ X,
        V - W,
        root + root.T,
        X.T @ X + sympy.Symbol("c", real=True) * I_p,
    ],
    ids=str,
)
def test_what_may_be_singular_has_no_inverse(matrix):
    with pytest.raises(ProofError):
        verify(matrix.inv() @ matrix, m.identity(matrix.rows))


def test_a_declared_matrix_vouches_only_for_its_own_complement():
    for other in (X.T @ (I - 2 * PZ) @ X, X.T @ X - X.T @ Z @ Z.T @ X):
        with pytest.raises(ProofError):
            verify(other.inv() @ other, I_p, positive=[M])


def test_an_inverse_is_not_taken_for_a_constant():
    with pytest.raises(ProofError):
        verify(m.derivative(tr(R), k), 0)
    with pytest.raises(ProofError):
        verify(E((V + m.SSE * W).inv()), (V + m.SSE * W).inv())
