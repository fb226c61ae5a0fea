"""Seats, the move log, timers, host and guest roles, and saves.

A front end opens a `Session` from a plan, sends it commands and shows its updates.
"""
