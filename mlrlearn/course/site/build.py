"""Running Sphinx on the site's pages."""

import logging
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from click import unstyle
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from mlrlearn import fonts
from mlrlearn.course.site import jupyter_style, publishing
from mlrlearn.course.site.frames import FRAMES
from mlrlearn.course.site.gathering import FILES, TITLE, gather
from mlrlearn.notebooks import FRONT_PAGE
from mlrlearn.paths import COURSE
from mlrlearn.text import anchor

_SETTINGS = {
    "project": TITLE,
    "extensions": [
        "myst_nb",
        "sphinx.ext.autodoc",
        "sphinx.ext.githubpages",
        jupyter_style.__name__,
    ],
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",  # with formulas, as in a derivation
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
    "html_title": TITLE,
    "html_domain_indices": False,
    "html_math_renderer": "mathml",
    "html_static_path": ["_static"],
    "html_extra_path": [FILES],
    "html_context": {"front_page": FRONT_PAGE.as_posix()},
    "html_copy_source": False,
    "templates_path": ["_templates"],
    "html_css_files": [
        "font.css",
        "site.css",
        ("narrow.css", {"media": "screen"}),
        ("print.css", {"media": "print"}),
    ],
    "html_js_files": [
        (script, {"defer": "defer"}) for script in ("sliders.js", "narrow.js", "printing.js")
    ],
    "html_theme_options": {
        "back_to_top_button": False,
        "footer_content_items": [],
        "navbar_persistent": [],
        "use_download_button": False,
        "use_fullscreen_button": False,
    },
}


def build(
    out: Path, *, solutions: bool = False, course: Path = COURSE, frames: int = FRAMES
) -> list[str]:
    """Build the site into a folder, and return any warnings, such as of a broken link."""
    logging.getLogger("fontTools").setLevel(logging.WARNING)  # the theme turns on all logging
    with TemporaryDirectory() as temporary:
        source, html, cache = (Path(temporary, name) for name in ("source", "html", "cache"))
        gather(course, source, solutions=solutions, frames=frames)
        warnings = StringIO()
        with docutils_namespace():
            Sphinx(source, None, html, cache, "html", dict(_SETTINGS), None, warnings).build()
        pages = "".join(page.read_text(encoding="utf-8") for page in html.rglob("*.html"))
        (html / "_static/font.css").write_text(fonts.embedded_math(pages), encoding="utf-8")
        publishing.publish(html, out)
    return unstyle(warnings.getvalue()).replace(str(source), "").splitlines()
