"""What can become of a student's work, or of a file."""

from enum import StrEnum


class Status(StrEnum):
    """A status, as grades.csv and submissions.csv write it.

    >>> print(Status.EDITED)
    edited id
    """

    GRADED = "graded"
    BLANK = "blank"
    PARTLY_CLEARED = "partly cleared"
    DUPLICATE = "duplicate"
    EDITED = "edited id"
    CLEARED = "cleared"
    UNREADABLE = "unreadable"
    OVERSIZED = "oversized"
    WRONG_ASSIGNMENT = "wrong assignment"
    MISSING = "missing"
    UNKNOWN = "unknown"
    IGNORED = "ignored"


# What a feedback page says. A file's name or note might tell of someone else, so it has neither.
TO_THE_STUDENT = {
    Status.BLANK: "Your notebook was run, but no answer was recorded in it.",
    Status.PARTLY_CLEARED: "Some of your answers had no readable output, so were not graded.",
    Status.DUPLICATE: "More than one notebook was handed in. The latest one was graded.",
    Status.EDITED: "This is not the notebook that you were sent. Ask your instructor about it.",
    Status.CLEARED: "Your notebook has no recorded answers: it was not run, or its outputs were "
    "cleared. Run every cell, save it, and ask whether you may hand it in again.",
    Status.UNREADABLE: "Your file could not be read as this assignment. Tell your instructor.",
    Status.OVERSIZED: "Your file was too large to read. Tell your instructor.",
    Status.WRONG_ASSIGNMENT: "Your notebook is from another assignment. Tell your instructor.",
    Status.MISSING: "No notebook of yours was found. If you handed one in, tell your instructor.",
}
