"""A table is a log. Seats, totals and the hand in play are what its entries fold into.

log/               the entries, their state, their signatures, and how two logs are compared
saves/             the log on disk
table              plays the hand through the chart, and logs what comes of it
seating            who sits where
bot_turns          the task that moves for the bots
commands, updates  what a player's model sends to a session, and what it is told
session, offline   commands in and updates out; `offline` is a table with no room
guided             the scripted hand that teaches the game
"""
