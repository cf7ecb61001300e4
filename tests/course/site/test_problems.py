"""The site's pages of problems."""

from html import escape

from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.sections import LECTURES


def test_each_kind_has_three_problems_with_their_solutions_folded(site):
    for number, name in LECTURES.items():
        page = (site / "problems" / f"{name}.html").read_text(encoding="utf-8")
        titles = [kind.title for kind in bundled().values() if kind.section.lecture == number]
        assert all(f"<h2>{escape(title, quote=False)}<" in page for title in titles)
        assert page.count("<details><summary>Solution") == 3 * len(titles)
        assert "$" not in page.partition("<article")[2].partition("</article>")[0]
    assert "12.706" in (site / "problems" / "tables.html").read_text(encoding="utf-8")
