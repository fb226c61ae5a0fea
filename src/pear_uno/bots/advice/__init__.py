"""What `hard` would play in the place of a person, and why."""
