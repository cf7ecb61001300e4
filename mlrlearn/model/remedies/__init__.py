"""Robust errors, the bootstrap and tests of the assumptions, with their labels and refusals."""
