"""`mlrlearn exam`: the files, what they hold and withhold, and that they print and compile."""

import re
import shutil
import subprocess
from html import unescape

import mistletoe
import pytest
from pypdf import PdfReader

import mlrlearn as mlr
from mlrlearn import fonts
from mlrlearn.classroom.exams import to_latex
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.paper import plan_paper
from mlrlearn.exercises.recipes.known import catalogue

TITLE = r"Εξέταση: 50% & <i>R²</i> $x_1$ \input{a} #1 ~ -- ^"
ALL_MINUTES = sum(one.minutes for one in bundled().values() if not one.proof) + 15


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def read(path):
    return re.sub(r'base64,[^"]*', "", path.read_text(encoding="utf-8"))


def test_versions_are_alike_in_form_and_a_paper_holds_no_answer(mlrlearn, tmp_path):
    out = tmp_path / "exam"
    result = mlrlearn("exam", "--lectures", "1-9", "--versions", 3, "--seed", 8675309, "--out", out)
    assert result.exit_code == 0
    assert {name for name in contents(out) if not name.endswith(".png")} == {
        f"{what}_{version}.{suffix}"
        for what in ("paper", "solutions")
        for version in "ABC"
        for suffix in ("html", "tex")
    }
    plan = plan_paper(bundled().values(), range(1, 10), None, "exam", 8675309)
    for suffix in ("html", "tex"):
        papers = [read(out / f"paper_{version}.{suffix}") for version in "ABC"]
        assert len({tuple(re.findall(r"\d+ marks?\b", paper)) for paper in papers}) == 1
        assert len({paper.partition("Question 1")[2] for paper in papers}) == 3
        for paper in papers:
            assert not re.search(r"8675309|Answer:|Answer [A-F]:|Accept|Likely|<!--|https?:", paper)
            assert not any(kind.title in paper for kind in plan.kinds)
            assert all(words in paper for words in ("90 minutes", "Formulas", "t law", "F law"))
        solutions = read(out / f"solutions_B.{suffix}")
        assert all(words in solutions for words in ("8675309", "Accept from", "(cause 1)"))


def test_the_scheme_gives_the_range_that_the_judge_accepts(mlrlearn, tmp_path):
    mlrlearn("exam", "--lectures", "1-18", "--minutes", 300, "--seed", 1, "--out", tmp_path / "e")
    problems = plan_paper(bundled().values(), range(1, 19), 300, "exam", 1).problems("exam", 1, "A")
    parts = [(p, one.part.name) for p in problems for one in p.solved if one.right.tolerance]
    found = re.findall(r"Accept from \$(\S+)\$ to \$(\S+)\$", read(tmp_path / "e/solutions_A.tex"))
    assert len(found) > 50
    for (problem, name), ends in zip(parts, found, strict=True):
        low, high = map(float, ends)
        for share, right in [(-0.03, False), (0.03, True), (0.97, True), (1.03, False)]:
            status = problem.verdict({name: low + share * (high - low)}).parts[name].status
            assert (status == "right") == right, (problem.kind.id, name)


def test_the_default_seed_is_secret_and_the_recorded_options_make_the_exam_again(
    mlrlearn, tmp_path
):
    for name in "ab":
        mlrlearn("exam", "--lectures", "9, 6", "--versions", 1, "--out", tmp_path / name)
    options = [
        re.search("<code>(--lec.*?)<", read(tmp_path / n / "solutions_A.html")) for n in "ab"
    ]
    seeds = [int(one[1].split()[-1]) for one in options]
    assert seeds[0] != seeds[1] and min(seeds) > 2**60
    mlrlearn("exam", *options[0][1].split(), "--out", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(tmp_path / "a")


def test_nothing_is_overwritten(mlrlearn, tmp_path):
    (tmp_path / "e").mkdir()
    (tmp_path / "e/solutions_B.tex").write_bytes(b"edited")
    result = mlrlearn("exam", "--lectures", "6", "--out", tmp_path / "e")
    assert result.exit_code == 1 and "solutions_B.tex" in result.stderr
    assert contents(tmp_path / "e") == {"solutions_B.tex": b"edited"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lectures", "8-1"], "rising ranges"),
        (["--lectures", "1-19"], "no lecture 19"),
        (["--lectures", ""], "Give lectures"),
        (["--lectures", "6", "--minutes", "180"], "and not 180"),
        (["--lectures", "6", "--minutes", "5"], "fits 5 minutes"),
        (["--lectures", "6", "--versions", "27"], "1<=x<=26"),
        (["--lectures", "6", "--title", " "], "a title"),
    ],
)
def test_a_bad_request_gets_its_cause_and_writes_nothing(mlrlearn, tmp_path, options, message):
    result = mlrlearn("exam", *options, "--out", tmp_path / "e")
    assert result.exit_code != 0 and message in result.stderr
    assert not (tmp_path / "e").exists()


