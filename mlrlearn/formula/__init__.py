"""Text and a table → a design matrix, or a hypothesis. Start at design.py."""
