"""Makes the champion's network and opening book, from its own games."""
