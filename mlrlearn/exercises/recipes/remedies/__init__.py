"""Recipes for the remedies of lectures 12 to 18."""
