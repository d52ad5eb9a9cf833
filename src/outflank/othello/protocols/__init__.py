"""Othello engine protocols, in both directions."""
