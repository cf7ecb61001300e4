"""A browser, and JupyterLab started by the real command, for the tests in this folder."""

from contextlib import contextmanager
from pathlib import PurePosixPath

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.readers import PATIENCE
from tests.browser.serving import serving

CURRENT_TAB = ".lm-DockPanel-tabBar .jp-mod-current"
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
    with chromium.new_page(browser) as page:
        yield page


@pytest.fixture
def choose(page):
    """Choose an item from one of JupyterLab's menus."""

    def click(menu, item):
        page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    return click


@pytest.fixture
def in_front(page):
    """Find the open notebook. Earlier visits' tabs lie behind it, and count as :visible too."""
    return lambda: page.locator(f"#{page.locator(CURRENT_TAB).get_attribute('data-id')}")


@pytest.fixture
def mlrlearn(page, in_front, tmp_path):
    """Run the command for a user whose files are in `tmp_path`, and open its page or `notebook`.

    It waits for the notebook's kernel, or else for the selector `ready`.
    """

    @contextmanager
    def visit(*arguments, notebook=None, ready=None):
        with serving(tmp_path, *arguments) as (url, token):
            try:
                page.goto(f"{url}{f'lab/tree/{notebook}' if notebook else ''}?token={token}")
                if notebook:
                    expect(page.locator(CURRENT_TAB)).to_have_text(PurePosixPath(notebook).name)
                if ready:
                    expect(page.locator(ready)).to_be_attached()
                else:
                    expect(page.locator(CURRENT_TAB)).to_contain_text(".ipynb")
                    for selector in KERNEL_READY:
                        expect(in_front().locator(selector)).to_be_attached()
                yield url
            finally:
                page.goto("about:blank")

    return visit
