"""Which edition of each file a work folder was given, and whether anyone has worked in it since."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from mlrlearn import notebooks
from mlrlearn.errors import MlrError
from mlrlearn.storage import write_whole

VERSION = 1
RECORD = Path(".mlrlearn/editions.json")
# Release 0.1.0 wrote no record. This is the one that it would have written.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")


@dataclass
class Record:
    """What a work folder remembers. Each table goes from a file's path to a digest."""

    copied: dict[str, str] = field(default_factory=dict)  # `digest` of the file as it was copied
    written: dict[str, str] = field(default_factory=dict)  # `written_digest` of the same
    announced: dict[str, str] = field(default_factory=dict)  # a newer edition, made known already
    news_unread: bool = False

    def note(self, file: Path, original: Path) -> None:
        """Remember that the work folder's file is a copy of this original."""
        self.copied[file.as_posix()] = digest(original)
        self.written[file.as_posix()] = written_digest(original)

    def save(self, folder: Path) -> None:
        text = json.dumps({"version": VERSION} | asdict(self), indent=1)
        (folder / RECORD).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / RECORD, f"{text}\n")


def load(folder: Path) -> Record:
    """Read a work folder's record. Where it is lost, only the first release's files are known."""
    try:
        return _read(folder / RECORD)
    except (FileNotFoundError, UnicodeError, json.JSONDecodeError, KeyError, TypeError):
        first = _read(FIRST_RELEASE)
        return first if any((folder / name).exists() for name in first.copied) else Record()


def _read(path: Path) -> Record:
    fields = json.loads(path.read_text(encoding="utf-8"))
    if fields.pop("version") > VERSION:
        raise MlrError(
            f"The work folder {path.parents[1]} was last opened by a newer release of the course. "
            "Start that release, or name another folder."
        )
    return Record(**fields)


def digest(path: Path) -> str:
    """Identify a file's bytes."""
    return _digest(path.read_bytes())


def written_digest(path: Path) -> str:
    """Identify what people wrote in a file. Running and saving a notebook leave that the same."""
    if path.suffix != ".ipynb":
        return digest(path)
    try:
        cells = notebooks.read(path).cells
        written = [
            (
                cell.cell_type,
                cell.source,
                cell.metadata.get("tags") or [],
                cell.metadata.get("slideshow", {}).get("slide_type") or "",
            )
            for cell in cells
            if cell.source.strip()  # Shift+Enter in the last cell adds an empty one
        ]
    except (MlrError, AttributeError):
        return digest(path)
    return _digest(json.dumps(written).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
