# TEMPORARY
from pear_uno.ui.model.playback import Replay as Replay
