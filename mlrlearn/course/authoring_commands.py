"""The commands for those who write lectures and labs."""

from pathlib import Path

import click

from mlrlearn.errors import MlrError


@click.command()
@click.argument(
    "paths",
    metavar="[NOTEBOOK]...",
    nargs=-1,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
def refresh(paths: tuple[Path, ...]) -> None:
    """Run notebooks and store their outputs.

    A notebook in a `solutions` folder also gets its student's copy, one folder up.
    In a clone of the course, the default is every notebook.
    """
    from mlrlearn.course.refresh import course_notebooks, refresh

    failed = False
    for path in paths or course_notebooks():
        try:
            for written in refresh(path):
                click.echo(f"Refreshed {written}")
        except MlrError as error:
            click.echo(f"Error: {error}\n", err=True)
            failed = True
    if failed:
        raise SystemExit(1)
