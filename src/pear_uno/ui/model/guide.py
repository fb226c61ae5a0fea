# TEMPORARY
from pear_uno.table.guided import GuideStep as GuideStep
from pear_uno.table.guided import guide_step as guide_step
