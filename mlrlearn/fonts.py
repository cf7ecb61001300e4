"""The fonts that slides and pages are served with, so that they look alike on every machine.

DejaVu comes with matplotlib, and is the figures' font too. STIX Two Math comes with ziamath, and
has the MATH table that a browser needs to stretch a bracket. Both may be served and embedded, and
each file holds its licence.
"""

import html
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from unicodedata import normalize


@dataclass(frozen=True)
class Face:
    """One font file in an installed package, and what CSS calls it."""

    family: str
    package: str
    file: str
    weight: str = "normal"
    style: str = "normal"

    @property
    def path(self) -> Path:
        """Where the file is installed."""
        return Path(str(distribution(self.package).locate_file(f"{self.package}/{self.file}")))

    def css(self, url: str) -> str:
        """Write the rule that loads this face from an address."""
        return (
            f'@font-face {{ font-family: "{self.family}"; font-weight: {self.weight}; '
            f'font-style: {self.style}; src: url("{url}"); }}\n'
        )


def _dejavu(family: str, name: str) -> list[Face]:
    start = f"mpl-data/fonts/ttf/{name}"
    return [
        Face(family, "matplotlib", f"{start}.ttf"),
        Face(family, "matplotlib", f"{start}-Bold.ttf", weight="bold"),
        Face(family, "matplotlib", f"{start}-Oblique.ttf", style="italic"),
        Face(family, "matplotlib", f"{start}-BoldOblique.ttf", weight="bold", style="italic"),
    ]


MATH = Face("mlrlearn math", "ziamath", "fonts/STIXTwoMath-Regular.ttf")
FACES = [
    *_dejavu("mlrlearn text", "DejaVuSans"),
    *_dejavu("mlrlearn code", "DejaVuSansMono"),
    MATH,
]
# Chromium and Safari set an accent right on its letter, where a hat looks like a tilde.
_USE_MATH = f"""\
math {{ font-family: "{MATH.family}", math; }}
@supports not (-moz-appearance: none) {{
  mover[accent="true"] > mo:last-child {{ margin-bottom: 0.1em; }}
  mover[accent="true"] > mi + mo {{ translate: 0.07em; }}
}}
"""
_ITALICS = "ℎ" + "".join(map(chr, [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]))


def css(url: Callable[[Path], str], faces: list[Face] = FACES) -> str:
    """Write the CSS that loads the fonts, given the address at which each file is served.

    >>> print(css(lambda path: path.name, [MATH]))  # doctest: +ELLIPSIS
    @font-face { font-family: "mlrlearn math"; ... src: url("STIXTwoMath-Regular.ttf"); }
    math { font-family: "mlrlearn math", math; }
    ...
    """
    return "".join(face.css(url(face.path)) for face in faces) + _USE_MATH


def embedded_math(page: str) -> str:
    """Write CSS that holds the maths font itself, cut down to the characters of some HTML.

    Cutting takes a third of a second, so for many pages call it once, with all their formulas.
    """
    from fontTools import subset, ttLib

    used = set(html.unescape(page))
    # A browser sets a variable in italics, which are characters of their own, and adds root signs.
    letters = {normalize("NFKC", character) for character in used}
    used |= {italic for italic in _ITALICS if normalize("NFKC", italic) in letters} | {"√", "−"}
    options = subset.Options(hinting=False, name_IDs=["*"], layout_features=["ssty", "dtls"])
    cutter = subset.Subsetter(options)
    cutter.populate(text="".join(used))
    file = BytesIO()
    with ttLib.TTFont(MATH.path, recalcTimestamp=False) as font:
        cutter.subset(font)
        font.flavor = "woff"
        font.save(file)
    return css(lambda _: f"data:font/woff;base64,{b64encode(file.getvalue()).decode()}", [MATH])
