"""The Stratego players, each of which registers itself with the roster."""
