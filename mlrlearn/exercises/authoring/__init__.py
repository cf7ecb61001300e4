"""From an instructor's lab to the notebooks that students get."""
