"""What can become of a student's work, or of a file."""

from enum import StrEnum


class Standing(StrEnum):
    """A status, as grades.csv and submissions.csv write it."""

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
    Standing.BLANK: "Your notebook was run, but no answer was recorded in it.",
    Standing.PARTLY_CLEARED: "Some of your answers had no readable output, so were not graded.",
    Standing.DUPLICATE: "More than one notebook was handed in. The latest one was graded.",
    Standing.EDITED: "This is not the notebook that you were sent. Ask your instructor about it.",
    Standing.CLEARED: "Your notebook has no recorded answers: it was not run, or its outputs were "
    "cleared. Run every cell, save it, and ask whether you may hand it in again.",
    Standing.UNREADABLE: "Your file could not be read as this assignment. Tell your instructor.",
    Standing.OVERSIZED: "Your file was too large to read. Tell your instructor.",
    Standing.WRONG_ASSIGNMENT: "Your notebook is from another assignment. Tell your instructor.",
    Standing.MISSING: "No notebook of yours was found. If you handed one in, tell your instructor.",
}
