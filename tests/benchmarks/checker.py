"""The checker of proofs, on each kind of claim. sympy's cache is emptied before every run."""

import sympy
from timing import heading, row, seconds, show

from mlrlearn.proofs import Task, at_least, derive, follows, linear_model, prove, verify
from mlrlearn.proofs.forms.scalars import factored

m = linear_model()
RIDGE = (m.X.T @ m.X + m.I_p).inv()
NO_SLOPES = m.X @ m.beta, m.J @ m.X @ m.beta
TASK = Task("Var(e) = σ²(I - P)", ["e = (I - P)Y", "P' = P", "PP = P"])


def nested(depth):
    matrix = m.P
    for level in range(depth):
        matrix = m.named(f"A_{level}", matrix @ matrix)
    return verify(matrix, m.P)


CLAIMS = {
    "verify, Theorem 3": lambda: verify(m.E(m.sigma2_hat), m.sigma**2),
    "verify, ridge's bias": lambda: verify(m.E(RIDGE @ m.X.T @ m.Y), m.beta - RIDGE @ m.beta),
    "verify, names nested 14 deep": lambda: nested(14),
    "derive, 100 steps": lambda: derive(
        m.SSE, *[(m.SSE + k * m.ones.T @ m.e, "") for k in range(100)]
    ),
    "follows, the overall F": lambda: follows(
        m.SSR / (m.p - 1) / m.sigma2_hat, m.F(m.p - 1, m.n - m.p), assuming=[NO_SLOPES]
    ),
    "at_least, Theorem 1": lambda: at_least(m.Q(m.b), m.SSE),
    "prove, one step": lambda: prove("(I - P)(I - P) = I - P by PP = P"),
    "judge, two right steps": lambda: TASK.judge(
        "Var(e) = σ²(I - P)(I - P)' by e = (I - P)Y, Var Y = σ²I\n= σ²(I - P) by P' = P, PP = P"
    ),
    "judge, a false step": lambda: TASK.judge("Var(e) = σ²(I + P)"),
    "judge, a step that is too large": lambda: TASK.judge(
        "(SSE + SSR + SST)^6 = (2SST)^6 by definition"
    ),
    "judge, a leap": lambda: TASK.judge("Var(e) = σ²(I - P)"),
}


def main():
    heading("Claim", "Time")
    for name, claim in CLAIMS.items():

        def afresh(claim=claim):
            sympy.core.cache.clear_cache()
            factored.cache_clear()
            claim()

        row(name, show(seconds(afresh, budget=0.5)[0]))
