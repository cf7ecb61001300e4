"""Kinds of problem for lectures 12 to 18."""
