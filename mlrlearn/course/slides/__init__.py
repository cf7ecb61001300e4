"""Presenting a notebook as slides."""
