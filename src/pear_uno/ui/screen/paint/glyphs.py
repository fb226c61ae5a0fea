# TEMPORARY
from pear_uno.ui.screen.paint.canvas import printable as printable
