"""What a lab says to a student, as text and as HTML that needs no colour and suits both themes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from mlrlearn.exercises.sections import Citation, Reading, nearby_lectures
from mlrlearn.model.display import html_block

_BOX = "border-left: 4px solid {}; padding: 0.3em 0 0.3em 0.9em; max-width: 50em; line-height: 1.5"
_BLOCK = "margin: 0.4em 0; padding: 0; white-space: pre; overflow-x: auto; line-height: 1.3"
_INDENTED = re.compile(r"((?:\n  .*)+)")
GREEN, AMBER, GREY = "#009e73", "#e69f00", "#888888"


@dataclass(frozen=True)
class Line:
    """A mark, a few words in bold, a sentence or two and a reading.

    `Code` is in backticks. Indented lines of the body, such as a proof's, keep their layout.
    """

    mark: str = ""
    lead: str = ""
    body: str = ""
    section: Citation = None
    link: str = ""  # where the words in bold lead, from the lectures' folder

    def text(self) -> str:
        """Give the line as plain text."""
        reading = f"See {self.section}." if self.section else ""
        words = " ".join(filter(None, [self.mark, self.lead, self.body]))
        return ("\n" if _INDENTED.search(words) else " ").join(filter(None, [words, reading]))

    def html(self, lectures: str | None) -> str:
        """Give the line as HTML, with a link if the lectures' folder is known."""
        lead = f"<strong>{_html(self.lead)}</strong>" if self.lead else ""
        if self.link and lectures:
            lead = f'<a href="{lectures}/{escape(self.link)}">{lead}</a>'
        pieces = [lead, laid_out(self.body)]
        if self.section and (lectures or isinstance(self.section, Reading)):
            address = escape(self.section.address(lectures or ""))
            pieces.append(f'See <a href="{address}">{_html(str(self.section))}</a>.')
        elif self.section:
            pieces.append(f"See {_html(str(self.section))}.")
        mark = f'<span style="min-width: 1.5em">{self.mark}</span>' if self.mark else ""
        words = f'<div style="min-width: 0">{" ".join(filter(None, pieces))}</div>'
        return f'<div style="display: flex; margin-top: 0.3em">{mark}{words}</div>'


class Notice:
    """A headline and some lines, which Jupyter shows in a box."""

    def __init__(self, headline: str, lines: Sequence[Line], colour: str = GREY) -> None:
        self.headline = headline
        self.lines = lines
        self.colour = colour

    def __repr__(self) -> str:
        return "\n  ".join([self.headline, *(line.text() for line in self.lines)])

    def html(self, lectures: str | None = None) -> str:
        """Give the notice as HTML, with links if the lectures' folder is known."""
        lines = "".join(line.html(lectures) for line in self.lines)
        headline = f"<strong>{_html(self.headline)}</strong>"
        return html_block(f'<div style="{_BOX.format(self.colour)}">{headline}{lines}</div>')

    def _repr_html_(self) -> str | None:
        return self.html(nearby_lectures())


def laid_out(text: str) -> str:
    """Escape a message, and keep the layout of its indented lines."""
    return "".join(
        f'<pre style="{_BLOCK}">{escape(piece[1:])}</pre>' if place % 2 else _html(piece)
        for place, piece in enumerate(_INDENTED.split(text))
    )


def _html(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))
