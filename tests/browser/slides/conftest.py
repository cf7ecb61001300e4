"""A lecturer at the keyboard, in front of a page of slides."""

import json
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_notebook
from playwright.sync_api import expect

MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")
LEAF_THROUGH = Path(__file__).with_name("leaf_through.js").read_text(encoding="utf-8")
FORWARD = [" ", "PageDown", "ArrowRight"]
SLIDE_IS_UP = "section:not([hidden])"
WHOLE_LECTURE = 240_000  # milliseconds for running every cell, on a busy machine


class Lecturer:
    def __init__(self, page):
        self.page = page
        self.slide = page.locator(SLIDE_IS_UP)
        self.place = page.locator("footer output")
        self.crashes = []
        page.on("pageerror", lambda error: self.crashes.append(error.stack))

    def wait_for(self, state="ready"):
        expect(self.page.locator("body")).to_have_attribute(
            "data-state", state, timeout=WHOLE_LECTURE
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def look(self):
        # As text, since Playwright would pass the numbers one by one.
        return json.loads(self.page.evaluate(f"JSON.stringify(({MEASURE})())"))

    def sees(self):
        return " ".join(self.slide.inner_text().split())

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(requestAnimationFrame)")  # by when the page has been told

    def retype(self, code):
        """Replace the code of the last cell in view."""
        self.slide.locator(".input pre:visible").last.click()
        self.press("ControlOrMeta+A")
        self.page.keyboard.type(code)

    def give_whole_talk(self, pictures=None):
        """Go from the first slide to the last by keyboard, fidgeting, and list what was wrong."""
        keys = cycle(FORWARD)
        fidgets = cycle([self._click, self._click_margin, self._turn_wheel])
        self.press("Home")
        views = [self.look()]
        while True:
            if views[-1]["slider"]:
                self._move_slider(views[-1])
            next(fidgets)(views[-1])
            views.append(self.look())
            if pictures:
                self.page.screenshot(path=f"{pictures}_{views[-1]['place'].split()[0]}.png")
            self.press(next(keys))
            views.append(self.look())
            if set(views[-1]["shown"]) <= set(views[-2]["shown"]):
                return _faults(views)

    def leaf_through(self):
        """Do the same with no fidgeting, from within the page, so that it need not be painted."""
        self.press("Home")
        script = f"keys => JSON.stringify(({LEAF_THROUGH})(keys, {MEASURE}))"
        return _faults(json.loads(self.page.evaluate(script, FORWARD)))

    def _click(self, view):
        self.page.mouse.click(*(view["answer"] or view["heading"] or (2, 300)))

    def _click_margin(self, _view):
        self.page.mouse.click(2, 300)

    def _turn_wheel(self, _view):
        self.page.mouse.move(400, 300)
        self.page.mouse.wheel(0, 120)

    def _move_slider(self, view):
        figure = self.slide.locator(".widgets img:visible").first
        before = figure.get_attribute("alt")
        self.page.mouse.click(*view["slider"])
        expect(figure).not_to_have_attribute("alt", before)


def _faults(views):
    faults = list(dict.fromkeys(fault for view in views for fault in _faults_of_one(view)))
    if set(views[-1]["due"]).difference(*(view["shown"] for view in views)):
        faults.append(f"{views[-1]['place']}: a press showed nothing new, with parts unseen")
    return faults


def _faults_of_one(view):
    for part in view["outside"]:
        yield f'{view["place"]}: "{part}" is off the screen'
    for kind, least in (("text", 22), ("code", 18)):
        if view[kind] < least:
            yield f"{view['place']}: the {kind} is {view[kind]:.0f} px"


@pytest.fixture
def lecturer_at():
    """Put a lecturer in front of a page, on which no script may then fail."""
    lecturers = []

    def place(page):
        lecturers.append(Lecturer(page))
        return lecturers[-1]

    yield place
    assert [crash for lecturer in lecturers for crash in lecturer.crashes] == []


@pytest.fixture
def presenting(mlrlearn, page, lecturer_at, tmp_path):
    """Present a lecture by its name, or a notebook made of these cells, once its code has run."""

    @contextmanager
    def present(lecture):
        if not isinstance(lecture, str):
            nbformat.write(new_notebook(cells=lecture), tmp_path / "my talk.ipynb")
            lecture = "my talk.ipynb"
        lecturer = lecturer_at(page)
        with mlrlearn("present", lecture, ready=SLIDE_IS_UP) as lecturer.server:
            lecturer.wait_for()
            yield lecturer

    return present
