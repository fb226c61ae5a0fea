"""A deal that nobody can choose, that everyone checks, and that outlives its host."""
