"""urwid's widgets in this program's look: forms, lists, dialogs, text to read and text to type."""
