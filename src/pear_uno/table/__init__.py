"""A table is a log. Seats, totals and the hand in play are what its entries fold into.

entries, fold, state   what can be logged, and what it does to the state
history, log           the log itself, and how two copies of it are compared
table                  plays the hand through the chart, and logs what comes of it
bot_turns, turn_timer  the tasks that move when no person does
save_file, saves       the log on disk
session, offline       commands in and updates out; `offline` is a table with no room
"""
