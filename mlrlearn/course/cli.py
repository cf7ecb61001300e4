"""The `mlrlearn` command. Each subcommand imports what it needs, so that --help is instant."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from mlrlearn.course.authoring_commands import new_lab, refresh
from mlrlearn.course.classroom_commands import assign, grade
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

    The course is copied to the work folder DIR. Files that are already there are left as they are.
    Options such as --port=8890 and --no-browser go to JupyterLab.
    """
    from mlrlearn.course import jupyterlab, workspace

    named, options = jupyterlab.split_arguments(arguments)
    folder = named or folder
    added = workspace.fill(folder)
    click.echo(f"Your work folder is {folder} (files added: {len(added)}).")
    click.echo("Leave this window open while you work. To stop, use File > Shut Down.")
    jupyterlab.study(folder, workspace.FRONT_PAGE, options)


@main.command()
@click.argument("notebook")
@folder_option
def fresh(notebook: str, folder: Path) -> None:
    """Get a fresh copy of a notebook, and keep the old one.

    NOTEBOOK is a lecture's number or a notebook's name, such as 4 or cheddar.
    """
    from mlrlearn import notebooks
    from mlrlearn.course import workspace

    file = notebooks.find(notebook)
    kept = workspace.renew(file, folder)
    click.echo(f"{folder / file} is a fresh copy.")
    if kept:
        click.echo(f"Your earlier work is beside it, in {kept.name}.")


for command in (present, site, refresh, new_lab, assign, grade):
    main.add_command(command)
