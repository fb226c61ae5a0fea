# TEMPORARY
from pear_uno.ui.screen.paint.chrome import paint_backdrop as paint_backdrop
from pear_uno.ui.screen.paint.chrome import paint_felt as paint_felt
