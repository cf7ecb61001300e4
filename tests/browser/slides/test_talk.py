"""What happens in a talk, off the straight path."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import Error, expect

SLIDE = {"slideshow": {"slide_type": "slide"}}
FRAGMENT = {"slideshow": {"slide_type": "fragment"}}
ANSWER = "<details><summary>Answer</summary>\n\n{}\n\n</details>"
PROOF = 'derive(m.P @ m.P @ m.P, (m.P @ m.P, "first"), (m.P @ m.I, "second"), (m.P, "third"))'
CHECKER = "from mlrlearn.proofs import derive, linear_model\nm = linear_model()"


def slide(text):
    return new_markdown_cell(text, metadata=SLIDE)


def test_a_proof_comes_a_step_at_a_time_and_can_be_spoiled_without_harm(presenting, tmp_path):
    cells = [
        slide("Claim"),
        new_code_cell(CHECKER),
        new_code_cell(f"proof = {PROOF}\nproof"),
        new_markdown_cell("Done."),
        slide("Later"),
        new_code_cell("len(proof.steps)"),
        new_code_cell("6 * 7"),
    ]
    with presenting(cells) as lecturer:
        saved = (tmp_path / "my talk.ipynb").read_bytes()

        def words():
            return re.findall(r"linear_model|derive|first|second|third|Done", lecturer.sees())

        assert words() == ["first"]
        lecturer.press("Space")
        assert words() == ["first", "second"]
        lecturer.press("Space")
        assert words() == ["first", "second", "third", "Done"]
        lecturer.press("Shift+Space")
        assert words() == ["first", "second"]

        lecturer.press("c")
        assert "linear_model" in words()
        lecturer.retype("proof = derive(m.P, (m.I, 'spoiled'))")
        lecturer.press("Shift+Enter")
        expect(lecturer.slide.locator(".error")).to_contain_text("counterexample")
        assert lecturer.look()["outside"] == []

        lecturer.press("Shift+E")
        lecturer.wait_for()
        lecturer.press("End")
        expect(lecturer.slide.locator(".output")).to_have_text(
            ["3", re.compile("is its earlier one.*NameError", re.DOTALL), "42"]
        )

        expect(lecturer.page).to_have_url(re.compile("#2$"))
        lecturer.page.reload()
        lecturer.wait_for()
        expect(lecturer.place).to_have_text("2 / 2")
        assert lecturer.page.locator(".error").count() == 0
    assert (tmp_path / "my talk.ipynb").read_bytes() == saved


def test_a_clicker_moves_the_talk_on_whatever_was_touched(presenting):
    controls = "import ipywidgets as w\nw.interact(lambda n=5, kind=['a', 'b']: print(kind * n));"
    cells = [
        slide(f"# Title\n\n{ANSWER.format('Yes.')}"),
        new_code_cell("print('code')"),
        new_code_cell(controls),
        slide("Next"),
    ]
    with presenting(cells) as lecturer:
        page, here = lecturer.page, lecturer.slide
        touches = [
            lambda: page.mouse.click(900, 660),
            lambda: here.locator("h1").dblclick(),
            lambda: here.locator("[type=range]").click(),
            lambda: here.locator("select").focus(),
            lambda: page.get_by_label("Back").focus(),
            lambda: here.locator("summary").focus(),
        ]
        for key in ("Space", "PageDown", "ArrowRight", "ArrowDown"):
            for touch in touches:
                here.locator("summary").click()
                touch()
                lecturer.press(key)
                assert lecturer.sees() == "Next"
                assert page.evaluate("getSelection().toString()") == ""
                lecturer.press("Home")

        here.locator(".input pre").first.click()
        lecturer.press("End", "Space", "c")
        assert here.locator(".input pre").first.text_content() == "print('code') c"
        lecturer.press("PageDown", "PageDown")
        assert lecturer.sees() == "Next"
        for key in ("PageUp", "ArrowLeft", "ArrowUp", "Shift+Space"):
            lecturer.press("End", key)
            assert "Yes." in lecturer.sees()

        for key, full in (("f", True), ("F5", False)):
            lecturer.press(key)
            expect(page.locator("html:fullscreen")).to_have_count(int(full))


def test_the_common_widgets_are_live(presenting):
    code = (
        "import ipywidgets as w\n"
        "def show(n=5, x=(0.0, 1.0, 0.25), kind=['a', 'b'], on=False, name='me'):\n"
        "    print(n, x, kind, on, name)\n"
        "w.interact(show);"
    )
    button = (
        "b = w.Button(description='Go')\nb.on_click(lambda _: setattr(b, 'description', 'Gone'))"
    )
    with presenting([new_code_cell(code), new_code_cell(f"{button}\nb")]) as lecturer:
        here = lecturer.slide
        expect(here.locator(".printed")).to_have_text("5 0.5 a False me")
        here.locator("[type=range]").last.focus()
        lecturer.press("Shift+ArrowRight")
        here.locator("select").select_option("b")
        here.locator("[type=checkbox]").check()
        here.locator("[type=text]").fill("you")
        here.get_by_text("Go", exact=True).click()
        expect(here.locator(".printed")).to_have_text("5 0.75 b True you")
        expect(here.locator("button")).to_have_text("Gone")


def test_shift_e_is_the_way_out_of_a_crash_and_of_an_endless_loop(presenting):
    with presenting([slide("Title"), new_code_cell("1 + 1")]) as lecturer:
        lecturer.retype("import os\nos._exit(1)")
        lecturer.press("Shift+Enter")
        expect(lecturer.page.get_by_text("Python has stopped")).to_be_visible()
        lecturer.retype("1")
        lecturer.press("Escape", "Shift+E")
        lecturer.wait_for()
        lecturer.retype("print('looping', flush=True)\nwhile True: pass")
        lecturer.press("Shift+Enter")
        expect(lecturer.slide.locator(".output")).to_have_text("looping")
        lecturer.retype("x = 20\nx + 1")
        lecturer.press("Escape", "Shift+E")
        expect(lecturer.slide.locator(".output")).to_have_text("21")
        lecturer.retype("x = 0")
        lecturer.press("Shift+Enter")
        expect(lecturer.slide.locator(".output")).to_have_count(0)
        assert lecturer.sees() == "Title x = 0"


def test_what_is_too_long_for_one_screen_is_shown_on_several(presenting):
    lines = [f"Line {number}." for number in range(30)]
    steps = ", ".join(f'(m.P, "step {number}")' for number in range(14))
    cells = [
        slide("# Prose\n\n" + "\n\n".join(lines)),
        slide("".join(f"1. {line}\n" for line in lines)),
        slide("Question\n\n" + ANSWER.format("\n\n".join(lines))),
        slide("| Name |\n|---|\n" + "".join(f"| {line} |\n" for line in lines)),
        slide("$$" + "x + " * 40 + "x$$"),
        new_markdown_cell("A fragment", metadata=FRAGMENT),
        new_code_cell("print('" + "wide " * 40 + "')", metadata=FRAGMENT),
        new_code_cell("import os\n2", outputs=[new_output("stream", text="2")], metadata=FRAGMENT),
        slide("Proofs"),
        new_code_cell(f"{CHECKER}\nderive(m.P @ m.P, {steps})"),
        new_code_cell("%%prove\n(I - P)(I - P)\n= I - 2P + PP\n= I - P  by PP = P"),
        new_code_cell("from mlrlearn.proofs import independent\nindependent(m.beta_hat, m.SSE)"),
        slide(ANSWER.format("An answer by itself.")),
    ]
    with presenting(cells) as lecturer:
        assert lecturer.page.locator(".folded + .output > .mlr-derivation").count() == 3
        assert lecturer.give_whole_talk() == []
        forward = lecturer.place.text_content()
        for _ in range(70):
            before = lecturer.look()
            lecturer.press("PageUp")
            assert lecturer.look()["shown"] != before["shown"] or before["place"] == "1.1 / 7"
        assert (forward, lecturer.place.text_content()) == ("7 / 7", "1.1 / 7")


def test_a_long_left_side_comes_with_its_step_on_the_same_screen(presenting):
    rows = [
        f'<tr class="mlr-start"><td>left</td></tr><tr class="mlr-step"><td>step {number}</td></tr>'
        for number in range(15)
    ]
    with presenting([slide(f'<table class="mlr-derivation">{"".join(rows)}</table>')]) as lecturer:
        for number in range(15):
            assert re.fullmatch(rf"(left step \d+ )*left step {number}", lecturer.sees())
            lecturer.press("Space")
        expect(lecturer.place).to_have_text("1.2 / 1")


def test_a_printout_that_cannot_fit_is_noticed_and_scrolls(presenting):
    cells = [new_code_cell("print(*range(60), sep='\\n')", metadata=SLIDE), slide("Next")]
    with presenting(cells) as lecturer:
        faults = " ".join(lecturer.give_whole_talk())
        assert "is off the screen" in faults and "the code is 16 px" in faults
        assert " ".join(lecturer.leaf_through()) == faults
        lecturer.press("Home", "Space")
        stage = lecturer.page.locator("main")
        lecturer.press("Space")
        assert stage.evaluate("stage => stage.scrollTop") > 0
        lecturer.press("Space", "Space")
        assert lecturer.sees() == "Next"


def test_a_link_runs_nothing_and_cannot_end_the_talk(presenting, tmp_path):
    script = "<img src=none onerror=\"document.title='ran'\"><b>stored</b>"
    other = new_code_cell(
        "open('ran', 'w').close()", outputs=[new_output("display_data", {"text/html": script})]
    )
    cells = [slide("# First"), slide("## The part"), other]
    nbformat.write(new_notebook(cells=cells), tmp_path / "other.ipynb")
    (tmp_path / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', encoding="utf-8"
    )
    with presenting([slide("[See](other.ipynb#The-part) ![dot](dot.svg)")]) as lecturer:
        expect(lecturer.slide.locator("img")).to_have_js_property("naturalWidth", 9)
        with lecturer.page.expect_popup() as opened:
            lecturer.slide.get_by_text("See").click()
        beside = opened.value
        expect(beside.get_by_text("Shift+E runs this notebook")).to_be_visible()
        expect(beside.get_by_text("stored", exact=True)).to_be_visible()
        expect(beside.locator("img")).to_have_js_property("complete", True)
        assert beside.title() == "other"
        assert not (tmp_path / "ran").exists()
        beside.keyboard.press("Shift+E")
        expect(beside.locator("body")).to_have_attribute("data-state", "ready")
        assert (tmp_path / "ran").exists()


def test_only_the_lecturer_gets_in_and_nothing_can_be_saved(presenting, tmp_path):
    settings = tmp_path / "config/jupyter_server_config.json"
    settings.parent.mkdir()
    settings.write_text(
        '{"IdentityProvider": {"token": ""}, "ServerApp": {"ip": "localhost"}}', encoding="utf-8"
    )
    with presenting([slide("Secret")]) as lecturer:
        server, page = lecturer.server, lecturer.page
        assert server.startswith("http://127.0.0.1:")
        with page.context.browser.new_page() as stranger:
            for route in ("slides", "files"):
                stranger.goto(f"{server}{route}/my talk.ipynb")
                assert "/login" in stranger.url
            connect = """address => new Promise((opened, refused) =>
                Object.assign(new WebSocket(address), {onopen: opened, onerror: refused}))"""
            with pytest.raises(Error):
                stranger.evaluate(connect, f"{server.replace('http', 'ws')}kernel/my talk.ipynb")
        assert page.request.get(f"{server}api/contents/my talk.ipynb").status == 404
        assert page.request.get(f"{server}slides/..%2Fother.ipynb").status == 404


def test_a_lecture_that_is_named_runs_by_itself(presenting):
    with presenting("00_start_here") as lecturer:
        assert lecturer.page.title() == "00_start_here"
        assert lecturer.page.locator(".error").count() == 0
