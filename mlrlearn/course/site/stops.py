"""Choosing the values at which a slider stops on the site, where each needs a picture drawn."""

import re
from collections.abc import Mapping
from math import isclose, prod
from typing import Any

MOST_STOPS = 41  # a finger cannot pick out more

_NOT_A_VALUE = re.compile(r"^\d+\. |[_^](\{.*?\}|\d)|\]\(.*?\)", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.\d+)?)(\\?%)?")


def named_numbers(markdown: str) -> list[float]:
    """List the numbers in some text, but not those of lists, subscripts, powers or addresses.

    >>> named_numbers("1. Set H2S to 9.5, $b_1$ to $-2$ and the level to 99%.")
    [9.5, -2.0, 0.99]
    """
    found = _NUMBER.findall(_NOT_A_VALUE.sub(" ", markdown.replace("−", "-")))
    return [float(digits) / (100 if percent else 1) for digits, percent in found]


def choose_stops(sliders: Mapping[str, Any], text: str, frames: int) -> dict[str, list[Any]]:
    """Choose each slider's stops, so that there are about `frames` combinations of them.

    A menu's options, the numbers in the text and the sliders' ends come first, and may take twice
    that many. Any frames left over go to the widest gaps.

    >>> from mlrlearn.figures.explore.explorer import slider
    >>> choose_stops({"n": slider("rows", 20, 0, 100)}, "Try 37 rows, or 500.", frames=5)
    {'n': [0, 20, 37, 68, 100]}
    """
    menus = {name: list(menu.options) for name, menu in sliders.items() if hasattr(menu, "options")}
    scales = {name: _scale(slider) for name, slider in sliders.items() if name not in menus}
    stops = {name: {sliders[name].value} for name in scales}

    def frames_with_one_more(name: str) -> int:
        sizes = [len(values) + (other == name) for other, values in (stops | menus).items()]
        return prod(sizes)

    def gap(name: str, value: float) -> float:
        return min(abs(value - stop) for stop in stops[name]) / (scales[name][-1] - scales[name][0])

    named = [
        (name, value)
        for number in named_numbers(text)
        for name, scale in scales.items()
        for value in scale
        if isclose(value, number)
    ]
    ends = [(name, scale[end]) for name, scale in scales.items() for end in (0, -1)]
    for name, value in named + ends:
        if frames_with_one_more(name) <= 2 * frames:
            stops[name].add(value)
    while others := [
        (name, value)
        for name, scale in scales.items()
        if frames_with_one_more(name) <= frames and len(stops[name]) < MOST_STOPS
        for value in scale
        if value not in stops[name]
    ]:
        name, value = max(others, key=lambda other: gap(*other))
        stops[name].add(value)
    return {name: menus.get(name) or sorted(stops[name]) for name in sliders}


def _scale(slider: Any) -> list[float]:
    """List the values that a hand can reach in JupyterLab. Adding 0 turns −0.0 into 0.0."""
    steps = int(round((slider.max - slider.min) / slider.step, 6))
    return [round(slider.min + step * slider.step, 10) + 0 for step in range(steps + 1)]
