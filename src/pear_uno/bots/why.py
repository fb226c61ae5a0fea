from pear_uno.bots.advice.why import Why as Why  # TEMPORARY
