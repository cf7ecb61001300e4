"""The page that tells a student what a newer course has changed in their work folder."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from mlrlearn.notebooks import FRONT_PAGE

_KEPT = """\
## Yours, with a newer edition

You have changed these files, so they are as you left them. To get a newer edition, close the \
file's tab, choose **File ▸ New ▸ Terminal**, and type the command beside it. Your own copy then \
stays next to the new one. For a lab, the count of exercises that you have right starts again.

| File | Command |
|:--|:--|"""
_RENEWED = """\
## Renewed

You had written nothing in these files, so they are now the newer edition. Run a notebook again \
to see your own results in it."""


@dataclass
class News:
    """The files that a newer course adds, renews, or leaves as the student changed them."""

    added: list[Path] = field(default_factory=list)
    renewed: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)

    def page(self) -> str:
        """Write the news in Markdown, for a file at the top of the work folder."""
        sections = {
            "## New": [f"- {_link(file)}" for file in self.added],
            _KEPT: [
                f"| {_link(file)} | `mlrlearn fresh {file.as_posix()}` |" for file in self.kept
            ],
            _RENEWED: [f"- {_link(file)}" for file in self.renewed],
        }
        opening = [
            "# The course has been updated",
            f"Nothing that you wrote has changed. When you have read this, go on to the "
            f"[front page]({FRONT_PAGE.as_posix()}).",
        ]
        filled = ["\n".join([heading, *lines]) for heading, lines in sections.items() if lines]
        return "\n\n".join(opening + filled) + "\n"


def _link(file: Path) -> str:
    return f"[{file.as_posix()}]({quote(file.as_posix())})"
