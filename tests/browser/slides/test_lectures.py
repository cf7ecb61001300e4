"""Every lecture is given by keyboard, on two screens, on machines with different fonts.

Set SLIDE_PICTURES to a folder to get a picture of each slide.
"""

import os
import shutil
import sys
from pathlib import Path

import matplotlib
import pytest

from mlrlearn import notebooks

LECTURES = [
    path
    for path in notebooks.bundled("lectures")
    if "01" <= path.name[:2] <= "99" or '"slide_type"' in path.read_text(encoding="utf-8")
]
SCREENS = [(1280, 720), (1024, 768)]


@pytest.fixture(scope="module")
def bare_browser(browser, chromium, tmp_path_factory):
    """A browser on a machine whose only font is a typewriter's, with no Greek and no maths."""
    folder = tmp_path_factory.mktemp("fonts")
    shutil.copy(Path(matplotlib.get_data_path(), "fonts/ttf/cmtt10.ttf"), folder)
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>",
        encoding="utf-8",
    )
    bare = browser.browser_type.launch(
        executable_path=chromium, env=os.environ | {"FONTCONFIG_FILE": str(settings)}
    )
    yield bare
    bare.close()


@pytest.fixture
def bare_page(bare_browser):
    with bare_browser.new_page() as page:
        yield page


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux chooses fonts by fontconfig")
def test_the_two_browsers_have_different_system_fonts(page, bare_page):
    widths = set()
    for each in (page, bare_page):
        each.set_content('<span style="font: 40px system-ui, sans-serif">illicit</span>')
        widths.add(each.locator("span").bounding_box()["width"])
    assert len(widths) == 2


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_every_press_shows_something_new_that_fits(
    lecture, presenting, lecturer_at, bare_page, tmp_path
):
    faults = []
    with presenting(lecture.stem, wait=False) as usual:
        bare = lecturer_at(bare_page)
        bare_page.context.add_cookies(usual.page.context.cookies())
        bare_page.goto(usual.page.url)
        for fonts, lecturer, clicks_on in (("usual", usual, 1280), ("bare", bare, 1024)):
            lecturer.wait_for()
            assert lecturer.page.locator(".error").all_text_contents() == []
            for width, height in SCREENS:
                lecturer.resize(width, height)
                pictures = f"{lecture.stem}_{width}" if lecturer is usual else None
                found = lecturer.give_whole_talk(fidgeting=width == clicks_on, pictures=pictures)
                faults += [f"{width} px, {fonts} fonts, slide {fault}" for fault in found]
    assert faults == []
    assert (tmp_path / "course/lectures" / lecture.name).read_bytes() == lecture.read_bytes()
