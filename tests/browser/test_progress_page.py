"""A student works, shuts down, and comes back."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import mlrlearn as mlr
from tests.browser.readers import wait_for


def has_saved_tab(folder, name):
    layouts = folder.glob("course/.jupyterlab/workspaces/*.jupyterlab-workspace")
    return any(f'"current":"notebook:{name}"' in layout.read_text("utf-8") for layout in layouts)


def test_the_front_page_opens_on_yesterdays_progress(page, mlrlearn, choose, in_front, tmp_path):
    cell = new_code_cell('import mlrlearn as mlr\nmlr.lab("cheddar").check(7, sigma2=10.13**2)')
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (tmp_path / "course").mkdir()
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), tmp_path / "course" / "mine.ipynb")
    with mlrlearn("start", notebook="mine.ipynb"):
        choose("Run", "Run All Cells")
        expect(page.get_by_text("Exercise 7: right")).to_be_visible()
        wait_for(lambda: has_saved_tab(tmp_path, "mine.ipynb"), "JupyterLab to save its tabs")
    with mlrlearn("start", notebook="lectures/00_start_here.ipynb"):
        tabs = page.locator(".lm-DockPanel-tabBar")
        expect(tabs.get_by_text("mine.ipynb")).to_be_visible()
        front = in_front()
        shown = front.locator(".jp-OutputArea", has_text="Your progress")
        expect(shown).to_contain_text("The cheddar lab: 1 of 15 exercises right")
        assert "00_start_here.ipynb" not in page.locator(".jp-mod-dirty").all_inner_texts()
        # The page's own wrong answer to exercise 7 is a demonstration, and takes no tick away.
        prompts = front.locator(".jp-CodeCell .jp-InputPrompt")
        choose("Edit", "Clear Outputs of All Cells")
        expect(prompts.first).to_have_text("[ ]:")
        choose("Run", "Run All Cells")
        expect(front.get_by_text("Exercise 7: hint 1 of 2")).to_be_attached()
        assert "1 of 15" in str(mlr.lab("cheddar").progress())
        expect(shown).to_contain_text("The cheddar lab: 1 of 15 exercises right")
        shown.get_by_text("Next: exercise 1 of the cheddar lab").click()
        expect(page).to_have_url(re.compile("labs/01_cheddar.ipynb"))
