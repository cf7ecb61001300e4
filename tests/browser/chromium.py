"""Starting the system's Chromium, with no network and no work that a test does not need."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import pytest

from tests.browser.readers import PATIENCE

OUTSIDE = re.compile(r"https?://(?!127\.0\.0\.1[:/])")
NAMES = ("chromium", "chromium-browser", "google-chrome")
# This list replaces Playwright's own, so it begins with those of Playwright's that the tests need.
FEATURES_OFF = [
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
    "SuppressFullscreenFromUnfocusedView",
    # Each of these starts a process for every new window.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]
OPTIONS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    # No page lives long enough to gain from optimised scripts or a small heap.
    "--js-flags=--no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=64"
    " --initial-old-space-size=512",
    f"--disable-features={','.join(FEATURES_OFF)}",
]


def launch(playwright, environment=None):
    found = next(filter(None, map(shutil.which, NAMES)), None)
    if not found:
        pytest.skip(f"needs Chromium: none of {', '.join(NAMES)} is on the PATH")
    return playwright.chromium.launch(executable_path=found, args=OPTIONS, env=environment)


def launch_with_fonts(playwright, folder, files, family):
    """Start it as on a machine with only these of matplotlib's fonts. Only Linux obeys."""
    for file in files:
        shutil.copy(Path(matplotlib.get_data_path(), "fonts/ttf", file), folder)
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir><match>"
        f'<edit name="family" mode="append"><string>{family}</string></edit></match></fontconfig>',
        encoding="utf-8",
    )
    return launch(playwright, os.environ | {"FONTCONFIG_FILE": str(settings)})


@contextmanager
def new_page(browser):
    """A 1280 × 720 page. A request for another machine goes nowhere and fails the test."""
    asked = []
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: asked.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())  # "leave without saving?"
        yield page
    assert list(filter(OUTSIDE.match, asked)) == []
