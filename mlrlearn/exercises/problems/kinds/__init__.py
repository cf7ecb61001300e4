"""The bank: a file of kinds of problem for each topic."""
