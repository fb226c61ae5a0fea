"""The front end for bots, scripts and tests: one JSON object a line out, one command a line in."""
