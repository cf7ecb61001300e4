"""Proofs typed as on paper: how they are read, and whether their reasons are enough."""

import random

import pytest
from IPython.core.interactiveshell import InteractiveShell

from mlrlearn.proofs import ProofError, prove
from mlrlearn.proofs.typed import magic

SQUARE = "let A, B be n×n\n"
ACCEPTED = [
    "P' = (X(X'X)^-1X')' by P = X(X'X)^-1X'\n= X(X'X)^-1X' by algebra\n= P by the definition of P",
    "Pᵀ = P by P = X(XᵀX)⁻¹Xᵀ",
    "P^T P = P^2 by P' = P\n= P\n  by P*P = P.",
    "(I − P)X = 0 by PX = X  # a comment",
    "X'(I - P) = 0 by PX = X and P' = P",
    "tr(P) = tr((X'X)^{-1}X'X) by def of P\n= tr(I) by algebra\n= p",
    "tr(I - P) = tr(I) - tr P = n - p by tr P = p",
    "E[beta_hat] = C E[Y] by betahat = CY\n= CXbeta by E Y = X beta\n= β by CX = I",
    "Var(β̂) = C Var(Y) C' by β̂ = CY\n= sigma^2 CC' by Var(Y) = σ²I\n= σ²(X'X)^-1 by C = (X'X)^-1X'",
    "E[ε'(I-P)ε] = σ² tr(I - P) by E[ε] = 0, Var(ε) = σ²I",
    "E[eps'(I-P)eps] = E[tr((I-P) eps eps')] = tr((I-P)E[eps eps'])\n= σ²tr(I-P) by E[εε'] = σ²I",
    "E[SSE] = E[e'e] by SSE = e'e\n= tr(Var e) + E[e]'E[e]\n"
    "= σ²tr(I-P) by Var(e) = σ²(I-P), E[e] = 0",
    "SSE = ‖e‖² by SSE = e'e\n= Y'(I-P)'(I-P)Y by e = (I-P)Y\n= Y'(I-P)Y by P' = P, PP = P",
    "E[σ̂²] = E[SSE]/(n-p) by sigma2_hat = SSE/(n-p)\n= sigma2 by E[SSE] = (n-p)σ²",
    "Var(σ̂²) = Var(SSE)/(n-p)^2 by σ̂² = SSE/(n-p)\n= 2σ⁴/(n-p) by Var(SSE) = 2σ^4(n-p)",
    "JJ = 11'11'/n^2 by J = 11'/n\n= (1/n)11' by 1'1 = n\n= J by J = 11'/n",
    "PJ = P11'/n by J = 11'/n\n= J by P1 = 1, J = 11'/n",
    "1'e = 1'(I-P)Y by e = (I-P)Y\n= 0 by 1'P = 1'",
    "(P - P_1)(P - P₁) = P - P_1 by PP = P, P_1P_1 = P_1, PP₁ = P₁, P₁P = P₁",
    "Y - Ȳ1 = (I - J)Y by Ybar = 1'Y/n, J = 11'/n",
    "Cov(β̂, e) = C Var(Y)(I-P)' by β̂ = CY, e = (I-P)Y\n= σ²C(I-P)' by Var Y = σ²I\n= 0 by CP' = C",
    "X'E[e] = 0 by X'e = 0",
    "E[β̂] = β + C E[ε] by β̂ = β + Cε\n= β + C0 by E[ε] = 0\n= β",
    "Var(Y0 - Ŷ₀) = Var(Y_0) + Var(Y0_hat) by Cov(Y0, Yhat0) = 0",
    "Q(b) = Y'Y - 2b'X'Y + b'X'Xb by Q(b) = (Y - Xb)'(Y - Xb)",
    "β̂ = (X'X)^-1X'Y by X'Xβ̂ = X'Y",
    "rank(I - P) = tr(I - P) by PP = P",
    "(Xb)' = b'X' by (AB)' = B'A'",
    "tr(X(X'X)^-1X') = tr((X'X)^-1X'X) by tr(ABC) = tr(BCA)",
    "Var(CY) = C Var(Y) C' by Var(AZ) = A Var(Z) A'",
    "PX =\nX inv(X'X) X'X, by definition\n= X (by algebra)",
    "E[ε'Pε] = σ² tr(P) since E[ε'Aε] = σ² tr(A)",
    "Cov(ΡΥ) = P Var(Y) P'  # in Greek capitals",
    "Q(β̂) = e'e by the definition of Q and e = Y - Xβ̂",
    "Cov(PY, Y) = P Var(Y) by Cov(AY,BY) = A Var(Y) B'",
    r"$\hat\beta = (X^\top X)^{-1}X^{\mathsf{T}}Y$ by definition",
    r"\hat{\sigma}^{2} = \frac{1}{n-p}\mathrm{SSE} by \hat\sigma^2 = \frac{SSE}{n - p}",
    r"\operatorname{E}\left[\hat{Y}_0\right] = x_0^T E[\widehat{\beta}] by def of \hat Y_0",
    "Var(JY) + J = Var(Ȳ1) + 11'/n by JY = Ȳ1, J = 11'/n",
    "X'e &= X'(Y - Xβ̂) by the definition of e \\\\\n&= X'Y - X'Xβ̂ by expanding.\nQED",
    "SSE + h0 = e'e + x0'(X'X)^-1x0 by the definitions of SSE and h0.",
    "let M = I - P\nMM = M by M = I - P, PP = P",
    "assume SST > 0\nSSR/SST = 1 - SSE/SST by SST = SSR + SSE",
    "let V be n×n positive definite\n((X'V^-1X)^-1)' = (X'V^-1X)^-1 by V' = V",
    "let λ be a positive number\n(X'X + λI)^-1 X'X = I - lambda (X'X + λI)^-1",
    "let A be q×p full row rank\nlet d be q×1\nassume Aβ = d\nE[Aβ̂ - d] = 0 by E[β̂] = β, Aβ = d",
    "let μ be n×1\nlet Z be random with mean μ and variance I\n"
    "E[Z'Z] = n + μ'μ by E Z = μ, Var Z = I",
]
REFUSED = [
    ("E[SSE] = σ²(n - p) by algebra", "unjustified", "missing_mean"),
    ("(I-P)(I-P) = I - P by P' = P", "unjustified", "missing_idempotence"),
    ("(I-P)'(I-P) = I - P by PP = P", "unjustified", "missing_symmetry"),
    ("PX = X", "unjustified", "missing_definition"),
    ("Var(PY) = σ²PP'", "unjustified", "missing_variance"),
    ("E[ε'ε] = nσ² by Var(ε) = σ²I", "unjustified", "missing_mean"),
    ("PP = P by (1'e)P = (1'e)I", "unjustified", None),
    ("DX = 0", "unjustified", "missing_fact"),
    ("let V be n×n symmetric\nV' = V", "unjustified", "missing_symmetry"),
    ("PJ = JP by AB = BA", "unjustified", "commuting"),
    ("PP = P by P = I", "false", None),
    (SQUARE + "(A + B)^2 = A^2 + 2AB + B^2", "false", "commuting"),
    (SQUARE + "tr(ABP) = tr(BAP)", "false", "commuting"),
    (SQUARE + "(AB)' = A'B'", "false", "order_not_reversed"),
    (SQUARE + "(AY)'(AY) = Y'AAY", "false", "forgotten_transpose"),
    (SQUARE + "tr(AB) = tr(A)tr(B)", "false", "trace_of_product"),
    ("Var(PY) = P Var(Y)\n= σ²P", "unjustified", None),
    (SQUARE + "Var(AY) = A Var(Y)", "false", "variance_of_map"),
    ("Var(β̂) = C Var(Y) by β̂ = CY", "ill-formed", "variance_of_map"),
    ("Var(2Y) = 2Var(Y)", "false", "variance_of_map"),
    ("Var(Y0 - Ŷ0) = Var(Y0) - Var(Ŷ0)", "false", "variance_of_difference"),
    ("Var(Y - Ŷ) = Var(Y) + Var(Ŷ)", "false", "forgotten_covariance"),
    ("E[Y'Y] = E[Y]'E[Y]", "false", "mean_of_product"),
    ("(I + P)^-1 = I + P^-1", "ill-formed", "inverse_of_sum"),
    ("(X'X)^-1 = X^-1 X'^-1", "ill-formed", "inverting_x"),
    ("XP = X", "ill-formed", "commuting"),
    ("SSE = ee", "ill-formed", "forgotten_transpose"),
    ("(Xb)' = Xb", "ill-formed", "forgotten_transpose"),
    ("P' = P by symmetry", "ill-formed", "reason_in_words"),
    ("P' = P by Theorem 4", "ill-formed", "reason_in_words"),
    ("H = P", "ill-formed", "name"),
    ("let P = I\nP = I", "ill-formed", "name"),
    ("PP\nP", "ill-formed", "syntax"),
    ("__import__('os')", "ill-formed", "syntax"),
    ("PP = ... by algebra", "incomplete", "gap"),
    ("", "incomplete", "empty"),
    ("(" * 150 + "P" + ")'" * 150, "ill-formed", "too_large"),
    ("P" + "'" * 100 + " = P", "ill-formed", "too_large"),
    ("((9^12)^12)^12 = 1", "ill-formed", "too_large"),
    ("P\n" + "= P\n" * 100, "ill-formed", "too_large"),
    (SQUARE + "(A + B + P)^12 = (P + B + A)^12", "unproved", "too_large"),
]


