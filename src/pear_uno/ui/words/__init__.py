"""Every sentence that a player reads is made here, whole, in each language."""
