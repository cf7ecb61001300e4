"""Showing the worked cells of one exercise, with their stored outputs, from a solution notebook."""

import re
from pathlib import Path
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.authoring.outline import read_outline
from mlrlearn.exercises.sections import nearby_lectures

_LINK_TO_LECTURE = re.compile(r"\[([^\]]*)\]\((?:\.\./)+lectures/([^)]*)\)")
_HREF_TO_LECTURE = re.compile(r'(?<=href=")(\.\./)+lectures')


class Solution:
    """The worked code, its output and the model conclusion. Jupyter shows it as Markdown."""

    def __init__(self, path: Path, number: int) -> None:
        if not path.is_file():
            raise MlrError(
                f"This lab came without its solutions: there is no {path}. "
                f"Try lab.hint({number}), or ask your instructor."
            )
        stretches = read_outline(path)
        self.number = number
        self.cells = [cell for one in stretches if one.number == number for cell in one.worked]
        if not self.cells:
            raise MlrError(f"{path} does not work exercise {number}. Ask your instructor.")

    def __repr__(self) -> str:
        return self._markdown(pictures=False)

    def _repr_markdown_(self) -> str:
        return self._markdown(pictures=True)

    def _markdown(self, pictures: bool) -> str:
        lectures = nearby_lectures() if pictures else None
        link = rf"[\1]({lectures}/\2)" if lectures else r"\1"
        blocks = [f"**Solution to exercise {self.number}**"]
        for cell in self.cells:
            if cell["cell_type"] == "code":
                blocks.append(f"```python\n{cell['source']}\n```")
                blocks.extend(_output(output, pictures) for output in cell["outputs"])
            else:
                blocks.append(_LINK_TO_LECTURE.sub(link, cell["source"]))
        return "\n\n".join(blocks)


def _output(output: dict[str, Any], pictures: bool) -> str:
    """Write one stored output. In the file, any of its texts may be a list of lines."""
    data = output.get("data", {})
    folder = nearby_lectures() or "lectures"
    if pictures and "text/html" in data:
        # A blank line would end the HTML, and Markdown would take over.
        html = re.sub(r"\n\s*", "\n", "".join(data["text/html"]))
        return f'<div style="margin-bottom: 1em">{_HREF_TO_LECTURE.sub(folder, html)}</div>'
    if pictures and "text/markdown" in data:
        return _HREF_TO_LECTURE.sub(folder, "".join(data["text/markdown"]))
    if pictures and "image/png" in data:
        return f"![A figure](data:image/png;base64,{''.join(data['image/png']).strip()})"
    text = "".join(output.get("text") or data.get("text/plain") or output.get("evalue", ""))
    return f"```text\n{text.rstrip()}\n```"
