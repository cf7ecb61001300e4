"""The command `present`."""

from pathlib import Path

import click

from mlrlearn.course.options import PASS_OPTIONS_ON, folder_option


@click.command(context_settings=PASS_OPTIONS_ON, options_metavar="")
@click.argument("lecture")
@click.argument("options", metavar="[JUPYTER OPTIONS]", nargs=-1)
@folder_option
def present(lecture: str, options: tuple[str, ...], folder: Path) -> None:
    """Run a lecture and open it as slides. The notebook is not changed.

    LECTURE is the number or name of a lecture in the work folder, or the path of any notebook.
    Options such as --port=8890 and --no-browser go to Jupyter.
    """
    from mlrlearn import notebooks
    from mlrlearn.course import workspace
    from mlrlearn.course.slides import server

    path = Path(lecture).resolve()
    if path.is_file():
        folder, file = path.parent, Path(path.name)
    else:
        file = notebooks.find(lecture)
        workspace.fill(folder)
    notebooks.read(folder / file)  # refuses any other kind of file
    click.echo(f"Presenting {folder / file}. To stop, press Ctrl+C here.")
    click.echo("Space goes forward and Shift+Space back. C shows a slide's hidden code.")
    click.echo("Shift+Enter runs a cell, and Shift+E runs every cell again.")
    server.present(folder, file, options)
