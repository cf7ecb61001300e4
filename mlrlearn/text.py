"""Comparing words as people type them, and naming headings as JupyterLab does."""

import unicodedata


def unaccented(text: str) -> str:
    """Drop letter case and accents.

    >>> unaccented("Όχι") == unaccented("ΟΧΙ")
    True
    """
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def anchor(heading: str) -> str:
    """Give the name by which JupyterLab links to a heading.

    >>> anchor("The unbiased estimator")
    'The-unbiased-estimator'
    """
    return heading.replace(" ", "-")
