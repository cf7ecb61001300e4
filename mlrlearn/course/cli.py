"""The `mlrlearn` command. Each subcommand imports what it needs, so that --help is instant."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from mlrlearn.course.authoring_commands import new_lab, refresh
from mlrlearn.course.classroom_commands import assign, grade
from mlrlearn.course.exam_commands import exam, quiz
from mlrlearn.course.options import PASS_OPTIONS_ON, folder_option
from mlrlearn.course.site.command import site
from mlrlearn.course.slides.command import present
from mlrlearn.errors import MlrError


class _Commands(click.Group):
    """Make `start` the default, and show a refusal as a message instead of a traceback."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["start", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (MlrError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mlrlearn")
def main() -> None:
    """A course on multiple linear regression. With no command, it starts."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows may lack Greek


@main.command(context_settings=PASS_OPTIONS_ON, options_metavar="")
@click.argument("arguments", metavar="[DIR] [JUPYTERLAB OPTIONS]", nargs=-1)
@folder_option
def start(arguments: tuple[str, ...], folder: Path) -> None:
    """Open the course in JupyterLab.

    The course is copied to the work folder DIR. A file that you have changed is left as it is.
    Options such as --port=8890 and --no-browser go to JupyterLab.
    """
    from mlrlearn.course import jupyterlab

    named, options = jupyterlab.split_arguments(arguments)
    folder = named or folder
    first_page, kept = _fill(folder)
    if kept:
        click.echo("To get it, and keep your own beside it, type in JupyterLab's terminal:")
        click.echo("\n".join(f"  mlrlearn fresh {file.as_posix()}" for file in kept))
    click.echo("Leave this window open while you work. To stop, use File > Shut Down.")
    jupyterlab.study(folder, first_page, options)


@main.command()
@click.argument("named", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@folder_option
def copy(named: Path | None, folder: Path) -> None:
    """Copy the course to a work folder, and start nothing.

    This is for VS Code, Colab and JupyterHub. Run it again to get a newer course. A file that you
    have changed is left as it is.
    """
    folder = named.expanduser().resolve() if named else folder
    first_page, kept = _fill(folder)
    if kept:
        click.echo("To get it, and keep your own beside it, run:")
        for file in kept:
            click.echo(f'  mlrlearn fresh {file.as_posix()} --folder "{folder}"')
    click.echo(f"Begin with {folder / first_page}")


def _fill(folder: Path) -> tuple[Path, list[Path]]:
    """Fill a work folder. Give the page to read first, and the files that have a newer edition."""
    from mlrlearn import notebooks
    from mlrlearn.course import workspace

    missing = [file for file in workspace.course_files() if not (folder / file).exists()]
    kept = workspace.fill(folder).kept
    click.echo(f"Your work folder is {folder} (files added: {len(missing)}).")
    first_page = notebooks.FRONT_PAGE
    if workspace.take_news(folder):
        first_page = workspace.NEWS_PAGE
        click.echo(f"The course has been updated. {first_page} says what has changed.")
    if kept:
        click.echo("Some files that you changed have a newer edition.")
    return first_page, kept


@main.command()
@click.argument("words", metavar="NOTEBOOK", nargs=-1, required=True)
@folder_option
def fresh(words: tuple[str, ...], folder: Path) -> None:
    """Get a fresh copy of a notebook, and keep the old one.

    NOTEBOOK is a lecture's number, a lab's, or a name, such as 4, lab2 or cheddar.
    It may also be the path of any file of the course, such as data/cheddar.csv.
    """
    from mlrlearn import notebooks
    from mlrlearn.course import workspace
    from mlrlearn.exercises.progress import forget

    name = " ".join(words)
    file = Path(name) if Path(name) in workspace.course_files() else notebooks.find(name)
    kept = workspace.renew(file, folder)
    click.echo(f"{folder / file} is a fresh copy.")
    if kept:
        click.echo(f"Your earlier work is beside it, in {kept.name}.")
    if forget(file):
        click.echo("Your progress in this lab starts again from nothing.")


for command in (present, site, refresh, new_lab, assign, grade, exam, quiz):
    main.add_command(command)
