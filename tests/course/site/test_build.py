import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mlrlearn as mlr
from mlrlearn import notebooks
from mlrlearn.course.site import command
from mlrlearn.course.site.build import build


def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site").resolve()
    warnings = build(out)
    return (
        out,
        warnings,
        {path: parse(path) for path in out.rglob("*.html") if "_static" not in path.parts},
    )


def test_the_course_builds_without_a_warning_and_without_solutions(site):
    out, warnings, pages = site
    assert warnings == []
    for folder in ("lectures", "labs"):
        assert {out / folder / f"{path.stem}.html" for path in notebooks.bundled(folder)} <= set(
            pages
        )
    assert not list(out.rglob("solutions"))


def test_every_link_and_resource_is_on_the_site(site):
    _, _, pages = site
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme or url.netloc:
                assert tag.name == "a" or url.scheme == "data", (path.name, tag)
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.exists(), (path.name, tag)
            assert not url.fragment or unquote(url.fragment) in anchors[target], (path.name, tag)


def test_every_formula_is_typeset_and_every_figure_has_alt_text(site):
    _, _, pages = site
    for path, page in pages.items():
        for text in page.find_all(string=re.compile(r"\$.+\$|\$\$|\\\(|\\begin")):
            assert text.find_parent(["pre", "code", "script"]), (path.name, text)
        assert all(len(image["alt"].split()) > 3 for image in page.select("article img")), path.name


def test_the_reference_has_every_public_name(site):
    _, _, pages = site
    documented = {tag.text for page in pages.values() for tag in page.select(".sig-name")}
    names = {*mlr.__all__, *mlr.plots.__all__, *mlr.explore.__all__, *mlr.proofs.__all__}
    names |= {name for name in dir(mlr.Fit) if not name.startswith("_")}
    assert names - documented == {"plots", "explore", "proofs"}


def test_outputs_and_solutions(tmp_path):
    m = mlr.proofs.linear_model()
    priced = mlr.load("cheddar").rename(columns={"H2S": "$a$"})
    outputs = [
        mlr.proofs.derive(m.tr(m.P), (m.p, "costs $5 or $6"))._repr_html_(),
        mlr.lm("taste ~ `$a$`", priced).summary()._repr_html_(),
        '<img alt="From $1 to $2" src="data:,"><a href="solutions/a.ipynb#Two-words">There</a>',
    ]
    cells = [
        new_markdown_cell("# A\n\n[Worked](solutions/a.ipynb#Two-words), $\\nonsense$"),
        new_code_cell(
            "show()", outputs=[new_output("display_data", {"text/html": html}) for html in outputs]
        ),
    ]
    (tmp_path / "labs/solutions").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "labs/a.ipynb")
    worked = [new_markdown_cell("# B\n\n## Two words\n\nThe answer is quokka.")]
    nbformat.write(new_notebook(cells=worked), tmp_path / "labs/solutions/a.ipynb")
    out = tmp_path / "out"

    warnings = build(out, solutions=True, course=tmp_path)
    assert any("cannot typeset \\nonsense" in warning for warning in warnings)
    page = parse(out / "labs/a.html").article
    assert len(page.select(".mlr-derivation math")) == len(page.select("math")) == 2
    assert "costs $5 or $6" in page.text
    assert "$a$" in page.text
    assert page.img["alt"] == "From $1 to $2"
    for words in ("Worked", "There"):
        file, _, anchor = page.find("a", string=words)["href"].partition("#")
        assert parse(out / "labs" / file).find(id=anchor)

    build(out, course=tmp_path)
    files = [path for path in out.rglob("*") if path.is_file()]
    assert not [path for path in files if b"quokka" in path.read_bytes()]
    assert parse(out / "labs/a.html").find("a", string="Worked") is None


def test_the_command_names_the_extra_when_it_is_missing(mlrlearn, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = mlrlearn("site", tmp_path / "out")
    assert result.exit_code == 1
    assert 'needs the extra "site"' in result.output
