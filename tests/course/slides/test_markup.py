"""Markdown and outputs reach a slide as JupyterLab would show them."""

import pytest

from mlrlearn.course.slides import markup


def markdown(source, attachments=None):
    return markup.markdown(source, markup.typesetter(), attachments or {})


def shown(data):
    return markup.output({"output_type": "display_data", "data": data})["html"]


@pytest.mark.parametrize(
    ("source", "formulas", "kept"),
    [
        ("$a_1 * b_1$ and $c * d$", 2, "<msub>"),
        ("`$x$` and\n\n```\n$y$\n```", 0, "<code>$x$</code>"),
        (r"\$5 or \$6", 0, "$5 or $6"),
        ("$5\n\n$6", 0, "<p>$5</p>"),
        ("| a |\n|---|\n| $|x|$ |", 1, "<td><math>"),
        ("> $$\n> x\n> $$", 1, '<math display="block"><mi>x</mi></math>'),
        (r"\begin{align*} a &= b \end{align*}", 1, "<mtable"),
        ("<details><summary>$x$</summary>\n\n*$y$*\n\n</details>", 2, "<em><math>"),
        ("so $x$, then", 1, "</math>,</span>"),
        (r"$\nosuch <b>$", 0, r'<code class="error">\nosuch &lt;b&gt;</code>'),
    ],
)
def test_formulas_are_found_and_nothing_else(source, formulas, kept):
    html = markdown(source)
    assert html.count("<math") == formulas
    assert kept in html


def test_a_command_defined_in_one_cell_serves_the_next():
    converter = markup.typesetter()
    markup.markdown(r"$\newcommand{\bh}{\hat\beta}$", converter, {})
    assert "<mi>β</mi>" in markup.markdown(r"$\bh$", converter, {})


def test_a_pasted_picture_is_shown():
    html = markdown("![plan](attachment:my%20plan.png)", {"my plan.png": {"image/png": "AAAA"}})
    assert 'src="data:image/png;base64,AAAA"' in html


def test_each_output_shows_its_richest_form():
    assert shown({"text/plain": "<x>"}) == "<pre>&lt;x&gt;</pre>"
    assert "<msup>" in shown({"text/plain": "x**2", "text/latex": "$x^2$"})
    assert shown({"text/plain": 'a "b"', "image/png": "AAAA"}) == (
        '<img alt="a &quot;b&quot;" src="data:image/png;base64,AAAA">'
    )
    table = r'<td title="$a$">\(x &lt; 1\)</td><pre>$b$</pre>'
    assert shown({"text/html": table}).count("<math") == 1


def test_an_error_is_its_message_as_text():
    error = {"output_type": "error", "ename": "KeyError", "evalue": "\x1b[31m<b>"}
    assert markup.output(error) == {"kind": "error", "html": "<pre>KeyError: &lt;b&gt;</pre>"}
