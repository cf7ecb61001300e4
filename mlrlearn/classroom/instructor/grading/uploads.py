"""Finding the notebooks in a folder or a zip file. Nothing is extracted, and nothing is run."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mlrlearn.classroom.instructor.grading.standing import Standing
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES
from mlrlearn.errors import MlrError

# These limit each zip file among the submissions, together with the zips inside it.
MOST_ZIP_BYTES = 500_000_000
MOST_ZIP_FILES = 5_000
MOST_DEPTH = 3

_HEAD = 100_000  # enough of a file to tell what it is, and whose
_LIKE_A_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"')
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zipx")
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.virtual_documents/|\._|\.DS_Store)")


@dataclass(frozen=True)
class Upload:
    """A file's content. With a `status` it cannot be graded, and may be only the file's start."""

    name: str
    modified: tuple[int, ...]
    content: bytes = b""
    status: Standing | None = None
    note: str = ""


@dataclass(frozen=True)
class _File:
    name: str
    size: int
    modified: tuple[int, ...]
    open: Callable[[], IO[bytes]]

    @property
    def is_zip(self) -> bool:
        return self.name.casefold().endswith(".zip")

    def refused(self, status: Standing, note: str, head: bytes = b"") -> Upload:
        return Upload(self.name, self.modified, head, status, note)


@dataclass
class _Allowance:
    """What is left to unpack of one submitted zip."""

    size: int
    files: int


def uploads(source: Path) -> Iterator[Upload]:
    """Yield each file in a folder or a zip, one at a time, leaving out what systems add."""
    if source.is_dir():
        paths = [path for path in sorted(source.rglob("*")) if path.is_file()]
        yield from _visit([_on_disk(path, source) for path in paths])
    elif source.suffix.casefold() == ".ipynb":
        yield from _visit([_on_disk(source, source.parent)])
    else:
        try:
            archive = ZipFile(source)
        except Exception as error:
            raise MlrError(
                f"{source} is not a folder or a whole zip file. Download it again, or unpack it."
            ) from error
        with archive:
            yield from _visit(_members(archive, ""))


def _visit(files: list[_File], depth: int = 0, left: _Allowance | None = None) -> Iterator[Upload]:
    for file in files:
        if _CLUTTER.search(file.name):
            continue
        try:
            if file.is_zip:
                yield from _unzip(file, depth, left or _Allowance(MOST_ZIP_BYTES, MOST_ZIP_FILES))
            else:
                yield _read(file)
        except MlrError as error:
            yield file.refused(Standing.UNREADABLE, str(error))
        except Exception:  # a damaged zip raises errors of a dozen unrelated kinds
            yield file.refused(Standing.UNREADABLE, "It is damaged, and cannot be opened.")


def _read(file: _File) -> Upload:
    if file.name.casefold().endswith(_OTHER_ARCHIVES):
        raise MlrError("It is an archive, but not a zip. Unpack it in its place, and grade again.")
    with file.open() as stream:
        head = stream.read(_HEAD)
        if not file.name.casefold().endswith(".ipynb") and not _LIKE_A_NOTEBOOK.match(head):
            return file.refused(Standing.IGNORED, "It is not a notebook.")
        if file.size > MOST_BYTES:
            return file.refused(Standing.OVERSIZED, f"It is over {MOST_BYTES // 10**6} MB.", head)
        return Upload(file.name, file.modified, head + stream.read(MOST_BYTES))


def _unzip(file: _File, depth: int, left: _Allowance) -> Iterator[Upload]:
    if depth < MOST_DEPTH and file.size <= MOST_ZIP_BYTES:
        with file.open() as stream:
            archive = ZipFile(BytesIO(stream.read(file.size)))
        members = _members(archive, f"{file.name}/")
        # A member yields no more than its stated size, and of a large notebook only the start.
        left.size -= sum(one.size if one.is_zip else min(one.size, MOST_BYTES) for one in members)
        left.files -= len(members)
        if left.size >= 0 and left.files >= 0:
            yield from _visit(members, depth + 1, left)
            return
    yield file.refused(
        Standing.OVERSIZED,
        f"A zip may hold {MOST_ZIP_BYTES // 10**6} MB in {MOST_ZIP_FILES:,} files, and be "
        f"{MOST_DEPTH} zips deep.",
    )


def _on_disk(path: Path, folder: Path) -> _File:
    about = path.stat()
    modified = (*datetime.fromtimestamp(about.st_mtime).timetuple()[:6], about.st_mtime_ns)
    name = _legible(path.relative_to(folder).as_posix())
    return _File(name, about.st_size, modified, lambda: path.open("rb"))


def _members(archive: ZipFile, prefix: str) -> list[_File]:
    named = [(prefix + _legible(member.filename), member) for member in archive.infolist()]
    return [
        _File(name, member.file_size, member.date_time, partial(_open_member, archive, member))
        for name, member in named
        if not name.endswith("/")
    ]


def _open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise MlrError("It is locked with a password.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # Python cannot limit how much the other methods unpack.
        raise MlrError("It is compressed by an unusual method.")
    return archive.open(member)


def _legible(name: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in name.replace("\\", "/"))
