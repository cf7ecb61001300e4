"""Normal forms: what an expression comes to once it is multiplied out."""
