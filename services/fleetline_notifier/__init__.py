"""Tells customers what is coming, and what has happened, in the words that fit their instance."""
