# TEMPORARY
from pear_uno.ui.model.playback import WarGame as WarGame
from pear_uno.ui.model.playback import new_war as new_war
