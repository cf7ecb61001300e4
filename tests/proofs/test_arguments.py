"""Whole theorems: laws, independence and inequalities, with the near misses that must fail."""

import pytest
import sympy
from sympy import sqrt

from mlrlearn.proofs import ProofError, at_least, follows, independent, linear_model, verify

m = linear_model()
n, p, sigma, X, Y, beta, epsilon = m.n, m.p, m.sigma, m.X, m.Y, m.beta, m.epsilon
I, P, J, e, beta_hat, s2, Var = m.I, m.P, m.J, m.e, m.beta_hat, m.sigma2_hat, m.Var
G, q, k = (X.T @ X).inv(), m.size("q"), sympy.Symbol("kappa", positive=True)

a = m.matrix("a", p, 1, kind="full column rank")
c = a.T @ G @ a
t = a.T @ (beta_hat - beta) / sqrt(s2 * c)
A, d = m.matrix("A", q, p, kind="full row rank"), m.vector("d", q)
wald = (A @ beta_hat - d).T @ (A @ G @ A.T).inv() @ (A @ beta_hat - d)
held = beta_hat - G @ A.T @ (A @ G @ A.T).inv() @ (A @ beta_hat - d)
overall, R2 = (m.SSR / (p - 1)) / s2, m.SSR / m.SST
partial = ((m.SSE1 - m.SSE) / (p - m.p1)) / s2
NO_SLOPES, SMALL, H0 = (X @ beta, J @ X @ beta), (X @ beta, m.P1 @ X @ beta), (A @ beta, d)

V = m.matrix("V", n, kind="positive definite")
y = m.random_vector("y", X @ beta, sigma**2 * V, normal=True)
rough = m.random_vector("z", X @ beta, sigma**2 * I)
N = (X.T @ V.inv() @ X).inv()
gls, R = N @ X.T @ V.inv() @ y, (X.T @ X + k * m.I_p).inv()
gls_sse = (y - X @ gls).T @ V.inv() @ (y - X @ gls)
u, v, L = m.vector("u", n), m.vector("v", n), m.matrix("L", p, n)
miss = m.Y0 - m.Y0_hat