def refusal(text):
    with pytest.raises(ProofError) as caught:
        prove(text)
    return caught.value


@pytest.mark.parametrize("text", ACCEPTED, ids=range(len(ACCEPTED)))
def test_a_sound_proof_is_accepted(text):
    assert prove(text).proved


@pytest.mark.parametrize(("text", "verdict", "mistake"), REFUSED, ids=range(len(REFUSED)))
def test_a_faulty_proof_gets_its_verdict(text, verdict, mistake):
    error = refusal(text)
    assert (error.verdict, error.mistake) == (verdict, mistake or error.mistake), str(error)


def test_a_syntax_error_is_pointed_at():
    error = refusal("E[β̂]\n\n= E[β̂ + ) by algebra")
    assert error.line == 3
    assert str(error).splitlines()[-1] == " " * len("  = E[b + ") + "^"


def test_a_reason_that_needs_normality_is_marked():
    [step] = prove("Var(SSE/σ²) = 2(n - p) by Var(SSE) = 2σ⁴(n - p)").steps
    assert step.mark.endswith("using normality")


def test_a_fact_that_is_not_needed_is_not_shown_as_the_reason():
    first, second = prove("E[β̂] = E[CY] by β̂ = CY, PP = P\n= C E[Y] by Var(Y) = σ²I").steps
    assert (first.reason, second.reason) == ("β̂ = CY", "algebra")
    assert "not needed" in first.mark and "not needed" in second.mark


