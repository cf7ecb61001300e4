"""A student who comes back: to saved notebooks, to a stray error, and to a newer course."""

import re
import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from mlrlearn import notebooks
from mlrlearn.course import editions

SLIDER = "import mlrlearn as mlr\nmlr.explore.normal().set(sigma1=1, sigma2=1, rho=0.5)"
LONG_TEXT = "A paragraph.\n\n" * 60
RUN_ALL, RESTART = "Run All Cells", "Restart Kernel and Run All Cells…"


def write(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path.parent.mkdir(parents=True, exist_ok=True)
    notebooks.write(new_notebook(cells=list(cells), metadata=kernel), path)


def save(page):
    """Save, and return the notebook that the browser sent."""
    # Chromium reports a large body only of a request that passes through a route.
    page.route("**/api/contents/**", lambda route: route.continue_())
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "api/contents" in response.url
    ) as saving:
        page.keyboard.press("ControlOrMeta+s")
    return saving.value.request.post_data_json["content"]


@pytest.fixture
def run(page, choose):
    def by_menu(command):
        choose("Run", command)
        if command == RESTART:
            page.get_by_role("button", name="Confirm Kernel Restart").click()

    return by_menu


def test_a_slider_figure_is_a_picture_until_it_is_run_again(page, mlrlearn, run, tmp_path):
    path = tmp_path / "slider.ipynb"
    write(path, new_code_cell(SLIDER))
    slider, figure = page.get_by_role("slider"), page.locator(".jp-OutputArea img")
    with mlrlearn("start", ".", notebook=path.name):
        run(RUN_ALL)
        expect(slider).to_have_count(3)
        sent = save(page)
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")

    # The first release stored what the browser sent, and signed it.
    as_released = nbformat.from_dict(sent)
    assert "vnd.jupyter.widget" in nbformat.writes(as_released)
    nbformat.write(as_released, path)
    with NotebookNotary(data_dir=str(tmp_path / "data")) as notary:
        notary.sign(notebooks.read(path))
    with mlrlearn("start", ".", notebook=path.name):
        expect(figure).to_have_attribute("alt", re.compile(r"Covariance 0\.50"))
        expect(slider).to_have_count(0)
        run(RUN_ALL)
        slider.last.press("Home")
        expect(figure).to_have_attribute("alt", re.compile(r"Covariance −0\.95"))


def test_a_run_that_fails_shows_where_and_keeps_what_is_below(page, mlrlearn, run, tmp_path):
    path, stray = tmp_path / "lab.ipynb", tmp_path / "stray.txt"
    write(
        path,
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_markdown_cell("# Folded", metadata={"jp-MarkdownHeadingCollapsed": True}),
        new_markdown_cell(LONG_TEXT),
        new_code_cell("# a long cell\n" * 60 + "word = open('stray.txt').read()"),
        new_markdown_cell(f"# Open\n\n{LONG_TEXT}"),
        new_code_cell(SLIDER),
        new_code_cell("print(word)"),
        new_markdown_cell(LONG_TEXT),
    )
    last = page.locator(".jp-CodeCell").last
    error = page.locator(".jp-OutputArea-output").get_by_text("No such file or directory")
    notice = page.locator(".Toastify__toast")
    stray.write_text("first", encoding="utf-8")
    with mlrlearn("start", ".", notebook=path.name):
        run(RUN_ALL)
        expect(last.locator(".jp-OutputArea-output")).to_have_text("first")
        stray.unlink()
        for command, number in ((RUN_ALL, 6), (RESTART, 2)):
            run(command)
            expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text(f"[{number}]:")
            expect(error).to_be_in_viewport()
            expect(notice.last).to_contain_text("stopped")
            expect(last.locator(".jp-InputPrompt")).to_have_text("[4]:")
            expect(page.locator(".jp-OutputArea img")).to_have_count(1)
        save(page)
        assert notebooks.read(path).cells[-2].outputs[0].text == "first\n"

        stray.write_text("second", encoding="utf-8")
        run(RUN_ALL)
        expect(last.locator(".jp-OutputArea-output")).to_have_text("second")
        expect(notice).to_have_count(0)


def test_a_run_ends_with_its_kernel_and_shows_where_that_crashed(page, mlrlearn, run, tmp_path):
    wait = "import os, time\nprint('Waiting')\nwhile not os.path.exists('go'): time.sleep(0.05)"
    crash = "if os.path.exists('crash'): os._exit(1)"
    write(tmp_path / "slow.ipynb", *map(new_code_cell, [wait, crash, "print(6 * 7)"]))
    prompts, outputs = page.locator(".jp-InputPrompt"), page.locator(".jp-OutputArea-output")
    notice = page.locator(".Toastify__toast")
    with mlrlearn("start", ".", notebook="slow.ipynb"):
        run(RUN_ALL)
        expect(outputs).to_have_text(["Waiting"])
        expect(prompts).to_have_text(["[*]:"] * 3)
        with page.expect_response(re.compile("/restart")):
            run(RESTART)
        (tmp_path / "go").touch()
        expect(prompts).to_have_text(["[1]:", "[2]:", "[3]:"])
        expect(notice).to_have_count(0)

        (tmp_path / "crash").touch()
        run(RUN_ALL)
        expect(notice).to_contain_text("stopped")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text(crash)
        expect(outputs).to_have_text(["Waiting", "42"])


def test_opening_a_notebook_does_not_mark_it_as_changed(page, mlrlearn, choose):
    with mlrlearn("start", notebook=notebooks.find("cheddar").as_posix()):
        tab = page.locator(".lm-DockPanel-tabBar .jp-mod-current")
        expect(tab).to_have_text("01_cheddar.ipynb")
        assert "jp-mod-dirty" not in tab.get_attribute("class")
        choose("Edit", "Clear Outputs of All Cells")
        expect(tab).to_have_class(re.compile("jp-mod-dirty"))


def test_an_upgrade_opens_on_what_is_new(page, mlrlearn, tmp_path):
    folder, lab = tmp_path / "course", "labs/01_cheddar.ipynb"
    editions.Record(copied={lab: "an older one"}, written={lab: "an older one"}).save(folder)
    write(folder / lab, new_code_cell("my_work = 1"))
    with mlrlearn(ready=".jp-MarkdownViewer h1"):
        news = page.locator(".jp-MarkdownViewer")
        expect(news.get_by_role("link", name=lab)).to_be_visible()
        news.get_by_role("link", name="front page").click()
        expect(page).to_have_url(re.compile("lectures/00_start_here.ipynb"))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_command_works_in_jupyterlabs_terminal(page, mlrlearn, tmp_path, monkeypatch):
    """This user's login shell sets PATH afresh, as Debian's does."""
    (tmp_path / ".bash_profile").write_text("PATH=/usr/bin:/bin\n", encoding="utf-8")
    for name, value in {"HOME": tmp_path, "SHELL": shutil.which("bash"), "PATH": "/bin"}.items():
        monkeypatch.setenv(name, str(value))
    printed = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: printed.append(f)))
    with mlrlearn("start", "work"):
        page.keyboard.press("ControlOrMeta+Shift+l")
        page.locator(".jp-LauncherCard", has_text="Terminal").click()
        expect(page.locator(".lm-DockPanel-tabBar .jp-mod-current")).to_contain_text("Terminal")
        page.locator(".xterm-screen").click()
        page.keyboard.type("mlrlearn fresh lab2; exit\n")
        expect(page.locator(".xterm-screen")).to_have_count(0)
    assert (tmp_path / "work/labs/02_scratch_old1.ipynb").exists(), printed
