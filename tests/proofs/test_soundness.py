"""Seeded random claims. Whatever is accepted is judged again, with no code of the checker's.

Each claim is built by one recipe from symbols, and from numbers: exact fractions for equations and
inequalities, and simulated errors for laws and independence.
"""

import random
from functools import reduce
from operator import matmul
from types import SimpleNamespace

import numpy as np
import pytest
import sympy
from scipy import stats

from mlrlearn.proofs import ProofError, at_least, follows, independent, linear_model, verify

m = linear_model()
N, P, SIGMA, DRAWS = 6, 3, 2, 20_000


def with_derived(s, inv):
    """Add the matrices that the recipes use to the basic ones."""
    X, V, A, u = s.X, s.V, s.A, s.u
    G, W = inv(X.T @ X), inv(V)
    s.inv, s.P = inv, X @ G @ X.T
    s.P1 = s.X1 @ inv(s.X1.T @ s.X1) @ s.X1.T
    s.makers = [
        lambda: s.I,
        lambda: s.P,
        lambda: s.I - s.P,
        lambda: s.J,
        lambda: s.P - s.J,
        lambda: s.I - s.J,
        lambda: s.P - s.P1,
        lambda: X @ G @ A.T @ inv(A @ G @ A.T) @ A @ G @ X.T,
        lambda: V,
        lambda: W,
        lambda: X @ inv(X.T @ W @ X) @ X.T,
        lambda: X @ inv(X.T @ X + s.k * s.I_p) @ X.T,
        lambda: inv(s.I + X @ X.T / s.k),
        lambda: inv(V + u @ u.T),
        lambda: u @ u.T,
        lambda: inv(V + s.P),
        lambda: s.S,
    ]
    return s


PROJECTIONS = range(8)
SYMBOLS = with_derived(
    SimpleNamespace(
        **{name: getattr(m, name) for name in ["X", "X1", "I", "I_p", "J"]},
        V=m.matrix("V", m.n, kind="positive definite"),
        S=m.matrix("S", m.n, kind="symmetric"),
        A=m.matrix("A", m.size("q"), m.p, kind="full row rank"),
        u=m.vector("u", m.n),
        k=sympy.Symbol("k", positive=True),
    ),
    lambda matrix: matrix.inv(),
)


def exact(seed):
    def draw(rows, columns, offset):
        return sympy.randMatrix(rows, columns, -4, 4, seed=10 * seed + offset)

    X, root, half = sympy.ones(N, 1).row_join(draw(N, P - 1, 0)), draw(N, N, 1), draw(N, N, 2)
    basic = {"X": X, "X1": X[:, :2], "I": sympy.eye(N), "I_p": sympy.eye(P), "J": sympy.ones(N) / N}
    basic |= {"V": (root.T * root + sympy.eye(N)) / 30**seed, "S": half + half.T}
    basic |= {"A": draw(2, P, 3), "u": draw(N, 1, 4), "k": sympy.Rational(7, 2) ** (2 - 3 * seed)}
    values = with_derived(SimpleNamespace(**basic), lambda matrix: matrix.inv())
    return SimpleNamespace(matrices=[make() for make in values.makers], **basic)


@pytest.fixture(scope="module")
def examples():
    return [exact(seed) for seed in range(2)]


MATRICES = [make() for make in SYMBOLS.makers]


def accepted(check, *claim, **options):
    try:
        return check(*claim, **options).proved
    except ProofError:
        return False


@pytest.mark.parametrize("seed", range(2))
def test_an_accepted_equation_with_inverses_holds_exactly(examples, seed):
    rng, count = random.Random(seed), 0
    for _ in range(30):
        left = rng.choices(range(len(MATRICES)), k=rng.randint(2, 3))
        right = rng.choice([left[::-1], [1, *left], left[1:], [*left, 9, 8], left[1:] + left[:1]])
        if accepted(
            verify, *(reduce(matmul, [MATRICES[i] for i in side]) for side in (left, right))
        ):
            count += 1
            for each in examples:
                a, b = (reduce(matmul, [each.matrices[i] for i in side]) for side in (left, right))
                assert a == b, (left, right)
    assert 5 <= count < 30


