"""What several commands take in the same way."""

from pathlib import Path

import click

_WORK_FOLDER = "~/mlrlearn-course"
PASS_OPTIONS_ON = {"ignore_unknown_options": True}
folder_option = click.option(
    "--folder",
    type=click.Path(file_okay=False),
    callback=lambda _context, _option, folder: Path(folder).expanduser().resolve(),
    default=_WORK_FOLDER,
    envvar="MLRLEARN_FOLDER",
    show_default=True,
    help="The work folder.",
)
