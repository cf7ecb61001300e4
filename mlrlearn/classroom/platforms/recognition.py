"""Telling which platform a table or a file's name comes from."""

from itertools import pairwise
from pathlib import Path

from mlrlearn.classroom.platforms.canvas import Canvas
from mlrlearn.classroom.platforms.eclass import EClass
from mlrlearn.classroom.platforms.export import Export, Person
from mlrlearn.classroom.platforms.moodle import Moodle
from mlrlearn.classroom.spreadsheets import read_text_table

PLATFORMS: list[type[Export]] = [Moodle, EClass, Canvas]


def read_export(path: Path, encoding: str = "utf-8") -> Export:
    """Read a platform's table of people, or else any table."""
    table = read_text_table(path, encoding)
    return next((one for one in PLATFORMS if one.recognises(table)), Export)(table)


def uploader_of(root: str, path: str) -> Person | None:
    """Read who uploaded the file at a path inside `root`. Students choose the inner names.

    >>> uploader_of("inbox", "Ann Lee_3_assignsubmission_file/bo_102_9002_lab.ipynb").account
    'moodle 3'
    """
    steps = pairwise([root, *path.split("/")])
    named = (platform.uploader(folder, name) for folder, name in steps for platform in PLATFORMS)
    return next(filter(None, named), None)
