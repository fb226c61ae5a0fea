"""A HyperDHT client that only asks: it stores nothing for others and answers no requests."""
