"""The built site in Chromium and Firefox: on a desk, on a phone and on paper."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import mlrlearn as mlr
from mlrlearn.course.site.frames import picture_name
from tests.browser import readers

LECTURE = "lectures/04_estimating_the_variance.html"
PHONE = 390
# Formulas, derivations, prose tables and code that reach past the article or scroll within it.
CUT = """(() => {
    const article = document.querySelector("article"), edge = article.getBoundingClientRect();
    const watched = "math, .mlr-derivation, .mlr-note, table.table td, code .pre, pre, img, input";
    return [...article.querySelectorAll(watched)]
        .filter((part) => part.checkVisibility())
        .filter((part) => {
            const box = part.getBoundingClientRect();
            const scrolls = part.matches("pre") && part.scrollWidth > part.clientWidth + 1;
            return scrolls || box.right > edge.right + 1 || box.left < edge.left - 1;
        })
        .map((part) => part.textContent.slice(0, 60));
})()"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    command = shutil.which("firefox-esr") or shutil.which("firefox")
    if not command:
        pytest.skip("needs Firefox: neither firefox-esr nor firefox is on the PATH")
    with readers.firefox(command, tmp_path_factory.mktemp("firefox")) as reader:
        yield reader


@pytest.fixture(params=["chromium", "firefox"])
def reader(request):
    if request.param == "firefox":
        return request.getfixturevalue("firefox")
    return readers.Chromium(request.getfixturevalue("page"))


