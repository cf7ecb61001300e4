"""A browser, and JupyterLab started by the real command, for the tests in this folder."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium

OUTSIDE = re.compile(r"https?://(?!127\.0\.0\.1[:/])")
PATIENCE = 120  # seconds: generous, since no test here is about speed
# The indicator also says "idle" before there is a kernel, so wait for its name first.
KERNEL_READY = [
    ".jp-Toolbar-kernelName:has-text('Python 3')",
    ".jp-Notebook-ExecutionIndicator[data-status=idle]",
]


@pytest.fixture(scope="module")  # no longer, since other tests cannot run beside its event loop
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture
def page(browser):
    """A 1280 × 720 page. A request for another machine goes nowhere and fails the test."""
    asked = []
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(PATIENCE * 1000)
    page.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())  # "leave without saving?"
    yield page
    page.close()
    assert list(filter(OUTSIDE.match, asked)) == []


@pytest.fixture
def choose(page):
    """Choose an item from one of JupyterLab's menus."""

    def click(menu, item):
        page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    return click


@pytest.fixture
def mlrlearn(page, tmp_path):
    """Run the command for a user whose files are in `tmp_path`, and open its page or `notebook`.

    It waits for the notebook's kernel, or else for the selector `ready`.
    """

    @contextmanager
    def serving(*arguments, notebook=None, ready=None):
        command = shutil.which("mlrlearn", path=sysconfig.get_path("scripts"))
        environment = os.environ | {
            "MLRLEARN_FOLDER": str(tmp_path / "course"),
            "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
            "JUPYTER_DATA_DIR": str(tmp_path / "data"),
            "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime"),
        }
        server = subprocess.Popen(
            [command, *arguments, "--no-browser", "--port=0"],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
        )
        try:
            url, token = wait_for_address(server, tmp_path / "runtime")
            page.goto(
                f"{url}lab/tree/{notebook}?token={token}" if notebook else f"{url}?token={token}"
            )
            for selector in [ready] if ready else KERNEL_READY:
                expect(page.locator(selector)).to_be_attached()
            yield url
        finally:
            page.goto("about:blank")
            server.terminate()
            server.wait()

    return serving


def wait_for_address(server, runtime):
    for _ in range(PATIENCE * 10):
        assert server.poll() is None, "JupyterLab stopped while starting"
        if any(runtime.glob("jpserver-*-open.html")):  # written after the file that is read here
            about = json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))
            return about["url"], about["token"]
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")
