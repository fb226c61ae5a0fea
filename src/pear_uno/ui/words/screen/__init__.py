"""Everything that the full-screen front end says.

Each class gathers the words of one part of the screen. It is made where it is used, when a frame
is drawn, so that a new language shows at once. A string that still has `{braces}` in it is filled
in by the screen, which gives names and cards their colours. A list holds wordings of one thing from
the fullest to the shortest, and the screen shows the first that fits.
"""
