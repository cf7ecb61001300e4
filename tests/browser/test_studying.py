"""A student's first hour, in a real browser, through the real command."""

import json
import re

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from mlrlearn import notebooks

ERROR = "[data-mime-type$='jupyter.stderr'], [data-mime-type$='jupyter.error']"


def write_json(path, content):
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def test_the_cheddar_lab_runs_whatever_jupyter_set_up_the_user_has(
    page, mlrlearn, choose, tmp_path, monkeypatch
):
    other = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    write_json(tmp_path / "data/kernels/python3/kernel.json", other)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    write_json(tmp_path / "config/jupyter_server_config.json", {"IdentityProvider": {"token": ""}})
    lab = notebooks.find("cheddar")
    with mlrlearn("start", notebook=lab.as_posix()) as url:
        stranger = page.context.browser.new_context()
        assert stranger.request.get(f"{url}api/contents").status == 403
        assert url.startswith("http://127.0.0.1:")
        prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
        choose("Edit", "Clear Outputs of All Cells")
        expect(prompts.first).to_have_text("[ ]:")
        choose("Run", "Run All Cells")
        cells = notebooks.read(tmp_path / "course" / lab).cells
        count = sum(cell.cell_type == "code" for cell in cells)
        expect(prompts).to_have_text([f"[{number}]:" for number in range(1, count + 1)])
        assert page.locator(ERROR).all_text_contents() == []
        assert page.locator(".Toastify__toast").all_text_contents() == []  # no news prompt


def test_a_lecture_shows_its_stored_outputs_before_it_is_run(page, mlrlearn):
    with mlrlearn("start", notebook=notebooks.find("4").as_posix()):
        proof = page.locator(".mlr-derivation").first
        proof.scroll_into_view_if_needed()
        expect(proof.locator("mjx-container").first).to_be_visible()
        expect(proof).to_have_css("table-layout", "auto")  # an untrusted output loses its style
        expect(page.locator(".jp-OutputArea img").first).to_have_attribute("alt", re.compile(r"\w"))


def test_moving_a_slider_redraws_its_figure(page, mlrlearn, choose, tmp_path):
    cell = new_code_cell(
        "import mlrlearn as mlr\nmlr.explore.normal().set(sigma1=1, sigma2=1, rho=0.5)"
    )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), tmp_path / "slider.ipynb")
    with mlrlearn("start", ".", notebook="slider.ipynb"):
        choose("Run", "Run All Cells")
        figure = page.locator(".jupyter-widgets img")
        expect(figure).to_have_attribute("alt", re.compile(r"Covariance 0\.50"))
        before = figure.get_attribute("src")
        page.get_by_role("slider").last.press("Home")
        expect(figure).to_have_attribute("alt", re.compile(r"Covariance −0\.95"))
        assert figure.get_attribute("src") != before


def test_the_course_opens_on_its_front_page(page, mlrlearn):
    with mlrlearn():
        expect(page).to_have_url(re.compile("lectures/00_start_here.ipynb"))


def test_uploading_a_file_that_is_not_utf8_shows_no_error(page, mlrlearn, choose, tmp_path):
    content = "ύψος;βάρος\n170;65\n".encode("cp1253")
    with mlrlearn("start"):
        file = {"name": "greek.csv", "mimeType": "text/csv", "buffer": content}
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(file)
        expect(page.locator(".jp-DirListing-item", has_text="greek.csv")).to_be_visible()
        choose("File", "New Launcher")
        expect(page.locator(".lm-DockPanel-tabBar .jp-mod-current")).to_have_text("Launcher")
        assert page.locator(".jp-Dialog, .jp-CSVViewer").count() == 0
    assert (tmp_path / "course/lectures/greek.csv").read_bytes() == content
