"""Kinds of problem for lectures 1 to 5."""
