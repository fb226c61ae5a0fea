"""Past games, as far as the saves tell of them. Nothing is stored here that the saves do not hold.

rooms     the rooms that were visited last
opening   reads a game to resume or replay, going past damaged ones
stats     each player's figures, from the results
games     the games to resume, replay or delete, and their results with each hand once
index     what each save holds, cached so that the folder need not be read again
results   who won each hand of one save
"""
