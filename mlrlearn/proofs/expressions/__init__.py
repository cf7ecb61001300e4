"""Expressions as they were typed, and the notation in which they are shown."""