def test_an_instructors_kinds_are_set_and_practised_and_their_text_stays_text(
    mlrlearn, tmp_path, own_kinds
):
    options = ["--minutes", 25, "--kinds", own_kinds, "--title", TITLE, "--out", tmp_path / "e"]
    result = mlrlearn("exam", "--lectures", "1-18", *options)
    assert "The residual standard error" in result.stdout
    page = read(tmp_path / "e/solutions_A.html")
    assert not re.search("<script|<i>|<b>", page)
    assert all(text in unescape(page) for text in (TITLE, "costs $5 or $6, 100% <script>", "*z*"))
    assert '<img alt="Costs on (0, 1]"' in page
    assert f'--kinds "{own_kinds.name}"' in unescape(page)
    problem = mlr.practice(kind="residual_error", kinds=own_kinds)
    n, sse = map(float, re.findall(r"(?:n = |is \$)([\d.]+)", repr(problem)))
    assert "SSE/n for" in repr(problem.check(sigma=(sse / n) ** 0.5))


@pytest.mark.parametrize(
    ("source", "message"),
    [("x = 1", "defines no kind"), ("\n1 / 0", "Line 2 of"), ("def", "SyntaxError")],
)
def test_a_faulty_file_of_kinds_is_explained(mlrlearn, tmp_path, source, message):
    (tmp_path / "k.py").write_text(source, encoding="utf-8")
    result = mlrlearn(
        "exam", "--lectures", 6, "--kinds", tmp_path / "k.py", "--out", tmp_path / "e"
    )
    assert result.exit_code == 1 and message in result.stderr


def test_every_known_mistake_can_be_set_by_any_engine():
    texts = [text for entry in catalogue().values() for text in entry.values()]
    assert set(re.findall(r"[^\0-\x7f]", "".join(map(to_latex.text, texts)))) <= set("é–“”’…")


def test_converting_leaves_mistletoe_as_it_was():
    with to_latex.Latex():
        pass
    assert mistletoe.markdown("$a$") == "<p>$a$</p>\n"


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_the_latex_of_every_kind_compiles(mlrlearn, tmp_path, monkeypatch, own_kinds, engine):
    if not shutil.which(engine):
        pytest.skip(f"needs {engine}")
    # Whatever fonts the machine has, xelatex finds matplotlib's DejaVu.
    places = f"<dir>{fonts.FACES[0].path.parent}</dir><cachedir>{tmp_path}</cachedir>"
    (tmp_path / "fonts.conf").write_text(f"<fontconfig>{places}</fontconfig>", encoding="utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    out = tmp_path / "e"
    options = ["--minutes", ALL_MINUTES + 6, "--versions", 1, "--seed", 2, "--kinds", own_kinds]
    mlrlearn("exam", "--lectures", "1-18", *options, "--title", TITLE, "--out", out)
    for name in ("paper_A", "solutions_A"):
        page = re.sub("<math.*?</math>|.*([Cc]osts|Εξέτ).*", "", read(out / f"{name}.html"))
        assert not re.findall(r".*[$*].*", page)
        command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]
        subprocess.run(command, cwd=out, check=True, capture_output=True)
        log = (out / f"{name}.log").read_text(encoding="utf-8", errors="replace")
        assert "Missing character" not in log and "Overfull" not in log
        text = "".join(PdfReader(out / f"{name}.pdf").pages[0].extract_text().split())
        assert r"$x_1$\input{a}#1~--^" in text and "50%&<i>R" in text
