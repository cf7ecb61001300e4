"""From a roster to the notebooks that students get."""
