"""Gathering the pages of the site and running Sphinx on them."""

import posixpath
import re
import shutil
from collections.abc import Collection
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from click import unstyle
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from mlrlearn import notebooks
from mlrlearn.course.site import jupyter_style, publishing
from mlrlearn.paths import COURSE
from mlrlearn.text import anchor

_SETTINGS = {
    "project": "Multiple linear regression",
    "extensions": [
        "myst_nb",
        "sphinx.ext.autodoc",
        "sphinx.ext.githubpages",
        jupyter_style.__name__,
    ],
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["amsmath", "dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 6,
    "myst_heading_slug_func": anchor,
    "suppress_warnings": ["myst.header", "config.cache"],
    "smartquotes": False,
    "default_role": "literal",  # docstrings mark code as Markdown does
    "add_module_names": False,
    "autodoc_member_order": "bysource",
    "autodoc_preserve_defaults": True,
    "autodoc_typehints": "none",
    "html_theme": "sphinx_book_theme",
    "html_title": "Multiple linear regression",
    "html_domain_indices": False,
    "html_math_renderer": "mathml",
    "html_static_path": ["_static"],
    "html_css_files": ["site.css"],
    "html_theme_options": {"footer_content_items": [], "navbar_persistent": []},
}
_SECTIONS = {"Lectures": "lectures", "Labs": "labs", "Solutions": "labs/solutions", "Data": "data"}
_RELATIVE_LINK = re.compile(r"\[([^\[\]]*)\]\((?!\w+:)([\w./-]+\.\w+)(#[^)]*)?\)")


def build(out: Path, *, solutions: bool = False, course: Path = COURSE) -> list[str]:
    """Build the site into a folder, and return any warnings, such as of a broken link."""
    with TemporaryDirectory() as temporary:
        source, html, cache = (Path(temporary, name) for name in ("source", "html", "cache"))
        _gather(course, source, solutions)
        warnings = StringIO()
        with docutils_namespace():
            Sphinx(source, None, html, cache, "html", dict(_SETTINGS), None, warnings).build()
        publishing.publish(html, out)
    return unstyle(warnings.getvalue()).replace(str(source), "").splitlines()


def _gather(course: Path, source: Path, solutions: bool) -> None:
    shutil.copytree(Path(__file__).with_name("pages"), source)
    sections = {
        caption: [
            f"{folder}/{path.name}"
            for path in sorted((course / folder).glob("[!.]*"))
            if path.suffix in (".ipynb", ".md", ".csv")
        ]
        for caption, folder in _SECTIONS.items()
        if solutions or caption != "Solutions"
    }
    files = [file for section in sections.values() for file in section]
    for file in files:
        (source / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(course / file, source / file)
        if file.endswith(".ipynb"):
            notebook = notebooks.read(source / file)
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = _unlink_absent(cell.source, file, files)
            notebooks.write(notebook, source / file)
    sections["Reference"] = [f"api/{path.name}" for path in sorted(source.glob("api/*"))]
    contents = "\n".join(_contents(caption, section) for caption, section in sections.items())
    front = f"# {_SETTINGS['project']}\n\n{contents}"
    (source / "index.md").write_text(front, encoding="utf-8")


def _unlink_absent(markdown: str, page: str, files: Collection[str]) -> str:
    """Leave only the words of a link to a file that is not on the site.

    >>> _unlink_absent("[A](a.ipynb#Top), [B](solutions/a.ipynb)", "labs/b.ipynb", ["labs/a.ipynb"])
    '[A](a.ipynb#Top), B'
    """

    def keep_or_unlink(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        return link[0] if target in files else link[1]

    return _RELATIVE_LINK.sub(keep_or_unlink, markdown)


def _contents(caption: str, files: list[str]) -> str:
    pages = "\n".join(file for file in files if not file.endswith(".csv"))
    return f"```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{pages}\n```" if pages else ""
