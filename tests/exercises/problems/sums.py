"""Reading the weights of a printed sum."""

import re

import numpy as np


def weights(text, *symbols):
    """The multiple of each symbol in a sum such as "3 - x_1 + 2.5 x_2". The constant's is ""."""
    found = dict.fromkeys(symbols, 0.0)
    for sign, size, symbol in re.findall(
        r"([-+]) ([\d.]*) ?([^-+]*)", re.sub("^(?!-)", "+ ", text)
    ):
        assert symbol.strip() in found
        found[symbol.strip()] = float(sign + (size or "1"))
    return np.array(list(found.values()))
