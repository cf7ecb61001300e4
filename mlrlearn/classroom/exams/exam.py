"""Writing the versions of an exam: for each a paper and its solutions, as HTML and as LaTeX."""

import re
import secrets
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import mistletoe
from jinja2 import Environment, PackageLoader, StrictUndefined
from mistletoe.base_renderer import BaseRenderer

from mlrlearn import fonts
from mlrlearn.classroom.exams import documents, to_html, to_latex
from mlrlearn.classroom.exams.documents import Document
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.problems.bank import bank, choose_lectures
from mlrlearn.exercises.problems.paper import Plan, plan_paper

MOST_CHARACTERS = 200

_TEMPLATES: dict[str, Any] = {
    "loader": PackageLoader(__package__),
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "keep_trailing_newline": True,
}


def secret_seed() -> int:
    """Make a seed that nobody can guess, or find by trying them all against a paper."""
    return secrets.randbits(96)


def write_exam(
    out: Path,
    lectures: str,
    *,
    versions: int,
    minutes: int | None,
    title: str,
    seed: int,
    kinds: Path | None = None,
) -> Plan:
    """Write every file, or else none. The versions differ only in numbers and settings."""
    title = " ".join("".join(one if one.isprintable() else " " for one in title).split())
    if not 0 < len(title) <= MOST_CHARACTERS:
        raise MlrError(f"Give the exam a title of 1 to {MOST_CHARACTERS} characters.")
    plan = plan_paper(bank(kinds).values(), choose_lectures(lectures), minutes, "exam", seed)
    options = (
        f"--lectures {''.join(lectures.split())} --minutes {plan.minutes} --versions {versions} "
        f"--seed {seed}" + (f' --kinds "{kinds.name}"' if kinds else "")
    )
    texts: dict[str, Document] = {}
    figures: dict[str, bytes] = {}
    for version in ascii_uppercase[:versions]:
        problems = plan.problems("exam", seed, version)
        texts[f"paper_{version}"] = documents.paper(plan, problems, version)
        texts[f"solutions_{version}"] = documents.solutions(problems, version, seed, options)
        for number, problem in enumerate(problems, start=1):
            if figure := problem.question.figure:
                figures[documents.figure_file(version, number)] = figure.png
    pages = _as_html(texts, title, figures) | _as_latex(texts, title)
    write_new({out / name: page.encode() for name, page in pages.items()}
              | {out / name: png for name, png in figures.items()})  # fmt: skip
    return plan


def write_new(files: Mapping[Path, bytes]) -> None:
    """Write files, unless one of them is there already."""
    if there := [path for path in files if path.exists()]:
        raise MlrError(
            f"Nothing was written, since {there[0].parent} already has "
            f"{listing((path.name for path in there), most=3)}. Give --out another name."
        )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)


def _as_html(
    texts: Mapping[str, Document], title: str, figures: Mapping[str, bytes]
) -> dict[str, str]:
    converted = _converted(texts, to_html.Printable(figures))
    font = fonts.embedded_math(str(converted))
    template = Environment(autoescape=True, **_TEMPLATES).get_template("paper.html")
    return {
        f"{name}.html": template.render(title=title, font=font, **one)
        for name, one in converted.items()
    }


def _as_latex(texts: Mapping[str, Document], title: str) -> dict[str, str]:
    template = Environment("<%", "%>", "<<", ">>", **_TEMPLATES).get_template("paper.tex")
    converted, heading = _converted(texts, to_latex.Latex()), to_latex.text(title)
    letters = "".join(filter(str.isalpha, set(f"{heading}{converted}")))
    alphabets = {"greek": re.search("[Ͱ-Ͽ]", letters), "latin": max(letters) <= "ž"}
    return {
        f"{name}.tex": template.render(title=heading, **alphabets, **one)
        for name, one in converted.items()
    }


def _converted(texts: Mapping[str, Document], renderer: BaseRenderer) -> dict[str, dict[str, Any]]:
    @cache  # the versions share their formulas and tables
    def convert(markdown: str) -> str:
        return renderer.render(mistletoe.Document(markdown))

    with renderer:
        return {
            name: {
                "subtitle": text.subtitle,
                "blocks": [*map(convert, text.blocks)],
                "appendix": [*map(convert, text.appendix)],
            }
            for name, text in texts.items()
        }
