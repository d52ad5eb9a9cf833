"""Saved games, as the page plays and shows them. Start at `session`.

`credit` keeps who made which moves. What differs between the games is in an `adapter` for each.
"""
