"""What each key does, and which page leads to which."""
