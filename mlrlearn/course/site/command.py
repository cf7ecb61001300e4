"""The command `site`."""

from importlib.util import find_spec
from pathlib import Path

import click

from mlrlearn.errors import MlrError


@click.command()
@click.argument("out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--solutions", is_flag=True, help="Publish the labs' solutions too.")
def site(out: Path, solutions: bool) -> None:
    """Build the course as a static website in DIR."""
    if not all(map(find_spec, ("sphinx", "myst_nb", "sphinx_book_theme", "math_core"))):
        raise MlrError(
            'Building the site needs the extra "site". In the folder of the course\'s source, run '
            "`.uv/bin/uv run --no-dev --no-editable --extra site mlrlearn site DIR`, or first "
            '`pip install ".[site]"`.'
        )
    from mlrlearn.course.site.build import build

    click.echo("Building the site.")
    for warning in build(out, solutions=solutions):
        click.echo(warning, err=True)
    click.echo(f"Open {out / 'index.html'}, or put the whole folder on a web server.")