@pytest.fixture(scope="module")
def web(site):
    """The site's address on a web server, below its root as on GitHub Pages."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


def printed(reader):
    """Give the words on paper, with no spaces, and the colours in which most are written."""
    words, inks = [], []
    for sheet in PdfReader(BytesIO(reader.pdf())).pages:
        ink = [0]

        def note(operator, operands, *_, ink=ink):
            if operator == b"rg":
                ink[:] = operands
            elif operator in (b"Tj", b"TJ"):
                inks.append(max(ink))

        words += sheet.extract_text(visitor_operand_before=note).split()
    return "".join(words), sorted(inks)[len(inks) // 2]


def test_the_served_font_stretches_a_matrixs_brackets_even_from_a_folder(reader, site):
    reader.visit((site / "lectures/01_linear_model.html").as_uri())
    loaded = "[...document.fonts].filter(face => face.status == 'loaded').map(face => face.family)"
    assert "mlrlearn math" in str(reader.js(loaded))
    family, bracket, matrix = reader.js("""(() => {
        const matrix = document.querySelector("mo + mtable");
        const heights = [matrix.previousSibling, matrix].map(e => e.getBoundingClientRect().height);
        return [getComputedStyle(matrix).fontFamily, ...heights];
    })()""")
    assert family.startswith('"mlrlearn math"')
    assert bracket > 0.85 * matrix > 40


def test_a_bar_stands_clear_of_its_letter(page, web):
    page.goto(web + "lectures/glossary.html")
    readers.Chromium(page).settle()
    mean = page.locator("mover", has_text="Y¯").first
    mean.evaluate("mean => mean.closest('math').style = 'font-size: 60px; background: white'")
    inked = np.asarray(Image.open(BytesIO(mean.screenshot())).convert("L")).min(axis=1) < 128
    assert np.diff(np.flatnonzero(inked)).max() > 4


def test_sliders_show_what_the_explorer_draws_and_fetch_only_that(reader, web):
    reader.visit(web + LECTURE, PHONE)
    fetched = "performance.getEntries().filter(entry => entry.name.includes('/frames/')).length"
    assert reader.js(fetched) <= 1
    presses = 0
    for name, value in [("n", "12"), ("p", "6")]:
        label = f".mlr-explorer [data-name={name}]"
        reader.click(f"{label} input")
        reader.press("Home")
        while reader.js(f"document.querySelector('{label} .mlr-value').textContent") != value:
            reader.press("ArrowRight")
            presses += 1
            assert presses < 10
    explorer = mlr.explore.variance().set(n=12, p=6)
    picture = "document.querySelector('.mlr-explorer img')"
    reader.until(f"{picture}.complete && {picture}.naturalWidth")
    assert reader.js(f"{picture}.src").endswith(picture_name(explorer))
    assert "(n − p)/n = 0.50" in reader.js(f"{picture}.alt")
    assert reader.js("document.querySelector('.mlr-readout').innerText") == explorer.readout
    assert reader.js(fetched) <= presses + 5
    assert reader.js("location.href") == web + LECTURE  # the theme turns the page on arrow keys


def test_nothing_is_cut_on_a_phone_with_the_answers_open(reader, site, web):
    cut = {}
    for path in [*site.glob("i*.html"), *site.glob("l*/*.html")]:
        reader.visit(web + path.relative_to(site).as_posix(), PHONE)
        reader.js("document.querySelectorAll('article details').forEach(one => one.open = true)")
        reader.settle()
        assert reader.js("document.documentElement.scrollWidth") <= PHONE, path.name
        cut[path.name] = reader.js(CUT)
    assert len(cut) > 20
    assert {name: parts for name, parts in cut.items() if parts} == {}


@pytest.mark.parametrize("side", ["primary", "secondary"])
def test_a_drawer_closes_when_a_link_in_it_leads_to_the_same_page(reader, web, side):
    reader.visit(web + LECTURE, PHONE)
    reader.click(f".bd-header-article .{side}-toggle")
    reader.click("dialog[open] a[href^='#']")
    reader.until("!document.querySelector('dialog[open]')")
    reader.click("article summary")
    assert reader.js("document.querySelector('article details').open")


def test_a_handout_has_the_answers_or_not_and_is_dark_ink_from_the_dark_theme(reader, web):
    reader.visit(web + LECTURE)
    reader.js("void (window.print = () => {}, document.documentElement.dataset.theme = 'dark')")
    answer = "thetwomergeandclosein"
    words, ink = printed(reader)
    assert "Whichhistogramisthenarrower" in words
    assert answer not in words
    assert ink < 0.3
    reader.click("[data-answers=with]")
    assert printed(reader)[0].count(answer) == 1
    assert not reader.js(
        "[...document.querySelectorAll('details p')].some(p => p.checkVisibility())"
    )
    reader.js("document.querySelectorAll('article details').forEach(one => one.open = true)")
    reader.click("[data-answers=without]")
    assert answer not in printed(reader)[0]
    reader.until("document.documentElement.dataset.theme == 'dark'")


def test_the_glossary_prints_with_its_last_column(reader, web):
    reader.visit(web + "lectures/glossary.html", PHONE)
    last = reader.js(
        "[...document.querySelectorAll('td:last-child code')].map(code => code.textContent)"
    )
    words, _ = printed(reader)
    assert len(last) > 30
    assert [code for code in last if code.replace(" ", "") not in words] == []


SEARCHES = {
    "Cook's distance": "09_checking_the_model.html#",
    "cooks distances": "09_checking_the_model.html#",
    "hat matrix": "03_maximum_likelihood.html#The-hat-matrix",
    "what is the VIF": "11_multicollinearity.html#",
    "adjusted R^2": "10_comparing_models.html#Adjusted-R-squared",
    "standardized residual": "09_checking_the_model.html#Standardised-residuals",
    "ΜΕΡΟΛΗΨΙΑ": "04_estimating_the_variance.html#",
    "Gauss-Markov": "05_sampling_distributions.html#The-Gauss-Markov-theorem",
}


def test_a_search_puts_the_section_that_defines_a_term_first(reader, site):
    for query, section in SEARCHES.items():
        reader.visit((site / "search.html").as_uri() + f"?q={quote(query)}")
        reader.until("document.querySelector('.search-summary')?.textContent")
        first = reader.js("document.querySelector('#search-results li a').href")
        assert section in first, query


def test_a_notebook_downloads_as_a_file(page, web, site):
    page.goto(web + LECTURE)
    with page.expect_download() as started:
        page.get_by_text("Download notebook").click()
    assert started.value.suggested_filename == "04_estimating_the_variance.ipynb"
    assert started.value.path().read_bytes() == (site / LECTURE).with_suffix(".ipynb").read_bytes()
