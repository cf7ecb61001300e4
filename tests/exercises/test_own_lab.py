"""An instructor's own lab, made and edited as docs/writing-a-lab.md says."""

import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell

import mlrlearn as mlr
from mlrlearn.course.cli import main
from mlrlearn.exercises import Reading, Study, jitter, recipes
from mlrlearn.exercises.authoring.options import read_options
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.judge import judge

PAGE = (Path(__file__).parents[2] / "docs" / "writing-a-lab.md").read_text("utf-8")
SOLUTION = Path("solutions", "houses.ipynb")

rng = np.random.default_rng(3)
HOUSES = pd.DataFrame({"area": rng.integers(40, 160, 40), "age": rng.integers(1, 60, 40)})
HOUSES["price"] = (30 + 2 * HOUSES["area"] - HOUSES["age"] + rng.normal(0, 15, 40)).round(1)
HOUSES["owner"] = [f"private {row}" for row in range(40)]
OLS = smf.ols("price ~ area + age", HOUSES).fit()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)\n```", PAGE, re.S)


def command(*arguments):
    return CliRunner().invoke(main, arguments)


def edit(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def add_cells(*cells):
    solution = nbformat.read(SOLUTION, as_version=4)
    solution.cells += cells
    nbformat.write(solution, SOLUTION)


def tagged(source, tag):
    return new_markdown_cell(source, metadata={"tags": [tag]})


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("houses")):
        HOUSES.to_csv("houses.csv", index=False)
        result = command(*shlex.split(blocks("sh")[0])[1:])
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def folder(drafted, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(drafted, tmp_path / "houses"))
    return Path.cwd()


def test_the_new_lab_checks_diagnoses_hints_and_shows_its_solution(folder):
    lab = mlr.lab("houses.py")
    assert list(lab.data) == ["price", "area", "age"]
    assert lab.check(1, coef=OLS.params, sigma=np.sqrt(OLS.scale), df=37).correct
    assert [one.id for one in lab.check(2, sigma2=OLS.ssr / 40).verdict.mistakes] == ["n_for_df"]
    assert "residual sum of squares" in str(lab.hint(2))
    assert "sigma2 = fit.sse / fit.df_resid" in str(lab.hint(2))
    assert all(f"Exercise {n}: right" in str(lab.solution(n)) for n in range(1, 9))
    copy = Path("houses.ipynb").read_text("utf-8")
    assert "**(b)** This method" in copy
    assert not re.search(r"\[x\]|f_as_check|fit\.sse|private", copy)


def test_the_new_lab_varies_its_data(folder):
    lab = find_lab("houses.py")
    study = Study(lab.variant(np.random.default_rng(0)))
    theirs = smf.ols("price ~ area + age", study.data).fit()
    assert judge(lab.exercise(2), study, {"sigma2": theirs.scale}).correct
    assert not judge(lab.exercise(2), study, {"sigma2": OLS.scale}).correct


def test_the_documented_additions_work_and_can_be_assigned(folder):
    line, report, own, story = blocks("python")
    edit("houses.py", "}\n\n# If", f"{line}\n}}\n\n{own}\n\n{report}\n\n# If")
    edit("houses.py", "STORY = {}", story)
    question, options, _ = blocks("markdown")  # the proof is tried with the proof lab
    worked = 'lab.check(10, spread=fit.sigma / lab.data["price"].mean())'
    add_cells(tagged(question, "student"), tagged(options, "options"))
    add_cells(tagged("## Exercise 10\n\nGive `spread`.", "student"), new_code_cell(worked))
    add_cells(tagged("## Exercise 11\n\nGive `errors`.", "student"))
    add_cells(new_code_cell("lab.check(11, errors=[2])"))
    result = command("refresh", str(SOLUTION))
    assert result.exit_code == 0, result.output
    lab, test = mlr.lab("houses.py"), OLS.t_test("area = 2")
    assert lab.check(9, t=test.tvalue, p_value=test.pvalue, reading="a").correct
    assert lab.check(9, reading="b").verdict.mistakes[0].section.url == "notes.pdf"
    assert "Divide by the mean" in str(lab.check(10, spread=OLS.scale**0.5 / HOUSES.price.median()))
    assert "It says what is held fixed." in str(lab.check(11, errors=[1, 2]))

    Path("roster.csv").write_text("id\n101\n", encoding="utf-8")
    assert command("assign", "houses.py", "roster.csv", "--out", "set").exit_code == 0
    sent = "".join(path.read_text("utf-8") for path in Path("set").rglob("*.ipynb"))
    assert "The slope is probably 2." in sent
    assert not re.search(r"\[x\]|other slopes too|p_value_as|fit\.sse|private", sent)


def test_a_lab_can_be_in_greek_and_cite_its_own_notes_or_nothing(folder):
    edit(SOLUTION, "## Exercise", "## Άσκηση")
    edit(SOLUTION, "Give `sigma2`", "Δείτε τις [σημειώσεις](https://example.org/4). Δώστε `sigma2`")
    edit("houses.py", "(SOLUTION, RECIPES)", "(SOLUTION, RECIPES, cite_lectures=False)")
    add_cells(tagged("## Μέρος 2", "student"))
    result = command("refresh", str(SOLUTION))
    assert result.exit_code == 0, result.output
    assert find_lab("houses.py").exercise(2).section == Reading(
        "σημειώσεις", "https://example.org/4"
    )
    lab = mlr.lab("houses.py")
    assert "σημειώσεις" in str(lab.check(2, sigma2=OLS.ssr / 40))
    said = [lab.check(2, sigma2=OLS.ssr / 40), lab.check(5, r2=OLS.rsquared_adj), lab.hint(5)]
    assert not re.search("lecture|None", str(said))


RAISES = '.plus(mlr.exercises.Mistake("oops", "", lambda study: study.data["nothing"])),'
NO_HEADING = "[it](../../lectures/07_variation_and_f_tests.ipynb#The-share-explaned) Give it as"


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("houses.py", "(MODEL, level=0.95)", "(MODEL, level=0.9)", "solution of exercise 3"),
        ("houses.py", "r_squared(MODEL),", f"r_squared(MODEL){RAISES}", 'exercise 5, .* "oops"'),
        (SOLUTION, "Give it as", NO_HEADING, 'Exercise 5 .* Did you mean "The share explained"'),
        (SOLUTION, "## Exercise 5", "### Exercise 5", "no question for exercise 5"),
        ("houses.py", "r_squared(MODEL)", "criteria(MODEL)", "exercise 5 .* parts: aic, bic"),
        ("houses.py", "    5: recipes.r_squared(MODEL),\n", "", "Exercise 5 has no recipe"),
        ("houses.py", "recipes.r_squared", "recipes.r2", r"Line \d+ of .*r2"),
        (SOLUTION, "`f_as_check`", "`f_as_chek`", r"option \(b\) of exercise 6"),
    ],
)
def test_a_faulty_lab_is_neither_refreshed_nor_assigned(folder, path, old, new, message):
    edit(path, old, new)
    Path("roster.csv").write_text("id\n101\n", encoding="utf-8")
    before = {path: path.read_bytes() for path in folder.rglob("*.ipynb")}
    for arguments in (
        ["refresh", str(SOLUTION)],
        ["assign", "houses.py", "roster.csv", "--out", "a"],
    ):
        result = command(*arguments)
        assert result.exit_code == 1
        assert re.search(message, result.output), result.output
    assert {path: path.read_bytes() for path in folder.rglob("*.ipynb")} == before


@pytest.mark.parametrize(
    "source",
    [
        "Which?\n\n- [x] Yes.\n- [ ] No.",
        "`one`\n\n- [ ] Yes.\n- [ ] No.",
        "`one`\n\n- [x] Yes.\n- [x] No.",
        "`one`\n\n- [x] Yes.",
        "`one`\n\n- [x] Yes.\n- [ ] No.\nThat is wrong because",
        "`one`\n\n- [x] Yes.\n- [ ] No.\n  > **Hasty.** It is\n  wrong because",
        "`one`\n\n- [x] Yes.\n- [ ] No.\n  - [ ] Never.",
        "`one`\n\n- [x] Yes.\n- [ ] No. > **Hasty.** Think.\n\nThe answer is the first.",
    ],
)
def test_doubtful_options_are_refused(source):
    with pytest.raises(mlr.MlrError, match="options of exercise 3"):
        read_options(source, 3)


def test_options_may_be_wrapped_over_lines():
    options = read_options("`one`\n* [X] Yes,\n  surely.\n\n* [ ] No.\n  > **A.** B\n  > C.\n", 3)
    assert (options.texts, options.right) == (["Yes, surely.", "No."], 0)
    assert options.recipe(3).mistakes[0].explanation == "B C."


def test_a_new_lab_takes_a_file_as_it_is_saved_and_keeps_its_text_as_text(tmp_path, monkeypatch):
    name = 'τιμή "<b>$x</b>" {0}'
    table = HOUSES.assign(zone=list("αβγδ") * 10).rename(columns={"price": name})
    table.loc[3, "area"] = None
    table.to_csv(tmp_path / "σπίτια.csv", sep=";", decimal=",", encoding="cp1253", index=False)
    (tmp_path / "lab").mkdir()
    monkeypatch.chdir(tmp_path / "lab")
    formula = f"log(`{name}`) ~ area + zone"
    result = command("new-lab", "σπίτια", "../σπίτια.csv", formula, "--encoding", "cp1253")
    assert result.exit_code == 0, result.output
    assert list(mlr.lab("σπίτια.py").data) == [name, "area", "zone"]
    assert f"`` {formula} ``" in nbformat.read("σπίτια.ipynb", 4).cells[0].source


@pytest.mark.parametrize(
    ("name", "formula", "message"),
    [
        ("houses", "price ~ area", "already has houses.py"),
        ("random", "price ~ area", "would hide"),
        ("../up", "price ~ area", "letters, digits"),
        ("other", "price ~ aera", 'Did you mean "area"'),
        ("other", "price ~ 1", "at least one predictor"),
    ],
)
def test_a_new_lab_that_is_refused_writes_nothing(folder, name, formula, message):
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    result = command("new-lab", name, "houses.csv", formula)
    assert result.exit_code == 1
    assert message in result.output
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


@pytest.mark.parametrize("formula", ["sqrt(Ozone) ~ Wind", "I(Temp - 80) ~ Wind", "Employed ~ GNP"])
def test_jitter_keeps_the_gaps_the_predictors_and_the_strength_of_the_fit(formula):
    data = mlr.load("longley" if "GNP" in formula else "airquality")
    fit = mlr.lm(formula, data)
    varied = jitter(fit)(data.copy(), np.random.default_rng(0))
    assert varied.isna().equals(data.isna())
    assert [name for name in data if not varied[name].equals(data[name])] == [fit.data.columns[0]]
    assert 1 - mlr.lm(formula, varied).r2 == pytest.approx(1 - fit.r2, rel=0.35)


def test_the_page_lists_every_recipe():
    made = [name for name, value in vars(recipes).items() if callable(value)]
    assert [name for name in made if not re.search(rf"`{name}[(`]", PAGE)] == []


def test_a_missing_or_empty_file_is_refused(folder):
    with pytest.raises(mlr.MlrError, match="There is no file"):
        mlr.lab("other.py")
    (folder / "other.py").touch()
    with pytest.raises(mlr.MlrError, match="does not define a lab"):
        mlr.lab("other.py")
