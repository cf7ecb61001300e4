"""The examples in the docs run, and every link between pages and notebooks arrives."""

import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

import mlrlearn as mlr
from mlrlearn.text import anchor

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = [
    path
    for folder in ("lectures", "labs", "labs/solutions")
    for path in sorted((ROOT / folder).glob("*.ipynb"))
]
CODE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Its blocks are the files of a lab, which tests/exercises/ puts together and runs.
RUN_ELSEWHERE = {"writing-a-lab.md"}


def name(path):
    return path.relative_to(ROOT).as_posix()


def prose(path):
    if path.suffix == ".md":
        return CODE.sub("", path.read_text(encoding="utf-8"))
    cells = nbformat.read(path, as_version=4).cells
    return CODE.sub("", "\n".join(cell.source for cell in cells if cell.cell_type == "markdown"))


def anchors(path):
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    if path.suffix == ".md":
        headings = [re.sub(r"[^\w\- ]", "", heading.lower()) for heading in headings]
    return set(map(anchor, headings))


def examples(path):
    blocks = CODE.findall(path.read_text(encoding="utf-8"))
    return [code for language, code in blocks if language == "python"]


@pytest.mark.parametrize(
    "path", [p for p in PAGES if examples(p) and p.name not in RUN_ELSEWHERE], ids=name
)
def test_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for code in examples(path):
        exec(compile(code, name(path), "exec"), namespace)
    assert len(namespace) > 1


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=name)
def test_links_arrive(path):
    text = re.sub(r"\$\$.*?\$\$|\$[^$\n]*\$", "", prose(path), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text):
        file, _, section = unquote(link).partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        assert not section or section in anchors(target), link
        # A student's work folder has no docs/.
        assert path.suffix == ".md" or "docs" not in Path(file).parts, link


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_diff_driver_masks_pictures(tmp_path):
    for file in (".gitattributes", ".gitconfig"):
        shutil.copy(ROOT / file, tmp_path)
    (enable,) = re.findall(r"`(git config [^`]*)`", prose(ROOT / "docs" / "contributing.md"))
    shutil.copy(ROOT / "lectures" / "09_checking_the_model.ipynb", tmp_path / "one.ipynb")
    for line in ("git init", enable, "git add one.ipynb", "git diff --cached"):
        shown = subprocess.run(line.split(), cwd=tmp_path, check=True, capture_output=True).stdout
    assert b'"image/png": "(a picture)' in shown
    assert len(shown) < (tmp_path / "one.ipynb").stat().st_size / 3


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", prose(ROOT / "README.md")))
    assert listed == {path.name for path in ROOT.glob("docs/*.md")}


def test_the_api_page_has_every_public_name():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    public = {*mlr.__all__, *mlr.plots.__all__, *mlr.explore.__all__, *dir(mlr.Fit)}
    assert {word for word in public - words if not word.startswith("_")} == set()
