"""Claims about expressions: proving them, refuting them, and showing the result."""
