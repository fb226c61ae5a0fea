"""The command line. Each command imports what it runs only when it runs, to start quickly."""

from pear_uno.cli.main import main

__all__ = ["main"]
