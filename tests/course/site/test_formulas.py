"""Cutting a formula into pieces changes nothing but where it may break."""

import pytest
from bs4 import BeautifulSoup

from mlrlearn.course.site.formulas import mathml


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        (r"a = b - c < d", ["a", "=b", "−c", "<d"]),
        (r"a = -b + (c - d)[e = f]", ["a", "=−b", "+(c−d)[e=f]"]),
        (r"\left(\frac{a + b}{c} - d\right)", ["(a+bc−d)"]),
        (r"{\displaystyle = x^{a + b} + 1}", ["=xa+b", "+1"]),
        (r"a, \qquad \text{b\&c}", ["a,", "b&c"]),
        (r"(a - b)^2 + c", ["(a−b)2", "+c"]),
        (r"\log x + 1", ["log\u2061x", "+1"]),
        (r"\begin{pmatrix} a + b \\ c \end{pmatrix} = d", ["(a+bc)", "=d"]),
    ],
)
def test_a_formula_is_cut_only_between_its_outermost_terms(latex, pieces):
    page = BeautifulSoup(mathml(latex, block=True), "html.parser")
    assert [math.text for math in page.select("math[displaystyle=true]")] == pieces
