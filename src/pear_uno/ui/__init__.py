"""The front ends: the screen (the only user of urwid), JSON lines and plain lines."""
