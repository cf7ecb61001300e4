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


@click.command("new-lab")
@click.argument("name")
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("formula")
@click.option("--encoding", help="The data file's, if not UTF-8, such as cp1253.")
@click.option("--sheet", help="The name of the workbook's sheet, if it has several.")
def new_lab(name: str, data: Path, formula: str, **reading: str | None) -> None:
    """Write a lab on your own data, ready to edit, in this folder.

    For example: mlrlearn new-lab houses houses.csv "price ~ area + age"
    """
    from mlrlearn.course.refresh import refresh
    from mlrlearn.exercises.authoring.new_lab import drafted

    options = {option: value for option, value in reading.items() if value}
    with drafted(name, data, formula, options) as solution:
        refresh(solution)
    click.echo(f"Wrote {name}.py, {solution} and the student's copy, {name}.ipynb.")
    click.echo(f"After editing the first two, run: mlrlearn refresh {solution}")
