"""Laws, independence and inequalities, each argued from a few lemmas."""
