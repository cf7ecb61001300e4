"""Small files that outlive a kernel, such as a student's recorded answers."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from platformdirs import user_data_path

VARIABLE = "MLRLEARN_STORAGE"  # names a folder to use in place of the user's own
_PATIENCE = 5  # seconds to wait for another kernel

Content = dict[str, Any]


class Store:
    """A JSON object on this computer. A file that is missing or damaged reads as empty.

    Each version of a format has its own file, so that no release overwrites what a later one wrote.

    >>> visits = Store("visits", version=1)
    >>> visits.update(lambda content: content | {"cheddar": 2})
    True
    >>> Store("visits", version=1).read()
    {'cheddar': 2}
    """

    def __init__(self, name: str, version: int) -> None:
        folder = os.environ.get(VARIABLE) or user_data_path("mlrlearn", appauthor=False)
        self.path = Path(folder).absolute() / f"{quote(name, safe='')}.v{version}.json"

    def read(self) -> Content:
        """Give what is stored now."""
        try:
            return self._load()
        except OSError:
            return {}

    def update(self, change: Callable[[Content], Content]) -> bool:
        """Store what `change` makes of the content, while other kernels wait. Tell if it worked."""
        from filelock import FileLock

        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_PATIENCE):
                write_whole(self.path, json.dumps(change(self._load())))
        except (OSError, NotImplementedError):  # the second, where a disk has no locks
            return False
        return True

    def _load(self) -> Content:
        try:
            content = json.loads(self.path.read_bytes())
        except (FileNotFoundError, ValueError, RecursionError):
            return {}
        return content if isinstance(content, dict) else {}


def write_whole(path: Path, text: str) -> None:
    """Write a file in one step, so that an interruption leaves the old one whole."""
    draft = path.with_name(f".{path.name}.draft")
    with draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
