"""A problem's plot, in black and white for a photocopier.

Pillow draws it, since a problem cannot wait for matplotlib's import, nor a quiz for hundreds of its
figures.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mlrlearn import fonts
from mlrlearn.exercises.problems.writing.printing import num

WIDTH = 520  # pixels on a screen; the file has three times as many
_SIZE = 3 * WIDTH, 900
_LEFT, _TOP, _RIGHT, _BOTTOM = 170, 30, 1520, 750
_DOT, _TICK = 9, 14


@dataclass(frozen=True)
class Scatter:
    """Points, with the line y = 0 or y = x.

    `alt` says what is plotted. It goes on the paper, so it must not say what the answer is.
    """

    x: Sequence[float] | np.ndarray
    y: Sequence[float] | np.ndarray
    x_label: str
    y_label: str
    alt: str
    line: Literal["zero", "diagonal", None] = "zero"

    @cached_property
    def png(self) -> bytes:
        """The picture, as a file."""
        image = Image.new("1", _SIZE, 1)
        pen = ImageDraw.Draw(image)
        across, up = _ticks(self.x), _ticks([*self.y, *[0] * (self.line == "zero")])

        def at(x: float, y: float) -> tuple[float, float]:
            return (
                float(np.interp(x, across[[0, -1]], [_LEFT, _RIGHT])),
                float(np.interp(y, up[[0, -1]], [_BOTTOM, _TOP])),
            )

        pen.rectangle([_LEFT, _TOP, _RIGHT, _BOTTOM], outline=0, width=3)
        for tick in across:
            x, _ = at(tick, 0)
            pen.line([x, _BOTTOM, x, _BOTTOM + _TICK], width=3, fill=0)
            pen.bitmap(*_words(num(tick), x, _BOTTOM + 45), fill=0)
        for tick in up:
            _, y = at(0, tick)
            pen.line([_LEFT - _TICK, y, _LEFT, y], width=3, fill=0)
            pen.bitmap(*_words(num(tick), _LEFT - 62, y), fill=0)
        pen.bitmap(*_words(self.x_label, (_LEFT + _RIGHT) / 2, _BOTTOM + 110), fill=0)
        pen.bitmap(*_words(self.y_label, 28, (_TOP + _BOTTOM) / 2, angle=90), fill=0)
        if self.line == "zero":
            pen.line([at(across[0], 0), at(across[-1], 0)], width=3, fill=0)
        elif self.line == "diagonal":
            ends = max(across[0], up[0]), min(across[-1], up[-1])
            pen.line([at(end, end) for end in ends], width=4, fill=0)
        for x, y in map(at, self.x, self.y):
            pen.ellipse([x - _DOT, y - _DOT, x + _DOT, y + _DOT], fill=0)
        file = BytesIO()
        image.save(file, "png", compress_level=3)
        return file.getvalue()


def _ticks(values: Sequence[float] | np.ndarray) -> np.ndarray:
    """Give up to about eight round numbers, which leave some room on both sides of the values."""
    low, high = min(values), max(values)
    rough = (high - low or 1) / 7
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return step * np.arange(math.floor(low / step - 0.15), math.ceil(high / step + 0.15) + 1)


def _words(text: str, x: float, y: float, angle: int = 0) -> tuple[tuple[int, int], Image.Image]:
    """Give a stencil of some words, and the corner at which it is centred on a point."""
    stencil = _stencil(text, angle)
    return (round(x - stencil.width / 2), round(y - stencil.height / 2)), stencil


@cache
def _stencil(text: str, angle: int) -> Image.Image:
    font = ImageFont.truetype(BytesIO(fonts.FACES[0].path.read_bytes()), 38)
    stencil = Image.new("1", (math.ceil(font.getlength(text)) + 2, 48))
    ImageDraw.Draw(stencil).text((0, 0), text, font=font, fill=1)
    return stencil.rotate(angle, expand=True)
