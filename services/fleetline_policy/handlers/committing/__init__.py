"""Committing a change, with all that follows from it: events, timers, attention and places in waves."""
