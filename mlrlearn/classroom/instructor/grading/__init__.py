"""From the files that were handed in to a grade for each student."""
