# TEMPORARY
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT
from pear_uno.ui.screen.paint.figures import paint_lettering as paint_lettering

HEIGHT = LETTER_HEIGHT
