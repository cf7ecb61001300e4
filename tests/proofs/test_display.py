"""A derivation is shown as it was typed and checked, the same way in every run."""

import os
import re
import subprocess
import sys

import pytest
import sympy
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbconvert.filters import markdown2html

from mlrlearn.proofs import checked, cited, derive, linear_model, verify

m = linear_model()
n, p, sigma, X, Y, I, P = m.n, m.p, m.sigma, m.X, m.Y, m.I, m.P


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (P - I + m.J, "P − I + J"),
        (I - (P - m.J), "I − (P − J)"),
        (P * P, "PP"),
        ((X @ m.beta_hat).T, "(Xβ̂)ᵀ"),
        ((X.T @ X).inv().T, "((XᵀX)⁻¹)ᵀ"),
        (-(I - P) @ Y, "−(I − P)Y"),
        (P * -2, "P(−2)"),
        (P * 2, "P·2"),
        ((n - p) * m.sigma2_hat**2, "(n − p)(σ̂²)²"),
        (Y.T @ Y * P, "(YᵀY)P"),
        (m.SSE / (2 * sigma**2), "SSE/(2σ²)"),
        (m.SSE / n / p, "(SSE/n)/p"),
        (m.Cov(m.beta_hat, m.e), "Cov(β̂, e)"),
        (sigma * sympy.sqrt(1 + m.h0), "σ√(1 + h₀)"),
    ],
)
def test_text_keeps_the_order_and_the_meaning(expression, text):
    assert str(expression) == text


def test_latex_uses_the_notation_of_the_course():
    expression = m.E(m.epsilon.T @ (I - P) @ m.epsilon) / (n - p) - m.sigma2_hat
    assert sympy.latex(expression) == (
        r"\frac{\operatorname{E}[\varepsilon^{\mathsf{T}} (I - P) \varepsilon]}{n - p}"
        r" - \hat{\sigma}^{2}"
    )


@pytest.mark.parametrize("form", ["__repr__", "_repr_markdown_"])
def test_every_form_says_how_each_step_is_known(form):
    steps = derive(
        m.rank(P), checked(m.rank(X), "first"), cited(m.tr(P), "second"), (p, "third"), positive=n
    )
    shown = getattr(steps, form)()
    order = ["first", "checked exactly", "not a proof", "second", "cited lemma", "third"]
    places = [shown.index(words) for words in [*order, "proved for all n and p", "provided that"]]
    assert places == sorted(places)


def test_the_parts_of_a_derivation_have_their_documented_class_names():
    steps = derive(m.E(m.SSE) + m.E(m.SSR), (m.E(m.SST), "add"), (m.E(m.SST), ""), positive=n)
    step = ["step", "left", "formula", "note", "reason", "verdict"]
    names = re.findall(r'class="mlr-(\w+)"', steps._repr_markdown_())
    assert names == ["derivation", "start", *step, *step, "assumptions"]


def test_front_ends_are_offered_no_form_that_they_prefer_to_markdown():
    data, _ = DisplayFormatter().format(verify(P.T, P))
    assert set(data) == {"text/plain", "text/markdown"}


@pytest.mark.parametrize("to_html", [MarkdownIt().use(dollarmath_plugin).render, markdown2html])
def test_a_reason_stays_text_and_a_formula_stays_whole(to_html):
    reason = "<b>$5 & \\(x\\) $6 *a* _b_ `c` [d](e) &amp; www.example.org\n\n# f"
    step = verify(m.h0 * m.x0.T, m.x0.T * m.h0, reason)
    page = BeautifulSoup(to_html(step._repr_markdown_()), "html.parser")
    shown = page.select_one(".mlr-reason")
    assert shown.text == reason
    assert {tag.name for tag in shown.find_all()} == {"span"}
    assert all(piece in "$\\" or not {*"$\\"} & {*piece} for piece in shown.strings)
    assert page.select_one(".mlr-formula").text.strip("$") == (
        r"{\displaystyle = x_{0}^{\mathsf{T}} h_{0}}"
    )


def test_no_formula_directly_follows_a_start_tag_where_vs_code_would_miss_it():
    shown = verify(m.E(m.SSE), (n - p) * sigma**2)._repr_markdown_()
    assert shown.count("$") == 2 * shown.count("</span>${") > 0


def test_output_does_not_depend_on_hash_order():
    script = """
from mlrlearn.proofs import *
m = linear_model()
print(ascii(verify(m.E(m.sigma2_mle), m.sigma**2 - m.sigma**2 * m.p / m.n)._repr_markdown_()))
try:
    verify(m.E(m.Y.T @ m.matrix("A", m.n) @ m.Y), m.Q(m.b) + m.Y0 * m.size("k"))
except ProofError as error:
    print(ascii(str(error)))
"""
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert b"counterexample" in runs[0]
    assert runs[0] == runs[1]


def test_the_text_is_the_same_whatever_the_terminal_or_the_hash_seed():
    code = (
        "from mlrlearn.proofs import linear_model, verify; m = linear_model();"
        "z = m.vector('z', m.n); s = z.T @ (m.I - m.P) @ z;"
        "verify(s / s**2, 1 / s, positive=[s]); print(ascii(str(m.sigma * m.epsilon)))"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONHASHSEED": "3"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert shown.decode("ascii").strip() == ascii("σε")


def test_every_premise_is_shown():
    A, u = m.matrix("A", n, kind="symmetric"), m.vector("u", n)
    y, k = m.random_vector("y", X @ m.beta, sigma**2 * I), sympy.Symbol("k", positive=True)
    d = m.named("d", y - m.Y_hat)
    shown = {
        "A is a fixed symmetric n×n matrix.": verify(m.derivative(u.T @ A @ u, u), 2 * A @ u),
        "u is any fixed vector of length n.": verify(m.E(u), u),
        "y is independent of ε.": verify(m.Cov(y, m.beta_hat), 0),
        "y is random, with mean Xβ and variance σ²I.": verify(m.E(d), 0),
        f"d = y − {m.Y_hat}.": verify(m.E(d), 0),
        "k is a fixed positive number.": verify(k * P / k, P),
        "D is any fixed matrix with DX = 0.": verify(m.D @ P, 0),
        "is independent of them.": verify(m.Cov(m.Y0, Y), 0),
    }
    for premise, step in shown.items():
        assert premise in str(step)
        assert "mlr-assumptions" in step._repr_markdown_()


def test_a_name_is_described_after_those_that_it_uses():
    u = m.vector("u", n)
    w = m.named("w", m.named("v", P @ u) + u)
    assert [str(premise.slots[0]) for premise in verify(w, w).premises] == ["u", "v", "w"]


def test_a_fraction_has_two_storeys():
    ratio = (m.SSR / (p - 1)) / (m.SSE / (n - p))
    assert sympy.latex(ratio) == r"\frac{\mathrm{SSR}/(p - 1)}{\mathrm{SSE}/(n - p)}"


def test_nested_names_are_opened_once_each():
    def tower():
        matrix = P
        for level in range(60):
            matrix = m.named(f"A_{level}", matrix @ matrix)
        return matrix

    assert len(verify(tower(), tower() @ P).premises) == 60
