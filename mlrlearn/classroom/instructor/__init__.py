"""Setting a lab, grading it, and writing the reports."""
