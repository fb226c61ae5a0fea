"""Logs on the disk: their format, their folder, older formats, and the archive of past games."""
