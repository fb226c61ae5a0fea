"""What the JSON mode and the plain mode share: lines in, lines out, and the commands."""
