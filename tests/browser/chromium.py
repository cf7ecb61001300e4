"""Starting the system's Chromium, with no network and no work that a test does not need."""

import shutil

import pytest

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
    f"--disable-features={','.join(FEATURES_OFF)}",
]


def launch(playwright, environment=None):
    found = next(filter(None, map(shutil.which, NAMES)), None)
    if not found:
        pytest.skip(f"needs Chromium: none of {', '.join(NAMES)} is on the PATH")
    return playwright.chromium.launch(executable_path=found, args=OPTIONS, env=environment)
