import csv
import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from click.testing import CliRunner

from mlrlearn.classroom.instructor.reports.readings import beginning
from mlrlearn.classroom.instructor.reports.summary import commonest
from mlrlearn.course.cli import main
from mlrlearn.exercises import Exercise, Mistake, Number, Study
from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.judge import judge
from mlrlearn.exercises.sections import Reading

MARKUP = "<script>alert(1)</script> & $x$"


def write(sitting, number, text):
    [cell] = [one for one in sitting.notebook.cells if f"conclusion-{number}" in str(one.metadata)]
    cell.source += f"\n{text}"


@pytest.fixture
def mistaken(sit, right):
    """Two students divide by n. One of them also gives a wrong R², and one a right one."""
    for student in ("007", "008"):
        sitting = sit(student)
        sitting.check(7, sigma2=right(sitting.data)[7]["sigma2"] * 26 / 30)
        sitting.check(8, r2=0.001 if student == "007" else right(sitting.data)[8]["r2"])
        write(sitting, 7, f"The words of {student}.")
        sitting.save()


def test_the_class_report_counts_scores_and_mistakes(mistaken, grade):
    page = grade().page("class")
    assert "2 of 4" in page and "<strong>0.5</strong> out of 3" in page
    assert re.findall(r'aria-label="(\d) all right, (\d) partly right, (\d) \D+(\d)', page) == [
        *(tuple("0020"), tuple("1010"), tuple("0002"))
    ]
    assert re.search(r">2</td><td[^>]*>SSE/n for SSE/\(n − p\)\s*</td><td[^>]*>7<", page)


def test_prose_is_gathered_and_a_feedback_page_has_only_its_own(mistaken, grade):
    report = grade()
    assert re.findall(r"words of (\d+)", report.page("conclusions")) == ["007", "008"]
    assert "words of 007" in report.page("feedback/007")
    assert not re.search("008|Second", report.page("feedback/007"))


def test_every_link_arrives_and_nothing_is_fetched(mistaken, grade):
    out = grade().out
    for path in out.rglob("*.html"):
        page = path.read_text(encoding="utf-8")
        assert not re.search(r"<script|<link|src=|https?:", page)
        for link in re.findall(r'href="([^"]+)"', page):
            if link.startswith("#"):
                assert f'id="{link[1:]}"' in page
            else:
                assert path.parent == out and (out / link).is_file()
    for name in ("class.html", "feedback/007.html"):
        page = (out / name).read_text(encoding="utf-8")
        assert "Lecture 4: The unbiased estimator" in page and "<math" in page


def test_links_go_to_the_site_if_there_is_one(mistaken, grade, mlrlearn):
    report = grade("inbox", "--site", "https://example.org/mlr/")
    link = "https://example.org/mlr/lectures/04_estimating_the_variance.html#The-unbiased-estimator"
    assert link in report.page("class") and link in report.page("feedback/007")
    assert "web address" in mlrlearn("grade", "set", "inbox", "--out", "r", "--site", "x").output


@pytest.mark.parametrize("name", bundled_names())
def test_every_section_that_a_lab_cites_can_be_quoted(name):
    exercises = find_lab(name).exercises
    cited = {one.section for exercise in exercises for one in (exercise, *exercise.mistakes)}
    for section in filter(None, cited):
        html = re.sub(r"<code>.*?</code>", "", beginning(section))
        assert html and not re.search(r"\$|-error|href=", html), section


def test_students_text_stays_text(course, sit, grade, set_lab):
    set_lab("cheddar", {"a&b #1": MARKUP}, Path("set"), seed=7)
    sitting = sit("a&b #1")
    sitting.check(7, sigma2=MARKUP)
    sitting.check(8, r2={MARKUP: 1, "`<i>`": 2})
    write(sitting, 7, MARKUP)
    sitting.save()
    sitting.save("again.ipynb")
    report = grade()
    for name in ("class", "conclusions", "feedback/a&b #1"):
        page = report.page(name)
        assert "<script" not in page and "<i>" not in page and MARKUP in unescape(page)
    assert 'href="feedback/a%26b%20%231.html"' in report.page("class")


def test_grades_open_in_excel_and_no_text_is_a_formula(course, grade, set_lab):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1+1", 'b;"=1', "Anne-Marie, Β."]
    set_lab("cheddar", {f"-{at}": name for at, name in enumerate(names)}, Path("set"), seed=8)
    report = grade()
    content = (report.out / "grades.csv").read_bytes()
    assert content.startswith("\ufeffid,name,score,out_of,status,".encode())
    assert "\r\n007,Ελένη,,3,missing,".encode() in content
    assert report.rows["'-7"]["name"] == names[7]
    for separator in ",;":
        rows = csv.reader(content.decode().splitlines(), delimiter=separator)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


def test_a_report_is_never_overwritten(course, grade, mlrlearn):
    grades = grade().out / "grades.csv"
    grades.write_text("amended", encoding="utf-8")
    result = mlrlearn("grade", "set", "inbox", "--out", grades.parent)
    assert result.exit_code == 1 and "nothing is overwritten" in result.output
    assert grades.read_text(encoding="utf-8") == "amended"


def test_a_greek_file_name_can_be_printed_in_a_western_code_page(course):
    Path("inbox/Ελένη.ipynb").touch()
    result = CliRunner(charset="cp1252").invoke(main, ["grade", "set", "inbox", "--out", "r"])
    assert result.exit_code == 0 and ".ipynb (unreadable)" in result.output


def test_a_long_run_shows_progress_even_in_a_log(course, grade):
    for at in range(101):
        Path(f"inbox/{at}.txt").touch()
    assert re.search(r"Reading files\s+100 done\s+Grading", grade().output)


def test_mistakes_are_counted_by_id_whatever_their_words_and_reading():
    notes = Reading("the notes", "https://example.org/notes")
    slips = [Mistake(name, "", {"x": 2}, id="doubled") for name in ("twice x", "2x")]
    exercises = [
        Exercise(number, "", section, {"x": Number()}, {"x": 1}, [], [slip])
        for number, section, slip in zip((1, 2), (notes, None), slips, strict=True)
    ]
    grades = [
        SimpleNamespace(
            student=SimpleNamespace(id=one.number),
            verdicts=[judge(one, Study(pd.DataFrame()), {"x": 2})],
        )
        for one in exercises
    ]
    [tally] = commonest(grades)
    assert (tally.students, tally.exercises, tally.section) == (2, [1, 2], notes)


def test_the_class_page_lists_every_student_with_a_score_and_a_link(mistaken, grade):
    everyone = grade().page("class").partition("Every student")[2]
    assert re.findall(r'feedback/(\d+)\.html.*"Score">(\d*)<', everyone) == [
        *(("007", "0"), ("008", "1"), ("009", ""), ("010", ""))
    ]


def test_an_interval_given_as_a_table_is_shown_as_its_ends(course, set_lab, sit, grade):
    set_lab("cheddar", {"1": ""}, "new", "4")
    sitting = sit("1", "new")
    sitting.check(4, h2s_90=pd.DataFrame({"fit": 77, "lower": 1.5, "upper": 6}, index=["H2S"]))
    sitting.save()
    assert ">[1.5, 6]<" in grade(folder="new").page("feedback/1")
