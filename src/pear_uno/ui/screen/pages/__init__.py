"""What the keys do, and which page leads to which."""
