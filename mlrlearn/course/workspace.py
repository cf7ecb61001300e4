"""The work folder: a student's own copy of the course. Nothing they write in it is ever lost."""

import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from mlrlearn import notebooks
from mlrlearn.course import editions
from mlrlearn.course.editions import digest, written_digest
from mlrlearn.course.news import News
from mlrlearn.errors import MlrError
from mlrlearn.paths import COURSE
from mlrlearn.storage import write_whole

NEWS_PAGE = Path("whats_new.md")
REPLACED = Path(".mlrlearn/replaced")


def course_files() -> list[Path]:
    """List the files of the course, relative to its folder, without hidden files and caches.

    >>> Path("data/cheddar.csv") in course_files()
    True
    """
    files = [
        path.relative_to(COURSE)
        for folder in ("lectures", "labs", "data")
        for path in sorted((COURSE / folder).rglob("*"))
        if path.is_file()
    ]
    return [file for file in files if not any(part.startswith((".", "__")) for part in file.parts)]


def fill(folder: Path) -> News:
    """Copy the files that a work folder lacks, and renew those in which nobody has written."""
    news = News()
    if folder.resolve() == COURSE:
        return news
    record = editions.load(folder)
    first_visit = not record.copied
    for file in course_files():
        _bring_up_to_date(file, folder, record, news)
    newer = {file.as_posix(): written_digest(COURSE / file) for file in news.kept}
    untold = newer.items() - record.announced.items()
    record.announced = newer
    if not first_visit and (news.added or news.renewed or untold):
        _set_aside(NEWS_PAGE, folder)
        write_whole(folder / NEWS_PAGE, news.page())
        record.news_unread = True
    record.save(folder)
    return news


def _bring_up_to_date(file: Path, folder: Path, record: editions.Record, news: News) -> None:
    name, original, target = file.as_posix(), COURSE / file, folder / file
    if record.copied.get(name) == digest(original):
        if not target.exists():
            _copy(file, folder)
        return
    as_given, as_now = record.written.get(name), written_digest(original)
    if not target.exists() or written_digest(target) in (as_given, as_now):
        (news.renewed if name in record.copied else news.added).append(file)
        _set_aside(file, folder)
        _copy(file, folder)
        record.note(file, original)
    elif as_given != as_now:
        news.kept.append(file)


def take_news(folder: Path) -> bool:
    """Say whether the page of news has yet to be shown, and count it as shown from now on."""
    record = editions.load(folder)
    if not record.news_unread:
        return False
    record.news_unread = False
    record.save(folder)
    return (folder / NEWS_PAGE).exists()


def renew(file: Path, folder: Path) -> Path | None:
    """Put a fresh copy of one file in a work folder; return the old one's new name, if any."""
    target = folder / file
    if not target.parent.is_dir() or folder.resolve() == COURSE:
        raise MlrError(f"{folder} is not a work folder of the course. Name yours with --folder.")
    record = editions.load(folder)
    kept = target.rename(_unused_name(target)) if target.exists() else None
    _copy(file, folder)
    record.note(file, COURSE / file)
    record.save(folder)
    return kept


def _set_aside(file: Path, folder: Path) -> None:
    """Keep a file that is about to be replaced, since even its outputs may matter to someone."""
    if (folder / file).exists():
        place = _unused_name(folder / REPLACED / file)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / file, place)


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}_old{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _copy(file: Path, folder: Path) -> None:
    target = folder / file
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.draft")  # half a copy would pass for a student's work
    shutil.copyfile(COURSE / file, draft)
    draft.replace(target)
    if file.suffix == ".ipynb":
        _trust(COURSE / file)


def _trust(path: Path) -> None:
    """Do as `jupyter trust` does, or JupyterLab would strip the stored outputs' HTML."""
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    with closing(notary.store):
        notary.sign(notebooks.read(path))
