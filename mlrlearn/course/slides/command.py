"""The command `present`."""

from pathlib import Path

import click

from mlrlearn.course.options import PASS_OPTIONS_ON, folder_option


@click.command(context_settings=PASS_OPTIONS_ON, options_metavar="")
@click.argument("lecture")
@click.argument("options", metavar="[JUPYTERLAB OPTIONS]", nargs=-1)
@folder_option
def present(lecture: str, options: tuple[str, ...], folder: Path) -> None:
    """Open a lecture as slides.

    LECTURE is the number or name of a lecture in the work folder, or the path of any notebook.
    """
    from mlrlearn import notebooks
    from mlrlearn.course import workspace
    from mlrlearn.course.slides import deck

    path = Path(lecture).resolve()
    if path.is_file():
        notebooks.read(path)  # refuses any other kind of file
        folder, file = path.parent, Path(path.name)
    else:
        file = notebooks.find(lecture)
        workspace.fill(folder)
    click.echo(f"Presenting {folder / file}.")
    click.echo("Space goes forward and Shift+Space back. Shift+Enter runs a cell.")
    click.echo("Shift+E runs every cell, which makes the sliders live.")
    deck.present(folder, file, options)
