"""Every lecture is given by keyboard, on two screens, on machines with different fonts.

Set SLIDE_PICTURES to a folder to get a picture of each slide.
"""

import os
import sys

import pytest
from playwright.sync_api import expect

from mlrlearn import notebooks
from tests.browser import chromium
from tests.browser.serving import serving
from tests.browser.slides.one_kernel import OneKernel

LECTURES = [
    path
    for path in notebooks.bundled("lectures")
    if "01" <= path.name[:2] <= "99" or '"slide_type"' in path.read_text(encoding="utf-8")
]
SCREENS = [(1280, 720), (1024, 768)]
PICTURES = os.environ.get("SLIDE_PICTURES")


@pytest.fixture(scope="module")
def bare_browser(playwright, tmp_path_factory):
    """A browser on a machine whose only font is a typewriter's, with no Greek and no maths."""
    folder = tmp_path_factory.mktemp("fonts")
    return chromium.launch_with_fonts(playwright, folder, ["cmtt10.ttf"], "cmtt10")


@pytest.fixture(scope="module")
def pages(browser, bare_browser):
    with chromium.new_page(browser) as usual, chromium.new_page(bare_browser) as bare:
        OneKernel(usual, bare)
        yield usual, bare


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("lecturer")


@pytest.fixture(scope="module")
def server(home):
    """It is started on a notebook that is no lecture, so each lecture waits for Shift+E."""
    with serving(home, "present", "lab1") as address:
        yield address


@pytest.mark.any_worker
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux chooses fonts by fontconfig")
def test_the_two_browsers_have_different_system_fonts(pages):
    widths = set()
    for each in pages:
        each.goto("about:blank")
        each.set_content('<span style="font: 40px system-ui, sans-serif">illicit</span>')
        widths.add(each.locator("span").bounding_box()["width"])
    assert len(widths) == 2


@pytest.mark.any_worker
@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_every_press_shows_something_new_that_fits(lecture, server, home, pages, lecturer_at):
    (url, token), file = server, notebooks.find(lecture.stem)
    usual, bare = map(lecturer_at, pages)
    for lecturer in (usual, bare):
        lecturer.page.goto("about:blank")
        lecturer.resize(*SCREENS[0])
        lecturer.page.goto(f"{url}slides/{file.as_posix()}?token={token}")
        expect(lecturer.slide).to_be_attached()
        lecturer.press("Shift+E")
    faults = []
    for fonts, lecturer, clicks_on in (("usual", usual, 1280), ("bare", bare, 1024)):
        lecturer.wait_for()
        assert lecturer.page.locator(".error").all_text_contents() == []
        for width, height in SCREENS:
            lecturer.resize(width, height)
            pictures = PICTURES and lecturer is usual and f"{PICTURES}/{lecture.stem}_{width}"
            by_hand = pictures or width == clicks_on
            found = lecturer.give_whole_talk(pictures) if by_hand else lecturer.leaf_through()
            faults += [f"{width} px, {fonts} fonts, slide {fault}" for fault in found]
    assert faults == []
    assert (home / "course" / file).read_bytes() == lecture.read_bytes()
