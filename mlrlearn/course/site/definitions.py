"""Finding the section that defines each term, for `search.js` to put first."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mlrlearn.course.site.notebook_pages import Page
from mlrlearn.text import anchor

_HEADING = re.compile(r"^#{1,3} (.+)$", re.MULTILINE)
# A row of the glossary: the term, perhaps its Greek, its meaning, and a link to its section.
_ROW = re.compile(r"^\| (.+) \| .+? \| \[\w+\]\((.+?)\) \|$", re.MULTILINE)
_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")
_NAME = re.compile(r"[^,()†]+")


class Definition(NamedTuple):
    """A term, and the address and title of its section."""

    term: str
    address: str
    title: str


def definitions(pages: list[Page]) -> list[Definition]:
    """List the glossary's terms, then the lectures' headings, then what they first set in bold."""
    lectures = [page for page in pages if page.address.startswith("lectures/")]
    sections = [section for page in lectures for section in _sections(page)]
    titles = {place.address: place.title for place, _ in sections}
    listed = [
        Definition(term, address, titles[address])
        for place, text in sections
        for names, link in _ROW.findall(text)
        if (address := _html_address(posixpath.dirname(place.address), link)) in titles
        for term in _terms(names)
    ]
    uses = Counter(place.term for place, _ in sections)
    headings = [place for place, _ in sections if uses[place.term] == 1]
    bold = [
        place._replace(term=term)
        for place, text in sections
        for term in _BOLD.findall(text)
        if uses[place.term] == 1 and "$" not in term
    ]
    return listed + headings + bold


def _sections(page: Page) -> Iterator[tuple[Definition, str]]:
    prose = "\n\n".join(cell.source for cell in page.notebook.cells if cell.cell_type == "markdown")
    _, *parts = _HEADING.split(prose)
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        if heading == parts[0]:
            yield Definition(heading, _html_address("", page.address), heading), text
        else:
            address = _html_address("", f"{page.address}#{anchor(heading)}")
            yield Definition(heading, address, f"{parts[0]} › {heading}"), text


def _html_address(folder: str, link: str) -> str:
    return posixpath.join(folder, link).replace(".ipynb", ".html")


def _terms(cells: str) -> list[str]:
    """Split a row's first cells into names, without formulas.

    >>> _terms("analysis of variance (ANOVA) | ανάλυση διακύμανσης †"), _terms("$n$, SSE | —")
    (['analysis of variance', 'ANOVA', 'ανάλυση διακύμανσης'], ['SSE'])
    """
    names = _NAME.findall(re.sub(r"\$.*?\$|[|—]", ",", cells))
    return [name.strip() for name in names if name.strip()]
