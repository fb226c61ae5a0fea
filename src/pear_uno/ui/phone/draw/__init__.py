"""From the state of one phone to its HTML. htpy escapes every name and chat line."""
