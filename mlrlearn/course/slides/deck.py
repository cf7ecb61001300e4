"""Running JupyterLab as a deck of slides."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mlrlearn.course.jupyterlab import STUDY_SETTINGS, serve

_NEXT = {"command": "deck:go", "args": {"direction": "down", "alternate": "forward"}}
_PREVIOUS = {"command": "deck:go", "args": {"direction": "up", "alternate": "back"}}
_RUN_ALL_AND_REWIND = {
    "command": "apputils:run-all-enabled",
    "args": {
        "commands": [
            "notebook:run-all-cells",
            "notebook:extend-marked-cells-top",
            "notebook:deselect-all",
        ]
    },
}
# The deck's own keys expect the focus on the notebook, but JupyterLab puts it on a cell.
# These apply on a cell, unless the focus is on something inside it, such as a slider.
_ON_A_CELL = ".jp-Deck .jp-Notebook.jp-mod-commandMode:focus-within .jp-Cell:not(:has(:focus))"
_ACTIONS: dict[str, Any] = {
    **dict.fromkeys(["Space", "ArrowRight", "PageDown"], _NEXT),
    **dict.fromkeys(["Shift Space", "ArrowLeft", "PageUp"], _PREVIOUS),
    "Shift Enter": {"command": "notebook:run-cell-and-select-next"},
    "Shift E": _RUN_ALL_AND_REWIND,
}
_SLIDE_KEYS = [{"keys": [key], "selector": _ON_A_CELL} | action for key, action in _ACTIONS.items()]
_SLIDE_SETTINGS = STUDY_SETTINGS | {
    "@deathbeds/jupyterlab-deck:plugin": {"active": True},
    # The deck hides cells itself, and needs them all on the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": _SLIDE_KEYS},
}


def present(folder: Path, file: Path, options: Sequence[str]) -> None:
    """Open a notebook as slides, in a JupyterLab that remembers nothing afterwards."""
    with TemporaryDirectory() as memory:
        serve(folder, file, options, Path(memory), _SLIDE_SETTINGS)
