"""Othello's opponents. Each registers itself with the roster."""
