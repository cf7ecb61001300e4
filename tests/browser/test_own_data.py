"""Lab 5 on a file that cannot be read without an argument."""

from playwright.sync_api import expect

LAB = "labs/05_your_own_data.ipynb"


def test_a_failed_run_ends_on_its_error_and_not_on_the_conclusion(page, mlrlearn, choose, tmp_path):
    with mlrlearn(notebook=LAB):
        (tmp_path / "course" / "data" / "airquality.csv").write_text("δόση;y\n1;2\n", "cp1253")
        choose("Run", "Run All Cells")
        error = page.locator(".jp-OutputArea-output", has_text="is not utf-8 text")
        expect(error).to_contain_text('encoding="cp1253"')
        expect(error).to_be_in_viewport()
        expect(page.get_by_role("heading", name="8. Conclude")).not_to_be_in_viewport()
