"""Showing how far a long run has come."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")

_STEP = 100  # where no bar can be drawn, as in a log, a line follows every so many items


def progress(items: Iterable[T], label: str) -> Iterator[T]:
    """Yield the items, and count them on the standard error stream.

    >>> list(progress("ab", "Reading"))
    ['a', 'b']
    """
    bar = click.progressbar(items, label=label, show_pos=True, show_eta=False, file=sys.stderr)
    with bar:
        for done, item in enumerate(bar, start=1):
            yield item
            if done % _STEP == 0 and not sys.stderr.isatty():
                click.echo(f"  {done} done", err=True)
