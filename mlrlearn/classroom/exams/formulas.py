"""How mistletoe finds the formulas in Markdown."""

import re

from mistletoe.span_token import SpanToken


class Math(SpanToken):
    r"""$A formula$ or $$a displayed one$$. As in Jupyter, \$ is a plain dollar sign."""

    pattern = re.compile(r"(?<!\\)(\$\$?)((?:\\.|[^$\\])+)\1", re.DOTALL)
    parse_inner = False

    def __init__(self, match: re.Match[str]) -> None:
        self.content, self.displayed, self.latex = match[0], match[1] == "$$", match[2]
