"""Every slide of every lecture fits on a 1280 × 720 screen, with its code run and sliders live.

Set SLIDE_PICTURES to a folder to get a picture of each slide.
"""

import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from mlrlearn import notebooks

LECTURES = [
    path
    for path in notebooks.bundled("lectures")
    if "01" <= path.name[:2] <= "99" or '"slide_type"' in path.read_text(encoding="utf-8")
]
SLIDE = {"slideshow": {"slide_type": "slide"}}

# Wide code, tables and formulas scroll inside their own boxes, so each box is measured.
MEASURE = """async () => {
    await new Promise(requestAnimationFrame);
    const all = [...document.querySelectorAll('.jp-Deck .jp-Cell')];
    const cells = all.filter(cell => cell.matches('.jp-deck-mod-onscreen'));
    const parts = cells.flatMap(cell => [...cell.querySelectorAll('div, pre, mjx-container')]);
    const boxes = parts.filter(part => part.clientWidth > 100 && part.checkVisibility());
    const scrolls = (box, axis) => getComputedStyle(box)[axis] !== 'visible';
    const hidden = (axis, size) => Math.max(0, ...boxes.filter(box => scrolls(box, axis))
        .map(box => box['scroll' + size] - box['client' + size]));
    const top = cells[0].getBoundingClientRect().top;
    const bottom = cells.at(-1).getBoundingClientRect().bottom;
    return {
        first: all.indexOf(cells[0]),
        tall: Math.round(Math.max(0, bottom - top - innerHeight) + hidden('overflowY', 'Height')),
        wide: hidden('overflowX', 'Width'),
    };
}"""


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def run_every_cell(page, notebook):
    """Press the key that runs the lecture, and wait until it is back on its first slide."""
    expect(page.locator(".jp-Deck .jp-deck-mod-onscreen").first).to_be_visible()
    cells = page.locator(".jp-Deck .jp-Cell")
    expect(cells).to_have_count(len(notebook.cells))
    page.keyboard.press("Space")
    expect(cells.first).not_to_contain_class("jp-mod-active")
    page.keyboard.press("Shift+E")
    expect(cells.first).to_contain_class("jp-mod-active")
    assert page.locator(".Toastify__toast").all_text_contents() == []  # such as "not ready to run"
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    expect(prompts.filter(has_text="*")).to_have_count(0)
    counts = [f"[{number + 1}]:" for number in range(prompts.count())]
    assert prompts.all_text_contents() == counts, "a cell failed, so the later ones were not run"
    expect(page.get_by_text("Loading widget")).to_have_count(0)


def overflowing(page, path):
    """Step through the open deck with the space bar, and describe each slide that overflows."""
    notebook = notebooks.read(path)
    run_every_cell(page, notebook)
    shown = [
        i for i, cell in enumerate(notebook.cells) if slide_type(cell) not in ("skip", "notes")
    ]
    slides = {}
    for index, following in zip(shown, [*shown[1:], None], strict=True):
        expect(page.locator(".jp-Deck .jp-Cell").nth(index)).to_contain_class("jp-mod-active")
        if following is None or slide_type(notebook.cells[following]) in ("slide", "subslide"):
            size = page.evaluate(MEASURE)
            slides[size["first"]] = size
            if folder := os.environ.get("SLIDE_PICTURES"):
                picture = Path(folder, f"{path.stem}_{len(slides):02}.png")
                page.screenshot(path=picture, animations="disabled")
        page.keyboard.press("Space")
    return [
        f'slide {number}, "{" ".join(notebook.cells[first].source.split()[:8])}": '
        f"{size[excess]} px too {excess}"
        for number, (first, size) in enumerate(slides.items(), start=1)
        for excess in ("tall", "wide")
        if size[excess] > 1
    ]


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_no_slide_overflows(lecture, page, mlrlearn):
    with mlrlearn("present", lecture.stem):
        faults = overflowing(page, lecture)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_each_kind_of_overflow_is_noticed(page, mlrlearn, tmp_path):
    sources = [
        new_markdown_cell("# Fits\n\n$$x^2$$", metadata=SLIDE),
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_markdown_cell("Tall\n\n" + "line\n\n" * 25, metadata=SLIDE),
        new_markdown_cell("Formula\n\n$$" + "x + " * 60 + "x$$", metadata=SLIDE),
        new_code_cell("code = '" + "x" * 150 + "'", metadata=SLIDE),
        new_code_cell("print('line\\n' * 40)", metadata=SLIDE),
        new_markdown_cell("Fits too", metadata=SLIDE),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    path = tmp_path / "my talk.ipynb"
    nbformat.write(new_notebook(cells=sources, metadata=kernel), path)
    with mlrlearn("present", path.name):
        faults = overflowing(page, path)
    assert [(fault.split(",")[0], fault.split()[-1]) for fault in faults] == [
        ("slide 2", "tall"),
        ("slide 3", "wide"),
        ("slide 4", "wide"),
        ("slide 5", "tall"),
    ]
