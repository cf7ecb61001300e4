"""Setting a lab for a class, and grading what comes back."""
