"""The forms that an answer can take, and when two answers agree."""
