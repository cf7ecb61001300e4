"""Proofs typed as on paper: reading them, and checking their reasons."""
