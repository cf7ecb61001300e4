"""The commands `assign` and `grade`. Each imports what it needs, so that --help is instant."""

from collections import Counter
from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("lab")
@click.argument("roster", type=click.Path(path_type=Path))
@click.option("--out", metavar="DIR", type=_FOLDER, required=True, help="The assignment's folder.")
@click.option("--exercises", metavar="LIST", help="Set only these, such as 1-6 or 1-3,13.")
@click.option("--encoding", default="utf-8", help="The roster's, if not UTF-8, such as cp1253.")
def assign(lab: str, roster: Path, out: Path, exercises: str | None, encoding: str) -> None:
    """Give each student a lab with data of their own.

    LAB is cheddar, cement, airquality or the .py file of a lab of your own. ROSTER is a CSV file or
    a workbook with an `id` column and, if you wish, a `name`. Run it again to add late students.
    """
    from mlrlearn.classroom.instructor.assigning.assign import assign
    from mlrlearn.classroom.instructor.assigning.roster import read_roster
    from mlrlearn.classroom.instructor.key import FILE

    if lab.endswith(".py"):  # the course's own labs are checked by its tests
        from mlrlearn.course.running import vet

        vet(lab)
    out = out.expanduser()
    key, written = assign(lab, read_roster(roster, encoding), out, exercises)
    click.echo(
        f"Notebooks written to {out / 'students'}: {len(written)}. Send each student theirs."
    )
    if earlier := len(key.students) - len(written):
        click.echo(f"Earlier students, left as they were: {earlier}.")
    click.echo(f"Keep {out / FILE} private and safe: grading needs it.")


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", metavar="REPORT", type=_FOLDER, required=True, help="A new folder.")
@click.option("--site", metavar="URL", help="Link mistakes to the course's site at this address.")
@click.option("--lab", metavar="FILE", help="Your own lab's .py file, if it has moved.")
def grade(folder: Path, submissions: Path, out: Path, site: str | None, lab: str | None) -> None:
    """Grade a class, without running any student's code.

    DIR is the folder that `assign` wrote. SUBMISSIONS is a folder or a zip file of notebooks.
    """
    from mlrlearn.classroom.instructor.grading.grade import grade
    from mlrlearn.classroom.instructor.reports.report import Report

    report = Report(out.expanduser(), site)
    results = grade(folder.expanduser(), submissions, lab)
    report.write(results)
    statuses = Counter(one.submission.status for one in results.grades)
    click.echo(f"Students: {', '.join(f'{n} {status}' for status, n in statuses.most_common())}.")
    for file in results.unclaimed:
        click.echo(f"Given to no student: {file.file} ({file.status})")
    if flagged := sum(bool(one.copying) for one in results.grades):
        click.echo(f"Flagged for possible copying: {flagged}.")
    click.echo(f"The grades are in {out / 'grades.csv'}. Open {out / 'class.html'} first.")