LAWS = {
    "β̂": (beta_hat, m.Normal(beta, sigma**2 * G)),
    "residuals": (e, m.Normal(0, sigma**2 * (I - P))),
    "the mean": (m.Y_bar, m.Normal(m.ones.T @ X @ beta / n, sigma**2 / n)),
    "SSE": (m.SSE / sigma**2, m.ChiSquared(n - p)),
    "σ̂²": ((n - p) * s2 / sigma**2, m.ChiSquared(n - p)),
    "t": (t, m.T(n - p)),
    "minus t": (-a.T @ (beta_hat - beta) / (sqrt(s2) * sqrt(c)), m.T(n - p)),
    "t under H₀": (a.T @ beta_hat / sqrt(s2 * c), m.T(n - p), (a.T @ beta, 0)),
    "t squared": (t**2, m.F(1, n - p)),
    "SSR": (m.SSR / sigma**2, m.ChiSquared(p - 1), NO_SLOPES),
    "SST": (m.SST / sigma**2, m.ChiSquared(n - 1), ((P - J) @ X @ beta, 0)),
    "overall F": (overall, m.F(p - 1, n - p), NO_SLOPES),
    "F from R²": ((R2 / (p - 1)) / ((1 - R2) / (n - p)), m.F(p - 1, n - p), NO_SLOPES),
    "a common mean": (overall, m.F(p - 1, n - p), (X @ beta, sympy.Symbol("mu") * m.ones)),
    "partial F": (partial, m.F(p - m.p1, n - p), SMALL),
    "any hypothesis": (wald / (q * s2), m.F(q, n - p), H0),
    "the ellipsoid": ((beta_hat - beta).T @ X.T @ X @ (beta_hat - beta) / (p * s2), m.F(p, n - p)),
    "prediction": (miss / sqrt(s2 * (1 + m.h0)), m.T(n - p)),
    "its square": (miss**2 / (sigma**2 * (1 + m.h0)), m.ChiSquared(1)),
    "a mean response": ((m.Y0_hat - m.x0.T @ beta) / sqrt(s2 * m.h0), m.T(n - p)),
    "Mahalanobis": ((y - X @ beta).T @ V.inv() @ (y - X @ beta) / sigma**2, m.ChiSquared(n)),
    "GLS": (gls, m.Normal(beta, sigma**2 * N)),
    "its residuals": (gls_sse / sigma**2, m.ChiSquared(n - p)),
    "two samples": ((gls_sse + m.SSE) / sigma**2, m.ChiSquared(2 * (n - p))),
    "their ratio": (gls_sse / m.SSE, m.F(n - p, n - p)),
}
NOT_LAWS = {
    "wrong df": (m.SSE / sigma**2, m.ChiSquared(n - 1)),
    "not scaled": (m.SSE, m.ChiSquared(n - p)),
    "the right mean only": (2 * m.SSE / sigma**2, m.ChiSquared(2 * (n - p))),
    "no H₀": (m.SSR / sigma**2, m.ChiSquared(p - 1)),
    "non-central": (m.SSR / sigma**2, m.ChiSquared(m.E(m.SSR) / sigma**2)),
    "F without H₀": (overall, m.F(p - 1, n - p)),
    "the wrong H₀": (overall, m.F(p - 1, n - p), SMALL),
    "df swapped": (overall, m.F(n - p, p - 1), NO_SLOPES),
    "dependent parts": ((m.SSR / (p - 1)) / (m.SST / (n - 1)), m.F(p - 1, n - 1), NO_SLOPES),
    "t is not normal": (t, m.Normal(0, 1)),
    "t on n": (t, m.T(n)),
    "twice t": (2 * t, m.T(n - p)),
    "t plus one": (t + 1, m.T(n - p)),
    "the size of t": (sqrt(t**2), m.T(n - p)),
    "σ̃ for σ̂": (a.T @ (beta_hat - beta) / sqrt(m.sigma2_mle * c), m.T(n - p)),
    "h₀ for 1 + h₀": (miss / sqrt(s2 * m.h0), m.T(n - p)),
    "not normal": (m.C @ rough, m.Normal(beta, sigma**2 * G)),
    "nor χ²": (rough.T @ (I - P) @ rough / sigma**2, m.ChiSquared(n - p)),
    "correlated errors": (y.T @ (I - P) @ y / sigma**2, m.ChiSquared(n - p)),
    "a random variance": (beta_hat, m.Normal(beta, s2 * G)),
    "a number for a matrix": (e, m.Normal(0, sigma**2)),
    "an impossible H₀": (overall, m.F(1, 1), (m.ones, 0)),
    "a random H₀": (m.SSE, m.Normal(0, 0), (e, 0)),
}
INDEPENDENT = [
    (beta_hat, e),
    (beta_hat, s2),
    (m.SSR, m.SSE),
    (m.SSE1 - m.SSE, m.SSE),
    (m.Y_bar, m.SST),
    (m.Y_bar, R2),
    (miss, sqrt(s2)),
    (beta_hat, e / sqrt(s2)),
    (gls, gls_sse),
    (rough, Y),
]
DEPENDENT = [
    (Y, e),
    (e, m.SSE),  # uncorrelated
    (m.SSR, m.SST),
    (t, m.SSE),
    (m.Y_hat, m.SSR),
    (m.Y_bar, m.SSE + m.Y_bar),
    (m.C @ rough, (I - P) @ rough),  # uncorrelated, but not normal
    (m.C @ y, (I - P) @ y),
]
ORDERED = {
    "the minimum": (m.Q(m.b), m.SSE),
    "Gauss–Markov": (Var((m.C + m.D) @ Y), Var(beta_hat)),
    "for a combination": (Var(a.T @ (m.C + m.D) @ Y), Var(a.T @ beta_hat)),
    "in total": (m.tr(Var((m.C + m.D) @ Y)), m.tr(Var(beta_hat))),
    "any unbiased rival": (Var(L @ Y), Var(beta_hat), (L @ X, m.I_p)),
    "Aitken": (Var(m.C @ y), Var(gls)),
    "ridge": (Var(beta_hat), Var(R @ X.T @ Y)),
    "constraints lower the variance": (Var(beta_hat), Var(held)),
    "and raise SSE": (m.Q(held), m.SSE),
    "a smaller model": (m.SSE1, m.SSE),
    "leverages": (I, P),
    "and the intercept": (P, J),
    "one leverage": (1, u.T @ P @ u, (u.T @ u, 1)),
    "from below": (u.T @ P @ u, u.T @ J @ u),
    "h₀": (m.h0, 1 / n),
    "prediction": (Var(miss), Var(m.Y0_hat)),
    "Cauchy–Schwarz": ((u.T @ u) * (v.T @ v), (u.T @ v) ** 2),
    "two vectors": (u.T @ u + v.T @ v, 2 * u.T @ v),
    "σ̂²": (s2, m.sigma2_mle),
    "a variance": (Var(L @ y), 0),
}


