"""The commands `exam` and `quiz`. Each imports what it needs, so that --help is instant."""

from pathlib import Path

import click

_lectures = click.option(
    "--lectures", metavar="LIST", required=True, help="What to examine, such as 1-8 or 6,7,12."
)
_seed = click.option("--seed", type=int, help="To make the same again. By default, a secret one.")
_kinds = click.option(
    "--kinds",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python file with kinds of problem of your own.",
)


@click.command()
@_lectures
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for the papers and solutions.",
)
@click.option("--versions", type=click.IntRange(1, 26), default=2, help="How many. By default, 2.")
@click.option(
    "--minutes",
    "--duration",
    type=click.IntRange(min=1),
    help="The time allowed. By default 90, or less if the lectures cannot fill them.",
)
@click.option("--title", default="Multiple linear regression", help="The heading of each paper.")
@_seed
@_kinds
def exam(
    lectures: str,
    out: Path,
    versions: int,
    minutes: int | None,
    title: str,
    seed: int | None,
    kinds: Path | None,
) -> None:
    """Write exam papers and their marking schemes.

    The versions have the same kinds of question, with other numbers. Each paper_A, paper_B, ... and
    its solutions come as HTML to print, and as LaTeX to edit. No file is overwritten.
    """
    from mlrlearn.classroom.exams.exam import secret_seed, write_exam

    seed, out = secret_seed() if seed is None else seed, out.expanduser()
    plan = write_exam(
        out, lectures, versions=versions, minutes=minutes, title=title, seed=seed, kinds=kinds
    )
    click.echo(
        f"The papers and solutions are in {out}. The time allowed is {plan.minutes} minutes."
    )
    for number, kind in enumerate(plan.kinds, start=1):
        click.echo(
            f"{number:>4}. {kind.title} (lecture {kind.section.lecture}, {kind.minutes} min)"
        )
    click.echo("Hand out only the papers. The solutions record the seed, which makes them again.")


@click.command()
@_lectures
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A new file, such as quiz.xml.",
)
@click.option("--variants", type=click.IntRange(min=1), default=20, help="Of each kind: 20.")
@_seed
@_kinds
def quiz(lectures: str, out: Path, variants: int, seed: int | None, kinds: Path | None) -> None:
    """Write questions for a Moodle quiz.

    Import the file into the question bank as Moodle XML. Each kind of problem has a category, from
    which a quiz can take a random question.
    """
    from mlrlearn.classroom.exams.exam import secret_seed
    from mlrlearn.classroom.exams.quiz import write_quiz

    seed, out = secret_seed() if seed is None else seed, out.expanduser()
    chosen = write_quiz(out, lectures, variants=variants, seed=seed, kinds=kinds)
    click.echo(f"{out} has {variants * len(chosen):,} questions, in these categories:")
    for kind in chosen:
        click.echo(f"  {kind.title} (lecture {kind.section.lecture}, {kind.minutes} min)")
    click.echo(
        "Import it into Moodle's question bank as Moodle XML. It holds the answers and seed."
    )
