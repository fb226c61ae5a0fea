"""What the screen knows and remembers. No drawing, and no keys."""