def assumed(claim):
    return {"assuming": list(claim[2:])}


@pytest.mark.parametrize("name", LAWS)
def test_a_law_is_proved(name):
    argument = follows(*LAWS[name][:2], **assumed(LAWS[name]))
    assert argument.proved and argument.steps[-1].expression == LAWS[name][1]


@pytest.mark.parametrize("name", NOT_LAWS)
def test_a_wrong_law_is_refused(name):
    with pytest.raises(ProofError):
        follows(*NOT_LAWS[name][:2], **assumed(NOT_LAWS[name]))


@pytest.mark.parametrize("pair", INDEPENDENT, ids=str)
def test_independence_is_proved(pair):
    assert independent(*pair).proved


@pytest.mark.parametrize("pair", DEPENDENT, ids=str)
def test_dependence_is_refused(pair):
    with pytest.raises(ProofError):
        independent(*pair)


@pytest.mark.parametrize("name", ORDERED)
def test_an_inequality_is_proved_and_its_reverse_refuted(name):
    large, small = ORDERED[name][:2]
    assert at_least(large, small, **assumed(ORDERED[name])).proved
    with pytest.raises(ProofError) as caught:
        at_least(small, large, **assumed(ORDERED[name]))
    assert caught.value.verdict == "false"


def test_r_squared_lies_between_0_and_1():
    assert at_least(1, R2, positive=[m.SST]).proved and at_least(R2, 0, positive=[m.SST]).proved


def test_a_gap_is_shown_as_given_but_checked():
    step = X @ (beta_hat - m.b)
    assert at_least(m.Q(m.b), m.SSE, gap=step.T @ step).steps[0].expression == step.T @ step
    for small, gap in [(m.SSE, e.T @ e), (m.SST, m.Q(m.b) - m.SST)]:
        with pytest.raises(ProofError):
            at_least(m.Q(m.b), small, gap=gap)


def test_the_partial_f_is_the_test_of_the_region_and_t_squared():
    assert verify(m.Q(held) - m.SSE, wald).proved
    assert at_least(m.Q(m.b), m.Q(held), assuming=[(A @ m.b, d)]).proved
    without = beta_hat - G @ a * (a.T @ beta_hat) / c
    statistic = a.T @ beta_hat / sqrt(s2 * c)
    assert verify((m.Q(without) - m.SSE) / s2, statistic**2, positive=[m.SSE]).proved


def test_an_event_cannot_be_assumed():
    z = m.ones.T @ epsilon / (sigma * sqrt(n))
    with pytest.raises(ProofError, match="change the distribution"):
        follows(sqrt(z**2), m.Normal(0, 1), positive=[z])
    with pytest.raises(ProofError, match="change the distribution"):
        verify(m.E(sqrt(z**2)), 0, positive=[z])


def test_a_null_hypothesis_is_shown():
    assert "provided that Aβ = d" in str(follows(wald / sigma**2, m.ChiSquared(q), assuming=H0))


def test_a_form_that_is_typed_as_the_lemma_needs_it_is_shown_once():
    shown = follows(epsilon.T @ (P - J) @ epsilon / s2 / (p - 1), m.F(p - 1, n - p))
    assert str(shown).count("= εᵀ(P − J)ε/σ²") == 1
