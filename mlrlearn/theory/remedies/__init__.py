"""What to do when the errors are not independent with equal variances (lectures 12 to 15)."""
