"""What can become of a student's work, or of a file."""

from enum import StrEnum


class Standing(StrEnum):
    """A status, as grades.csv and submissions.csv write it."""

    GRADED = "graded"
    BLANK = "blank"
    PARTLY_CLEARED = "partly cleared"
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    EDITED = "edited id"
    BORROWED = "someone else's"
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
    Standing.PARTLY_CLEARED: "Some checks that you filled in had recorded no answer, so they could "
    "not be graded. Ask whether you may run them and hand the notebook in again.",
    Standing.DUPLICATE: "More than one notebook was handed in. Your latest answers were graded.",
    Standing.CONFLICT: "Several notebooks with your id were handed in, and they differ. Tell your "
    "instructor which is your final one.",
    Standing.EDITED: "This is not the notebook that you were sent. Ask your instructor about it.",
    Standing.BORROWED: "The notebook that you handed in was set for another student's id. Ask your "
    "instructor about it.",
    Standing.CLEARED: "Your notebook has no recorded answers: it was not run, or its outputs were "
    "cleared. Run every cell, save it, and ask whether you may hand it in again.",
    Standing.UNREADABLE: "Your file could not be read as this assignment. Tell your instructor.",
    Standing.OVERSIZED: "Your file was too large to read. Tell your instructor.",
    Standing.WRONG_ASSIGNMENT: "The notebook that you handed in is not this assignment. It may be "
    "the practice lab, or another week's. Tell your instructor.",
    Standing.MISSING: "No notebook of yours was found. If you handed one in, tell your instructor.",
}
