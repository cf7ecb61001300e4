"""Linear combinations of the coefficients, means of groups, and their differences (lecture 16)."""
