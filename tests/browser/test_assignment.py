"""A student does the class's notebook in JupyterLab, with the slips that students make."""

import csv
import shutil

from click.testing import CliRunner
from playwright.sync_api import expect

from mlrlearn.course.cli import main

OPENING = 'lab = mlr.assignment(student="{}", **SHEET)'
VARIANCE = 'lab.check(7, sigma2=mlr.lm("taste ~ .", lab.data).sigma2)'


def is_save(response):
    return response.request.method == "PUT" and "api/contents" in response.url


def test_answers_outlive_a_reload_a_restart_an_error_and_clearing(page, mlrlearn, choose, tmp_path):
    def command(*words):
        result = CliRunner().invoke(main, [*map(str, words)])
        assert result.exit_code == 0, result.output

    def run(words, typed=None):
        """Run the code cell that holds some words, after typing over them. Give its output."""
        found = page.locator(".jp-CodeCell").filter(has_text=words).first
        place = found.get_attribute("data-windowed-list-index")
        cell = page.locator(f".jp-Cell[data-windowed-list-index='{place}']")
        cell.locator(".cm-content:visible, .jp-Placeholder-content:visible").first.click()
        if typed:
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(typed)
        page.keyboard.press("ControlOrMeta+Enter")
        return cell.locator(".jp-OutputArea")

    def saved_and_graded(report):
        with page.expect_response(is_save):
            page.keyboard.press("ControlOrMeta+s")
        command("grade", tmp_path / "set", tmp_path / "lab.ipynb", "--out", tmp_path / report)
        with (tmp_path / report / "grades.csv").open(encoding="utf-8-sig") as file:
            [row] = csv.DictReader(file)
        return row["score"], row["status"]

    roster = tmp_path / "roster.csv"
    roster.write_text("id,name\n0412,Ann Lee\n", encoding="utf-8")
    command("assign", "cheddar", roster, "--out", tmp_path / "set", "--exercises", "2,7")
    shutil.copy(*(tmp_path / "set").glob("*.ipynb"), tmp_path / "lab.ipynb")
    page.set_viewport_size({"width": 1280, "height": 3000})
    with mlrlearn("start", ".", notebook="lab.ipynb"):
        run("Run this cell first")
        expect(run("**SHEET", OPENING.format("412"))).to_contain_text("no student with the id")
        expect(run("**SHEET", OPENING.format("0412"))).to_contain_text("initials A. L.")
        right = run("lab.options").get_by_role("listitem").filter(has_text="All four variables")
        letter = right.locator("strong").inner_text()
        check = f'lab.check(2, correlations=..., pattern="{letter}")'
        expect(run("lab.check(2,", check)).to_contain_text("All four variables")
        with page.expect_response(is_save):
            page.keyboard.press("ControlOrMeta+s")
        page.reload()
        expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_attached()
        expect(run("lab.check(7,", VARIANCE)).to_contain_text("Exercise 7: recorded")
        expect(page.get_by_text("Parts answered so far: 2 of 3.")).to_be_visible()

        choose("Kernel", "Restart Kernel…")
        with page.expect_response(lambda response: "/restart" in response.url):
            page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_attached()
        expect(run("lab.check(7,")).to_contain_text("NameError")
        assert saved_and_graded("after the error") == ("1.5", "graded")

        choose("Edit", "Clear Outputs of All Cells")
        assert saved_and_graded("cleared") == ("", "cleared")
        run("Run this cell first")
        run("**SHEET")
        expect(run("lab.hand_in()")).to_contain_text("Will be graded: sigma2")
        assert saved_and_graded("handed in") == ("1.5", "graded")
