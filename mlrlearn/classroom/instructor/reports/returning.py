"""Giving each grade its row in the platform's gradebook, and making the files to upload."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from mlrlearn.classroom.instructor.grading.grade import Grade, Results
from mlrlearn.classroom.platforms.export import Export, Returned
from mlrlearn.errors import MlrError


@dataclass(frozen=True)
class Parcel:
    """The files to upload, by name; how many marks they hold; and whose scores they cannot hold."""

    files: dict[str, bytes]
    marks: int
    left_out: list[Grade]
    advice: str


def parcel(results: Results, gradebook: Export, feedback: Mapping[str, bytes]) -> Parcel:
    """Make what goes back to the platform. `feedback` has each student's page, by id."""
    rows = _rows(results, gradebook)
    people = gradebook.people(gradebook.columns())
    accounts = {file.uploader.account for file in results.files} - {""}
    returned = {}
    for at, grade in sorted(rows.items()):
        score = grade.final_score
        mark = None if score is None else min(round(score, 2), results.scheme.out_of)
        # Among the platform's files, one with no account came another way, such as by e-mail.
        has_uploaded = people[at].account in accounts if accounts else bool(grade.submission.file)
        returned[at] = Returned(mark, feedback[grade.student.id], has_uploaded)
    sent = {rows[at].student.id for at, one in returned.items() if gradebook.takes(at, one)}
    left_out = [
        one for one in results.grades if one.final_score is not None and one.student.id not in sent
    ]
    return Parcel(gradebook.files(returned), len(sent), left_out, gradebook.advice)


def _rows(results: Results, gradebook: Export) -> dict[int, Grade]:
    """Find each student's row: the account that uploaded their work, or else the one that fits."""
    people = gradebook.people(gradebook.columns())
    by_account = {person.account: at for at, person in enumerate(people)}
    uploaders = {file.uploader.account for file in results.files} - {""}
    if uploaders and uploaders.isdisjoint(by_account) and not gradebook.has_lasting_accounts:
        raise MlrError(
            "Nobody in the --gradebook file uploaded these submissions. Download both from the "
            "same assignment."
        )
    fitting = defaultdict(list)
    for at, person in enumerate(people):
        if len(found := results.register.candidates(person)) == 1:
            fitting[found[0].id].append(at)
    claims = []
    for grade in results.grades:
        uploader, own = grade.submission.uploader, fitting[grade.student.id]
        at = by_account.get(uploader.account, -1)
        is_theirs = grade.student in uploader.candidates or not (own or uploader.candidates)
        if at >= 0 and is_theirs:
            claims.append((at, grade))
        elif len(own) == 1:
            claims.append((own[0], grade))
    counts = Counter(at for at, _ in claims)
    return {at: grade for at, grade in claims if counts[at] == 1}
