"""An exam's HTML in a browser."""

from io import BytesIO

from pypdf import PdfReader

from mlrlearn.classroom.exams.exam import write_exam

# The printed width, in pixels, and whatever in a page is wider than it.
WIDTH = round(170 / 25.4 * 96)
TOO_WIDE = f"""[...document.querySelectorAll("section *")]
    .filter(one => one.getBoundingClientRect().right > {WIDTH + 1}).map(one => one.textContent)"""


def test_every_kind_prints_within_a4_from_one_file(page, tmp_path):
    write_exam(tmp_path, "1-18", versions=1, minutes=420, title="Εξέταση", seed=5)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.emulate_media(media="print")
    page.set_viewport_size({"width": WIDTH, "height": 900})
    for name in ("solutions_A.html", "paper_A.html"):
        page.goto((tmp_path / name).as_uri())
        page.evaluate("document.fonts.ready")
        assert page.evaluate(TOO_WIDE) == []
        assert page.evaluate("[...document.images].map(one => one.naturalWidth > 0)") == [True] * 2
    assert len([url for url in requests if not url.startswith("data:")]) == 2
    sheets = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert {(round(one.mediabox.width), round(one.mediabox.height)) for one in sheets} == {
        (595, 842)
    }
    assert all(len(one.extract_text()) > 100 for one in sheets)
