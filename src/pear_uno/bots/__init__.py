"""Bots: (view, public events, rng) -> move. They get a seat's view and nothing else."""