@pytest.mark.parametrize("seed", range(2))
def test_an_accepted_inequality_holds_exactly(examples, seed):
    rng, count = random.Random(seed), 0
    frames = [lambda s, M: M, lambda s, M: s.X.T @ M @ s.X, lambda s, M: s.u.T @ M @ s.u]
    for _ in range(30):
        (i, j, k), frame = rng.choices(range(len(MATRICES)), k=3), rng.choice(frames)
        weight = rng.choice([0, 1, 2])
        large, small = MATRICES[i] + weight * MATRICES[j], MATRICES[k]
        if accepted(at_least, frame(SYMBOLS, large), frame(SYMBOLS, small)):
            count += 1
            for each in examples:
                gap = frame(each, each.matrices[i] + weight * each.matrices[j] - each.matrices[k])
                # The roots are all ≥ 0 if the signs of the characteristic polynomial alternate.
                signs = [c * (-1) ** r for r, c in enumerate(gap.charpoly().all_coeffs())]
                assert min(signs) >= 0, (i, weight, j, k)
    assert 3 <= count < 30


@pytest.fixture(scope="module")
def simulated(examples):
    each = examples[0]
    errors = SIGMA * np.random.default_rng(1).standard_normal((DRAWS, N))
    mean = np.array(each.X, float) @ [1, 2, -1]
    return SimpleNamespace(
        matrices=[np.array(matrix, float) for matrix in each.matrices],
        vectors=[errors, errors + mean],
        sizes={m.n: N, m.p: P, m.p1: 2, m.size("q"): 2},
    )


def random_square(rng, simulated):
    """Draw a quadratic form over σ², its simulated values, and a guess at its df."""
    i, j = rng.choices(PROJECTIONS, weights=[1, 1, 6, 1, 2, 1, 2, 2], k=2)
    weight, which = rng.choice([0, 0, 0, 0, 1, -1]), rng.choice([0, 0, 0, 1])
    matrix, z = MATRICES[i] + weight * MATRICES[j], [m.epsilon, m.Y][which]
    numbers, draws = (
        simulated.matrices[i] + weight * simulated.matrices[j],
        simulated.vectors[which],
    )
    values = np.einsum("ij,jk,ik->i", draws, numbers, draws) / SIGMA**2
    return z.T @ matrix @ z / m.sigma**2, values, m.tr(matrix), np.trace(numbers)


def test_an_accepted_law_matches_a_simulation(simulated):
    rng, counts = random.Random(0), {"chi2": 0, "f": 0, "t": 0}
    for _ in range(40):
        (V, v, df1, d1), (W, w, df2, d2) = (random_square(rng, simulated) for _ in range(2))
        Z, z = m.ones.T @ m.epsilon / m.sigma, simulated.vectors[0].sum(1) / SIGMA
        claims = {
            "chi2": (V, m.ChiSquared(df1), lambda v=v: v, (d1,)),
            "f": (V * df2 / (W * df1), m.F(df1, df2), lambda a=v * d2, b=w * d1: a / b, (d1, d2)),
            "t": (
                Z / sympy.sqrt(m.n * W / df2),
                m.T(df2),
                lambda a=z, b=w, c=d2: a / np.sqrt(N * b / c),
                (d2,),
            ),
        }
        for name, (statistic, law, values, df) in claims.items():
            if accepted(follows, statistic, law):
                counts[name] += 1
                assert stats.kstest(values(), name, df).pvalue > 1e-5, statistic
    assert 2 <= min(counts.values()) <= max(counts.values()) < 40


def test_accepted_independence_matches_a_simulation(simulated):
    rng, count = random.Random(0), 0
    for _ in range(40):
        (V, v, *_), (W, w, *_) = (random_square(rng, simulated) for _ in range(2))
        if accepted(independent, V, W) and min(v.std(), w.std()) > 1e-6:
            count += 1
            assert abs(stats.spearmanr(abs(v), abs(w)).statistic) < 4.5 / DRAWS**0.5, (V, W)
    assert 3 <= count < 40
