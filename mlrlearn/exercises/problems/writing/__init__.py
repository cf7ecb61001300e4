"""What the author of a kind writes with: random numbers, settings, tables and plots."""