def test_a_false_line_has_its_counterexample():
    error = refusal("(I - P)(I - P)\n= I - 2P + PP\n= I + P by PP = P")
    assert error.line == 3 and error.counterexample["left"] != error.counterexample["right"]


def test_what_is_echoed_can_be_typed_again():
    for text in ACCEPTED[:26]:
        proof = prove(text)
        steps = (f"= {step.expression} by {step.reason}" for step in proof.steps)
        assert str(prove("\n".join([str(proof.start), *steps]))) == str(proof)


def test_the_cell_magic_shows_the_steps_before_a_refusal(capsys):
    shell = InteractiveShell.instance()
    try:
        magic.register()
        assert shell.run_cell("%%prove\nP'\n= P by P' = P").result.proved
        failed = shell.run_cell("%%prove\n(I - P)X\n= X - PX\n= 0 by algebra")
    finally:
        InteractiveShell.clear_instance()
    assert (failed.error_in_exec.verdict, failed.error_in_exec.line) == ("unjustified", 4)
    assert "= X − PX" in capsys.readouterr().out


PIECES = [
    *[
        "P",
        "X",
        "Y",
        "I",
        "J",
        "e",
        "b",
        "β",
        "β̂",
        "ε",
        "σ",
        "n",
        "p",
        "0",
        "1",
        "2",
        "SSE",
        "σ̂²",
        "x0",
        "P1",
        "C",
        "A",
    ],
    *[
        "'",
        "^-1",
        "^2",
        "²",
        "+",
        "-",
        "/",
        "*",
        "(",
        ")",
        "[",
        "]",
        ",",
        "=",
        "E",
        "tr",
        "Var",
        "Cov",
        "rank",
        "√",
        "Q",
        "‖",
        "‖²",
        "_",
        "̂",
        "\\",
        "$",
        "<",
        ">",
        "0.5",
        "^(1/2)",
    ],
    *[" by ", " and ", "algebra", "\n", "\n= ", "let ", "assume ", " be ", "n×n", " ", "\x00"],
]


@pytest.mark.parametrize("batch", range(2))
def test_mangled_text_gets_a_verdict_and_no_crash(batch):
    rng, verdicts = random.Random(batch), set()
    for _ in range(150):
        text = rng.choice(ACCEPTED)
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(PIECES) + text[place + rng.randint(0, 2) :]
        try:
            prove(text)._repr_markdown_()
        except ProofError as error:
            verdicts.add(error.verdict)
    assert {"false", "ill-formed"} <= verdicts
