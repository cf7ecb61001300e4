"""The commands `assign` and `grade`. Each imports what it needs, so that --help is instant."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mlrlearn.errors import listing

if TYPE_CHECKING:
    from mlrlearn.classroom.instructor.assigning.assign import Assigned
    from mlrlearn.classroom.instructor.grading.grade import Results
    from mlrlearn.classroom.platforms.export import Columns

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_encoding = click.option("--encoding", default="utf-8", help="Of a table not in UTF-8, as cp1253.")


def _points(
    _context: click.Context, _option: click.Parameter, points: float | None
) -> float | None:
    if points is not None and not 0 < points <= 10**6:
        raise click.BadParameter("Give a number above 0, and at most a million.")
    return points


@click.command()
@click.argument("lab")
@click.argument("roster", type=click.Path(path_type=Path))
@click.option("--out", metavar="DIR", type=_FOLDER, required=True, help="The assignment's folder.")
@click.option("--exercises", metavar="LIST", help="Set only these, such as 1-6 or 1-3,13.")
@click.option("--id-column", metavar="NAME", help="The roster's column of ids.")
@_encoding
def assign(
    lab: str, roster: Path, out: Path, exercises: str | None, id_column: str | None, encoding: str
) -> None:
    """Give each student a lab with data of their own.

    LAB is cheddar, cement, airquality, proofs, salaries, penguins, diabetes or the .py file of a
    lab of your own. ROSTER is the list that Moodle, Canvas or eClass exports, or any table with an
    `id` column. Run it again to add late students.
    """
    from mlrlearn.classroom.instructor.assigning.assign import assign
    from mlrlearn.classroom.instructor.assigning.roster import read_roster

    if lab.endswith(".py"):  # the course's own labs are checked by its tests
        from mlrlearn.course.running import vet

        vet(lab)
    out = out.expanduser()
    listed = read_roster(roster, encoding, id_column)
    assigned = assign(lab, listed.people, out, exercises)
    click.echo("\n".join([*_columns_used(listed.columns), *_about_assigning(assigned, out)]))


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", metavar="REPORT", type=_FOLDER, required=True, help="A new folder.")
@click.option(
    "--gradebook",
    type=_FILE,
    help="Moodle's grading worksheet, Canvas's gradebook or eClass's user list, to get the upload.",
)
@click.option("--column", metavar="TITLE", help="The assignment in Canvas's gradebook.")
@click.option("--max", "maximum", type=float, callback=_points, help="The top mark, such as 10.")
@click.option("--weights", metavar="LIST", help="Points other than 1, such as 1-6=0.5,13=2.")
@click.option("--conclusions", type=float, callback=_points, help="Points for all the conclusions.")
@click.option("--marks", type=_FILE, help="An earlier report's marks.xlsx, with your entries.")
@click.option("--site", metavar="URL", help="Link mistakes to the course's site at this address.")
@click.option("--lab", metavar="FILE", help="Your own lab's .py file, if it has moved.")
@_encoding
def grade(folder: Path, submissions: Path, out: Path, site: str | None, **options: Any) -> None:
    """Grade a class, without running any student's code.

    DIR is the folder that `assign` wrote. SUBMISSIONS is a folder or a zip file of notebooks.
    """
    from mlrlearn.classroom.instructor.grading.grade import Options, grade
    from mlrlearn.classroom.instructor.reports.report import Report

    report = Report(out.expanduser(), site)
    given = {name: value for name, value in options.items() if value is not None}
    results = grade(folder.expanduser(), submissions, Options(**given))
    upload = report.write(results)
    click.echo("\n".join(_about_grading(results, out)))
    if upload:
        click.echo(
            f"Marks to upload: {upload.marks}, in {listing(out / one for one in upload.files)}."
        )
        click.echo(upload.advice)
        for one in upload.left_out:
            click.echo(f"The upload cannot hold the score of {one.student}. Enter it by hand.")
    click.echo(f"The grades are in {out / 'grades.xlsx'}. Open {out / 'class.html'} first.")


def _columns_used(columns: "Columns") -> Iterator[str]:
    def quoted(*names: str | None) -> str:
        return listing(f'"{name}"' for name in dict.fromkeys(names) if name)

    ids = quoted(columns.number, columns.email, columns.username)
    yield f"Ids are from the first of these that is filled: {ids}. See also --id-column."
    yield f"Names are from: {quoted(*columns.names)}." if columns.names else "No names were found."
    if columns.email:
        yield f"E-mail addresses are from: {quoted(columns.email)}."


def _about_assigning(assigned: "Assigned", out: Path) -> Iterator[str]:
    from mlrlearn.classroom.instructor.key import FILE

    key, enrolment = assigned.key, assigned.enrolment
    if enrolment.earlier:
        yield f"Earlier students, whose data stay as they were: {len(enrolment.earlier)}."
        yield from (f"Added: {student}." for student in key.students[len(enrolment.earlier) :])
        yield from (f"Name corrected: {student}." for student in enrolment.renamed)
    for id, student in enrolment.aliases.items():
        yield f'The roster has {student} under the id "{id}". They keep the id that they had.'
    yield f"Personal notebooks written to {out / 'students'}: {len(assigned.written)}."
    if not assigned.for_the_class:
        yield "The data are too large for one notebook for the class. Send each student theirs."
    elif enrolment.earlier and enrolment.newcomers:
        yield f"Post {assigned.for_the_class} again: the copy posted before lacks the new students."
    else:
        yield f"Post {assigned.for_the_class} for the whole class. Each student types in their id."
    yield f"Keep {out / FILE} private and safe: grading needs it."


def _about_grading(results: "Results", out: Path) -> Iterator[str]:
    from mlrlearn.classroom.instructor.grading.standing import Standing

    statuses = Counter(one.submission.status for one in results.grades)
    yield f"Students: {', '.join(f'{n} {status}' for status, n in statuses.most_common())}."
    for file in results.files:
        if file.status in (Standing.UNREADABLE, Standing.OVERSIZED):
            yield f"Could not be opened: {file.file} ({file.status}). {file.note}"
        elif not file.student and file.status is not Standing.IGNORED:
            yield f"Given to no student: {file.file} ({file.status}). {file.note}"
    for one in results.grades:
        if one.is_unusual and one.submission.status is not Standing.MISSING:
            yield f"To follow up: {one.student}, {one.submission.status}. {one.note}".strip()
    if flagged := sum(bool(one.copying) for one in results.grades):
        yield f"Flagged for possible copying: {flagged}."
    if waiting := sum(one.score is None for one in results.judged):
        yield (
            f"Scores that wait for the marks of conclusions: {waiting}. Enter those in "
            f"{out / 'marks.xlsx'}, and run this again with that file as --marks and a new --out."
        )
    yield f"Scores are out of {results.scheme.out_of:g}."
