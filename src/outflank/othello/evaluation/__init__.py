"""How the classic players and Diana judge a position without searching it."""
