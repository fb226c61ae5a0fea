# TEMPORARY
from pear_uno.ui.screen.paint.figures import paint_figure as paint_figure
