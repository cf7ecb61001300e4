"""A proof as an exercise: any valid route passes, and no shortcut does."""

import pytest

from mlrlearn.proofs import ProofError, Task

EARLIER = ["P' = P", "PP = P", "PX = X", "tr(P) = p", "e = (I - P)Y"]
THEOREM_3 = Task("E[SSE] = σ²(n - p)", EARLIER)
IDEMPOTENT = Task("PP = P", ["P' = P"])
GAUSS_MARKOV = Task("Var(β̃) = Var(β̂) + σ²DD'", ["Var(β̂) = σ²(X'X)^-1"], given="let β̃ = (C + D)Y")

ROUTES = [
    (
        THEOREM_3,
        """E[SSE]
        = E[Y'(I-P)'(I-P)Y]   by SSE = e'e and e = (I-P)Y
        = E[Y'(I-P)Y]         by (I-P)' = I-P, (I-P)(I-P) = I-P
        = tr((I-P)Var(Y)) + E[Y]'(I-P)E[Y]
        = σ² tr(I-P) + β'X'(I-P)Xβ   by Var(Y) = σ²I, E[Y] = Xβ
        = σ²(n - p)           by (I-P)X = 0, tr(I-P) = n - p""",
    ),
    (
        THEOREM_3,
        """e = (I-P)(Xβ + ε)  by e = (I-P)Y, Y = Xβ + ε
          = (I-P)ε            by PXβ = Xβ
        SSE = ε'(I-P)'(I-P)ε  by the definition of SSE, e = (I-P)ε
            = ε'(I-P)ε        by (I-P)'(I-P) = I - P
        σ²(n - p) = σ² tr(I-P)  by tr P = p
                  = E[ε'(I-P)ε]  by E[ε'(I-P)ε] = σ² tr(I-P)
                  = E[SSE]    by SSE = ε'(I-P)ε""",
    ),
    (IDEMPOTENT, "PP = P by P = X(X'X)^-1X'"),
    (IDEMPOTENT, "PP - P = 0 by definition of P"),
    (IDEMPOTENT, "PP = X(X'X)^-1X' by def of P\nP = X(X'X)^-1X' by def of P"),
    (IDEMPOTENT, "PX = X by def of P\nPP = PX(X'X)^-1X' by def of P\n= P by PX = X, def of P"),
    (
        IDEMPOTENT,
        "let G = (X'X)^-1\nPP = XGX'XGX' by def of P, def of G\n= P by def of G, def of P",
    ),
    (
        GAUSS_MARKOV,
        """Var(β̃) = σ²(C + D)(C + D)'  by β̃ = (C + D)Y, Var Y = σ²I
        = σ²(X'X)^-1 + σ²DD'  by C = (X'X)^-1X', DX = 0
        = Var(β̂) + σ²DD'  by Var(β̂) = σ²(X'X)^-1""",
    ),
    (
        Task("Var(Y0 - Ŷ0) = σ² + Var(Ŷ0)"),
        "Var(Y0 - Ŷ0) = σ² + Var(Ŷ0) by Cov(Y0, Ŷ0) = 0, Var(Y0) = σ²",
    ),
    (
        Task("XK(K'X'XK)^-1K'X' = P", given="let K be p×p invertible"),
        "XK(K'X'XK)^-1K'X' = X(X'X)^-1X'\n= P by the definition of P",
    ),
    (
        Task(
            "tr(Var(Z - PY)) = σ²(n + p)",
            ["Var(Z - PY) = σ²(I + P)", "tr P = p"],
            given="let Z be random with mean Xβ and variance σ²I",
        ),
        "tr(Var(Z - PY)) = σ² tr(I + P) by Var(Z - PY) = σ²(I + P)\n= σ²(n + p) by tr P = p",
    ),
    (IDEMPOTENT, "let M = PP\nM = X(X'X)^-1X' by def of M, def of P\n= P by def of P"),
    (Task("X'e = X'Y - X'Xβ̂"), "e = Y - Xβ̂ by definition\nX'e = X'Y - X'Xβ̂ by e = Y - Xβ̂"),
    (
        Task("WX'X = I - W", given="let W = (X'X + I)^-1"),
        "WX'X = W(X'X + I) - W\n= I - W by W^-1 = X'X + I",
    ),
    (Task("PJ + JP = 2J", ["PJ = J", "JP = J"]), "PJ + JP = 2J by PJ = JP = J"),
    (Task("X'e = 0"), "X'e = 0 by e = Y - Xβ̂, X'Xβ̂ = X'Y"),
    (Task("(I - P)X = 0", ["PX = X"]), "(I - P)X = 0 by PX = X"),
]
SHORTCUTS = [
    (THEOREM_3, "E[SSE] = σ²(n-p) by E[SSE] = σ²(n-p)", "cites_goal"),
    (THEOREM_3, "E[SSE] = σ²(n-p) by E[SSE/σ²] + p = n", "cites_goal"),
    (THEOREM_3, "E[SSE] = σ²(n-p) by E[SSE]P = σ²(n-p)P", "fact_not_given"),
    (THEOREM_3, "E[SSE] = σ²(n-p) by σ̂² = SSE/(n-p), E[σ̂²] = σ²", "fact_not_given"),
    (THEOREM_3, "SSE = Y'(I-P)'(I-P)Y by SSE = e'e, e = (I-P)Y", "goal_not_reached"),
    (THEOREM_3, "e'e = Y'(I-P)Y by e = (I-P)Y, P' = P, PP = P", "too_many_facts"),
    (THEOREM_3, "e'e = Y'(I-P)Y by e = (I-P)Y, P'P = P", "too_many_facts"),
    (THEOREM_3, "assume p = 2\ntr(P) = 2 by p = 2", "assumes"),
    (THEOREM_3, "0 = 0", "goal_not_reached"),
    (THEOREM_3, "", "empty"),
    (THEOREM_3, None, "syntax"),
    (IDEMPOTENT, "PP = P by P(I - P) = 0", "cites_goal"),
    (IDEMPOTENT, "PP = P by P'P = P, P' = P", "cites_goal"),
    (IDEMPOTENT, "PP = PX(X'X)^-1X' by def of P\n= P by PX = X, def of P", "fact_not_given"),
    (IDEMPOTENT, "P = X(X'X)^-1X' by def of P", "goal_not_reached"),
    (IDEMPOTENT, "let C = P\nPP = P by CC = C, C = P", "name"),
    (Task("PP = P", ["PP = P"]), "PP = P by P^2 = P", "cites_goal"),
    (Task("Cov(Ŷ, e) = 0"), "Cov(Ŷ, e) = 0 by Cov(β̂, e) = 0, Ŷ = Xβ̂", "fact_not_given"),
    (
        Task("E[ε'ε] = nσ²"),
        "let M = E[ε'ε]\nE[ε'ε] = nσ² by M = nσ², M = E[ε'ε]",
        "cites_goal",
    ),
    (Task("E[Y] = Xβ"), "E[Y] = Xβ by E[Y] - Xβ = 0", "cites_goal"),
]


