"""Each screen as a function from state to cells. Nothing here changes any state."""
