"""Reading a problem as a student does, and checking a kind against a solver that sees no more."""

import re
from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from math_core import LatexToMathML
from PIL import Image
from scipy import stats

from mlrlearn.exercises import Choice, Number, Proof
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.problem import draw_problem

SEEDS = 200
NUMBER = r"-?\d+(?:\.\d+)?"
_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")
_typeset = LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state


class Shown:
    """The text of a problem, with no options, and its tables of critical values."""

    def __init__(self, problem):
        asks = [one.part.ask for one in problem.solved]
        self.source = "\n\n".join([problem.question.text, *asks])
        self.text = " ".join(self.source.split())
        self.figure = problem.question.figure
        self._critical = wording.critical_values(problem)

    def after(self, words):
        """The number that follows these words, the first time that one does."""
        return float(self.find(rf"{re.escape(words)}\s*\$?({NUMBER})"))

    def find(self, pattern):
        """What the group of a pattern matches, or a tuple if it has several."""
        return re.findall(pattern, self.text)[0]

    def predictors(self):
        """How many of x₁, x₂, … are mentioned."""
        return len(set(re.findall(r"x_\d", self.text)))

    def matrix(self, place=0):
        """The first, second, … matrix. A vector comes flat."""
        body = re.findall(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", self.text)[place]
        return np.array([row.split("&") for row in body.split(r"\\")], dtype=float).squeeze()

    def table(self, place=0):
        """The rows of a table, its heads first. A cell that is just a number is a float."""
        return _tables(self.source)[place]

    def t(self, tail, df=np.inf):
        return self._looked_up("t law", tail, df, stats.t.isf(tail, df))

    def chi2(self, tail, df):
        return self._looked_up("chi-squared law", tail, df, stats.chi2.isf(tail, df))

    def f(self, tail, df1, df2):
        return self._looked_up(f"probability {tail:g} ", df1, df2, stats.f.isf(tail, df1, df2))

    def _looked_up(self, caption, column, df, exact):
        heads, *rows = _tables(self._critical[self._critical.index(caption) :])[0]
        place = [head.partition("= ")[2] for head in heads].index(f"{column:.3g}$")
        value = next(row[place] for row in rows if row[0] == (df if df < np.inf else r"$\infty$"))
        assert value == pytest.approx(exact, abs=0.00051 if "law" in caption else 0.0051)
        return value


def _tables(text):
    def cell(text):
        return float(text.strip("$")) if re.fullmatch(NUMBER, text.strip("$")) else text

    return [
        [[cell(one.strip()) for one in line.split("|")[1:-1]] for line in lines[:1] + lines[2:]]
        for lines in (block.splitlines() for block in re.findall(r"(?m)(?:^\|.*\n?)+", text))
    ]


def decision(statistic, critical):
    """The words of the right option of a test, which must not be a near thing."""
    assert abs(statistic / critical - 1) > 0.05
    return "would be rare" if statistic > critical else "compatible with it"


def check_kind(solver, constant=()):
    """Try the kind that has the solver's name, on many seeds.

    The solver gives each number, each proof, and for a choice some words of the right option alone.
    Each part's answer must vary, unless it is named in `constant`.
    """
    kind = bundled()[solver.__name__]
    outcomes, shapes, texts = {}, set(), set()
    for seed in range(SEEDS):
        problem = draw_problem(kind, seed)
        expected = solver(Shown(problem))
        assert list(expected) == [one.part.name for one in problem.solved]
        for one in problem.solved:
            _check_part(one, expected[one.part.name], seed)
            outcomes.setdefault(one.part.name, Counter())[expected[one.part.name]] += 1
        shapes.add(tuple((one.part.name, one.part.marks) for one in problem.solved))
        texts.add(wording.question(problem))
        if seed < 10:
            _check_judged(problem)
            _check_text(problem)
    assert len(shapes) == 1
    assert kind.proof or len(texts) > SEEDS / 2
    for name, counts in outcomes.items():
        assert name in constant or max(counts.values()) < 0.72 * SEEDS, (name, counts)


def _check_part(solved, expected, seed):
    right, where = solved.right, (seed, solved.part.name)
    if isinstance(solved.form, Choice):
        fitting = [letter for letter, text in wording.options(solved).items() if expected in text]
        assert fitting == [right.value], where
    elif isinstance(solved.form, Number):
        assert right.value == pytest.approx(expected, abs=right.tolerance / 4 + 1e-9), where
        assert all(abs(one.value - expected) > right.tolerance for one in solved.wrong), where
    else:
        assert isinstance(solved.form, Proof) and right.value.split() == expected.split(), where


def _check_judged(problem):
    """The labs' judge accepts three digits, and names each mistake."""

    def typed(solved, value):
        return float(f"{value:.3g}") if solved.right.tolerance else value

    right = {one.part.name: typed(one, one.right.value) for one in problem.solved}
    assert problem.verdict(right).correct
    for one in problem.solved:
        for wrong in one.wrong:
            verdict = problem.verdict(right | {one.part.name: wrong.value})
            assert [made.id for made in verdict.mistakes] == [wrong.mistake.id]


def _check_text(problem):
    """Any TeX engine can set it, and no explanation speaks of Python."""
    assert problem.question.recipe.hints
    text = "\n\n".join([wording.question(problem), wording.solution(problem)])
    assert set(re.findall(r"[^\0-\x7f]", text)) <= {"é"}
    assert not re.search(r"\d[eE][-+]\d|\.\d{9}|np\.|\bnan\b|[-+] -", re.sub("<img .*", "", text))
    for formula in [*map("".join, _FORMULA.findall(text)), *problem.kind.formulas]:
        _typeset(formula, displaystyle=False)
    for wrong in (wrong for one in problem.solved for wrong in one.wrong):
        assert "`" not in re.sub(r"`y ~ [^`]*`", "", wrong.mistake.explanation)
    if figure := problem.question.figure:
        assert np.asarray(Image.open(BytesIO(figure.png))).std() > 0
