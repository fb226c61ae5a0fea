from pear_uno.ui.words.advice import hint as hint  # TEMPORARY
