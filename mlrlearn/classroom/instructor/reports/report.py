"""Writing a report: the grades, a page for the class, its prose, and a page for each student."""

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from mlrlearn.classroom.instructor.grading.grade import Results
from mlrlearn.classroom.instructor.grading.marking import ORIGINAL_DATA, Grade
from mlrlearn.classroom.instructor.grading.standing import TO_THE_STUDENT, Standing
from mlrlearn.classroom.instructor.reports import summary
from mlrlearn.classroom.instructor.reports.readings import beginning
from mlrlearn.classroom.instructor.reports.spreadsheets import grades_csv, submissions_csv
from mlrlearn.classroom.student.confirmation import in_brief
from mlrlearn.errors import MlrError
from mlrlearn.exercises.feedback.verdicts import MARKS, WORDS
from mlrlearn.exercises.judge import Status
from mlrlearn.exercises.sections import LECTURES, Reading, Section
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
            in_brief=in_brief,
            marks=MARKS,
            words=WORDS,
            section_of=summary.section_of,
            lectures=LECTURES,
            quote=quote,
            Standing=Standing,
            Status=Status,
            ORIGINAL_DATA=ORIGINAL_DATA,
        )

    def write(self, results: Results) -> None:
        """Make every file, and only then write them."""
        files = {
            "grades.csv": grades_csv(results),
            "submissions.csv": submissions_csv(results),
            "class.html": self._class_page(results),
            "conclusions.html": self._page("conclusions.html", results, sections=[]),
        }
        for grade in results.grades:
            files[f"feedback/{grade.student.id}.html"] = self._feedback_page(results, grade)
        (self._out / "feedback").mkdir(parents=True)
        for name, text in files.items():
            (self._out / name).write_bytes(text.encode("utf-8", errors="replace"))

    def _class_page(self, results: Results) -> str:
        scores = [grade.score for grade in results.grades if grade.score is not None]
        spreads = summary.spreads(results.scored)
        mistakes = summary.commonest(results.scored)[:MOST_MISTAKES]
        return self._page(
            "class.html",
            results,
            [tally.section for tally in mistakes],
            spreads=spreads,
            mistakes=mistakes,
            mean=fmean(scores) if scores else None,
            median=median(scores) if scores else None,
        )

    def _feedback_page(self, results: Results, grade: Grade) -> str:
        sections = [
            summary.section_of(part.mistake, verdict)
            for verdict in grade.verdicts
            for part in verdict.parts.values()
            if part.status is Status.WRONG
        ]
        remark = TO_THE_STUDENT.get(grade.submission.status)
        return self._page("feedback.html", results, sections, grade=grade, remark=remark)

    def _page(
        self,
        name: str,
        results: Results,
        sections: Iterable[Section | Reading | None],
        **values: Any,
    ) -> str:
        lectured = dict.fromkeys(one for one in sections if isinstance(one, Section))
        cited = sorted(lectured, key=lambda section: section.lecture)
        template = self._templates.get_template(name)
        return template.render(results=results, readings=[] if self._site else cited, **values)

    def _address(self, section: Section | Reading) -> str | None:
        """Link to the section on the site or, without one, to its beginning on the same page."""
        if isinstance(section, Reading):  # a path would not lead there from a report
            return section.url if section.url.startswith(_WEB) else None
        if self._site:
            return section.address(f"{self._site}/lectures").replace(".ipynb#", ".html#")
        return f"#{LECTURES[section.lecture]}-{anchor(section.heading)}"