@pytest.mark.parametrize(("task", "text"), ROUTES, ids=range(len(ROUTES)))
def test_any_valid_route_passes(task, text):
    judgement = task.judge(text)
    assert judgement.verdict == "accepted", judgement.message


@pytest.mark.parametrize(("task", "text", "mistake"), SHORTCUTS, ids=range(len(SHORTCUTS)))
def test_a_shortcut_is_refused(task, text, mistake):
    judgement = task.judge(text)
    assert judgement.verdict != "accepted" and judgement.mistake == mistake, judgement.message


def test_a_refusal_keeps_the_steps_before_it():
    judgement = THEOREM_3.judge("SSE\n= e'e by SSE = e'e\n= Y'PY by e = (I - P)Y")
    assert (judgement.verdict, judgement.line, len(judgement.derivation.steps)) == ("false", 3, 1)


def test_one_answer_leaves_no_names_for_the_next():
    assert IDEMPOTENT.judge("let M = P\nMM = M by M = P, def of P").verdict == "accepted"
    assert IDEMPOTENT.judge("MM = M").mistake == "name"


def test_a_long_answer_of_plain_steps_is_within_the_bound():
    text = "\n".join(f"{k}E[SSE] = {k}E[e'e] by e'e - SSE = 0" for k in range(2, 60))
    assert THEOREM_3.judge(text).mistake == "goal_not_reached"


def test_the_work_for_an_answer_is_bounded():
    line = "(P + J + XX' + P_1)^4 = (J + P + P_1 + XX')^4\n"
    first, again = (THEOREM_3.judge(line * 60) for _ in range(2))
    assert first.mistake == "too_large" and first.line == again.line > 1


@pytest.mark.parametrize(
    "faulty", [("P = I",), ("PP = P", ["PX = 0"]), ("PP",), ("P = P", [], "P")]
)
def test_a_faulty_task_is_refused(faulty):
    with pytest.raises(ProofError):
        Task(*faulty)


@pytest.mark.parametrize(
    ("last", "mistake"),
    [
        ("= P", None),
        ("= H", "name"),
        ("= P by HH = H", "name"),
        ("= P by symmetry", "reason_in_words"),
        ("= (P", "syntax"),
        ("P", "syntax"),
        ("= ...", "gap"),
    ],
)
def test_proofreading_finds_only_what_cannot_be_read(last, mistake):
    text = f"PP = I by P = 0\n= XP by AB = BA\n= X^-1 by definition\n{last}"
    if mistake is None:
        return IDEMPOTENT.proofread(text)
    with pytest.raises(ProofError) as caught:
        IDEMPOTENT.proofread(text)
    assert (caught.value.mistake, caught.value.line) == (mistake, 4)
