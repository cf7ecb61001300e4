import re
import shutil
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mlrlearn as mlr
from mlrlearn import notebooks
from mlrlearn.course.site import command
from mlrlearn.course.site.build import build
from mlrlearn.course.site.gathering import FILES, gather
from mlrlearn.notebooks import FRONT_PAGE
from mlrlearn.paths import COURSE


def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def pages(site):
    return {path: parse(path) for path in site.rglob("*.html") if "_static" not in path.parts}


def test_each_notebook_has_a_page_that_offers_it_and_no_solution_is_there(site, pages):
    for path in notebooks.bundled("lectures") + notebooks.bundled("labs"):
        file = path.relative_to(COURSE)
        page = site / ("index.html" if file == FRONT_PAGE else file.with_suffix(".html"))
        download = page.parent / pages[page].select_one("article a[download]")["href"]
        assert notebooks.read(download) == notebooks.read(path)
    assert not list(site.rglob("solutions"))


def test_the_home_page_leads_to_every_lecture_and_to_the_readmes_way_to_install(site, pages):
    links = {link["href"] for link in pages[site / "index.html"].select("article a")}
    lectures = [path for path in notebooks.bundled("lectures")[1:] if path.stem[0].isdigit()]
    assert {"install.html", *(f"lectures/{path.stem}.html" for path in lectures)} <= links
    guide = (COURSE / "docs/studying.md").read_text(encoding="utf-8")
    commands = [block.text.strip() for block in pages[site / "install.html"].select("article pre")]
    assert commands
    assert [command for command in commands if command not in guide] == []


def test_simple_regression_is_the_page_before_lecture_1(site, pages):
    first = pages[site / "lectures/01_linear_model.html"]
    assert first.find("link", rel="prev")["href"] == "primer_simple_regression.html"


def test_no_page_asks_for_what_needs_jupyterlab(site, pages):
    asks = re.compile(r"Shift\+Enter|Run All|[Dd]ouble-click|[Rr]un the cell|Your code for|=\.\.\.")
    about_jupyter = {"primer_python", "05_your_own_data", "install"}
    for path, page in pages.items():
        if page.article and path.parent.name != "api" and path.stem not in about_jupyter:
            assert not asks.findall(" ".join(page.article.text.split())), path.name


def test_every_link_and_resource_is_on_the_site(pages):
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


def test_every_formula_is_typeset_and_every_figure_has_alt_text(pages):
    for path, page in pages.items():
        for text in page.find_all(string=re.compile(r"\$.+\$|\$\$|\\\(|\\begin")):
            assert text.find_parent(["pre", "code", "script"]), (path.name, text)
        assert all(len(image["alt"].split()) > 3 for image in page.select("article img")), path.name


def test_the_reference_has_every_public_name(pages):
    documented = {tag.text for page in pages.values() for tag in page.select(".sig-name")}
    names = {*mlr.__all__, *mlr.plots.__all__, *mlr.explore.__all__, *mlr.proofs.__all__}
    names |= {name for name in dir(mlr.Fit) if not name.startswith("_")}
    assert names - documented == {"plots", "explore", "proofs"}


def test_outputs_and_solutions(tmp_path):
    m = mlr.proofs.linear_model()
    priced = mlr.load("cheddar").rename(columns={"H2S": "$a$"})
    outputs = [
        mlr.lm("taste ~ `$a$`", priced).summary()._repr_html_(),
        '<img alt="From $1 to $2" src="data:,"><a href="solutions/a.ipynb#Two-words">There</a>',
    ]
    steps = mlr.proofs.derive(m.tr(m.P), (m.p, "costs $5 or $6"))._repr_markdown_()
    bundles = [{"text/markdown": steps}, *({"text/html": html} for html in outputs)]
    cells = [
        new_markdown_cell("# A\n\n[Worked](solutions/a.ipynb#Two-words), $\\nonsense$"),
        new_code_cell("show()", outputs=[new_output("display_data", data) for data in bundles]),
    ]
    (tmp_path / "labs/solutions").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), tmp_path / "labs/a.ipynb")
    worked = [new_markdown_cell("# B\n\n## Two words\n\nThe answer is quokka.")]
    nbformat.write(new_notebook(cells=worked), tmp_path / "labs/solutions/a.ipynb")
    out = tmp_path / "out"

    warnings = build(out, solutions=True, course=tmp_path)
    assert any("cannot typeset \\nonsense" in warning for warning in warnings)
    page = parse(out / "labs/a.html").article
    assert len(page.select(".text_html .mlr-derivation math")) == len(page.select("math")) == 2
    assert "costs $5 or $6" in page.text
    assert "$a$" in page.text
    assert page.img["alt"] == "From $1 to $2"
    for words in ("Worked", "There"):
        file, _, anchor = page.find("a", string=words)["href"].partition("#")
        assert parse(out / "labs" / file).find(id=anchor)

    gather(tmp_path, tmp_path / "source", solutions=False, frames=0)
    files = [path for path in (tmp_path / "source").rglob("*") if path.is_file()]
    assert not [path for path in files if b"quokka" in path.read_bytes()]
    assert "\nWorked, " in notebooks.read(tmp_path / "source/labs/a.ipynb").cells[0].source


def test_a_published_solution_has_lettered_options_and_no_hints_or_rebuttals(tmp_path):
    file, source = "labs/solutions/03_cement.ipynb", tmp_path / "source"
    shutil.copytree(COURSE / "labs", tmp_path / "labs")
    gather(tmp_path, source, solutions=True, frames=0)
    authored = ["- [x]", "**Hints**", "a small sample taken to void the test"]
    written, *published = (
        (folder / file).read_text(encoding="utf-8") for folder in (COURSE, source, source / FILES)
    )
    assert all(words in written for words in authored)
    for text in published:
        assert "**(b)** The recipe as a whole" in text
        assert not any(words in text for words in authored)


def test_the_command_names_the_extra_when_it_is_missing(mlrlearn, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = mlrlearn("site", tmp_path / "out")
    assert result.exit_code == 1
    assert 'needs the extra "site"' in result.output
