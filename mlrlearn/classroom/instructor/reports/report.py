"""Writing a report: the grades, a page for the class, its prose, and a page for each student."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean, median
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from mlrlearn import fonts
from mlrlearn.classroom.instructor.grading.grade import Grade, Results
from mlrlearn.classroom.instructor.grading.marking import ORIGINAL_DATA, in_the_labs_letters
from mlrlearn.classroom.instructor.grading.standing import TO_THE_STUDENT, Standing
from mlrlearn.classroom.instructor.reports import summary
from mlrlearn.classroom.instructor.reports.readings import beginning, inline
from mlrlearn.classroom.instructor.reports.returning import Parcel, parcel
from mlrlearn.classroom.instructor.reports.spreadsheets import (
    entry_rows,
    grade_rows,
    submission_rows,
)
from mlrlearn.classroom.spreadsheets import as_csv, as_workbook
from mlrlearn.classroom.student.confirmation import as_read, as_typed, chosen_text
from mlrlearn.errors import MlrError
from mlrlearn.exercises.feedback.message_box import laid_out
from mlrlearn.exercises.feedback.verdicts import MARKS, WORDS
from mlrlearn.exercises.judge import Status
from mlrlearn.exercises.sections import LECTURES, Citation, Reading, Section
from mlrlearn.text import anchor

MOST_MISTAKES = 15
_WEB = ("https://", "http://")


class Report:
    """A folder that is yet to be written. Its pages link to the course's `site`, if it has one."""

    def __init__(self, out: Path, site: str | None = None) -> None:
        if out.exists() and any(out.iterdir()):
            raise MlrError(f"{out} is not empty, and nothing is overwritten. Name a new folder.")
        if site and not site.startswith(_WEB):
            raise MlrError(f'Give --site as a web address that starts with https://, not "{site}".')
        self._out = out
        self._site = site and site.removesuffix("index.html").rstrip("/")
        self._templates = Environment(
            loader=PackageLoader("mlrlearn.classroom.instructor.reports"),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals.update(
            address=self._address,
            beginning=beginning,
            as_read=as_read,
            as_typed=as_typed,
            laid_out=laid_out,
            chosen_text=chosen_text,
            in_the_labs_letters=in_the_labs_letters,
            inline=inline,
            marks=MARKS,
            words=WORDS,
            section_of=summary.section_of,
            lectures=LECTURES,
            quote=quote,
            Standing=Standing,
            Status=Status,
            TO_THE_STUDENT=TO_THE_STUDENT,
            ORIGINAL_DATA=ORIGINAL_DATA,
        )

    def write(self, results: Results) -> Parcel | None:
        """Make every file, and only then write them. Give what there is to upload."""
        mistakes = summary.commonest(results.judged)[:MOST_MISTAKES]
        cited = {grade.student.id: _to_read(grade) for grade in results.grades}
        font = self._font([*chain(*cited.values()), *(tally.section for tally in mistakes)])
        self._templates.globals.update(results=results, font=font)
        feedback = {
            grade.student.id: self._page("feedback.html", cited[grade.student.id], grade=grade)
            for grade in results.grades
        }
        upload = parcel(results, results.gradebook, feedback) if results.gradebook else None
        files = {
            "grades.csv": as_csv(grade_rows(results)),
            "grades.xlsx": as_workbook(grade_rows(results)),
            "marks.xlsx": as_workbook(entry_rows(results)),
            "submissions.csv": as_csv(submission_rows(results)),
            "class.html": self._class_page(results, mistakes, upload),
            "conclusions.html": self._page("conclusions.html", sections=[]),
            **{f"feedback/{student}.html": page for student, page in feedback.items()},
            **(upload.files if upload else {}),
        }
        (self._out / "feedback").mkdir(parents=True)
        for name, content in files.items():
            (self._out / name).write_bytes(content)
        return upload

    def _class_page(
        self, results: Results, mistakes: Sequence[summary.Tally], upload: Parcel | None
    ) -> bytes:
        scores = [grade.score for grade in results.grades if grade.score is not None]
        return self._page(
            "class.html",
            [tally.section for tally in mistakes],
            spreads=summary.spreads(results.judged),
            mistakes=mistakes,
            upload=upload,
            scores=scores,
            mean=fmean(scores) if scores else None,
            median=median(scores) if scores else None,
        )

    def _page(self, name: str, sections: Iterable[Citation], **values: Any) -> bytes:
        page = self._templates.get_template(name).render(readings=self._quoted(sections), **values)
        return page.encode("utf-8", errors="replace")

    def _quoted(self, sections: Iterable[Citation]) -> list[Section]:
        """List the lectures' sections that a page quotes, because it has no site to link to."""
        lectured = dict.fromkeys(one for one in sections if isinstance(one, Section))
        return [] if self._site else sorted(lectured, key=lambda section: section.lecture)

    def _font(self, sections: Iterable[Citation]) -> str:
        quoted = "".join(map(beginning, self._quoted(sections)))
        return fonts.embedded_math(quoted) if "<math" in quoted else ""

    def _address(self, section: Section | Reading) -> str | None:
        """Link to the section on the site or, without one, to its beginning on the same page."""
        if isinstance(section, Reading):  # a path would not lead there from a report
            return section.url if section.url.startswith(_WEB) else None
        if self._site:
            return section.address(f"{self._site}/lectures").replace(".ipynb#", ".html#")
        return f"#{LECTURES[section.lecture]}-{anchor(section.heading)}"


def _to_read(grade: Grade) -> list[Citation]:
    return [
        summary.section_of(part.mistake, verdict)
        for verdict in grade.verdicts
        for part in verdict.parts.values()
        if part.status is Status.WRONG
    ]
