"""Judging a model by rows that it has not seen, and choosing one (lectures 17 and 18)."""
