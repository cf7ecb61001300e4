"""Where slides begin, and what the page is told about each cell."""

import re
from html import unescape

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from mlrlearn.course.slides import deck


def marked(role):
    return {"slideshow": {"slide_type": role}}


def words(cell):
    return unescape(re.sub("<[^>]*>", "", cell.get("html") or cell["code"])).strip()


def described(*cells):
    return deck.slides(new_notebook(cells=list(cells)))


def test_slides_begin_where_the_author_says():
    slides = described(
        new_code_cell("first = 1", metadata=marked("skip")),
        new_markdown_cell("One", metadata=marked("slide")),
        new_markdown_cell("# Still one"),
        new_markdown_cell("Aside", metadata=marked("notes")),
        new_raw_cell("raw"),
        new_markdown_cell("", metadata=marked("subslide")),
        new_markdown_cell("Two"),
    )
    assert [[(words(cell), cell["unseen"]) for cell in slide] for slide in slides] == [
        [("first = 1", True), ("One", False), ("Still one", False), ("Aside", True)],
        [("Two", False)],
    ]


def test_a_notebook_with_no_marks_is_cut_at_its_headings():
    slides = described(*map(new_markdown_cell, ["# A", "text", "## B", "#### small", "### C"]))
    assert [list(map(words, slide)) for slide in slides] == [["A", "text"], ["B", "small"], ["C"]]
    assert described() == [[]]


def test_opening_imports_are_set_apart_unless_the_code_is_wanted():
    source = "from os import (\n    sep,\n)\nimport re\n\n# why\nsep"
    text = new_markdown_cell("Text")
    [[_, imports, rest]] = described(text, new_code_cell(source))
    assert (words(imports), words(rest)) == (
        "from os import (\n    sep,\n)\nimport re",
        "# why\nsep",
    )
    assert not rest["wanted"]
    for cells in (
        [text, new_code_cell(source, metadata={"tags": ["show-code"]})],
        [text, new_code_cell(source, metadata=marked("fragment"))],
        [new_code_cell(source)],
    ):
        whole = described(*cells)[0][-1]
        assert (words(whole), whole["wanted"]) == (source, True)
